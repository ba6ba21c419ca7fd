// Questions about values, as C conditions.
import { type Comparison, extendsClass, type Test } from "../ir/ir.ts";
import {
  ANY_STRING,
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
  NULLISH,
  NUMBER,
  OBJECT,
  only,
  STRING,
  without,
} from "../passes/flow/flow.ts";
import { narrow, TYPEOF_NAMES } from "../passes/flow/narrowing.ts";
import { commonRep, nanTest, ordered } from "./arithmetic.ts";
import { cellOf, dispatch, isAmong } from "./dispatch.ts";
import { emitHas } from "./fields.ts";
import { allOf, ifElse, not, type Step } from "./step.ts";
import type { Unit } from "./unit.ts";
import { asNumber, constant, convert, isLoose, isShared, type Value } from "./values.ts";

export function truthy(unit: Unit, value: Value): string {
  const { code, rep, flow } = value;
  const [yes, no] = [true, false].map((holds) => narrow(unit.world, flow, { kind: "truthy" }, holds));
  if (isEmpty(yes) || isEmpty(no)) return isEmpty(yes) ? "0" : "1";
  if (rep === "bool") return code;
  if (rep === "i32" || rep === "i64") return allOf(`(${code} != 0)`, may(flow, NAN) ? `!ts_is_nan(${code})` : "1");
  if (isOnly(flow, STRING)) return `(TS_LENGTH(${convert(unit, value, "ref")}) != 0)`;
  return may(no, NUMBER | STRING | BOXED) ? `ts_truthy_${rep}(${code})` : isAmong(unit, value, yes);
}

function compareNumbers(step: Step, operator: string, left: Value, right: Value): string {
  const [a, b] = [left, right].map((value) => asNumber(step.unit, value.signless ?? value));
  const rep = commonRep(a.flow, b.flow);
  const comparison = ordered(step.as(a, rep), operator, step.as(b, rep), rep);
  if (rep !== "i64") return comparison;
  // NaN's sentinel is below every number, so only the side that should be lower can pass by mistake.
  if (operator === "==" && !may(b.flow, NAN)) return comparison;
  return allOf(comparison, not(nanTest(step, operator.startsWith(">") ? b : a)));
}

const isIrregular = (flow: Flow): boolean => may(flow, NAN | BOXED) || isLoose(flow);

function equalsText(step: Step, value: Value, text: string): string {
  const cell = cellOf(step.unit, value);
  const isString = isAmong(step.unit, value, only(value.flow, STRING));
  if (text === "") return allOf(isString, `(TS_LENGTH(${cell}) == 0)`);
  if (text.length === 1) return allOf(isString, `ts_string_is_unit(${cell}, ${text.charCodeAt(0)})`);
  return allOf(isString, `ts_string_equals(${cell}, ${step.unit.literals.mark(text)})`);
}

function strictEquals(step: Step, a: Value, b: Value): string {
  const [isNumberA, isNumberB] = [isOnly(a.flow, NUMBER), isOnly(b.flow, NUMBER)];
  if ((isNumberA && (isNumberB || b.untagged)) || (isNumberB && a.untagged)) return compareNumbers(step, "==", a, b);
  if (constantOf(a.flow) && !constantOf(b.flow)) return strictEquals(step, b, a);
  const text = constantOf(b.flow)?.value;
  if (a.point && b.point) return `(${a.point} == ${b.point})`;
  if (a.point && typeof text === "string")
    return [...text].length === 1 ? `(${a.point} == ${text.codePointAt(0)})` : "0";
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
  const [x, y] = [step.as(a, rep), step.as(b, rep)];
  const comparesNumbers =
    may(a.flow, NUMBER | BOXED) && may(b.flow, NUMBER | BOXED) && (isIrregular(a.flow) || isIrregular(b.flow));
  if (!comparesText && !comparesNumbers) return `(${x} == ${y})`;
  if (rep === "value") return `ts_strict_equals(${x}, ${y})`;
  const hasOtherCells = may(a.flow, OBJECT | HANDLE) || may(b.flow, OBJECT | HANDLE);
  const areCells = allOf(
    ...[a, b].map((value, side) => (isOnly(value.flow, STRING) ? "1" : `TS_IS_CELL(${[x, y][side]})`)),
  );
  if (!hasOtherCells)
    return areCells === "1"
      ? `ts_string_equals(${x}, ${y})`
      : `(${areCells} ? ts_string_equals(${x}, ${y}) : ${x} == ${y})`;
  return `ts_ref_equals(${x}, ${y})`;
}

function compare(step: Step, operator: Comparison, a: Value, b: Value): string {
  if (operator === "===") return strictEquals(step, a, b);
  if (!may(a.flow, STRING) || !may(b.flow, STRING)) return compareNumbers(step, operator, a, b);
  if (isOnly(a.flow, STRING) && isOnly(b.flow, STRING))
    return `(ts_string_compare(${step.as(a, "ref")}, ${step.as(b, "ref")}) ${operator} 0)`;
  const [lower, upper] = (operator.startsWith("<") ? [a, b] : [b, a]).map((value) => step.as(value, "value"));
  return `(ts_compare_values(${lower}, ${upper}) ${operator.endsWith("=") ? "<=" : "<"} 0)`;
}

export function emitTest(step: Step, test: Test): string {
  const { unit } = step;
  const [value, other] = step.args;
  if (test.kind === "has") return emitHas(step, test.name);
  if (step.isSettled) return "";
  if (test.kind === "compare") return step.computes(compare(step, test.operator, value, other), "bool");
  return step.computes(
    test.kind === "truthy" ? truthy(unit, value) : isAmong(unit, value, narrow(unit.world, value.flow, test, true)),
    "bool",
  );
}

export function emitTypeof(step: Step): string {
  const { unit } = step;
  const [value] = step.args;
  const parts = TYPEOF_NAMES.map((name) => ({
    name,
    flow: narrow(unit.world, value.flow, { kind: "typeof", name }, true),
  }));
  const choices = parts.filter(({ flow }) => !isEmpty(flow));
  const from = (position: number): string => {
    const { name, flow } = choices[position];
    const answer = step.yields(constant(unit, name));
    return position === choices.length - 1 ? answer : ifElse(isAmong(unit, value, flow), answer, from(position + 1));
  };
  return from(0);
}

/** `instanceof` with a class that is only known at run time. */
export function emitInstanceof(step: Step): string {
  const { unit } = step;
  const [value, target] = step.args;
  const refusal = (): string => step.fail("TYPE", "Right-hand side of 'instanceof' is not callable");
  const answer = dispatch(step, target, (receiver) => {
    if (typeof receiver === "number" || !receiver.isCallable) return refusal();
    const irClass = receiver.kind === "class" ? receiver.class : undefined;
    const members = keepObjects(
      only(value.flow, OBJECT),
      (object) => irClass !== undefined && !object.isCallable && extendsClass(object.class, irClass),
    );
    return step.computes(isAmong(unit, value, members), "bool");
  });
  return may(target.flow, NULLISH)
    ? ifElse(isAmong(unit, target, without(target.flow, NULLISH)), answer, refusal())
    : answer;
}
