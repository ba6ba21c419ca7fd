// Global names that the library lacks. One that Node has is refused, though a program may test for it. Any other is an
// ordinary property of the global object, which the analysis knows to be absent unless the program stores it.

import { ts } from "ts-morph";
import { LIBRARY_HINT } from "../../ir/diagnostic.ts";
import type { Instruction } from "../../ir/ir.ts";
import { resolveName } from "../scopes.ts";
import { isSloppy } from "../strictness.ts";
import { wrapped } from "../syntax.ts";
import type { Context } from "./context.ts";
import { failed, preparing, type Reference, readBinding } from "./references.ts";

const ALTERNATIVES: Record<string, string> = {
  eval: "Parse the text yourself, or use JSON.parse.",
  require: "Use `import`, or `createRequire` from node:module.",
};

function isPromised({ bindings }: Context, name: string): boolean {
  return Object.hasOwn(ALTERNATIVES, name) || (bindings.types.promisesGlobal(name) && !bindings.isReplaced(name));
}

function refused(context: Context, node: ts.Node, name: string): Reference {
  const hint = Object.hasOwn(ALTERNATIVES, name) ? ALTERNATIVES[name] : LIBRARY_HINT;
  return failed(context.unsupported(node, "global", `${name} is not supported.`, hint));
}

export function globalProperty(context: Context, node: ts.Node, name: string): Reference {
  const receiver = readBinding(context, context.bindings.globalObject, node);
  return {
    get: () => context.at(node).field(receiver, name),
    set: (value) => context.at(node).emit({ op: "setField", name }, receiver, value),
    receiver,
    name,
  };
}

/** Whether code goes on to use what it reads, and is not only testing for it. */
export function needsValue(node: ts.AccessExpression): boolean {
  const user = wrapped(node).parent;
  const isRead = ts.isPropertyAccessExpression(user) || ts.isElementAccessExpression(user);
  return (isRead || ts.isCallOrNewExpression(user)) && user.expression === wrapped(node) && !ts.isOptionalChain(user);
}

/** `globalThis.name`. */
export function absentGlobal(context: Context, node: ts.AccessExpression, name: string): Reference {
  return needsValue(node) && !context.source.isPackage && isPromised(context, name)
    ? refused(context, node, name)
    : globalProperty(context, node, name);
}

/** Some packages list `eval` among the built-ins, and never call it. */
function packageEval(context: Context, node: ts.Identifier): Instruction {
  if (ts.isCallExpression(wrapped(node).parent)) return refused(context, node, "eval").get();
  return context.builder.emit({ op: "functionValue", function: context.bindings.supportFunction("refuseEval") });
}

export function unknownName(context: Context, node: ts.Identifier): Reference {
  const { builder } = context;
  const name = node.text;
  const isImported = resolveName(name, node) !== undefined;
  if (isImported && context.source.isPackage) {
    context.note(context.refusal(node, "member", `${name} is not supported.`, LIBRARY_HINT));
    return failed(builder.constant(undefined));
  }
  if (isImported) return failed(context.unsupported(node, "member", `${name} is not supported.`, LIBRARY_HINT));
  if (name === "eval" && context.source.isPackage) return failed(packageEval(context, node));
  const isLacking = isPromised(context, name);
  if (context.source.isLibrary || (isLacking && !context.source.isPackage)) return refused(context, node, name);
  const property = globalProperty(context, node, name);
  const requirePresent = (): void => {
    const isPresent = builder.emit({ op: "test", test: { kind: "has", name } }, property.receiver as Instruction);
    builder.when(builder.emit({ op: "not" }, isPresent), () => {
      if (isLacking) context.note(context.refusal(node, "global", `${name} is not supported.`, LIBRARY_HINT));
      context.support("undefinedName", builder.constant(name));
    });
  };
  const reference = preparing(property, requirePresent);
  return isSloppy(node) ? { get: reference.get, set: property.set } : reference;
}
