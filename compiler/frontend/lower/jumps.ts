// Leaving code early: break, continue, return and exceptions, and the clean-up that runs on the way.
import { ts } from "ts-morph";
import type { Block, Instruction } from "../../ir/ir.ts";
import type { Context } from "./context.ts";
import { bindDeclaration } from "./patterns.ts";
import { lowerBlock } from "./statements.ts";

export type JumpScope =
  | { kind: "target"; labels: string[]; isImplicit: boolean; breakTo?: Block; continueTo?: Block }
  /** `leave` emits the clean-up, and arranges for `proceed` to emit the rest of the jump after it. */
  | { kind: "cleanUp"; leave(proceed: () => void): void };

export function within(context: Context, scope: JumpScope, lower: () => void): void {
  context.jumps.push(scope);
  lower();
  context.jumps.pop();
}

/** Runs the clean-ups of the scopes from the innermost down to `depth`, then `arrive`. */
function unwind(scopes: JumpScope[], depth: number, arrive: () => void): void {
  const position = scopes.findLastIndex((scope) => scope.kind === "cleanUp");
  const scope = scopes[position];
  if (position < depth || scope?.kind !== "cleanUp") {
    arrive();
    return;
  }
  const outer = scopes.slice(0, position);
  scope.leave(() => unwind(outer, depth, arrive));
}

export function lowerJump(context: Context, node: ts.BreakOrContinueStatement): void {
  const blockOf = (scope: JumpScope): Block | undefined => {
    if (scope.kind !== "target" || !(node.label ? scope.labels.includes(node.label.text) : scope.isImplicit))
      return undefined;
    return ts.isBreakStatement(node) ? scope.breakTo : scope.continueTo;
  };
  const depth = context.jumps.findLastIndex(blockOf);
  const target = depth < 0 ? undefined : blockOf(context.jumps[depth]);
  if (target) unwind(context.jumps, depth, () => context.builder.jump(target));
}

export function lowerReturn(context: Context, value: Instruction): void {
  const { builder, coroutine } = context;
  const result = builder.hold(value, "result");
  unwind(context.jumps, 0, () => {
    if (!coroutine) {
      builder.terminate({ op: "return" }, [context.resultOf?.(builder.get(result)) ?? builder.get(result)], []);
      return;
    }
    builder.invoke(coroutine.driver, "finish", builder.get(result));
    builder.terminate({ op: "finish" }, [], []);
  });
}

/** Lowers `body` so that its exceptions go to `handle`. Both go on at the same place. */
export function guard(context: Context, body: () => void, handle: (exception: Instruction) => void): void {
  const { builder } = context;
  const outer = builder.handler;
  const [handler, after] = [builder.block(), builder.block()];
  builder.handler = handler;
  const guarded = builder.block();
  builder.terminate({ op: "try" }, [], [guarded, handler]);
  builder.enter(guarded);
  body();
  builder.jump(after);
  builder.handler = outer;
  builder.enter(handler);
  handle(builder.emit({ op: "caught" }));
  builder.continueIn(after);
}

export function rethrow({ builder }: Context, exception: Instruction): void {
  builder.terminate({ op: "throw", rethrows: true }, [exception], []);
}

/** Lowers `body` so that a jump or an exception out of it first closes an iterator. Reaching its end does not. */
export function closingOnExit(context: Context, close: () => void, body: () => void): void {
  const { builder } = context;
  const { handler } = builder;
  const after = builder.block();
  const exits: { block: Block; proceed: () => void }[] = [];
  const leave = (proceed: () => void): void => {
    const block = { ...builder.block(), handler };
    exits.push({ block, proceed });
    builder.jump(block);
  };
  const closeAndRethrow = (exception: Instruction): void => {
    guard(context, close, () => {});
    rethrow(context, exception);
  };
  guard(context, () => within(context, { kind: "cleanUp", leave }, body), closeAndRethrow);
  builder.jump(after);
  for (const { block, proceed } of exits) {
    builder.enter(block);
    close();
    proceed();
  }
  builder.enter(after);
}

/** The finally block is lowered once; a number says which way out to resume after it. */
export function lowerFinally(
  context: Context,
  body: () => void,
  lowerCleanUp: () => void,
  notice?: (exception: Instruction) => void,
): void {
  const { builder } = context;
  const completion = builder.hold(builder.constant(0), "completion");
  const cleanUp = builder.block();
  const exits: (() => void)[] = [];
  const leave = (proceed: () => void): void => {
    builder.set(completion, builder.constant(exits.push(proceed)));
    builder.jump(cleanUp);
  };
  guard(
    context,
    () => within(context, { kind: "cleanUp", leave }, body),
    (exception) => {
      notice?.(exception);
      const pending = builder.hold(exception, "pending");
      leave(() => rethrow(context, builder.get(pending)));
    },
  );
  builder.continueIn(cleanUp);
  lowerCleanUp();
  exits.forEach((proceed, position) => {
    builder.when(builder.equals(builder.get(completion), builder.constant(position + 1)), proceed);
  });
}

export function lowerTry(context: Context, { tryBlock, catchClause, finallyBlock }: ts.TryStatement): void {
  const body = (): void => lowerBlock(context, tryBlock);
  const withCatch = (clause: ts.CatchClause): void =>
    guard(context, body, (exception) => {
      context.enterScope(clause);
      if (clause.variableDeclaration) bindDeclaration(context, clause.variableDeclaration, exception);
      lowerBlock(context, clause.block);
    });
  const protectedPart = catchClause ? () => withCatch(catchClause) : body;
  if (finallyBlock) lowerFinally(context, protectedPart, () => lowerBlock(context, finallyBlock));
  else protectedPart();
}
