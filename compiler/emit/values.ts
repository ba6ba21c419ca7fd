// C expressions, and conversions between their representations.
import type { Constant } from "../ir/ir.ts";
import {
  ANY_STRING,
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
import { type ByWord, isSingleton } from "../passes/layout.ts";
import { fitsInt32, type Rep, repOf } from "../passes/representations.ts";
import type { Unit } from "./unit.ts";

/** `code` has no side effects and needs no parentheses around it. */
export interface Value {
  code: string;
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
  point?: string;
}

export const C_TYPES: Record<Rep, string> = {
  bool: "int",
  i32: "ts_i32",
  i64: "ts_i64",
  f64: "double",
  ref: "ts_ref",
  value: "ts_value",
};
export const STORED_TYPES: Record<Rep, string> = { ...C_TYPES, bool: "unsigned char" };

export const isWhole = (rep: Rep): boolean => rep === "i32" || rep === "i64";

export function isShared({ isSharedUnit, flow }: Value): boolean {
  return isSharedUnit === true || !(flow.kinds & ANY_STRING);
}

/** The same variable, known better. */
export function narrowedTo(value: Value, flow: Flow): Value {
  const { signless } = value;
  return { ...value, flow, signless: signless && { ...signless, flow: without(flow, NEGATIVE_ZERO) } };
}

export function byWord([narrow, wide]: ByWord): string {
  return narrow === wide ? `${narrow}` : `TS_BY_WORD(${narrow}, ${wide})`;
}

function doubleLiteral(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "TS_NAN" : value > 0 ? "TS_INFINITY" : "(-TS_INFINITY)";
  const digits = `${Math.abs(value)}`;
  const literal = /[.e]/.test(digits) ? digits : `${digits}.0`;
  return value < 0 || Object.is(value, -0) ? `(-${literal})` : literal;
}

function wholeLiteral(value: number): string {
  if (Number.isNaN(value)) return "TS_NAN_I64";
  if (Math.abs(value) < 2 ** 31) return value < 0 ? `(${value})` : `${value}`;
  if (value === -(2 ** 31)) return "TS_I32_MIN";
  const magnitude = `(ts_i64)TS_U64(${Math.floor(Math.abs(value) / 2 ** 32)}u, ${Math.abs(value) % 2 ** 32}u)`;
  return value < 0 ? `(-${magnitude})` : `(${magnitude})`;
}

function constantCode(unit: Unit, value: Constant, rep: Rep): string {
  if (typeof value === "number") {
    if (rep !== "value") return rep === "f64" ? doubleLiteral(value) : wholeLiteral(value);
    return Object.is(value, value | 0) ? `ts_box_i32(${wholeLiteral(value)})` : `ts_box_f64(${doubleLiteral(value)})`;
  }
  if (typeof value === "string")
    return rep === "ref" ? unit.literals.mark(value) : `ts_box_ref(${unit.literals.mark(value)})`;
  if (rep === "bool") return value ? "1" : "0";
  return `TS_${rep === "value" ? "VALUE_" : ""}${`${value}`.toUpperCase()}`;
}

/** The one value of a flow for which `isSingleton` holds. */
export function singleton(unit: Unit, flow: Flow): Value {
  const constant = constantOf(flow);
  const rep = repOf(flow);
  return { code: constant ? constantCode(unit, constant.value, rep) : unit.statics.mark(flow.objects[0]), rep, flow };
}

export function constant(unit: Unit, value: Constant): Value {
  const flow = ofConstant(value);
  const rep = repOf(flow);
  return { code: constantCode(unit, value, rep), rep, flow };
}

/** The part of a flow that a representation can hold. */
export function heldBy(rep: Rep, flow: Flow): Flow {
  if (rep === "value") return flow;
  return rep === "ref" ? without(flow, NUMBER) : only(flow, rep === "bool" ? BOOLEAN : NUMBER);
}

function toDouble({ code, rep, flow }: Value): string {
  if (rep === "i32") return `(double)${code}`;
  if (rep === "value")
    return isOnly(flow, RANGE) && fitsInt32(flow) ? `(double)ts_unbox_i32(${code})` : `ts_unbox_f64(${code})`;
  if (flow.kinds & NAN) return `ts_whole_to_f64(${code})`;
  return fitsInt32(flow) ? `(double)(ts_i32)${code}` : `ts_i64_to_f64(${code})`;
}

function toWhole(value: Value): string {
  const { code, rep, flow } = value;
  if (rep === "i32") return `(ts_i64)${code}`;
  if (flow.kinds & NAN) return `ts_whole_from_f64(${rep === "f64" ? code : toDouble(value)})`;
  if (fitsInt32(flow)) return rep === "f64" ? `(ts_i64)(ts_i32)${code}` : `(ts_i64)ts_unbox_i32(${code})`;
  return rep === "f64" ? `ts_f64_to_i64(${code})` : `ts_unbox_i64(${code})`;
}

/** Whether a flow's numbers are tagged as doubles even when they are whole, which saves finding that out. */
export function isLoose(flow: Flow): boolean {
  return may(flow, NUMBER) && repOf(only(flow, NUMBER)) === "f64";
}

/** The tagged value, with any int32 in its own form, as C functions expect. */
export function tight(unit: Unit, value: Value): string {
  if (!isLoose(value.flow) || isSingleton(value.flow)) return convert(unit, value, "value");
  return value.rep === "value" ? `ts_tighten(${value.code})` : `ts_box_f64(${value.code})`;
}

function box({ code, rep, flow }: Value): string {
  if (rep === "f64" && isLoose(flow)) return `ts_box_double(${code})`;
  if (rep === "i64" && flow.kinds & NAN) return `ts_box_whole(${code})`;
  return (rep === "i64" || rep === "f64") && repOf(flow) === "i32"
    ? `ts_box_i32((ts_i32)${code})`
    : `ts_box_${rep}(${code})`;
}

/** The value in a representation that can hold all of its flow. */
export function convert(unit: Unit, value: Value, rep: Rep): string {
  const { code, flow } = value;
  // This code is never reached, but must compile.
  if (isEmpty(heldBy(rep, flow)) || isEmpty(heldBy(value.rep, flow))) return "0";
  const known = constantOf(flow);
  if (known) return constantCode(unit, known.value, rep);
  if (isSingleton(flow)) return rep === "ref" ? singleton(unit, flow).code : box(singleton(unit, flow));
  if (value.rep === rep) return code;
  switch (rep) {
    case "value":
      return box(value);
    case "ref":
      return value.rep === "bool" ? `(${code} ? TS_TRUE : TS_FALSE)` : `ts_unbox_ref(${code})`;
    case "bool":
      return `(${code} == ${value.rep === "ref" ? "TS_TRUE" : "TS_VALUE_TRUE"})`;
    case "f64":
      return toDouble(value);
    case "i64":
      return toWhole(value);
    case "i32":
      return value.rep === "value" ? `ts_unbox_i32(${code})` : `(ts_i32)${code}`;
  }
}

/** JavaScript's ToNumber, for a primitive. The result is in the representation of its flow. */
export function asNumber(unit: Unit, value: Value): Value {
  const flow = toNumber(value.flow);
  const rep = repOf(flow);
  if (value.untagged) return { code: convert(unit, { ...value.untagged, flow }, rep), rep, flow };
  if (isOnly(value.flow, NUMBER)) return { code: convert(unit, value, rep), rep, flow };
  let source: Value = { code: `ts_to_number(${convert(unit, value, "value")})`, rep: "f64", flow };
  if (value.rep === "bool") source = { code: value.code, rep: "i32", flow };
  if (value.rep === "value" && isOnly(value.flow, RANGE | UNDEFINED | NAN) && isWhole(rep)) {
    source = { code: `ts_whole_from_${fitsInt32(value.flow) ? "small" : "value"}(${value.code})`, rep: "i64", flow };
  }
  return { code: convert(unit, source, rep), rep, flow };
}

/** A rounded quotient, as an i64. */
export function wholeQuotient(unit: Unit, [a, b]: [Value, Value], rounding: "floor" | "trunc"): string {
  const isNarrow = fitsInt32(a.flow) && fitsInt32(b.flow);
  const [x, y] = [a, b].map((value) => convert(unit, value, isNarrow ? "i32" : "i64"));
  if (a.flow.low >= 0) return isNarrow ? `(ts_i64)((ts_u32)${x} / (ts_u32)${y})` : `ts_divide_u64(${x}, ${y})`;
  return `(ts_i64)ts_${rounding}_divide_${isNarrow ? "i32" : "i64"}(${x}, ${y})`;
}

/** JavaScript's ToInt32. */
export function asInt32(unit: Unit, value: Value): string {
  if (value.division) return `(ts_i32)${wholeQuotient(unit, value.division, "trunc")}`;
  const { code, rep, flow } = asNumber(unit, value.signless ?? value);
  const known = constantOf(flow);
  if (known) return wholeLiteral(Number(known.value) | 0);
  if (rep === "i32") return code;
  if (value.rep === "value" && rep === "f64") return `ts_value_to_i32(${value.code})`;
  return rep === "i64" || (fitsInt32(flow) && !may(flow, NAN)) ? `(ts_i32)${code}` : `ts_f64_to_i32(${code})`;
}

/** JavaScript's ToString, for a primitive. */
export function asString(unit: Unit, value: Value): string {
  const { flow } = value;
  const known = constantOf(flow);
  if (known) return unit.literals.mark(`${known.value}`);
  if (isOnly(flow, STRING)) return convert(unit, value, "ref");
  const rep = repOf(flow);
  if (rep === "i32" || rep === "f64") return `ts_string_from_${rep}(${convert(unit, value, rep)})`;
  if (rep === "i64") return `ts_string_from_f64(${convert(unit, value, "f64")})`;
  return rep === "value"
    ? `ts_to_string(${convert(unit, value, rep)})`
    : `ts_reference_to_string(${convert(unit, value, "ref")})`;
}
