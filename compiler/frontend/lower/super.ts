// `this`, `super` and `new.target`.

import { ts } from "ts-morph";
import { findMember, type Instruction, type IrFunction } from "../../ir/ir.ts";
import { HIDDEN, PROTOTYPE } from "../../ir/names.ts";
import { classBehind } from "../bindings.ts";
import { isAtTopLevel } from "../class-syntax.ts";
import { isSloppy } from "../strictness.ts";
import { isStatic } from "../syntax.ts";
import { thisContainer } from "../variables.ts";
import { topLevelThis } from "./common-js.ts";
import type { Context } from "./context.ts";
import { lowerKey } from "./keys.ts";
import { type Reference, readBinding } from "./references.ts";

/** The class or object literal in which a member is written. */
function lowerHome(context: Context, home: ts.Node): Instruction {
  const binding = ts.isClassLike(home) && isAtTopLevel(home) ? context.bindings.of(home) : undefined;
  return binding ? readBinding(context, binding, home) : context.read(context.variables.homeOf(home));
}

export function lowerThis(context: Context, node: ts.Node): Instruction {
  const variable = context.variables.referredBy(node);
  if (variable?.isEarly) context.requireSet(variable);
  if (variable) return context.read(variable);
  const container = thisContainer(node);
  return ts.isSourceFile(container) ? topLevelThis(context, container) : lowerHome(context, container.parent);
}

export function lowerNewTarget(context: Context, node: ts.Node): Instruction {
  const variable = context.variables.referredBy(node);
  return variable ? context.read(variable) : context.builder.constant(undefined);
}

/** An internal member of the library is on no prototype, so its class's base says which one `super` means. */
function internalOfBase(context: Context, node: ts.AccessExpression, receiver: Instruction): Reference | undefined {
  if (!context.source.isLibrary || !ts.isPropertyAccessExpression(node)) return undefined;
  const base = classBehind(context.bindings.of(thisContainer(node).parent))?.base;
  const member = findMember(base, "members", HIDDEN + node.name.text);
  if (!member) return undefined;
  const { value, getter, setter } = member;
  return {
    get: () => (value ? context.builder.emit(value) : context.call(getter as IrFunction, [], receiver)),
    set: (given) => context.call(setter as IrFunction, [given], receiver),
    receiver,
  };
}

export function superReference(context: Context, node: ts.AccessExpression): Reference {
  const { builder } = context;
  const receiver = lowerThis(context, node.expression);
  const internal = internalOfBase(context, node, receiver);
  if (internal) return internal;
  const key = ts.isPropertyAccessExpression(node)
    ? builder.constant(node.name.text)
    : lowerKey(context, node.argumentExpression);
  const member = thisContainer(node);
  const home = lowerHome(context, member.parent);
  const isOnPrototype = ts.isClassLike(member.parent) && !isStatic(member) && !ts.isClassStaticBlockDeclaration(member);
  const parent = builder.field(isOnPrototype ? builder.field(home, "prototype") : home, PROTOTYPE);
  return {
    get: () => context.support("getFrom", parent, key, receiver),
    set: (value) => context.support(isSloppy(node) ? "trySet" : "setFrom", parent, key, value, receiver),
    receiver,
  };
}
