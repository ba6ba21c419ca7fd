import { ts } from "ts-morph";
import type { Block, Instruction, Local, Missing } from "../../ir/ir.ts";
import type { Context } from "./context.ts";
import { lowerAwait } from "./coroutines.ts";
import { lowerRaw, lowerValue } from "./expressions.ts";
import { closingOnExit, within } from "./jumps.ts";
import { lowerCondition } from "./operators.ts";
import { assignTo, bindDeclaration } from "./patterns.ts";
import { lowerDeclarations, lowerStatement } from "./statements.ts";
import { acquire, withResources } from "./using.ts";

type EachStatement = ts.ForOfStatement | ts.ForInStatement;

function lowerBody(
  context: Context,
  node: ts.IterationStatement,
  labels: string[],
  breakTo: Block,
  continueTo: Block,
): void {
  within(context, { kind: "target", labels, isImplicit: true, breakTo, continueTo }, () =>
    lowerStatement(context, node.statement),
  );
}

export function lowerLoop(
  context: Context,
  node: ts.ForStatement | ts.WhileStatement | ts.DoStatement,
  labels: string[],
): void {
  const { builder } = context;
  const { initializer, condition, incrementor } = ts.isForStatement(node)
    ? node
    : ({ condition: node.expression } as ts.ForStatement);
  // Closures made in one turn keep that turn's variables.
  const renewVariables = (): void => {
    for (const variable of context.variables.inScope(node)) {
      if (variable.isBoxed) context.renew(variable);
    }
  };
  context.enterScope(node);
  if (initializer && ts.isVariableDeclarationList(initializer)) lowerDeclarations(context, initializer);
  else if (initializer) lowerRaw(context, initializer);
  renewVariables();
  const [head, body, next, after] = [builder.block(), builder.block(), builder.block(), builder.block()];
  builder.jump(ts.isDoStatement(node) ? body : head);
  builder.enter(head);
  if (condition) lowerCondition(context, condition, body, after);
  else builder.jump(body);
  builder.enter(body);
  lowerBody(context, node, labels, after, next);
  builder.continueIn(next);
  // A debugger shows the loop's own line between its turns.
  context.at(incrementor ?? condition ?? node);
  renewVariables();
  if (incrementor) lowerRaw(context, incrementor);
  builder.jump(head);
  builder.enter(after);
}

function bindItem(context: Context, node: EachStatement, item: Instruction): void {
  const { initializer } = node;
  context.enterScope(node);
  if (ts.isVariableDeclarationList(initializer))
    bindDeclaration(context, initializer.declarations[0], acquire(context, initializer, item));
  else assignTo(context, initializer, () => item);
}

interface Iteration {
  /** Ends the block, after storing the next item or finding that there is none. */
  advance(item: Local, found: Block, done: Block): void;
  close(): void;
}

/** Arrays and strings are walked by index. The analysis removes the ways that a given loop never takes. */
function iterate(context: Context, iterable: Instruction, missing: Missing): Iteration {
  const { builder } = context;
  const source = builder.hold(iterable, "items");
  const index = builder.hold(builder.constant(0), "index");
  const cursor = { name: "cursor" };
  const isIndexed = (): Instruction => context.hasTrait(builder.get(source), "iteratesByIndex");
  const isString = (): Instruction =>
    builder.emit({ op: "test", test: { kind: "typeof", name: "string" } }, builder.get(source));
  const nothing = (): Instruction => builder.constant(undefined);
  const open = (): Instruction =>
    builder.select(isString(), nothing, () => context.support("openCursor", builder.get(source)));
  builder.set(cursor, builder.select(isIndexed(), nothing, open));

  const advance = (item: Local, found: Block, done: Block): void => {
    const produce = (
      hasMore: Instruction,
      read: () => Instruction,
      width?: (value: Instruction) => Instruction,
    ): void => {
      const more = builder.block();
      builder.branch(hasMore, more, done);
      builder.enter(more);
      const value = read();
      builder.set(item, value);
      if (width)
        builder.set(index, builder.emit({ op: "arithmetic", operator: "+" }, builder.get(index), width(value)));
      builder.jump(found);
    };
    const isInside = (): Instruction =>
      builder.emit(
        { op: "test", test: { kind: "compare", operator: "<" } },
        builder.get(index),
        builder.internal(builder.get(source), "length"),
      );
    const element = (): Instruction =>
      builder.emit({ op: "getIndex", missing, reach: "full" }, builder.get(source), builder.get(index));
    const character = (): Instruction =>
      builder.emit(
        { op: "intrinsic", name: "stringOfPoint" },
        context.support("pointAt", builder.get(source), builder.get(index)),
      );
    builder.when(isIndexed(), () => produce(isInside(), element, () => builder.constant(1)));
    builder.when(isString(), () => produce(isInside(), character, ({ args }) => context.support("widthOf", args[0])));
    produce(builder.invoke(builder.get(cursor), "advance"), () => builder.internal(builder.get(cursor), "current"));
  };
  return {
    advance,
    close: () => builder.when(builder.get(cursor), () => builder.invoke(builder.get(cursor), "close")),
  };
}

function iterateKeys(context: Context, object: Instruction): Iteration {
  const { builder } = context;
  const keys = iterate(context, context.support("keysOf", object), "hole");
  return {
    advance(item, found, done) {
      const [next, listed] = [builder.block(), builder.block()];
      builder.continueIn(next);
      keys.advance(item, listed, done);
      builder.enter(listed);
      builder.branch(context.support("isGone", object, builder.get(item)), next, found);
    },
    close: keys.close,
  };
}

function iterateAsync(context: Context, iterable: Instruction): Iteration {
  const { builder } = context;
  const cursor = context.support("openAsyncCursor", iterable);
  return {
    advance(item, found, done) {
      const more = builder.block();
      builder.branch(lowerAwait(context, builder.invoke(cursor, "advance")), more, done);
      builder.enter(more);
      builder.set(item, builder.internal(cursor, "current"));
      builder.jump(found);
    },
    close() {
      const closing = builder.hold(builder.invoke(cursor, "close"));
      builder.when(builder.get(closing), () => lowerAwait(context, builder.get(closing)));
    },
  };
}

function iterationOf(context: Context, node: EachStatement): Iteration {
  const { initializer, expression } = node;
  if (ts.isForInStatement(node)) return iterateKeys(context, lowerRaw(context, expression));
  const iterable = lowerValue(context, expression);
  context.at(expression);
  if (node.awaitModifier) return iterateAsync(context, iterable);
  const missing = ts.isVariableDeclarationList(initializer)
    ? context.types?.missingFor(initializer.declarations[0])
    : undefined;
  return iterate(context, iterable, missing === "throw" ? missing : "hole");
}

export function lowerEach(context: Context, node: EachStatement, labels: string[]): void {
  const { builder } = context;
  // The loop's variables exist, without values, while what it walks is computed.
  context.enterScope(node);
  // Sloppy code may give a `var` a first value here.
  if (ts.isVariableDeclarationList(node.initializer) && node.initializer.declarations[0].initializer)
    lowerDeclarations(context, node.initializer);
  const iteration = iterationOf(context, node);
  const item = { name: "item" };
  const [head, body, after] = [builder.block(), builder.block(), builder.block()];
  builder.continueIn(head);
  iteration.advance(item, body, after);
  builder.enter(body);
  const turn = (): void =>
    withResources(context, [node.initializer], () => {
      bindItem(context, node, builder.get(item));
      lowerStatement(context, node.statement);
    });
  // `break` passes the clean-up that closes the iterator, and `continue` stays inside it.
  const target = { kind: "target", labels, isImplicit: true } as const;
  within(context, { ...target, breakTo: after }, () =>
    closingOnExit(context, iteration.close, () => within(context, { ...target, continueTo: head }, turn)),
  );
  context.at(node).jump(head);
  builder.enter(after);
}
