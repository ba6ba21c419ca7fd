// Standard decorators. Each decorated member has a `Decoration` of lib/core/decorators.ts, in a slot of its class.
import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { slotName } from "../../ir/names.ts";
import { decoratorsOf, isAutoAccessor, isField, roleOf } from "../class-syntax.ts";
import { hasStandardDecorators, privateMethodName } from "../fields.ts";
import { isStatic, unwrap } from "../syntax.ts";
import { lowerHalf } from "./auto-accessors.ts";
import type { Context } from "./context.ts";
import { lowerRaw } from "./expressions.ts";
import { receiveArguments, syntheticFunction } from "./functions.ts";
import { methodSlot } from "./open-class.ts";
import { type Reference, referenceTo } from "./references.ts";

const decorationSlot = (member: ts.Node): string => slotName(`decoration ${member.pos}`);

function kindOf(node: ts.Node): string {
  return ts.isClassLike(node) ? "class" : isAutoAccessor(node) ? "accessor" : isField(node) ? "field" : roleOf(node);
}

function hasDecoration({ bindings }: Context, node: ts.Node): boolean {
  const owner = ts.isClassLike(node) ? node : (node.parent as ts.ClassLikeDeclaration);
  return (node === owner || decoratorsOf(node).length > 0) && hasStandardDecorators(owner, bindings);
}

/** Evaluates the decorators of a class or a member. A class that has any, even on a member, has a decoration. */
export function lowerDecoration(context: Context, node: ts.Node): Instruction | undefined {
  if (!hasDecoration(context, node)) return undefined;
  const { builder } = context;
  const decorators = decoratorsOf(node).map(({ expression }) => {
    const reference = ts.isPropertyAccessExpression(unwrap(expression)) ? referenceTo(context, expression) : undefined;
    const code = reference ? reference.get() : lowerRaw(context, expression);
    return builder.emit({ op: "newArray" }, code, reference?.receiver ?? builder.constant(undefined));
  });
  const args = [builder.constant(kindOf(node)), context.at(node).emitAll({ op: "newArray" }, decorators)];
  return context.construct(context.bindings.supportClass("Decoration"), args);
}

export function keepDecoration(
  { builder }: Context,
  classValue: Instruction,
  member: ts.Node,
  decoration: Instruction,
): void {
  builder.emit({ op: "setField", name: decorationSlot(member), defines: "value" }, classValue, decoration);
}

export function decorationOf(
  context: Context,
  classValue: Instruction | undefined,
  member: ts.Node,
): Instruction | undefined {
  return classValue && hasDecoration(context, member)
    ? context.builder.field(classValue, decorationSlot(member))
    : undefined;
}

/** A private `accessor` field, through the halves that its decorators left. */
export function decoratedAccessor(
  context: Context,
  classValue: () => Instruction,
  field: ts.Node,
  receiver: Instruction,
): Reference | undefined {
  if (!isAutoAccessor(field) || !hasDecoration(context, field)) return undefined;
  const { builder } = context;
  const run = (role: string, ...args: Instruction[]): Instruction => {
    const half = builder.internal(builder.field(classValue(), decorationSlot(field)), role);
    return builder.emit({ op: "call", callee: { kind: "value" }, spread: false, text: role }, half, receiver, ...args);
  };
  return { get: () => run("getter"), set: (value) => run("setter", value), receiver };
}

function lowerPrivateAccess(context: Context, classValue: Instruction, member: ts.ClassElement): Instruction {
  const kind = kindOf(member);
  const name = privateMethodName(member);
  const referTo = (inner: Context, object: Instruction): Reference => {
    const { builder } = inner;
    const get = (): Instruction => (kind === "getter" ? builder.invoke(object, name) : builder.field(object, name));
    const set = (value: Instruction): unknown =>
      kind === "setter" ? builder.invoke(object, name, value) : builder.emit({ op: "setField", name }, object, value);
    return decoratedAccessor(inner, () => builder.emit({ op: "capture", position: 0 }), member, object) ?? { get, set };
  };
  const operations: Record<string, (inner: Context, object: Instruction, value: Instruction) => unknown> = {
    has: ({ builder }, object) => builder.emit({ op: "test", test: { kind: "has", name } }, object),
  };
  if (kind !== "setter") operations.get = (inner, object) => referTo(inner, object).get();
  if (kind !== "method" && kind !== "getter")
    operations.set = (inner, object, value) => void referTo(inner, object).set(value);
  const closures = Object.entries(operations).map(([key, lower]) => {
    const code = syntheticFunction(context.bindings, key, member, 2, (inner) => {
      const [object, value] = receiveArguments(inner, 2);
      return lower(inner, object, value);
    });
    return context.builder.emit({ op: "newClosure", function: code }, classValue);
  });
  return context.builder.emitAll({ op: "newObject", keys: Object.keys(operations) }, closures);
}

function applyToPrivate(
  context: Context,
  classValue: Instruction,
  member: ts.ClassElement,
  decoration: Instruction,
  metadata: Instruction,
): void {
  const { builder } = context;
  const slot = isStatic(member) ? privateMethodName(member) : methodSlot(member);
  const halves = (field: ts.PropertyDeclaration): Instruction =>
    builder.emit(
      { op: "newObject", keys: ["get", "set"] },
      lowerHalf(context, field, "getter"),
      lowerHalf(context, field, "setter"),
    );
  const original = !isField(member)
    ? builder.field(classValue, slot)
    : isAutoAccessor(member)
      ? halves(member)
      : builder.constant(undefined);
  const about = [builder.constant((member.name as ts.PrivateIdentifier).text), builder.constant(isStatic(member))];
  const access = lowerPrivateAccess(context, classValue, member);
  const code = builder.invoke(decoration, "applyToPrivate", original, ...about, access, metadata);
  if (!isField(member)) builder.emit({ op: "setField", name: slot, defines: "value" }, classValue, code);
}

/** Methods and accessors go before fields, and of each the static ones first. */
const rankOf = (member: ts.Node): number => (kindOf(member) === "field" ? 2 : 0) + (isStatic(member) ? 0 : 1);

export function applyToMembers(
  context: Context,
  node: ts.ClassLikeDeclaration,
  classValue: Instruction,
  keyOf: (member: ts.ClassElement) => Instruction,
  metadata: Instruction,
): void {
  const { builder } = context;
  for (const member of node.members.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const decoration = decorationOf(context, classValue, member);
    if (!decoration) continue;
    context.at(member);
    if (ts.isPrivateIdentifier(member.name as ts.Node)) {
      applyToPrivate(context, classValue, member, decoration, metadata);
    } else {
      const holder = isStatic(member) ? classValue : builder.field(classValue, "prototype");
      builder.invoke(decoration, "applyToPublic", holder, keyOf(member), builder.constant(isStatic(member)), metadata);
    }
  }
}

/** Runs what the decorators of methods added, for an instance or, if that is the target, for the class. */
export function runMethodExtras(
  context: Context,
  node: ts.ClassLikeDeclaration,
  classValue: Instruction | undefined,
  target: Instruction,
  areStatic: boolean,
): void {
  for (const member of node.members.filter((each) => !isField(each) && isStatic(each) === areStatic)) {
    const decoration = decorationOf(context, classValue, member);
    if (decoration) context.builder.invoke(decoration, "runExtras", target);
  }
}
