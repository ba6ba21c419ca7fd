// Arithmetic, in the narrowest C type that gives JavaScript's answer.
import type { Arithmetic } from "../ir/ir.ts";
import {
  constantOf,
  type Flow,
  FRACTION,
  INT32,
  isOnly,
  may,
  NAN,
  NEGATIVE_ZERO,
  STRING,
  without,
} from "../passes/flow/flow.ts";
import { isBitwise } from "../passes/flow/ranges.ts";
import { fitsInt32, type Rep, repOf } from "../passes/representations.ts";
import { anyOf, ifElse, type Step } from "./step.ts";
import { emitConcat } from "./strings.ts";
import { asInt32, asNumber, constant, isWhole, type Value, wholeQuotient } from "./values.ts";

const WHOLE_OPERATIONS: Partial<Record<Arithmetic, string>> = { "+": "add", "-": "subtract", "*": "multiply" };

const mayBeNaN = (...values: Value[]): boolean => values.some(({ flow }) => may(flow, NAN));

/** The representation in which some numbers can all be combined. */
export function commonRep(...flows: Flow[]): Rep {
  const reps = flows.map(repOf);
  return reps.every(isWhole) ? (reps.includes("i64") ? "i64" : "i32") : "f64";
}

/** An operand. Its zero needs no sign if the result's has none, unless that makes the sign of an infinity. */
function numberFor({ unit, flow, instruction }: Step, value: Value): Value {
  const showsSign = instruction.op === "arithmetic" && (instruction.operator === "/" || instruction.operator === "**");
  return asNumber(unit, showsSign || may(flow, NEGATIVE_ZERO) ? value : (value.signless ?? value));
}

/** The cast widens a literal, which is a plain `int` in C. */
function operand(step: Step, value: Value, rep: Rep): string {
  return rep === "i64" && constantOf(value.flow) ? `(ts_i64)${step.as(value, rep)}` : step.as(value, rep);
}

function bitwise(step: Step, operator: Arithmetic): string {
  const [a, b] = step.args.map((arg) => asInt32(step.unit, arg));
  const count = /^\d+$/.test(b) ? `${Number(b) & 31}` : `(${b} & 31)`;
  if (operator === "<<") return step.computes(`(ts_i32)((ts_u32)${a} << ${count})`, "i32");
  if (operator === ">>>") return step.computes(`(ts_i64)((ts_u32)${a} >> ${count})`, "i64");
  return step.computes(`(${a} ${operator} ${operator === ">>" ? count : b})`, "i32");
}

function wholeRemainder(step: Step, a: Value, b: Value): string {
  const [dividend, divisor] = [a, b].map((value) => ({ ...value, flow: without(value.flow, NAN) }));
  const isUnsigned = [a, b].every(({ flow }) => flow.low >= 0 && flow.high < 2 ** 32);
  const isNarrow = fitsInt32(a.flow) && fitsInt32(b.flow) && a.flow.low > INT32.low;
  const [x, y] = [dividend, divisor].map((value) => step.as(value, isNarrow ? "i32" : "i64"));
  const wide = a.flow.low >= 0 && b.flow.low >= 0 ? `ts_mod_u64(${x}, ${y})` : `ts_mod_i64(${x}, ${y})`;
  const code = isUnsigned ? `(ts_i64)((ts_u32)${x} % (ts_u32)${y})` : isNarrow ? `(ts_i64)(${x} % ${y})` : wide;
  const flow = without(step.flow, NAN);
  const exact = may(flow, NEGATIVE_ZERO)
    ? { code: `ts_signed_remainder(${code}, ${x} < 0)`, rep: "f64" as const, flow }
    : { code, rep: "i64" as const, flow };
  const isZero = b.flow.low <= 0 && b.flow.high >= 0 ? `(${b.code} == 0)` : "0";
  const isUndefined = anyOf(isZero, ...[a, b].map((value) => (mayBeNaN(value) ? `ts_is_nan(${value.code})` : "0")));
  return ifElse(isUndefined, step.yields(constant(step.unit, Number.NaN)), step.yields(exact));
}

export function emitArithmetic(step: Step, operator: Arithmetic): string {
  if (operator === "+" && step.args.some(({ flow }) => isOnly(flow, STRING))) return emitConcat(step);
  if (operator === "+" && may(step.flow, STRING))
    return step.computes(`ts_add(${step.args.map((arg) => step.as(arg, "value")).join(", ")})`, "value");
  if (isBitwise(operator)) return bitwise(step, operator);
  const [a, b] = step.args.map((arg) => numberFor(step, arg));
  if (operator === "%" && isWhole(a.rep) && isWhole(b.rep)) return wholeRemainder(step, a, b);
  if (operator === "/" && isWhole(a.rep) && isWhole(b.rep) && !mayBeNaN(a, b) && b.flow.low > 0)
    step.result = { ...step.result, division: [a, b] };
  const wholeName = WHOLE_OPERATIONS[operator];
  const rep = wholeName ? commonRep(a.flow, b.flow, step.flow) : "f64";
  const [x, y] = [a, b].map((value) => operand(step, value, rep));
  if (rep === "i64" && mayBeNaN(a, b))
    return step.computes(`ts_whole_${wholeName}(${x}, ${y}, ${nanTest(step, a, b)})`, rep);
  if (operator === "**")
    return step.computes(constantOf(b.flow)?.value === 2 ? `(${x} * ${x})` : `ts_pow(${x}, ${y})`, rep);
  return step.computes(operator === "%" ? `ts_mod_f64(${x}, ${y})` : `(${x} ${operator} ${y})`, rep);
}

export function ordered(x: string, operator: string, y: string, rep: Rep): string {
  if (rep !== "i64" || operator === "==") return `(${x} ${operator} ${y})`;
  const [lower, upper] = operator === "<" || operator === ">=" ? [x, y] : [y, x];
  return `${operator.endsWith("=") ? "!" : ""}ts_is_less(${lower}, ${upper})`;
}

export function nanTest(step: Step, ...values: Value[]): string {
  return anyOf(...values.filter((value) => mayBeNaN(value)).map((value) => `ts_is_nan(${step.as(value, "i64")})`));
}

export function emitNegate(step: Step): string {
  const value = numberFor(step, step.args[0]);
  const rep = mayBeNaN(value) ? "f64" : commonRep(value.flow, step.flow);
  return step.computes(`(-${step.as(value, rep)})`, rep);
}

function extreme(step: Step, name: string, a: Value, b: Value): string {
  const rep = commonRep(a.flow, b.flow);
  const [x, y] = [step.as(a, rep), step.as(b, rep)];
  if (rep === "f64") return step.computes(`ts_${name}_f64(${x}, ${y})`, rep);
  const chosen = `(${ordered(x, name === "min" ? "<" : ">", y, rep)} ? ${x} : ${y})`;
  // NaN's sentinel is below every number, so `min` passes it on by itself.
  return step.computes(
    name === "max" && mayBeNaN(a, b) ? `(TS_UNLIKELY(${nanTest(step, a, b)}) ? TS_NAN_I64 : ${chosen})` : chosen,
    rep,
  );
}

export function emitMath(step: Step, name: string): string {
  if (name === "imul")
    return step.computes(
      `(ts_i32)(${step.args.map((arg) => `(ts_u32)${asInt32(step.unit, arg)}`).join(" * ")})`,
      "i32",
    );
  const { division } = step.args[0];
  if (division && (name === "floor" || name === "trunc") && isWhole(step.result.rep))
    return step.computes(wholeQuotient(step.unit, division, name), "i64");
  const [a, b] = step.args.map((arg) => numberFor(step, arg));
  if (name === "min" || name === "max") return extreme(step, name, a, b);
  if (name === "abs" && isWhole(a.rep)) {
    const x = step.as(a, "i64");
    const size = `(${x} < 0 ? -${x} : ${x})`;
    return step.computes(mayBeNaN(a) ? `(TS_UNLIKELY(${nanTest(step, a)}) ? TS_NAN_I64 : ${size})` : size, "i64");
  }
  if (name !== "abs" && name !== "sqrt" && !may(a.flow, FRACTION)) return step.yields(a);
  const truncates = name === "trunc" || (name === "floor" && a.flow.low >= 0);
  return step.computes(truncates && step.result.rep === "i32" ? a.code : `ts_${name}(${step.as(a, "f64")})`, "f64");
}
