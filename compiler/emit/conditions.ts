// Questions about values, as C conditions.

import type { Comparison, Test, Trait } from "../ir/ir.ts";
import {
  ALWAYS,
  allOf,
  anyOf,
  call,
  compare,
  conditional,
  ifElse,
  isAlways,
  literal,
  NEVER,
  NOTHING,
  not,
} from "../low/build.ts";
import type { Code, ComparisonOperator, Expression } from "../low/nodes.ts";
import {
  ANY_STRING,
  BIGINT,
  BOOLEAN,
  BOXED,
  constantOf,
  type Flow,
  HANDLE,
  isEmpty,
  isOnly,
  keepObjects,
  may,
  NAN,
  NUMBER,
  OBJECT,
  only,
  STRING,
} from "../passes/flow/flow.ts";
import { meetsStandIn, narrow, TYPEOF_NAMES } from "../passes/flow/narrowing.ts";
import { inherits } from "../passes/flow/prototypes.ts";
import { hasTrait, usualAnswer } from "../passes/flow/traits.ts";
import { commonRep, nanTest, ordered } from "./arithmetic.ts";
import { compareWithBigInts, mayBeBigInt } from "./bigints.ts";
import { cellOf, isAmong } from "./dispatch.ts";
import type { Emitter } from "./emitter.ts";
import { emitHas } from "./fields.ts";
import type { Step } from "./step.ts";
import { asNumber, constant, convert, isLoose, isShared, type Value } from "./values.ts";

export function truthy(emitter: Emitter, value: Value): Expression {
  const { code, rep, flow } = value;
  const [yes, no] = [true, false].map((holds) => narrow(emitter.world, flow, { kind: "truthy" }, holds));
  if (isEmpty(yes) || isEmpty(no)) return isEmpty(yes) ? NEVER : ALWAYS;
  if (rep === "bool") return code;
  if (may(flow, BIGINT)) return call("ts_mixed_truthy", convert(value, "value"));
  if (rep === "i32" || rep === "i64")
    return allOf(compare(code, "!=", 0), may(flow, NAN) ? not(call("ts_is_nan", code)) : ALWAYS);
  if (isOnly(flow, STRING)) return compare(call("TS_LENGTH", convert(value, "ref")), "!=", 0);
  return may(no, NUMBER | STRING | BOXED) ? call(`ts_truthy_${rep}`, code) : isAmong(emitter, value, yes);
}

function compareNumbers(operator: ComparisonOperator, left: Value, right: Value): Expression {
  const [a, b] = [left, right].map((value) => asNumber(value.signless ?? value));
  const rep = commonRep(a.flow, b.flow);
  const comparison = ordered(convert(a, rep), operator, convert(b, rep), rep);
  if (rep !== "i64") return comparison;
  // NaN's sentinel is below every number, so only the side that should be lower can pass by mistake.
  if (operator === "==" && !may(b.flow, NAN)) return comparison;
  return allOf(comparison, not(nanTest(operator === ">" || operator === ">=" ? b : a)));
}

const isIrregular = (flow: Flow): boolean => may(flow, NAN | BOXED) || isLoose(flow);

function equalsText(step: Step, value: Value, text: string): Expression {
  const cell = cellOf(value);
  const isString = isAmong(step.emitter, value, only(value.flow, STRING));
  if (text === "") return allOf(isString, compare(call("TS_LENGTH", cell), "==", 0));
  if (text.length === 1) return allOf(isString, call("ts_string_is_unit", cell, text.charCodeAt(0)));
  return allOf(isString, call("ts_string_equals", cell, literal(text)));
}

function strictEquals(step: Step, a: Value, b: Value): Expression {
  const [isNumberA, isNumberB] = [isOnly(a.flow, NUMBER), isOnly(b.flow, NUMBER)];
  if ((isNumberA && (isNumberB || b.untagged)) || (isNumberB && a.untagged)) return compareNumbers("==", a, b);
  if (constantOf(a.flow) && !constantOf(b.flow)) return strictEquals(step, b, a);
  const text = constantOf(b.flow)?.value;
  if (a.point && b.point) return compare(a.point, "==", b.point);
  if (a.point && typeof text === "string")
    return [...text].length === 1 ? compare(a.point, "==", text.codePointAt(0) as number) : NEVER;
  const isCellEnough = isShared(a) && typeof text === "string" && text.length === 1 && text.charCodeAt(0) < 256;
  const comparesText =
    may(a.flow, STRING) && may(b.flow, STRING) && (a.flow.kinds | b.flow.kinds) & ANY_STRING && !isCellEnough;
  if (comparesText && typeof text === "string") return equalsText(step, a, text);
  const rep =
    isOnly(a.flow, BOOLEAN) && isOnly(b.flow, BOOLEAN)
      ? "bool"
      : may(a.flow, NUMBER | BOXED) || may(b.flow, NUMBER | BOXED)
        ? "value"
        : "ref";
  const [x, y] = [convert(a, rep), convert(b, rep)];
  const comparesNumbers =
    may(a.flow, NUMBER | BOXED) && may(b.flow, NUMBER | BOXED) && (isIrregular(a.flow) || isIrregular(b.flow));
  if (!comparesText && !comparesNumbers) return compare(x, "==", y);
  const isTextless = step.isHot && [a, b].some(({ flow }) => !may(flow, STRING | BOXED));
  if (rep === "value") return call(isTextless ? "ts_textless_equals" : "ts_strict_equals", x, y);
  if ([a, b].some(({ flow }) => may(flow, OBJECT | HANDLE | BIGINT))) return call("ts_ref_equals", x, y);
  const areCells = allOf(
    ...[a, b].map((value, side) => (isOnly(value.flow, STRING) ? ALWAYS : call("TS_IS_CELL", [x, y][side]))),
  );
  const areEqual = call("ts_string_equals", x, y);
  return isAlways(areCells) ? areEqual : conditional(areCells, areEqual, compare(x, "==", y));
}

function compareValues(step: Step, operator: Comparison, a: Value, b: Value): Expression {
  if (operator === "===" ? [a, b].every(mayBeBigInt) : [a, b].some(mayBeBigInt))
    return compareWithBigInts(operator, a, b);
  if (operator === "===") return strictEquals(step, a, b);
  if (!may(a.flow, STRING) || !may(b.flow, STRING)) return compareNumbers(operator, a, b);
  if (isOnly(a.flow, STRING) && isOnly(b.flow, STRING))
    return compare(call("ts_string_compare", convert(a, "ref"), convert(b, "ref")), operator, 0);
  const [lower, upper] = (operator === "<" || operator === "<=" ? [a, b] : [b, a]).map((each) =>
    convert(each, "value"),
  );
  return compare(call("ts_compare_values", lower, upper), operator === "<" || operator === ">" ? "<" : "<=", 0);
}

function inheritsFrom({ emitter }: Step, value: Value, prototype: Value): Expression {
  const heirs = narrow(emitter.world, only(value.flow, OBJECT), { kind: "inherits" }, true, prototype.flow);
  const where = (answer: boolean | undefined): Expression =>
    isAmong(
      emitter,
      value,
      keepObjects(heirs, (object) => inherits(emitter.world, object, prototype.flow) === answer),
    );
  return anyOf(where(true), allOf(where(undefined), call("ts_inherits", cellOf(value), cellOf(prototype))));
}

function traitOf({ emitter }: Step, value: Value, trait: Trait): Expression {
  const { world } = emitter;
  const where = (answer: boolean | undefined): Flow =>
    keepObjects(only(value.flow, OBJECT), (object) => hasTrait(world, object, trait) === answer);
  const [isSure, open] = [isAmong(emitter, value, where(true)), where(undefined)];
  if (isEmpty(open)) return isSure;
  const cell = cellOf(value);
  const isUsual =
    trait === "isIrregular" || trait === "isOrdinaryArray"
      ? not(call("TS_IS_DESCRIBED", cell))
      : call("ts_is_usual", cell);
  const holds = usualAnswer(world, open.objects[0], trait) ? isUsual : not(isUsual);
  return anyOf(isSure, allOf(isAmong(emitter, value, open), holds));
}

export function emitTest(step: Step, test: Test): Code {
  const { emitter } = step;
  const [value, other] = step.args;
  if (test.kind === "has") return emitHas(step, test);
  if (step.isSettled) return NOTHING;
  if (test.kind === "inherits") return step.computes(inheritsFrom(step, value, other), "bool");
  if (test.kind === "trait") return step.computes(traitOf(step, value, test.trait), "bool");
  if (test.kind === "compare" && test.operator === "===" && meetsStandIn(value.flow, other.flow)) {
    const { type } = emitter.layouts.of(emitter.world.statics.standIn());
    const [a, b] = [value, other].map((side) => call("ts_stood_for", convert(side, "value"), type));
    return step.computes(call(step.args.every(mayBeBigInt) ? "ts_mixed_equals" : "ts_strict_equals", a, b), "bool");
  }
  if (test.kind === "compare") return step.computes(compareValues(step, test.operator, value, other), "bool");
  return step.computes(
    test.kind === "truthy"
      ? truthy(emitter, value)
      : isAmong(emitter, value, narrow(emitter.world, value.flow, test, true)),
    "bool",
  );
}

export function emitTypeof(step: Step): Code {
  const { emitter } = step;
  const [value] = step.args;
  const parts = TYPEOF_NAMES.map((name) => ({
    name,
    flow: narrow(emitter.world, value.flow, { kind: "typeof", name }, true),
  }));
  const choices = parts.filter(({ flow }) => !isEmpty(flow));
  const from = (position: number): Code => {
    const { name, flow } = choices[position];
    const answer = step.yields(constant(name));
    return position === choices.length - 1 ? answer : ifElse(isAmong(emitter, value, flow), answer, from(position + 1));
  };
  return from(0);
}
