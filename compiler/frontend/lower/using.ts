// `using` and `await using`. A scope that has one keeps a list of resources, which every way out of it releases.
import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { isAwaitUsing, isUsing } from "../syntax.ts";
import type { Context } from "./context.ts";
import { lowerAwait } from "./coroutines.ts";
import { guard, lowerFinally } from "./jumps.ts";

/** Lowers `body`, which holds the given statements or declarations. */
export function withResources(context: Context, parts: readonly (ts.Node | undefined)[], body: () => void): void {
  const lists = parts.flatMap((part) => (part && ts.isVariableStatement(part) ? part.declarationList : (part ?? [])));
  const usings = lists.filter((list) => ts.isVariableDeclarationList(list) && isUsing(list));
  if (usings.length === 0) {
    body();
    return;
  }
  const { builder, resources: outer } = context;
  const resources = context.construct(context.bindings.supportClass("Resources"), []);
  const fail = (exception: Instruction): unknown => builder.invoke(resources, "fail", exception);
  const release = (): void => {
    const [head, waiting, after] = [builder.block(), builder.block(), builder.block()];
    builder.continueIn(head);
    builder.branch(builder.invoke(resources, "advance"), usings.some(isAwaitUsing) ? waiting : after, after);
    builder.enter(waiting);
    guard(context, () => lowerAwait(context, builder.internal(resources, "pending")), fail);
    builder.jump(head);
    builder.enter(after);
    builder.invoke(resources, "finish");
  };
  context.resources = resources;
  lowerFinally(context, body, release, fail);
  context.resources = outer;
}

/** Yields the value that a declaration binds, which its scope takes charge of if it is a `using`. */
export function acquire(context: Context, list: ts.VariableDeclarationList, value: Instruction): Instruction {
  if (!isUsing(list)) return value;
  return context.at(list).invoke(context.resources as Instruction, isAwaitUsing(list) ? "useAsync" : "use", value);
}
