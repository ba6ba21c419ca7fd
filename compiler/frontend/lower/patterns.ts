// Declarations and destructuring.

import { ts } from "ts-morph";
import { LIBRARY_HINT } from "../../ir/diagnostic.ts";
import type { Instruction, Missing } from "../../ir/ir.ts";
import { isIndexName } from "../../ir/names.ts";
import { isModuleScope, resolveName } from "../scopes.ts";
import { isVar, Kind, propertyName, unwrap } from "../syntax.ts";
import { isSetOnce } from "../variables.ts";
import type { Context } from "./context.ts";
import { lowerRaw, lowerStored } from "./expressions.ts";
import { closingOnExit } from "./jumps.ts";
import { lowerKey } from "./keys.ts";
import { copyInto } from "./objects.ts";
import { readBinding, referenceTo, requireDeclared, writeBinding } from "./references.ts";

type Declaration = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement | ts.FunctionDeclaration;

/** One element of a pattern, whether it declares or assigns. */
interface Part {
  node: ts.Node;
  key?: ts.PropertyName;
  isRest: boolean;
  missing: Missing;
  /** Undefined for a gap in an array pattern. */
  receive?: (read: () => Instruction) => void;
}

export function withDefault(context: Context, value: Instruction, initializer: ts.Expression | undefined): Instruction {
  if (!initializer) return value;
  const { builder } = context;
  const held = builder.hold(value);
  const isAbsent = builder.equals(builder.get(held), builder.constant(undefined));
  return builder.select(
    isAbsent,
    () => lowerStored(context, initializer),
    () => builder.get(held),
  );
}

/** Whether receiving a value into this part can neither throw nor leave the function. */
function isPlain({ node, missing, receive }: Part): boolean {
  if (!receive) return true;
  return ts.isBindingElement(node) && ts.isIdentifier(node.name) && !node.initializer && missing !== "throw";
}

function hasCall(node: ts.Node): boolean {
  return ts.isCallOrNewExpression(node) || (ts.forEachChild(node, hasCall) ?? false);
}

/** An array is read by index. For anything else, a reader adds each item to an array just before it is needed. */
function destructureArray(context: Context, parts: Part[], value: Instruction): void {
  const { builder } = context;
  const held = builder.hold(value);
  const reader = { name: "reader" };
  const nothing = (): Instruction => builder.constant(undefined);
  builder.set(reader, nothing());
  const open = (): Instruction => {
    builder.set(reader, context.support("openPatternReader", builder.get(held)));
    return builder.internal(builder.get(reader), "items");
  };
  const array = builder.select(context.hasTrait(builder.get(held), "isPlainArray"), () => builder.get(held), open);
  const tell = (method: string): void =>
    builder.when(builder.get(reader), () => builder.invoke(builder.get(reader), method));
  // An array that has run out stays so, even if a default value then adds to it.
  const hasRunOut = parts.some(({ node }) => hasCall(node)) ? builder.hold(builder.constant(false)) : undefined;
  const read = ({ node, isRest, missing }: Part, position: number): Instruction => {
    tell(isRest ? "takeRest" : "take");
    let index = context.at(node).constant(position);
    if (hasRunOut) {
      const length = builder.field(array, "length");
      const wanted = index;
      index = builder.select(
        builder.get(hasRunOut),
        () => length,
        () => wanted,
      );
      builder.set(hasRunOut, builder.emit({ op: "test", test: { kind: "compare", operator: ">=" } }, index, length));
    }
    return isRest
      ? context.support("sliceFrom", array, index)
      : builder.emit({ op: "getIndex", missing, reach: "full" }, array, index);
  };
  const receiveAll = (): void => {
    parts.forEach((part, position) => {
      if (part.receive) part.receive(() => read(part, position));
      else tell("skip");
    });
  };
  if (parts.every(isPlain)) receiveAll();
  else closingOnExit(context, () => tell("close"), receiveAll);
  tell("close");
}

/** Whether the first thing that a pattern does is to read a property, which throws for undefined and null itself. */
function startsWithRead([first]: Part[]): boolean {
  return first?.key !== undefined && !ts.isComputedPropertyName(first.key) && !ts.isPropertyAssignment(first.node);
}

function destructureObject(context: Context, parts: Part[], object: Instruction): void {
  const { builder } = context;
  if (!startsWithRead(parts)) builder.when(builder.isNullish(object), () => context.support("notDestructurable"));
  const taken: Instruction[] = [];
  const remainder = (): Instruction => {
    const copy = builder.emit({ op: "newObject", keys: [] });
    copyInto(context, copy, object, taken);
    return copy;
  };
  for (const { node, key, receive } of parts) {
    if (!key) {
      receive?.(remainder);
      continue;
    }
    const name = propertyName(key);
    const index =
      name === undefined ? lowerKey(context, (key as ts.ComputedPropertyName).expression) : context.keyValue(name);
    taken.push(index);
    const isField = name !== undefined && !isIndexName(name);
    receive?.(() =>
      isField
        ? context.at(node).field(object, name, context.source.isLibrary)
        : context.at(node).emit({ op: "getIndex", missing: "undefined", reach: context.reach }, object, index),
    );
  }
}

function declaringPart(context: Context, element: ts.ArrayBindingElement): Part {
  if (ts.isOmittedExpression(element)) return { node: element, isRest: false, missing: "undefined" };
  const isRest = element.dotDotDotToken !== undefined;
  return {
    node: element,
    key: isRest ? undefined : (element.propertyName ?? (element.name as ts.Identifier)),
    isRest,
    missing: (!element.initializer && context.types?.missingFor(element)) || "undefined",
    receive: (read) => bindDeclaration(context, element, withDefault(context, read(), element.initializer)),
  };
}

function assigningPart(context: Context, element: ts.Expression | ts.ObjectLiteralElementLike): Part {
  if (ts.isOmittedExpression(element)) return { node: element, isRest: false, missing: "undefined" };
  const isRest = ts.isSpreadElement(element) || ts.isSpreadAssignment(element);
  let target = (
    isRest ? element.expression : ts.isPropertyAssignment(element) ? element.initializer : element
  ) as ts.Expression;
  let initializer: ts.Expression | undefined;
  if (ts.isShorthandPropertyAssignment(element))
    [target, initializer] = [element.name, element.objectAssignmentInitializer];
  else if (ts.isBinaryExpression(target) && target.operatorToken.kind === Kind.EqualsToken)
    [target, initializer] = [target.left, target.right];
  return {
    node: element,
    key: ts.isPropertyAssignment(element) || ts.isShorthandPropertyAssignment(element) ? element.name : undefined,
    isRest,
    missing: !initializer && context.types?.isNumber(target) ? "throw" : "undefined",
    receive: (read) => assignTo(context, target, () => withDefault(context, read(), initializer)),
  };
}

export function initializeGlobal(context: Context, declaration: ts.Node, value: Instruction): void {
  const binding = context.bindings.of(declaration);
  const marker = context.bindings.markerOf(declaration);
  const { builder } = context;
  if (marker) builder.emit({ op: "setGlobal", global: marker, initializes: true }, builder.constant(undefined));
  else if (binding?.kind === "global")
    builder.emit({ op: "setGlobal", global: binding.global, initializes: true }, value);
  else if (binding?.kind === "accessor") writeBinding(context, binding, declaration, value);
}

export function bindDeclaration(context: Context, declaration: Declaration, value: Instruction): void {
  const name = declaration.name as ts.BindingName;
  if (!ts.isIdentifier(name)) {
    const parts = name.elements.map((element) => declaringPart(context, element));
    (ts.isArrayBindingPattern(name) ? destructureArray : destructureObject)(context, parts, value);
  } else if (isVar(declaration)) {
    const binding = context.variables.referredBy(name) ? undefined : context.bindings.resolve(name);
    // A variable that is another name for a built-in module has no storage.
    if (!binding || binding.kind === "global" || binding.kind === "accessor") assignTo(context, name, () => value);
    const settled = isSetOnce(declaration) ? context.bindings.settled(declaration) : undefined;
    if (settled?.kind === "global")
      context.builder.emit({ op: "setGlobal", global: settled.global, initializes: true }, value);
  } else if (isModuleScope(resolveName(name.text, declaration.parent)?.scope ?? declaration)) {
    initializeGlobal(context, declaration, value);
  } else {
    const variable = context.variables.declaredBy(declaration);
    if (variable) context.initialize(variable, value);
  }
}

/** Lowers `const { a, b } = namespace` without making the namespace's object. Returns whether it did. */
export function destructureNamespace(
  context: Context,
  { name }: ts.VariableDeclaration,
  initializer: ts.Expression,
): boolean {
  const namespace = ts.isObjectBindingPattern(name) ? context.bindings.resolve(initializer) : undefined;
  if (namespace?.kind !== "namespace") return false;
  const parts = (name as ts.ObjectBindingPattern).elements.map((element) => declaringPart(context, element));
  if (parts.some(({ key }) => !key || propertyName(key) === undefined)) return false;
  const isAbsent = ({ key }: Part): boolean => !namespace.member(propertyName(key as ts.PropertyName) as string);
  const isGlobal = namespace === context.bindings.globalObject;
  if ((isGlobal || !context.types) && parts.some(isAbsent)) return false;
  const isReplaced = ({ key }: Part): boolean =>
    context.bindings.isReplaced(propertyName(key as ts.PropertyName) ?? "", namespace);
  if (!context.source.isLibrary && parts.some(isReplaced)) return false;
  requireDeclared(context, initializer);
  for (const { node, key, receive } of parts) {
    const member = namespace.member(propertyName(key as ts.PropertyName) as string);
    receive?.(() =>
      member
        ? readBinding(context, member, node)
        : unsupportedMember(context, node, `${initializer.getText()}.${key?.getText()}`),
    );
  }
  return true;
}

export function unsupportedMember(context: Context, node: ts.Node, text: string): Instruction {
  return context.unsupported(node, "member", `${text} is not supported.`, LIBRARY_HINT);
}

/** The target is evaluated first, and then the value. */
export function assignTo(context: Context, target: ts.Expression, compute: () => Instruction): Instruction {
  const node = unwrap(target);
  if (ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node)) {
    const value = compute();
    const elements = ts.isArrayLiteralExpression(node) ? [...node.elements] : [...node.properties];
    const parts = elements.map((element) => assigningPart(context, element));
    (ts.isArrayLiteralExpression(node) ? destructureArray : destructureObject)(context, parts, value);
    return value;
  }
  const reference = referenceTo(context, node);
  const value = compute();
  reference.set(value);
  return value;
}

/** Lowers the statement `[a, b] = [b, a]` without an array. Returns whether it did. */
export function assignPairwise(context: Context, { left, right, parent }: ts.BinaryExpression): boolean {
  const isPlainList = (node: ts.Node): node is ts.ArrayLiteralExpression =>
    ts.isArrayLiteralExpression(node) &&
    !node.elements.some((item) => ts.isSpreadElement(item) || ts.isOmittedExpression(item));
  if (!ts.isExpressionStatement(parent) || !isPlainList(left) || !isPlainList(right)) return false;
  const parts = left.elements.map((element) => assigningPart(context, element));
  const values = right.elements.map((element, position) => lowerRaw(context, element, parts[position]?.missing));
  parts.forEach(({ receive }, position) => {
    receive?.(() => values[position] ?? context.builder.constant(undefined));
  });
  return true;
}
