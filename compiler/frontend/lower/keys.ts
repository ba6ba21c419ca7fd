// Property keys, and the members that classes and object literals define under them.
import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { type Method, roleOf } from "../class-syntax.ts";
import { unwrap } from "../syntax.ts";
import type { Context } from "./context.ts";
import { lowerValue } from "./expressions.ts";
import { lowerClosure } from "./functions.ts";
import { isSurelyPrimitive } from "./operators.ts";

/**
 * A primitive or a symbol. The library's keys are those already. A `receiver` that is undefined or null throws before
 * an object is converted.
 */
export function toKey({ builder, source }: Context, value: Instruction, receiver?: Instruction): Instruction {
  if (source.isLibrary || isSurelyPrimitive(value) || value.op === "symbol") return value;
  return builder.emit({ op: "convert", to: "toKeyOn" }, value, receiver ?? builder.constant(true));
}

export const lowerKey = (context: Context, key: ts.Expression): Instruction => toKey(context, lowerValue(context, key));

export function lowerName(context: Context, name: ts.PropertyName): Instruction {
  const known = context.bindings.keyOf(name);
  return known === undefined
    ? lowerKey(context, (name as ts.ComputedPropertyName).expression)
    : context.keyValue(known);
}

/** What the declarations of one name leave under it: the last method, or the accessors that follow that. */
export function lowerPair(context: Context, declarations: Method[]): Instruction {
  const accessors = declarations.slice(declarations.findLastIndex(ts.isMethodDeclaration) + 1);
  if (accessors.length === 0) return lowerClosure(context, declarations[declarations.length - 1]);
  const halves = ["getter", "setter"].map((role) => accessors.findLast((accessor) => roleOf(accessor) === role));
  return context.support(
    "accessorOf",
    ...halves.map((half) => (half ? lowerClosure(context, half) : context.builder.constant(undefined))),
  );
}

export function defineMember(
  context: Context,
  holder: Instruction,
  key: Instruction,
  role: ReturnType<typeof roleOf>,
  code: Instruction,
  isEnumerable: boolean,
): void {
  const { builder } = context;
  context.support("defineMember", holder, key, builder.constant(role), code, builder.constant(isEnumerable));
}

/** A function or class without a name of its own takes that of the computed key that it is stored under. */
export function namedByKey(
  context: Context,
  expression: ts.Node,
  value: Instruction,
  key: Instruction | undefined,
): Instruction {
  const node = ts.isExpression(expression) ? unwrap(expression) : expression;
  const isAnonymous =
    ts.isMethodDeclaration(node) || ((ts.isFunctionLike(node) || ts.isClassExpression(node)) && !node.name);
  if (key && isAnonymous) context.support("nameByKey", value, key);
  return value;
}
