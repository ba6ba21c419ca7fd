import { ts } from "ts-morph";
import type { Arithmetic, Block, Class, Comparison, Instruction, Local, Test } from "../../ir/ir.ts";
import { isIndexName, wellKnownSymbol } from "../../ir/names.ts";
import { classBehind } from "../bindings.ts";
import { isSloppy } from "../strictness.ts";
import { constantKey, isAssignment, isUpdate, Kind, unwrap } from "../syntax.ts";
import { isAppendedTo } from "../variables.ts";
import { lowerChainLink, withShortCut } from "./chains.ts";
import type { Context } from "./context.ts";
import { checked, lowerRaw, lowerStored, lowerValue } from "./expressions.ts";
import { globalProperty } from "./globals.ts";
import { lowerKey } from "./keys.ts";
import { templateParts } from "./literals.ts";
import { assignPairwise, assignTo } from "./patterns.ts";
import { lowerHasPrivate } from "./private-names.ts";
import { accessedName, readBinding, referenceTo } from "./references.ts";
import { choiceFor } from "./with.ts";

const ARITHMETIC = new Set(["+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>"]);
const LOGICAL = new Set(["&&", "||", "??"]);

const operatorOf = (node: ts.BinaryExpression): string => ts.tokenToString(node.operatorToken.kind) as string;

const YIELDS_PRIMITIVE = new Set<Instruction["op"]>([
  "const",
  "arithmetic",
  "concat",
  "negate",
  "toNumber",
  "not",
  "typeof",
  "test",
]);

/** By its operation or by a check. A type alone proves nothing. */
export function isSurelyPrimitive(value: Instruction): boolean {
  if (value.op === "convert") return value.to !== "toKeyOn";
  if (value.op === "defined") return isSurelyPrimitive(value.args[0]);
  return value.op === "assume" ? !value.expectation.object : YIELDS_PRIMITIVE.has(value.op);
}

const CONVERSIONS = { string: "toStringFirst", number: "toNumberFirst", default: "toDefault" } as const;

/** The library applies operators to primitives only, apart from putting values into templates. */
export function toPrimitive(
  context: Context,
  node: ts.Expression,
  value: Instruction,
  hint: "string" | "number" | "default",
): Instruction {
  const { builder, source } = context;
  if (isSurelyPrimitive(value) || (source.isLibrary && !ts.isTemplateSpan(node.parent))) return value;
  return builder.emit({ op: "convert", to: CONVERSIONS[hint] }, value);
}

function lowerNumeric(context: Context, node: ts.Expression): Instruction {
  return toPrimitive(context, node, lowerValue(context, node, "nan"), "number");
}

/** An absent element may be read as NaN wherever it is sure to be converted to a number. */
function isNumeric({ source, types }: Context, operator: string, { left, right }: ts.BinaryExpression): boolean {
  if (source.isLibrary || (operator !== "+" && ARITHMETIC.has(operator))) return true;
  return [left, right].every((side) => types?.isNumber(side));
}

function lowerOperands(
  context: Context,
  node: ts.BinaryExpression,
  operator: string,
  first?: Instruction,
): Instruction[] {
  const missing = isNumeric(context, operator, node) ? "nan" : "undefined";
  const values = [first ?? lowerValue(context, node.left, missing), lowerValue(context, node.right, missing)];
  const hint = operator === "+" ? "default" : "number";
  const operands = [node.left, node.right].map((side, position) => toPrimitive(context, side, values[position], hint));
  context.at(node);
  return operands;
}

function test(context: Context, question: Test, ...args: Instruction[]): Instruction {
  return context.builder.emit({ op: "test", test: question }, ...args);
}

/** A global that does not exist is undefined here, so that a program can test for it. */
function lowerTypeofOperand(context: Context, test: ts.TypeOfExpression): Instruction {
  const { expression } = test;
  const node = unwrap(expression);
  const choose = choiceFor(context, node);
  if (choose)
    return choose(
      (object, key) => context.builder.emit({ op: "getIndex", missing: "undefined", reach: "full" }, object, key),
      () => lowerTypeofOperand(context, test),
    );
  if (!ts.isIdentifier(node) || context.variables.referredBy(node)) return lowerRaw(context, expression);
  const binding = context.bindings.resolve(node);
  const isOnlyDeclared = binding?.kind === "unsupported" && binding.refusals[0].problem === "native";
  return binding && !isOnlyDeclared ? lowerRaw(context, expression) : globalProperty(context, node, node.text).get();
}

function lowerEquality(context: Context, node: ts.BinaryExpression, isStrict: boolean): Instruction {
  const { builder, bindings } = context;
  for (const [subject, other] of [
    [node.left, node.right],
    [node.right, node.left],
  ]) {
    const constant = bindings.constant(other);
    const bare = unwrap(subject);
    if (ts.isTypeOfExpression(bare) && typeof constant?.value === "string") {
      return test(context, { kind: "typeof", name: constant.value }, lowerTypeofOperand(context, bare));
    }
    if (!isStrict && constant && (constant.value ?? null) === null)
      return builder.isNullish(lowerRaw(context, subject));
  }
  const [left, right] = [lowerRaw(context, node.left), lowerRaw(context, node.right)];
  return isStrict ? builder.equals(left, right) : context.support("looseEquals", left, right);
}

function lowerInstanceof(context: Context, { left, right }: ts.BinaryExpression): Instruction {
  const value = lowerRaw(context, left);
  const irClass = classBehind(context.bindings.resolve(right));
  // A transparent class shares its base's prototype, so only the class itself tells its objects apart.
  if (irClass && (context.source.isLibrary || irClass.isTransparent))
    return test(context, { kind: "instanceof", class: irClass }, value);
  const target = lowerRaw(context, right);
  const judgeName = wellKnownSymbol("hasInstance");
  const mayJudge = (owner: Class | undefined): boolean =>
    owner !== undefined && !owner.site.source.isLibrary && (owner.statics.has(judgeName) || mayJudge(owner.base));
  const isPlain = irClass && !mayJudge(irClass);
  const sought = isPlain
    ? context.builder.emit({ op: "prototypeValue", class: irClass })
    : context.support("instanceTarget", target);
  return test(context, { kind: "inherits" }, value, sought);
}

function lowerIn(context: Context, { left, right }: ts.BinaryExpression): Instruction {
  if (ts.isPrivateIdentifier(left)) return lowerHasPrivate(context, left, lowerRaw(context, right));
  const name = constantKey(left);
  if (name !== undefined && !isIndexName(name))
    return test(context, { kind: "has", ...context.key(name) }, lowerRaw(context, right));
  const key = lowerKey(context, left);
  return context.builder.emit({ op: "hasIndex", reach: "full" }, lowerRaw(context, right), key);
}

/** Ends the block by jumping to one of two others. */
export function lowerCondition(context: Context, expression: ts.Expression, whenTrue: Block, whenFalse: Block): void {
  const { builder } = context;
  const node = unwrap(expression);
  const operator = ts.isBinaryExpression(node) ? operatorOf(node) : "";
  if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.ExclamationToken) {
    lowerCondition(context, node.operand, whenFalse, whenTrue);
  } else if (ts.isBinaryExpression(node) && (operator === "&&" || operator === "||")) {
    const middle = builder.block();
    lowerCondition(context, node.left, operator === "&&" ? middle : whenTrue, operator === "&&" ? whenFalse : middle);
    builder.enter(middle);
    lowerCondition(context, node.right, whenTrue, whenFalse);
  } else {
    const value = lowerRaw(context, node);
    if (value.op === "not") builder.branch(value.args[0], whenFalse, whenTrue);
    else builder.branch(value, whenTrue, whenFalse);
  }
}

function shortCircuit(
  { builder }: Context,
  operator: string,
  left: Instruction,
  right: () => Instruction,
): Instruction {
  const held = left.op === "getLocal" ? left.local : builder.hold(left);
  const keep = (): Instruction => builder.get(held);
  if (operator === "??") return builder.select(builder.isNullish(keep()), right, keep);
  return operator === "&&" ? builder.select(keep(), right, keep) : builder.select(keep(), keep, right);
}

function lowerLogical(context: Context, node: ts.BinaryExpression, operator: string): Instruction {
  const { builder } = context;
  const left = lowerRaw(context, node.left);
  const right = (): Instruction => lowerRaw(context, node.right);
  // Branching on the test itself lets it narrow the variables on the right.
  const [subject, isNegated] = left.op === "not" ? [left.args[0], true] : [left, false];
  if (operator === "??" || (subject.op !== "test" && !isNegated)) return shortCircuit(context, operator, left, right);
  const decided = (): Instruction => builder.constant(operator === "||");
  return (operator === "&&") !== isNegated
    ? builder.select(subject, right, decided)
    : builder.select(subject, decided, right);
}

/** The variable began as a string, but may since have been given anything. */
function lowerAppend(context: Context, accumulator: Local, { left, right }: ts.BinaryExpression): Instruction {
  const { builder } = context;
  const before = builder.hold(builder.get(accumulator));
  const parts = ts.isTemplateExpression(right) ? templateParts(context, right) : undefined;
  const addition = parts ? undefined : lowerValue(context, right);
  const converted = (): Instruction[] => parts ?? [toPrimitive(context, right, addition as Instruction, "default")];
  const append = (): Instruction =>
    builder.emitAll({ op: "concat", appends: true }, [builder.get(before), ...converted()]);
  const add = (): Instruction => {
    const first = toPrimitive(context, left, builder.get(before), "default");
    const second = parts ? builder.emitAll({ op: "concat" }, parts) : converted()[0];
    return builder.emit({ op: "seal" }, builder.emit({ op: "arithmetic", operator: "+" }, first, second));
  };
  const after = context.source.isLibrary
    ? append()
    : builder.select(test(context, { kind: "typeof", name: "string" }, builder.get(before)), append, add);
  builder.set(accumulator, after);
  return after;
}

function lowerAssignment(context: Context, node: ts.BinaryExpression): Instruction {
  const { builder } = context;
  const operator = operatorOf(node).slice(0, -1);
  if (operator === "")
    return assignPairwise(context, node)
      ? builder.constant(undefined)
      : assignTo(context, node.left, () => lowerAssigned(context, node));
  const variable = context.variables.referredBy(node.left);
  if (variable?.isAccumulator && isAppendedTo(node.left)) return lowerAppend(context, context.slotOf(variable), node);
  const reference = referenceTo(context, node.left);
  const store = (value: Instruction): Instruction => {
    reference.set(value);
    return value;
  };
  if (LOGICAL.has(operator))
    return shortCircuit(context, operator, reference.get(), () => store(lowerStored(context, node.right)));
  const current = checked(context, node.left, reference.get(isNumeric(context, operator, node) ? "nan" : "undefined"));
  return store(
    builder.emitAll(
      { op: "arithmetic", operator: operator as Arithmetic },
      lowerOperands(context, node, operator, current),
    ),
  );
}

function lowerAssigned(context: Context, { left, right }: ts.BinaryExpression): Instruction {
  const declaration = context.variables.referredBy(unwrap(left))?.declaration;
  if (!declaration || !(ts.isVariableDeclaration(declaration) || ts.isParameter(declaration)))
    return lowerStored(context, right);
  return lowerRaw(context, right, context.types?.missingFor(declaration));
}

export function lowerBinary(context: Context, node: ts.BinaryExpression): Instruction {
  const { builder } = context;
  const operator = operatorOf(node);
  if (isAssignment(node)) return lowerAssignment(context, node);
  if (ARITHMETIC.has(operator))
    return builder.emitAll(
      { op: "arithmetic", operator: operator as Arithmetic },
      lowerOperands(context, node, operator),
    );
  if (LOGICAL.has(operator)) return lowerLogical(context, node, operator);
  switch (operator) {
    case "===":
    case "==":
      return lowerEquality(context, node, operator === "===");
    case "!==":
    case "!=":
      return builder.emit({ op: "not" }, lowerEquality(context, node, operator === "!=="));
    case "instanceof":
      return lowerInstanceof(context, node);
    case "in":
      return lowerIn(context, node);
    case ",":
      lowerRaw(context, (node as ts.BinaryExpression).left);
      return lowerRaw(context, (node as ts.BinaryExpression).right);
    default:
      return test(
        context,
        { kind: "compare", operator: operator as Comparison },
        ...lowerOperands(context, node, operator),
      );
  }
}

export function lowerUnary(context: Context, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Instruction {
  const { builder } = context;
  const { operand, operator } = node;
  if (isUpdate(node)) {
    const reference = referenceTo(context, operand);
    const current = toPrimitive(context, operand, checked(context, operand, reference.get("nan")), "number");
    const before = builder.emit({ op: "toNumber", keepsBigInt: true }, current);
    const after = builder.emit(
      { op: "arithmetic", operator: operator === Kind.PlusPlusToken ? "+" : "-", keepsBigInt: true },
      before,
      builder.constant(1),
    );
    reference.set(after);
    return ts.isPrefixUnaryExpression(node) ? after : before;
  }
  if (operator === Kind.ExclamationToken) return builder.emit({ op: "not" }, lowerRaw(context, operand));
  const value = lowerNumeric(context, operand);
  if (operator === Kind.TildeToken)
    return builder.emit({ op: "arithmetic", operator: "^", keepsBigInt: true }, value, builder.constant(-1));
  return builder.emit({ op: operator === Kind.MinusToken ? "negate" : "toNumber" }, value);
}

export function lowerTypeof(context: Context, node: ts.TypeOfExpression): Instruction {
  return context.builder.emit({ op: "typeof" }, lowerTypeofOperand(context, node));
}

/** Sloppy code gets false where strict code gets an error. */
function deleteQuietly(context: Context, node: ts.AccessExpression): Instruction {
  const object = lowerRaw(context, node.expression);
  const key = deletedKey(context, node);
  return context.support("deleteQuietly", object, key);
}

function deletedKey(context: Context, node: ts.AccessExpression): Instruction {
  const name = accessedName(node);
  return name === undefined
    ? lowerKey(context, (node as ts.ElementAccessExpression).argumentExpression)
    : context.keyValue(name);
}

export function lowerDelete(context: Context, deletion: ts.DeleteExpression): Instruction {
  const { builder } = context;
  const node = unwrap(deletion.expression);
  const choose = choiceFor(context, node);
  if (choose)
    return choose(
      (object, key) => context.support("removeScoped", object, key),
      () => lowerDelete(context, deletion),
    );
  if (ts.isIdentifier(node)) {
    if (context.variables.referredBy(node) || context.bindings.resolve(node)) return builder.constant(false);
    const global = readBinding(context, context.bindings.globalObject, node);
    builder.emit({ op: "delete", reach: "full" }, global, builder.constant(node.text));
    return builder.constant(true);
  }
  if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) {
    lowerRaw(context, node);
    return builder.constant(true);
  }
  if (isSloppy(node) && !ts.isOptionalChain(node)) return deleteQuietly(context, node);
  withShortCut(context, node, () => {
    const object = lowerChainLink(context, node);
    const key = deletedKey(context, node);
    return context.at(node).emit({ op: "delete", reach: context.reach }, object, key);
  });
  return builder.constant(true);
}
