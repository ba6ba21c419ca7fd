// `arguments`. A function that uses it takes the number of its arguments, and those past its own parameters.
import type { Instruction } from "../../ir/ir.ts";
import { type FunctionNode, parametersOf } from "../syntax.ts";
import type { ArgumentsPlan, Mirror } from "../variables.ts";
import type { Context } from "./context.ts";
import type { Reference } from "./references.ts";

export const hasRestParameter = (node: FunctionNode): boolean => node.parameters.at(-1)?.dotDotDotToken !== undefined;

/** Without the count itself. */
export function shapeWithArguments(
  node: FunctionNode,
  { whole, parts }: ArgumentsPlan,
): { parameterCount: number; hasRest: boolean } {
  const declared = parametersOf(node).length;
  const hasRest = hasRestParameter(node);
  if (whole) return { parameterCount: declared + Number(!hasRest), hasRest: true };
  const needed = [...parts.keys()].map((part) => (part === "length" ? 0 : part + 1));
  return { parameterCount: Math.max(declared, ...needed), hasRest };
}

function isGiven({ builder }: Context, position: number, count: Instruction): Instruction {
  return builder.emit({ op: "test", test: { kind: "compare", operator: "<" } }, builder.constant(position), count);
}

/** The last of the values is the array of the remaining arguments. */
function listOf(context: Context, node: FunctionNode, values: Instruction[], count: Instruction): Instruction {
  const { builder } = context;
  if (values.length === 1 && !hasRestParameter(node)) return values[0];
  const list = builder.emit({ op: "newArray" });
  values.slice(0, -1).forEach((value, position) => {
    builder.when(isGiven(context, position, count), () => context.support("appendOne", list, value));
  });
  context.support("appendAll", list, values[values.length - 1]);
  return list;
}

export function bindArguments(context: Context, node: FunctionNode, plan: ArgumentsPlan, values: Instruction[]): void {
  const count = context.argumentCount as Instruction;
  for (const [part, variable] of plan.parts) context.initialize(variable, part === "length" ? count : values[part]);
  if (!plan.whole) return;
  const list = listOf(context, node, values, count);
  context.initialize(plan.whole, plan.isArray ? list : context.support("argumentsObject", list));
}

/** In sloppy code, a parameter for which an argument was given is also an element of `arguments`. */
export function mirrored(context: Context, own: Reference, { whole, count, position, isRead }: Mirror): Reference {
  const { builder } = context;
  const isShared = (): Instruction => isGiven(context, position, context.read(count));
  const place = (): Instruction[] => [context.read(whole), builder.constant(position)];
  const element = (): Instruction => builder.emitAll({ op: "getIndex", missing: "undefined", reach: "full" }, place());
  return {
    get: () => (isRead ? builder.select(isShared(), element, own.get) : own.get()),
    set(value) {
      own.set(value);
      builder.when(isShared(), () => builder.emitAll({ op: "setIndex", reach: "full" }, [...place(), value]));
    },
  };
}
