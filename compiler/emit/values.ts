// Values as expressions of the low-level IR, and conversions between their representations.
//
// The rule for every conversion is that the flow says which values can really occur, so none of them checks. Where a
// representation can hold nothing of the flow, the code cannot be reached, and a zero stands in.

import type { Constant } from "../ir/ir.ts";
import {
  ALWAYS,
  addressOf,
  binary,
  call,
  cast,
  compare,
  conditional,
  expression,
  literal,
  NEVER,
  named,
  number,
} from "../low/build.ts";
import type { CType, Expression } from "../low/nodes.ts";
import {
  ANY_STRING,
  BIGINT,
  BOOLEAN,
  constantOf,
  type Flow,
  isEmpty,
  isOnly,
  may,
  NAN,
  NEGATIVE_ZERO,
  NUMBER,
  ofConstant,
  only,
  RANGE,
  STRING,
  UNDEFINED,
  without,
} from "../passes/flow/flow.ts";
import { toNumber } from "../passes/flow/ranges.ts";
import { isSingleton } from "../passes/layout.ts";
import { fitsInt32, type Rep, repOf } from "../passes/representations.ts";

/** `code` has no side effects. */
export interface Value {
  code: Expression;
  rep: Rep;
  flow: Flow;
  /** For a string: whether, if it is one Latin-1 unit, it is sure to be the shared cell for that unit. */
  isSharedUnit?: boolean;
  /** For a number that may be undefined: the same value untagged, with NaN for undefined. */
  untagged?: Value;
  /** For a whole number that may be -0: the same in an integer, with 0 for that. */
  signless?: Value;
  /** For the quotient of whole numbers, with a positive divisor: those numbers. */
  division?: [Value, Value];
  /** For a string that is sure to be one code point: that number. */
  point?: Expression;
}

/** The type of a field or element. */
export const storedType = (rep: Rep): CType => (rep === "bool" ? "uint8" : rep);

export const isWhole = (rep: Rep): boolean => rep === "i32" || rep === "i64";

export function isShared({ isSharedUnit, flow }: Value): boolean {
  return isSharedUnit === true || !(flow.kinds & ANY_STRING);
}

/** The same variable, known better. */
export function narrowedTo(value: Value, flow: Flow): Value {
  const { signless } = value;
  return { ...value, flow, signless: signless && { ...signless, flow: without(flow, NEGATIVE_ZERO) } };
}

function constantCode(value: Constant, rep: Rep): Expression {
  if (typeof value === "number") {
    if (rep !== "value") return number(value, rep);
    return Object.is(value, value | 0) ? call("ts_box_i32", value) : call("ts_box_f64", number(value, "f64"));
  }
  if (typeof value === "string") return rep === "ref" ? literal(value) : call("ts_box_ref", literal(value));
  if (rep === "bool") return value ? ALWAYS : NEVER;
  return named(`TS_${rep === "value" ? "VALUE_" : ""}${`${value}`.toUpperCase()}`, rep);
}

/** The one value of a flow for which `isSingleton` holds. */
export function singleton(flow: Flow): Value {
  const constant = constantOf(flow);
  const rep = repOf(flow);
  const code = constant
    ? constantCode(constant.value, rep)
    : addressOf(expression("static", flow.objects[0], "staticCell"));
  return { code, rep, flow };
}

export function constant(value: Constant): Value {
  const flow = ofConstant(value);
  const rep = repOf(flow);
  return { code: constantCode(value, rep), rep, flow };
}

/** The part of a flow that a representation can hold. */
export function heldBy(rep: Rep, flow: Flow): Flow {
  if (rep === "value") return flow;
  return rep === "ref" ? without(flow, NUMBER) : only(flow, rep === "bool" ? BOOLEAN : NUMBER);
}

function toDouble({ code, rep, flow }: Value): Expression {
  if (rep === "i32") return call("ts_i32_to_f64", code);
  if (rep === "value")
    return isOnly(flow, RANGE) && fitsInt32(flow)
      ? call("ts_i32_to_f64", call("ts_unbox_i32", code))
      : call("ts_unbox_f64", code);
  if (flow.kinds & NAN) return call("ts_whole_to_f64", code);
  return fitsInt32(flow) ? call("ts_i32_to_f64", cast("i32", code)) : call("ts_i64_to_f64", code);
}

function toWhole(value: Value): Expression {
  const { code, rep, flow } = value;
  if (rep === "i32") return cast("i64", code);
  if (flow.kinds & NAN) return call("ts_whole_from_f64", rep === "f64" ? code : toDouble(value));
  if (fitsInt32(flow)) return cast("i64", rep === "f64" ? cast("i32", code) : call("ts_unbox_i32", code));
  return call(rep === "f64" ? "ts_f64_to_i64" : "ts_unbox_i64", code);
}

/** Whether a flow's numbers are tagged as doubles even when they are whole, which saves finding that out. */
export function isLoose(flow: Flow): boolean {
  return may(flow, NUMBER) && repOf(only(flow, NUMBER)) === "f64";
}

/** The tagged value, with any int32 in its own form, as C functions expect. */
export function tight(value: Value): Expression {
  if (!isLoose(value.flow) || isSingleton(value.flow)) return convert(value, "value");
  return call(value.rep === "value" ? "ts_tighten" : "ts_box_f64", value.code);
}

function box({ code, rep, flow }: Value): Expression {
  if (rep === "value") return code;
  if (rep === "f64" && isLoose(flow)) return call("ts_box_double", code);
  if (rep === "i64" && flow.kinds & NAN) return call("ts_box_whole", code);
  return (rep === "i64" || rep === "f64") && repOf(flow) === "i32"
    ? call("ts_box_i32", cast("i32", code))
    : call(`ts_box_${rep}`, code);
}

/** The value in a representation that can hold all of its flow. */
export function convert(value: Value, rep: Rep): Expression {
  const { code, flow } = value;
  // This code is never reached, but must compile.
  if (isEmpty(heldBy(rep, flow)) || isEmpty(heldBy(value.rep, flow))) return number(0, rep);
  const known = constantOf(flow);
  if (known) return constantCode(known.value, rep);
  if (isSingleton(flow)) return rep === "ref" ? singleton(flow).code : box(singleton(flow));
  if (value.rep === rep) return code;
  switch (rep) {
    case "value":
      return box(value);
    case "ref":
      if (value.rep !== "bool") return call("ts_unbox_ref", code);
      return conditional(code, constantCode(true, rep), constantCode(false, rep));
    case "bool":
      return compare(code, "==", constantCode(true, value.rep));
    case "f64":
      return toDouble(value);
    case "i64":
      return toWhole(value);
    case "i32":
      return value.rep === "value" ? call("ts_unbox_i32", code) : cast("i32", code);
  }
}

/** JavaScript's ToNumber, for a primitive. The result is in the representation of its flow. */
export function asNumber(value: Value): Value {
  const flow = toNumber(value.flow);
  const rep = repOf(flow);
  if (value.untagged) return { code: convert({ ...value.untagged, flow }, rep), rep, flow };
  if (isOnly(value.flow, NUMBER)) return { code: convert(value, rep), rep, flow };
  const conversion = may(value.flow, BIGINT) ? "ts_mixed_to_number" : "ts_to_number";
  let source: Value = { code: call(conversion, convert(value, "value")), rep: "f64", flow };
  if (value.rep === "bool") source = { code: value.code, rep: "i32", flow };
  if (value.rep === "value" && isOnly(value.flow, RANGE | UNDEFINED | NAN) && isWhole(rep))
    source = { code: call(`ts_whole_from_${fitsInt32(value.flow) ? "small" : "value"}`, value.code), rep: "i64", flow };
  return { code: convert(source, rep), rep, flow };
}

/** A rounded quotient, as an i64. */
export function wholeQuotient([a, b]: [Value, Value], rounding: "floor" | "trunc"): Expression {
  const rep = fitsInt32(a.flow) && fitsInt32(b.flow) ? "i32" : "i64";
  const [x, y] = [a, b].map((value) => convert(value, rep));
  if (a.flow.low < 0) return cast("i64", call(`ts_${rounding}_divide_${rep}`, x, y));
  return rep === "i32" ? cast("i64", binary(cast("u32", x), "/", cast("u32", y))) : call("ts_divide_u64", x, y);
}

/** JavaScript's ToInt32. */
export function asInt32(value: Value): Expression {
  if (value.division) return cast("i32", wholeQuotient(value.division, "trunc"));
  const { code, rep, flow } = asNumber(value.signless ?? value);
  const known = constantOf(flow);
  if (known) return number(Number(known.value) | 0);
  if (rep === "i32") return code;
  if (value.rep === "value" && rep === "f64" && !may(value.flow, BIGINT)) return call("ts_value_to_i32", value.code);
  return rep === "i64" || (fitsInt32(flow) && !may(flow, NAN)) ? cast("i32", code) : call("ts_f64_to_i32", code);
}

/** JavaScript's ToString, for a primitive. */
export function asString(value: Value): Expression {
  const { flow } = value;
  const known = constantOf(flow);
  if (known) return literal(`${known.value}`);
  if (isOnly(flow, STRING)) return convert(value, "ref");
  if (may(flow, BIGINT)) return call("ts_mixed_to_string", convert(value, "value"));
  const rep = repOf(flow);
  if (rep === "i32" || rep === "f64") return call(`ts_string_from_${rep}`, convert(value, rep));
  if (rep === "i64") return call("ts_string_from_f64", convert(value, "f64"));
  return rep === "value"
    ? call("ts_to_string", convert(value, rep))
    : call("ts_reference_to_string", convert(value, "ref"));
}
