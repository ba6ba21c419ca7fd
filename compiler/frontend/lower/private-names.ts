// `#private` members. Each is a field or method under a hidden name, which an object of another class lacks.
//
// A class that is defined more than once has the same hidden names each time, though JavaScript gives it new ones. So
// its instances are branded with the class that made them, and each use of a private name compares the brand.

import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { slotName } from "../../ir/names.ts";
import { isAtTopLevel } from "../class-syntax.ts";
import { privateMethodName } from "../fields.ts";
import { isStatic, privateDeclarations, propertyName } from "../syntax.ts";
import type { Context } from "./context.ts";
import { decoratedAccessor } from "./decorators.ts";
import type { Reference } from "./references.ts";

const brandSlot = (node: ts.Node): string => slotName(`brand ${node.pos} ${node.end}`);

export function brandOfClass(node: ts.ClassLikeDeclaration): string | undefined {
  const hasPrivate = node.members.some(
    (member) => member.name && ts.isPrivateIdentifier(member.name) && !isStatic(member),
  );
  return hasPrivate && !isAtTopLevel(node) ? brandSlot(node) : undefined;
}

function isOpen({ bindings }: Context, node: ts.Node): boolean {
  return !isAtTopLevel(node) || bindings.of(node)?.kind !== "class";
}

function isBranded(context: Context, object: Instruction, member: ts.ClassElement): Instruction {
  const { builder, variables } = context;
  const maker = isStatic(member) ? object : builder.field(object, brandSlot(member.parent));
  return builder.equals(maker, context.read(variables.homeOf(member.parent)));
}

/** `#name in object`. */
export function lowerHasPrivate(context: Context, name: ts.PrivateIdentifier, object: Instruction): Instruction {
  const { builder } = context;
  const [member] = privateDeclarations(name);
  const stored = isOpen(context, member.parent) ? privateMethodName(member) : (propertyName(name) as string);
  const has = builder.emit({ op: "test", test: { kind: "has", name: stored } }, object);
  return isAtTopLevel(member.parent)
    ? has
    : builder.select(
        has,
        () => isBranded(context, object, member),
        () => builder.constant(false),
      );
}

/** Checks the receiver's brand. Gives a reference only for an accessor of an open class, whose halves are methods. */
export function privateReference(
  context: Context,
  name: ts.PrivateIdentifier,
  receiver: Instruction,
): Reference | undefined {
  const { builder } = context;
  const declarations = privateDeclarations(name);
  const [member] = declarations;
  if (!member || !isOpen(context, member.parent)) return undefined;
  if (!isAtTopLevel(member.parent)) {
    builder.when(builder.emit({ op: "not" }, isBranded(context, receiver, member)), () =>
      context.support("foreignPrivate"),
    );
  }
  const home = (): Instruction => context.read(context.variables.homeOf(member.parent));
  if (!ts.isAccessor(member)) return decoratedAccessor(context, home, member, receiver);
  const run = (half: ts.ClassElement | undefined, ...args: Instruction[]): Instruction =>
    half ? builder.invoke(receiver, privateMethodName(half), ...args) : context.support("missingAccessor");
  return {
    get: () => run(declarations.find(ts.isGetAccessor)),
    set: (value) => run(declarations.find(ts.isSetAccessor), value),
    receiver,
  };
}
