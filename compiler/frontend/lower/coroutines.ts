// Async functions and generators. The body becomes a continuation that a library object resumes.
import type { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { PROTOTYPE } from "../../ir/names.ts";
import type { Context } from "./context.ts";
import { lowerRaw, lowerStored } from "./expressions.ts";
import { lowerReturn } from "./jumps.ts";

const DRIVERS = { async: "AsyncCall", generator: "GeneratorObject", asyncGenerator: "AsyncGeneratorObject" };

export interface Coroutine {
  kind: keyof typeof DRIVERS;
  driver: Instruction;
}

/** A generator inherits from its function's `prototype`. passes/flow/prototype-objects.ts says when that matters. */
function inheritFromCallee(context: Context, generator: Instruction): void {
  const { builder } = context;
  builder.when(builder.emit({ op: "intrinsic", name: "showsPrototype" }, generator), () => {
    const prototype = builder.hold(builder.field(builder.emit({ op: "callee" }), "prototype"));
    builder.when(context.hasTrait(builder.get(prototype), "isObject"), () =>
      builder.emit({ op: "setField", name: PROTOTYPE }, generator, builder.get(prototype)),
    );
  });
}

export function startCoroutine(context: Context, kind: Coroutine["kind"]): void {
  const { builder } = context;
  const driver = context.construct(context.bindings.supportClass(DRIVERS[kind]), []);
  if (kind !== "async" && !context.source.isLibrary) inheritFromCallee(context, driver);
  const [setUp, body] = [builder.block(), builder.block()];
  builder.terminate({ op: "spawn" }, [], [setUp, body]);
  builder.enter(setUp);
  builder.invoke(driver, "start", builder.emit({ op: "continuation" }));
  builder.terminate({ op: "return" }, [kind === "async" ? builder.internal(driver, "promise") : driver], []);
  builder.enter(body);
  context.coroutine = { kind, driver };
}

function suspend({ builder }: Context): void {
  const next = builder.block();
  builder.terminate({ op: "suspend" }, [], [next]);
  builder.enter(next);
}

export function lowerAwait(context: Context, value: Instruction): Instruction {
  const { builder, coroutine } = context;
  if (!coroutine) return value;
  const promise = builder.invoke(coroutine.driver, "wait", value);
  suspend(context);
  return builder.invoke(promise, "outcome");
}

function awaitIfAsync(context: Context, value: Instruction): Instruction {
  return context.coroutine?.kind === "asyncGenerator" ? lowerAwait(context, value) : value;
}

function lowerDelegation(context: Context, driver: Instruction, iterable: Instruction): Instruction {
  const { builder } = context;
  const delegation = builder.invoke(driver, "delegate", iterable);
  const [head, body, after] = [builder.block(), builder.block(), builder.block()];
  builder.continueIn(head);
  builder.branch(awaitIfAsync(context, builder.invoke(delegation, "advance")), body, after);
  builder.enter(body);
  builder.invoke(driver, "emit", builder.internal(delegation, "current"));
  suspend(context);
  builder.jump(head);
  builder.enter(after);
  return delegation;
}

export function lowerYield(context: Context, node: ts.YieldExpression): Instruction {
  const { builder, coroutine } = context;
  if (!coroutine) return builder.constant(undefined);
  const { driver } = coroutine;
  const { expression, asteriskToken } = node;
  const delegation = asteriskToken && expression && lowerDelegation(context, driver, lowerRaw(context, expression));
  if (!delegation) {
    const value = expression ? lowerStored(context, expression) : builder.constant(undefined);
    builder.invoke(driver, "emit", awaitIfAsync(context, value));
    suspend(context);
  }
  builder.when(builder.invoke(driver, "isReturning"), () =>
    lowerReturn(context, builder.internal(driver, "returnValue")),
  );
  return delegation ? builder.internal(delegation, "result") : builder.invoke(driver, "received");
}

export function lowerReturnStatement(context: Context, { expression }: ts.ReturnStatement): void {
  const value = expression
    ? awaitIfAsync(context, lowerStored(context, expression))
    : context.builder.constant(undefined);
  lowerReturn(context, value);
}
