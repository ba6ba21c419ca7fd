// Places that can be read or written: variables, bindings, properties and elements.

import { ts } from "ts-morph";
import type { Instruction, IrFunction, Missing, Native } from "../../ir/ir.ts";
import { isIndexName } from "../../ir/names.ts";
import { memoize, once } from "../../memoize.ts";
import type { Binding, Bindings, GlobalBinding } from "../bindings.ts";
import { namesConstant, resolveName } from "../scopes.ts";
import { sourceOf } from "../sources.ts";
import { isSloppy } from "../strictness.ts";
import { constantKey, Kind, propertyName, unwrap, wrapped } from "../syntax.ts";
import { thisContainer } from "../variables.ts";
import { mirrored, usingArguments } from "./arguments.ts";
import { convertArgument } from "./built-in-arguments.ts";
import { lowerChainLink } from "./chains.ts";
import type { Context } from "./context.ts";
import { lowerValue } from "./expressions.ts";
import { receiveArguments, syntheticFunction } from "./functions.ts";
import { absentGlobal, needsValue, unknownName } from "./globals.ts";
import { toKey } from "./keys.ts";
import { unsupportedMember } from "./patterns.ts";
import { privateReference } from "./private-names.ts";
import { superReference } from "./super.ts";
import { withReference } from "./with.ts";

export interface Reference {
  get(missing?: Missing): Instruction;
  set(value: Instruction): void;
  /** The object that a call through this reference gets as `this`. */
  receiver?: Instruction;
  /** Set for a property whose name is known. */
  name?: string;
}

/** A C function is one value, however often it is named. */
const nativeWrappers = new WeakMap<Native, IrFunction>();

function prepare(context: Context, { lazy }: GlobalBinding): void {
  if (!lazy) return;
  const { builder } = context;
  const isUnset = builder.emit({ op: "not" }, builder.emit({ op: "getGlobal", global: lazy.isReady }));
  builder.when(isUnset, () => context.call(lazy.initialize, []));
}

export function nativeAsFunction(bindings: Bindings, native: Native, node: ts.Node): IrFunction {
  const wrapper = syntheticFunction(bindings, native.name, node, native.parameters.length, (context) => {
    const values = receiveArguments(context, native.parameters.length).map((value, position) =>
      native.parameters[position] === "double" ? convertArgument(context, value, "number") : value,
    );
    return context.builder.emitAll({ op: "native", native }, values);
  });
  const traits = { name: native.name.replace(/^ts_/, ""), arity: native.parameters.length };
  return memoize(nativeWrappers, native, () => Object.assign(wrapper, traits));
}

export function readBinding(context: Context, binding: Binding, node: ts.Node): Instruction {
  const { builder } = context;
  switch (binding.kind) {
    case "constant":
      return builder.constant(binding.value);
    case "global":
      prepare(context, binding);
      return builder.emit({ op: "getGlobal", global: binding.global });
    case "function":
      return builder.emit({ op: "functionValue", function: binding.function });
    case "accessor":
      return context.call(binding.getter, []);
    case "class":
      return builder.emit({ op: "classValue", class: binding.class });
    case "prototype":
      return builder.emit({ op: "prototypeValue", class: binding.class });
    case "symbol":
      return builder.emit({ op: "symbol", name: binding.name });
    case "namespace":
      return readBinding(context, binding.asValue(), node);
    case "native":
      return builder.emit({ op: "functionValue", function: nativeAsFunction(context.bindings, binding.native, node) });
    case "intrinsic":
      return unsupportedMember(context, node, binding.name);
    case "unsupported":
      return binding.refusals.map((refusal) => context.refuse(refusal))[0];
  }
}

export function writeBinding(context: Context, binding: Binding, node: ts.Node, value: Instruction): void {
  if (binding.kind === "global") {
    prepare(context, binding);
    context.at(node).emit({ op: "setGlobal", global: binding.global, initializes: false }, value);
  } else if (binding.kind === "accessor" && binding.setter) {
    context.call(binding.setter, [value]);
  } else {
    context.unsupported(
      node,
      "prototype",
      `${node.getText()} cannot be replaced.`,
      "Keep the value in a variable or a field of your own.",
    );
  }
}

function bindingReference(context: Context, binding: Binding, node: ts.Node): Reference {
  return {
    get: () => readBinding(context, binding, node),
    set: (value) => writeBinding(context, binding, node, value),
  };
}

export function failed(value: Instruction): Reference {
  return { get: () => value, set: () => {} };
}

/** Whether an expression's value is called at once, as in `f()`, `f.call()`, `f.apply()` and `f.bind()`. */
function isCalled(node: ts.Node): boolean {
  const user = wrapped(node).parent;
  if (ts.isPropertyAccessExpression(user)) return ["call", "apply", "bind"].includes(user.name.text);
  return ts.isCallExpression(user) && user.expression === wrapped(node);
}

/** A key that is one of a few literals becomes a choice among fields, which keeps them fast and finds methods too. */
function elementReference(context: Context, node: ts.ElementAccessExpression, receiver: Instruction): Reference {
  const { builder, types } = context;
  const given = lowerValue(context, node.argumentExpression);
  // In an assignment, the key is converted after the value has been computed.
  const index = once(() => toKey(context, given, receiver));
  const names = types?.literalKeys(node.argumentExpression).filter((name) => !isIndexName(name)) ?? [];
  const { reach } = context;
  const dispatch = (byName: (name: string) => Instruction, byKey: (key: Instruction) => Instruction): Instruction => {
    const key = builder.hold(index());
    context.at(node);
    const from = (position: number): Instruction => {
      if (position === names.length) return byKey(builder.get(key));
      const matches = builder.equals(builder.get(key), builder.constant(names[position]));
      return builder.select(
        matches,
        () => byName(names[position]),
        () => from(position + 1),
      );
    };
    return from(0);
  };
  const get = (wanted: Missing = "undefined"): Instruction => {
    const mayThrow = wanted !== "throw" || (types?.isNumber(node) && types.isNumber(node.argumentExpression));
    const missing = mayThrow ? wanted : "undefined";
    return dispatch(
      (name) => builder.field(receiver, name),
      (key) =>
        usingArguments(context, node.expression, receiver, [key, "number"], (owner) =>
          builder.emit({ op: "getIndex", missing, reach, forCall: isCalled(node) }, owner, key),
        ),
    );
  };
  const set = (value: Instruction): Instruction =>
    dispatch(
      (name) => builder.emit({ op: "setField", name, isSloppy: isSloppy(node) }, receiver, value),
      (key) => builder.emit({ op: "setIndex", reach, isSloppy: isSloppy(node) }, receiver, key, value),
    );
  return { get, set, receiver };
}

export function accessedName(node: ts.AccessExpression): string | undefined {
  const name = ts.isPropertyAccessExpression(node) ? propertyName(node.name) : constantKey(node.argumentExpression);
  return name !== undefined && isIndexName(name) ? undefined : name;
}

function accessReference(context: Context, node: ts.AccessExpression): Reference {
  const name = accessedName(node);
  if (node.expression.kind === Kind.SuperKeyword) return superReference(context, node);
  const owner = context.bindings.resolve(node.expression);
  if (owner === context.bindings.globalObject && name !== undefined) return absentGlobal(context, node, name);
  const isLacking =
    owner?.kind === "namespace" &&
    owner.isBuiltIn &&
    name !== undefined &&
    !(name in Function.prototype) &&
    !context.bindings.isReplaced(name, owner);
  if (isLacking && isBuiltinMember(context, node)) return failed(unsupportedMember(context, node, node.getText()));
  const isUntyped = isLacking && !context.types && !context.source.isLibrary && needsValue(node);
  if (isUntyped && context.bindings.types.promisesStatic(node.expression.getText(), owner.name, name))
    return failed(unsupportedMember(context, node, node.getText()));
  const receiver = lowerChainLink(context, node);
  if (name === undefined) return elementReference(context, node as ts.ElementAccessExpression, receiver);
  const site = ts.isPropertyAccessExpression(node) ? node.name : node;
  const special = ts.isPrivateIdentifier(site) ? privateReference(context, site, receiver) : undefined;
  if (special) return special;
  // A built-in's constructor gives its instance properties without running a subclass's setters.
  const isBuilding =
    context.source.isLibrary &&
    node.expression.kind === Kind.ThisKeyword &&
    ts.isConstructorDeclaration(thisContainer(node));
  const key = context.key(name);
  return {
    get: () => context.at(site).emit({ op: "getField", ...key, isBuiltin: isBuiltinMember(context, node) }, receiver),
    set: (value) =>
      context
        .at(site)
        .emit(
          { op: "setField", ...key, defines: isBuilding ? "value" : undefined, isSloppy: isSloppy(node) },
          receiver,
          value,
        ),
    receiver,
    name,
  };
}

export function isBuiltinMember(context: Context, node: ts.Node): boolean {
  return ts.isPropertyAccessExpression(node) && (context.types?.isBuiltinMember(node) ?? false);
}

/** Throws if an expression names a constant that is known while compiling, and whose declaration has not run. */
export function requireDeclared(context: Context, expression: ts.Expression): void {
  for (const global of context.bindings.declarationsBehind(expression))
    context.builder.emit({ op: "getGlobal", global });
}

function readyGlobal({ builder }: Context, { global }: GlobalBinding): Reference {
  return {
    get: () => builder.emit({ op: "getGlobal", global, isReady: true }),
    set: (value) => builder.emit({ op: "setGlobal", global, initializes: false, isReady: true }, value),
  };
}

/** A name that runs `check` before each use. */
export function preparing({ get, set }: Reference, check: () => void): Reference {
  return {
    get() {
      check();
      return get();
    },
    set(value) {
      check();
      set(value);
    },
  };
}

/** A constant, or what one of the user's modules exports, seen through `import * as`. */
function isReadOnly({ bindings }: Context, node: ts.Node): boolean {
  if (ts.isIdentifier(node)) return namesConstant(node);
  const { expression } = node as Partial<ts.AccessExpression>;
  const owner = expression && bindings.modules.named(expression);
  return owner !== undefined && ts.isSourceFile(owner) && !sourceOf(owner).isLibrary;
}

/** Sloppy code may assign to `undefined`, or to a function expression's own name, without effect. */
function isIgnored(node: ts.Node): boolean {
  if (!ts.isIdentifier(node) || !isSloppy(node)) return false;
  const declaration = resolveName(node.text, node)?.declaration;
  return !declaration || ts.isFunctionExpression(declaration);
}

/** Assigning to a constant throws. */
function guarded(context: Context, node: ts.Node, { get, set }: Reference, check: () => void): Reference {
  const assign = (value: Instruction): void => {
    if (isReadOnly(context, node)) {
      // Reading it throws first if its declaration has not run.
      get();
      if (!isIgnored(node)) context.support("assignedConstant");
    } else {
      set(value);
    }
  };
  return preparing({ get, set: assign }, check);
}

/** Evaluates the parts of a reference that come before the read or write. */
export function referenceTo(context: Context, expression: ts.Expression): Reference {
  const node = unwrap(expression);
  const scoped = withReference(context, node);
  if (scoped) return scoped;
  const variable = context.variables.referredBy(node);
  if (variable) {
    const plain: Reference = { get: () => context.read(variable), set: (value) => context.write(variable, value) };
    const place = variable.mirror ? mirrored(context, plain, variable.mirror) : plain;
    return guarded(context, node, place, () => context.requireReady(variable, node));
  }
  const binding = context.bindings.resolve(node);
  if (binding?.kind === "global" && !binding.lazy && context.bindings.isSurelyDeclared(node))
    return guarded(context, node, readyGlobal(context, binding), () => {});
  if (binding)
    return guarded(context, node, bindingReference(context, binding, node), () => requireDeclared(context, node));
  if (ts.isIdentifier(node)) return unknownName(context, node);
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) return accessReference(context, node);
  return failed(lowerValue(context, node));
}
