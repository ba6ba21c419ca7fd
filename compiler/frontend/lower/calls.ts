import { ts } from "ts-morph";
import type { Callee, Instruction } from "../../ir/ir.ts";
import { type Binding, classBehind } from "../bindings.ts";
import { repairedPrototype } from "../construction-uses.ts";
import { CALL } from "../namespaces.ts";
import { Kind, unwrap, wrapped } from "../syntax.ts";
import { thisContainer } from "../variables.ts";
import { usingArguments } from "./arguments.ts";
import { closedChain, unlessNullish } from "./chains.ts";
import { lowerCommonJsCall } from "./common-js.ts";
import type { Context } from "./context.ts";
import { lowerRaw, lowerStored } from "./expressions.ts";
import { callIntrinsic } from "./intrinsics.ts";
import { lowerList, lowerTemplateStrings } from "./literals.ts";
import { lowerDynamicImport } from "./loading.ts";
import { toPrimitive } from "./operators.ts";
import { isBuiltinMember, referenceTo, requireDeclared } from "./references.ts";

type Invocation = ts.CallExpression | ts.NewExpression | ts.TaggedTemplateExpression;

export interface Arguments {
  values: Instruction[];
  /** When set, the one value is an array of the arguments. */
  spread: boolean;
}

const MAX_CALLEE_TEXT = 40;

function callsMath({ bindings, source }: Context, { expression }: ts.CallExpression | ts.NewExpression): boolean {
  if (source.isLibrary || !ts.isPropertyAccessExpression(expression)) return false;
  return bindings.resolve(expression.expression) === bindings.library("globals.ts", "Math");
}

/** In a chain that spans lines, each call is on the line of its method's name. */
function placeOfCall({ source }: Context, node: Invocation): ts.Node {
  if (source.isLibrary || !ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return node;
  const { name } = node.expression;
  return source.locate(name.getStart()).line === source.locate(node.getStart()).line ? node : name;
}

function lowerArguments(context: Context, node: Invocation): Arguments {
  let values: Instruction[];
  let spread = false;
  if (ts.isTaggedTemplateExpression(node)) {
    const spans = ts.isTemplateExpression(node.template) ? node.template.templateSpans : [];
    values = [
      lowerTemplateStrings(context, node.template),
      ...spans.map(({ expression }) => lowerRaw(context, expression)),
    ];
  } else {
    const given = node.arguments ?? [];
    spread = given.some(ts.isSpreadElement);
    const [first] = given;
    if (!spread) values = given.map((argument) => lowerStored(context, argument));
    else if (given.length > 1 || !ts.isSpreadElement(first)) values = [lowerList(context, given)];
    else values = [context.support("argumentList", lowerRaw(context, first.expression))];
    // Through `any`, an argument may be an object such as a Date.
    if (!spread && callsMath(context, node))
      values = values.map((value, position) => toPrimitive(context, given[position], value, "number"));
  }
  context.at(placeOfCall(context, node));
  return { values, spread };
}

function emitCall(
  context: Context,
  node: Invocation,
  callee: Callee,
  target: Instruction,
  receiver: Instruction,
): Instruction {
  const { values, spread } = lowerArguments(context, node);
  const source = (ts.isTaggedTemplateExpression(node) ? node.tag : node.expression).getText();
  const text =
    !context.source.isLibrary && source.length <= MAX_CALLEE_TEXT
      ? source
      : callee.kind === "method"
        ? callee.name
        : "value";
  const last = ts.isCallExpression(node) && !spread && values.length > 1 ? node.arguments.at(-1) : undefined;
  if (last)
    values.push(usingArguments(context, last, values.pop() as Instruction, [receiver, "function"], (list) => list));
  return context.builder.emitAll({ op: "call", callee, spread, text }, [target, receiver, ...values]);
}

function isArrayTest(context: Context, binding: Binding): boolean {
  return (
    binding.kind === "function" &&
    binding.function.name === "isArray" &&
    binding === context.bindings.library("collections/array.ts", "isArray")
  );
}

function lowerArrayTest(context: Context, value: Instruction): Instruction {
  if (context.source.isLibrary) return context.isInstance(value, "ArrayMethods");
  const { builder } = context;
  // The test narrows a variable only if it reads it in the same block.
  const held = value.op === "getLocal" ? value.local : builder.hold(value);
  builder.when(context.support("mayHaveRevoked"), () => context.support("requireUnrevoked", builder.get(held)));
  return context.hasTrait(builder.get(held), "isArray");
}

function refuseCode(context: Context, node: ts.Node): Instruction {
  return context.unsupported(
    node,
    "global",
    "Function cannot make code from text.",
    "Write the function in the source.",
  );
}

/** Returns nothing for a binding that must be called as a value. */
function callBinding(context: Context, node: Invocation, binding: Binding | undefined): Instruction | undefined {
  if (binding?.kind === "namespace")
    return binding.isBuiltIn ? callBinding(context, node, binding.member("call") ?? binding.member(CALL)) : undefined;
  if (binding?.kind === "class") {
    if (binding.class === context.bindings.supportClass("FunctionMethods")) return refuseCode(context, node);
    const code = binding.class.call?.();
    return code && callBinding(context, node, { kind: "function", function: code });
  }
  if (binding?.kind !== "function" && binding?.kind !== "native" && binding?.kind !== "intrinsic") return undefined;
  const { values, spread } = lowerArguments(context, node);
  if (binding.kind === "intrinsic") return callIntrinsic(context, binding, values);
  if (binding.kind === "native") {
    if (!spread && values.length === binding.native.parameters.length)
      return context.builder.emitAll({ op: "native", native: binding.native }, values);
    return context.unsupported(
      node,
      "native",
      "A C function takes exactly its declared arguments.",
      "Pass each one by itself.",
    );
  }
  // As a test, it narrows its argument.
  if (!spread && values.length === 1 && isArrayTest(context, binding)) return lowerArrayTest(context, values[0]);
  const quoting = spread || values.length !== 1 ? undefined : binding.overload?.("quoted");
  if (quoting?.kind === "function")
    return context.call(quoting.function, [...values, context.builder.constant(node.getText())]);
  const overload = spread ? undefined : binding.overload?.(values.length);
  return context.call(overload?.kind === "function" ? overload.function : binding.function, values, undefined, spread);
}

function callSuper(context: Context, node: Invocation): Instruction {
  if (context.callSuper) return context.callSuper(lowerArguments(context, node));
  return context.unsupported(
    node,
    "syntax",
    "super() in an arrow function is not supported.",
    "Call it in the constructor itself.",
  );
}

/** `new Array(n).fill(v)` never has holes, which spares its readers a test. */
function filledArray(context: Context, node: Invocation, callee: ts.Expression): Instruction | undefined {
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(callee) || callee.name.text !== "fill")
    return undefined;
  const creation = unwrap(callee.expression);
  if (!ts.isNewExpression(creation) && !ts.isCallExpression(creation)) return undefined;
  const args = [...(creation.arguments ?? []), ...node.arguments];
  if (node.arguments.length !== 1 || args.length !== 2 || args.some(ts.isSpreadElement)) return undefined;
  if (context.bindings.resolve(creation.expression) !== context.bindings.library("globals.ts", "Array"))
    return undefined;
  return context.support("filledArray", ...args.map((argument) => lowerStored(context, argument)));
}

function callMethod(
  context: Context,
  node: Invocation,
  callee: ts.Expression,
  receiver: Instruction,
  name: string,
): Instruction {
  const builder = context.at(ts.isPropertyAccessExpression(callee) ? callee.name : callee);
  const key = context.key(name);
  // An optional call must see a method as a value, to tell it from an absent one.
  const method =
    ts.isCallExpression(node) && node.questionDotToken
      ? unlessNullish(context, node, builder.field(receiver, name, key.isInternal))
      : builder.emit({ op: "getField", ...key, forCall: true, isBuiltin: isBuiltinMember(context, callee) }, receiver);
  return emitCall(context, node, { kind: "method", ...key }, method, receiver);
}

export function lowerCall(context: Context, node: ts.CallExpression | ts.TaggedTemplateExpression): Instruction {
  const callee = unwrap(ts.isCallExpression(node) ? node.expression : node.tag);
  if (callee.kind === Kind.SuperKeyword) return callSuper(context, node);
  const isIdle = repairedPrototype(node) === "new.target.prototype" && ts.isConstructorDeclaration(thisContainer(node));
  if (isIdle) return lowerRaw(context, (node as ts.CallExpression).arguments[0]);
  const symbol = context.bindings.resolve(node);
  if (symbol?.kind === "symbol") return context.keyValue(symbol.name);
  if (callee.kind === Kind.ImportKeyword) return lowerDynamicImport(context, node as ts.CallExpression);
  const loaded = ts.isCallExpression(node) ? lowerCommonJsCall(context, node) : undefined;
  if (loaded) return loaded;
  requireDeclared(context, callee);
  const isAccess = ts.isPropertyAccessExpression(callee) || ts.isElementAccessExpression(callee);
  const direct = filledArray(context, node, callee) ?? callBinding(context, node, context.bindings.resolve(callee));
  if (direct) return direct;

  // Parentheses end an optional chain, so its short cut must not skip the call.
  const isClosedChain = isAccess && ts.isOptionalChain(callee) && ts.isParenthesizedExpression(wrapped(callee));
  const reference = isClosedChain
    ? closedChain(context, callee)
    : isAccess || context.variables.withsAround(callee)
      ? referenceTo(context, callee)
      : undefined;
  if (reference?.receiver && reference.name !== undefined)
    return callMethod(context, node, callee, reference.receiver, reference.name);
  const value = reference ? reference.get() : lowerRaw(context, callee);
  const target = ts.isCallExpression(node) && node.questionDotToken ? unlessNullish(context, node, value) : value;
  return emitCall(context, node, { kind: "value" }, target, reference?.receiver ?? context.builder.constant(undefined));
}

export function lowerNew(context: Context, node: ts.NewExpression): Instruction {
  const binding = context.bindings.resolve(node.expression);
  const isClass = binding?.kind === "namespace" && binding.isBuiltIn && binding.member("prototype") !== undefined;
  const construct = isClass ? binding.member("construct") : undefined;
  if (construct) requireDeclared(context, node.expression);
  const direct = callBinding(context, node, construct);
  if (direct) return direct;
  const target = lowerRaw(context, node.expression);
  const irClass = classBehind(binding);
  if (irClass === context.bindings.supportClass("FunctionMethods")) return refuseCode(context, node);
  // Only the library makes the objects that stand for primitives.
  if (!irClass || (irClass.primitive && !context.source.isLibrary))
    return emitCall(context, node, { kind: "constructor" }, target, target);
  const { values, spread } = lowerArguments(context, node);
  return context.construct(irClass, values, spread);
}
