// The operators, where an operand may be a BigInt. A test of each such operand leaves the numbers their own code.

import type { Arithmetic, Comparison, InstructionOf } from "../ir/ir.ts";
import { ALWAYS, allOf, anyOf, call, compare, ifElse, isAlways, NOTHING } from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import type { RuntimeName } from "../low/runtime.ts";
import {
  ANY_NUMBER,
  ANY_TEXT,
  BIGINT,
  constantOf,
  isOnly,
  joinAll,
  may,
  only,
  STRING,
  without,
} from "../passes/flow/flow.ts";
import { cellOf, isAmong } from "./dispatch.ts";
import { Step } from "./step.ts";
import { emitConcat } from "./strings.ts";
import { convert, narrowedTo, tight, type Value } from "./values.ts";

type Calculation = InstructionOf<"arithmetic" | "negate" | "toNumber">;

const OPERATIONS: Record<Exclude<Arithmetic, ">>>">, RuntimeName> = {
  "+": "ts_bigint_add",
  "-": "ts_bigint_subtract",
  "*": "ts_bigint_multiply",
  "/": "ts_bigint_divide",
  "%": "ts_bigint_remainder",
  "**": "ts_bigint_power",
  "&": "ts_bigint_and",
  "|": "ts_bigint_or",
  "^": "ts_bigint_xor",
  "<<": "ts_bigint_shift_left",
  ">>": "ts_bigint_shift_right",
};

export const mayBeBigInt = ({ flow }: Value): boolean => may(flow, BIGINT);
const isBigInt = ({ flow }: Value): boolean => isOnly(flow, BIGINT);

function isOfSort({ emitter }: Step, value: Value, sort: number): Expression {
  return isAmong(emitter, value, only(value.flow, sort));
}

function onBigInts(step: Step, calculation: Calculation): Code {
  const [a, b] = step.args;
  if (calculation.op === "negate") return step.computes(call("ts_bigint_negate", cellOf(a)), "ref");
  if (calculation.op === "toNumber")
    return calculation.keepsBigInt
      ? step.computes(cellOf(a), "ref")
      : step.fail("TYPE", "Cannot convert a BigInt value to a number");
  if (calculation.operator === ">>>") return step.fail("TYPE", "BigInts have no unsigned right shift, use >> instead");
  const right = calculation.keepsBigInt ? call("ts_bigint_of_i32", constantOf(b.flow)?.value as number) : cellOf(b);
  return step.effect(step.computes(call(OPERATIONS[calculation.operator], cellOf(a), right), "ref"));
}

function onMixture(step: Step, calculation: Calculation): Code {
  const refusal = step.fail("TYPE", "Cannot mix BigInt and other types, use explicit conversions");
  if (calculation.op !== "arithmetic" || calculation.operator !== "+" || !may(step.flow, STRING)) return refusal;
  return ifElse(anyOf(...step.args.map((arg) => isOfSort(step, arg, STRING))), emitConcat(step), refusal);
}

/** `onOthers` is given a step whose operands are no BigInts. */
export function emitWithBigInts(step: Step, calculation: Calculation, onOthers: (step: Step) => Code): Code {
  const { emitter, instance, args, result } = step;
  const operands = calculation.op === "arithmetic" && !calculation.keepsBigInt ? args : args.slice(0, 1);
  const tests = operands.map((operand) => isOfSort(step, operand, BIGINT));
  let rest = NOTHING;
  if (!operands.some(isBigInt) && !step.isSettled) {
    const others = args.map((arg) => narrowedTo(arg, without(arg.flow, BIGINT)));
    rest = onOthers(new Step(emitter, instance, calculation, others, result));
  }
  if (operands.length > 1 && !isAlways(allOf(...tests)))
    rest = ifElse(operands.some(isBigInt) ? ALWAYS : anyOf(...tests), onMixture(step, calculation), rest);
  return operands.every(mayBeBigInt) ? ifElse(allOf(...tests), onBigInts(step, calculation), rest) : rest;
}

/** For two values that may be BigInts, or for an order between one such value and any other. */
export function compareWithBigInts(operator: Comparison, a: Value, b: Value): Expression {
  if (isBigInt(a) && isBigInt(b))
    return compare(call("ts_bigint_compare", cellOf(a), cellOf(b)), operator === "===" ? "==" : operator, 0);
  const [x, y] = [convert(a, "value"), convert(b, "value")];
  if (operator === "===") return call("ts_mixed_equals", x, y);
  const order = may(a.flow, STRING) || may(b.flow, STRING) ? "ts_mixed_compare" : "ts_mixed_compare_numbers";
  return compare(operator[0] === "<" ? call(order, x, y) : call(order, y, x), operator.length === 1 ? "<" : "<=", 0);
}

/** A key in which a number or a string stands for any BigInt. */
export function plainKey(key: Value): Value {
  if (!mayBeBigInt(key)) return key;
  const flow = joinAll([without(key.flow, BIGINT), ANY_NUMBER, ANY_TEXT]);
  return { code: call("ts_mixed_key", tight(key)), rep: "value", flow };
}
