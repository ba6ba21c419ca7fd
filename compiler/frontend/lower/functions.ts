// Functions: their parameters, their captures and their bodies.

import { ts } from "ts-morph";
import type { Class, Instruction, IrFunction } from "../../ir/ir.ts";
import { NEW_TARGET } from "../../ir/names.ts";
import { once } from "../../memoize.ts";
import type { Bindings } from "../bindings.ts";
import { usesOfFunction } from "../construction-uses.ts";
import { siteOf, sourceOf } from "../sources.ts";
import { isSloppy } from "../strictness.ts";
import {
  type FunctionNode,
  hasModifier,
  inferredName,
  isStatic,
  Kind,
  libraryTag,
  parametersOf,
  tagOf,
} from "../syntax.ts";
import { functionTitle } from "../titles.ts";
import { variablesOf } from "../variables.ts";
import { bindArguments, hasRestParameter, shapeWithArguments } from "./arguments.ts";
import { asDeclared, convertArgument } from "./built-in-arguments.ts";
import { functionFactory } from "./construction.ts";
import { Context } from "./context.ts";
import { startCoroutine } from "./coroutines.ts";
import { lowerStored } from "./expressions.ts";
import { lowerReturn } from "./jumps.ts";
import { bindDeclaration, withDefault } from "./patterns.ts";
import { readBinding } from "./references.ts";
import { lowerBlock } from "./statements.ts";

/** A function whose code `lower` emits. It returns what `lower` does. */
export function syntheticFunction(
  bindings: Bindings,
  name: string,
  node: ts.Node,
  parameterCount: number,
  lower: (context: Context) => unknown,
): IrFunction {
  const body = once(() => {
    const context = new Context(bindings, node);
    lowerReturn(context, (lower(context) as Instruction | undefined) ?? context.builder.constant(undefined));
    return bindings.finishBody(name, context.builder.entry);
  });
  return { name, site: siteOf(node), parameterCount, hasRest: false, isSpecialized: false, body };
}

export function receiveArguments({ builder }: Context, count: number): Instruction[] {
  return Array.from({ length: count }, (_, position) => builder.emit({ op: "parameter", position }));
}

/** What a caller must know of a function's parameters. */
export function parameterShape(node: FunctionNode): Pick<IrFunction, "parameterCount" | "hasRest" | "takesCount"> {
  const plan = variablesOf(node).argumentsOf(node);
  if (plan) {
    const { parameterCount, hasRest } = shapeWithArguments(node, plan);
    return { parameterCount: parameterCount + 1, hasRest, takesCount: true };
  }
  const takesCount = sourceOf(node).isLibrary && tagOf(node, "countsArguments") !== undefined;
  return {
    parameterCount: parametersOf(node).length + Number(takesCount),
    hasRest: hasRestParameter(node),
    takesCount,
  };
}

export function receiveParameters(context: Context, node: FunctionNode): Instruction[] {
  const { parameterCount, takesCount } = parameterShape(node);
  const values = receiveArguments(context, parameterCount);
  if (takesCount) context.argumentCount = values.shift();
  return values;
}

export function bindParameters(context: Context, node: FunctionNode, values: Instruction[]): void {
  context.enterScope(node);
  const plan = context.variables.argumentsOf(node);
  if (plan) bindArguments(context, node, plan, values);
  parametersOf(node).forEach((parameter, position) => {
    const value = withDefault(context, values[position], parameter.initializer);
    bindDeclaration(context, parameter, asDeclared(context, parameter, value));
  });
}

export function receiveCaptures(context: Context, node: ts.Node): void {
  context.variables.capturesOf(node).forEach((variable, position) => {
    context.builder.set(context.slotOf(variable), context.builder.emit({ op: "capture", position }));
  });
}

export function capturedValues(context: Context, node: ts.Node): Instruction[] {
  return context.variables.capturesOf(node).map((variable) => context.builder.get(context.slotOf(variable)));
}

/** A public method of a branded class takes no other `this` than an instance. */
function checkBrand(context: Context, node: FunctionNode, receiver: Instruction): Instruction {
  const isPublic =
    ![Kind.StaticKeyword, Kind.PrivateKeyword, Kind.ProtectedKeyword].some((kind) => hasModifier(node, kind)) &&
    ["internal", "unbranded"].every((tag) => libraryTag(node, tag) === undefined);
  const isBranded = ts.isClassLike(node.parent) && libraryTag(node.parent, "branded") !== undefined;
  const { owner } = context;
  if (!isBranded || !isPublic || !owner) return receiver;
  const { builder } = context;
  const held = builder.hold(receiver);
  return builder.select(
    builder.emit({ op: "test", test: { kind: "instanceof", class: owner } }, builder.get(held)),
    () => builder.get(held),
    () => context.support("wrongReceiver"),
  );
}

/** A method of a primitive's class may be borrowed by a wrapper object, or by anything that converts. */
function lowerReceiver(context: Context, node: FunctionNode): Instruction {
  const { builder } = context;
  const receiver = builder.emit({ op: "this" });
  const type = ts.isMethodDeclaration(node) && !isStatic(node) ? libraryTag(node.parent, "wraps") : undefined;
  if (type === "object") return context.objectOr(receiver, () => context.support("toObject", receiver));
  if (type === undefined) return context.source.isLibrary ? checkBrand(context, node, receiver) : receiver;
  const held = builder.hold(receiver);
  const isPrimitive = builder.emit({ op: "test", test: { kind: "typeof", name: type } }, builder.get(held));
  const converts = type === "string" && libraryTag(node, "unwraps") === undefined;
  const adopter =
    libraryTag(node, "convertsLater") !== undefined ? "thisAsGiven" : converts ? "thisString" : "thisPrimitive";
  const adopt = (): Instruction => context.support(adopter, builder.get(held), builder.constant(type));
  return builder.select(isPrimitive, () => builder.get(held), adopt);
}

function sloppyThis(context: Context, node: FunctionNode, receiver: Instruction): Instruction {
  const { builder } = context;
  const held = builder.hold(receiver);
  const global = (): Instruction => readBinding(context, context.bindings.globalObject, node);
  const convert = (): Instruction =>
    builder.select(builder.isNullish(builder.get(held)), global, () => context.support("toObject", builder.get(held)));
  return builder.select(context.hasTrait(builder.get(held), "isObject"), () => builder.get(held), convert);
}

/** `new` leaves its target on the instance for the function to take, so that a call of it passes nothing more. */
function takeNewTarget(context: Context, receiver: Instruction): Instruction {
  const { builder } = context;
  const held = builder.hold(receiver);
  const take = (): Instruction => {
    const newTarget = builder.field(builder.get(held), NEW_TARGET);
    builder.when(newTarget, () =>
      builder.emit({ op: "setField", name: NEW_TARGET }, builder.get(held), builder.constant(undefined)),
    );
    return newTarget;
  };
  return builder.select(context.isInstance(builder.get(held), "ObjectMethods"), take, () =>
    builder.constant(undefined),
  );
}

function receiveEnvironment(context: Context, node: FunctionNode): void {
  const { builder, variables } = context;
  receiveCaptures(context, node);
  const self = variables.selfOf(node);
  if (self) context.initialize(self, builder.emit({ op: "callee" }));
  if (ts.isArrowFunction(node)) return;
  const receiver = lowerReceiver(context, node);
  const own = variables.receiverOf(node);
  context.initialize(own, own.references.length > 0 && isSloppy(node) ? sloppyThis(context, node, receiver) : receiver);
  const newTarget = variables.newTargetOf(node);
  if (newTarget.references.length > 0)
    context.initialize(
      newTarget,
      isConstructible(node) ? takeNewTarget(context, receiver) : builder.constant(undefined),
    );
}

function isConstructible(node: FunctionNode): boolean {
  if (sourceOf(node).isLibrary) return tagOf(node, "constructible") !== undefined;
  return (
    (ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node)) &&
    !node.asteriskToken &&
    !hasModifier(node, Kind.AsyncKeyword)
  );
}

export function arityOf(node: FunctionNode): number {
  const stated = libraryTag(node, "arity");
  const parameters = parametersOf(node);
  // In the user's code `?` is only a type, and leaves no trace.
  const isOptional = ({ initializer, dotDotDotToken, questionToken }: ts.ParameterDeclaration): unknown =>
    initializer ?? dotDotDotToken ?? (sourceOf(node).isLibrary && questionToken);
  return stated ? Number(stated) : parameters.some(isOptional) ? parameters.findIndex(isOptional) : parameters.length;
}

/** What `toString` gives, which for the library is not its source. */
export function textOf(node: ts.Node): (() => string) | undefined {
  return sourceOf(node).isLibrary
    ? undefined
    : () =>
        node.getText().replace(/^((export|default|static|public|private|protected|override|abstract)\s+)+(?!\()/, "");
}

function lowerFunction(context: Context, node: FunctionNode): Instruction | undefined {
  const isAsync = hasModifier(node, Kind.AsyncKeyword);
  const values = receiveParameters(context, node);
  receiveEnvironment(context, node);
  // An error in a default value rejects an async function's promise, but is thrown by a generator's first call.
  if (isAsync && !node.asteriskToken) startCoroutine(context, "async");
  bindParameters(context, node, values);
  if (node.asteriskToken) startCoroutine(context, isAsync ? "asyncGenerator" : "generator");
  const body = node.body as ts.ConciseBody;
  if (!ts.isBlock(body)) return lowerStored(context, body);
  lowerBlock(context, body);
  // Only a lie gets past an exhaustive switch, and its undefined would cost every caller its unboxed result.
  const mustReturn = context.types?.returnsNumber(node);
  return mustReturn ? context.at(node).emit({ op: "defined" }, context.builder.constant(undefined)) : undefined;
}

/** The library says which of its functions may be copied. For the user's, the flow analysis finds out. */
export function isSpecialized(node: ts.SignatureDeclaration | ts.ClassLikeDeclaration): boolean {
  if (!sourceOf(node).isLibrary) return false;
  if (node.typeParameters || tagOf(node, "specialize") !== undefined) return true;
  return ts.isClassLike(node.parent) && !isStatic(node) && isSpecialized(node.parent);
}

/** A direct call converts the arguments of an expanded function itself. Any other reaches this wrapper, which does. */
function expandable(expansion: IrFunction, node: FunctionNode, bindings: Bindings): IrFunction {
  const shape = parameterShape(node);
  Object.assign(expansion, shape);
  const wrapper = syntheticFunction(bindings, expansion.name, node, shape.parameterCount, (context) => {
    const numbers = receiveParameters(context, node).map((value) => convertArgument(context, value, "number"));
    return context.builder.expand(expansion, numbers);
  });
  return Object.assign(wrapper, { sort: "Function", arity: arityOf(node), expansion });
}

export function declareFunction(node: FunctionNode, bindings: Bindings, owner?: Class): IrFunction {
  const name =
    (sourceOf(node).isLibrary ? tagOf(node, "name") : undefined) ?? inferredName(node, (key) => bindings.keyOf(key));
  const irFunction = syntheticFunction(bindings, name, node, 0, (context) =>
    lowerFunction(Object.assign(context, { owner }), node),
  );
  if (sourceOf(node).isLibrary && tagOf(node, "expand") !== undefined) return expandable(irFunction, node, bindings);
  const isGenerator = "asteriskToken" in node && node.asteriskToken !== undefined;
  irFunction.sort = `${hasModifier(node, Kind.AsyncKeyword) ? "Async" : ""}${isGenerator ? "Generator" : ""}Function`;
  if (isConstructible(node)) {
    irFunction.factory = once(() => functionFactory(irFunction, node, bindings));
    irFunction.isBound = libraryTag(node, "constructible") === "bound";
    irFunction.construction = once(() => usesOfFunction(node));
  }
  return Object.assign(irFunction, {
    ...parameterShape(node),
    arity: arityOf(node),
    title: functionTitle(node),
    text: textOf(node),
    isUnbranded: libraryTag(node, "unbranded") !== undefined,
    isSpecialized: isSpecialized(node),
  });
}

export function lowerClosure(context: Context, node: FunctionNode): Instruction {
  return context
    .at(node)
    .emitAll({ op: "newClosure", function: declareFunction(node, context.bindings) }, capturedValues(context, node));
}
