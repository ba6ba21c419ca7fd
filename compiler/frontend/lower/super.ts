// `this`, `super` and `new.target`.

import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { PROTOTYPE } from "../../ir/names.ts";
import { isAtTopLevel } from "../class-syntax.ts";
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

export function superReference(context: Context, node: ts.AccessExpression): Reference {
  const { builder } = context;
  const receiver = lowerThis(context, node.expression);
  const key = ts.isPropertyAccessExpression(node)
    ? builder.constant(node.name.text)
    : lowerKey(context, node.argumentExpression);
  const member = thisContainer(node);
  const home = lowerHome(context, member.parent);
  const isOnPrototype = ts.isClassLike(member.parent) && !isStatic(member) && !ts.isClassStaticBlockDeclaration(member);
  const parent = builder.field(isOnPrototype ? builder.field(home, "prototype") : home, PROTOTYPE);
  return {
    get: () => context.support("getFrom", parent, key, receiver),
    set: (value) => context.support("setFrom", parent, key, value, receiver),
    receiver,
  };
}
