// `arguments`. A function that uses it takes the number of its arguments, and those past its own parameters.
import type { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { type FunctionNode, parametersOf, unwrap } from "../syntax.ts";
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
  const needed = [...parts.keys()].map((part) => (typeof part === "number" ? part + 1 : 0));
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
  for (const [part, variable] of plan.parts) {
    const value = part === "callee" ? context.builder.emit({ op: "callee" }) : part === "length" ? count : values[part];
    context.initialize(variable, value);
  }
  if (!plan.whole) return;
  const list = listOf(context, node, values, count);
  const whole = plan.isArray ? list : context.support("argumentsObject", list);
  context.initialize(plan.whole, whole);
  if (!plan.shared) return;
  context.support("shareParameters", whole);
  context.initialize(plan.shared, whole);
}

/**
 * An array stands for `arguments` where the text suggests that nothing can tell: under an index, or given to `apply`.
 * That holds only if `subject`, the key or the owner of `apply`, has the type `type`. Otherwise `use` gets the object.
 */
export function usingArguments(
  context: Context,
  node: ts.Expression,
  value: Instruction,
  [subject, type]: [Instruction, "number" | "function"],
  use: (value: Instruction) => Instruction,
): Instruction {
  const { builder, variables } = context;
  if (!variables.referredBy(unwrap(node))?.isArgumentList) return use(value);
  return builder.select(
    builder.emit({ op: "test", test: { kind: "typeof", name: type } }, subject),
    () => use(value),
    () => use(context.support("argumentsObject", value)),
  );
}

/** In sloppy code, a parameter for which an argument was given is also an element of `arguments`. */
export function mirrored(context: Context, own: Reference, { whole, count, position, isKept }: Mirror): Reference {
  const { builder } = context;
  const isShared = (): Instruction => isGiven(context, position, context.read(count));
  const place = (): Instruction[] => [context.read(whole), builder.constant(position)];
  const element = (): Instruction => context.support("readParameter", ...place());
  return {
    get: () => (isKept ? builder.select(isShared(), element, own.get) : own.get()),
    set(value) {
      own.set(value);
      builder.when(isShared(), () =>
        isKept
          ? context.support("writeParameter", ...place(), value)
          : builder.emitAll({ op: "setIndex", reach: "full" }, [...place(), value]),
      );
    },
  };
}
