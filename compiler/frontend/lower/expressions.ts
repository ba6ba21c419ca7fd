// Expressions. A value is checked against its type where it is consumed, not where it is only tested or printed,
// so that a program can still validate data that it has cast.

import { ts } from "ts-morph";
import type { Instruction, Missing } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import { isWrapper, Kind, unwrap } from "../syntax.ts";
import { isNewTarget } from "../variables.ts";
import { lowerCall, lowerNew } from "./calls.ts";
import { withShortCut } from "./chains.ts";
import { lowerClass } from "./class-definition.ts";
import { pathFromEntry } from "./common-js.ts";
import type { Context } from "./context.ts";
import { lowerAwait, lowerYield } from "./coroutines.ts";
import { lowerClosure } from "./functions.ts";
import { lowerBigInt, lowerList, lowerRegExp, templateParts } from "./literals.ts";
import { lowerObject } from "./objects.ts";
import { lowerBinary, lowerCondition, lowerDelete, lowerTypeof, lowerUnary } from "./operators.ts";
import { readBinding, referenceTo } from "./references.ts";
import { lowerNewTarget, lowerThis } from "./super.ts";

/** The operations whose result may be of any type. */
const UNCHECKED = new Set<Instruction["op"]>(["getLocal", "getGlobal", "getField", "getIndex", "call", "seal"]);

export function checked(context: Context, node: ts.Node, value: Instruction): Instruction {
  const expectation =
    UNCHECKED.has(value.op) && node.kind !== Kind.ThisKeyword ? context.types?.expectation(node) : undefined;
  return expectation ? context.at(node).emit({ op: "assume", expectation }, value) : value;
}

export function lowerValue(context: Context, node: ts.Expression, missing?: Missing): Instruction {
  const value = checked(context, node, lowerRaw(context, node, missing));
  const promisesNumber =
    ts.isNonNullExpression(node) && !ts.isElementAccessExpression(unwrap(node)) && context.types?.isNumber(node);
  return promisesNumber ? context.builder.emit({ op: "defined" }, value) : value;
}

/** A value that is stored, passed or returned. */
export function lowerStored(context: Context, node: ts.Expression): Instruction {
  const isFresh =
    ts.isLiteralExpression(node) ||
    ts.isFunctionLike(node) ||
    ts.isArrayLiteralExpression(node) ||
    ts.isObjectLiteralExpression(node);
  if (!context.types || isFresh) return lowerRaw(context, node);
  const destination = context.types.destination(node);
  if (destination === "anything") return lowerRaw(context, node);
  return lowerValue(context, node, destination === "number" ? "throw" : "undefined");
}

function lowerMetaProperty(context: Context, node: ts.MetaProperty): Instruction {
  if (isNewTarget(node)) return lowerNewTarget(context, node);
  const file = node.getSourceFile();
  const make = (inner: Context): Instruction => inner.support("importMeta", pathFromEntry(inner, file));
  const meta = memoize(context.bindings.importMetas, file, () => context.bindings.lazyGlobal("meta", file, make));
  return readBinding(context, meta, node);
}

function lowerOther(context: Context, node: ts.Expression, missing: Missing | undefined): Instruction {
  const { builder } = context;
  if (ts.isConditionalExpression(node)) {
    return builder.choose(
      (yes, no) => lowerCondition(context, node.condition, yes, no),
      () => lowerRaw(context, node.whenTrue, missing),
      () => lowerRaw(context, node.whenFalse, missing),
    );
  }
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return lowerClosure(context, node);
  if (ts.isObjectLiteralExpression(node)) return lowerObject(context, node);
  if (ts.isArrayLiteralExpression(node)) return lowerList(context, node.elements);
  if (ts.isTemplateExpression(node)) return builder.emitAll({ op: "concat" }, templateParts(context, node));
  if (ts.isNewExpression(node)) return lowerNew(context, node);
  if (ts.isAwaitExpression(node)) return lowerAwait(context, lowerRaw(context, node.expression));
  if (ts.isYieldExpression(node)) return lowerYield(context, node);
  if (ts.isRegularExpressionLiteral(node)) return lowerRegExp(context, node);
  if (ts.isTypeOfExpression(node)) return lowerTypeof(context, node);
  if (ts.isDeleteExpression(node)) return lowerDelete(context, node);
  if (ts.isClassExpression(node)) return lowerClass(context, node);
  if (ts.isMetaProperty(node)) return lowerMetaProperty(context, node);
  if (ts.isBigIntLiteral(node)) return lowerBigInt(context, node);
  if (ts.isVoidExpression(node)) {
    lowerRaw(context, node.expression);
    return builder.constant(undefined);
  }
  const constant = context.bindings.constant(node);
  return constant
    ? builder.constant(constant.value)
    : context.unsupported(node, "syntax", "This syntax is not supported.", "docs/language.md lists what is.");
}

/** `missing` says what the consumer wants of an absent element. */
export function lowerRaw(context: Context, node: ts.Expression, missing?: Missing): Instruction {
  const builder = context.at(node);
  if (ts.isIdentifier(node)) return referenceTo(context, node).get();
  if (ts.isStringLiteralLike(node)) return builder.constant(node.text);
  if (ts.isNumericLiteral(node)) return builder.constant(Number(node.text));
  if (node.kind === Kind.ThisKeyword) return lowerThis(context, node);
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) {
    return withShortCut(context, node, () => referenceTo(context, node).get(missing));
  }
  if (ts.isCallExpression(node) || ts.isTaggedTemplateExpression(node))
    return withShortCut(context, node, () => lowerCall(context, node));
  if (ts.isBinaryExpression(node)) return lowerBinary(context, node);
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) return lowerUnary(context, node);
  if (!isWrapper(node)) return lowerOther(context, node, missing);
  const value = withShortCut(context, node, () => lowerRaw(context, node.expression, missing));
  const expectation = ts.isAssertionExpression(node) ? context.types?.expectation(node) : undefined;
  // A cast to an object type is checked by each read, since such a cast often comes before the validation.
  return expectation && !expectation.object ? context.at(node).emit({ op: "assume", expectation }, value) : value;
}
