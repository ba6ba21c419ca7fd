// The `Number` namespace, and the global functions that read numbers.
import { ts_bigint_to_f64 } from "../bigint/native.ts";
import { toPrimitive } from "../core/conversions.ts";
import { abs, argumentCount, asNumber, codeUnit, floor } from "../intrinsics.ts";
import { ts_string_parse_digits, ts_string_parse_float } from "./string-native.ts";
import { startOfContent } from "./string-search.ts";

export { NumberMethods as prototype } from "./number-methods.ts";

const ZERO = 48;
const NINE = 57;

export const EPSILON = 2 ** -52;
export const MAX_SAFE_INTEGER = 2 ** 53 - 1;
export const MIN_SAFE_INTEGER = 1 - 2 ** 53;
export const MAX_VALUE = 1.7976931348623157e308;
export const MIN_VALUE = 5e-324;
export const POSITIVE_INFINITY = 1 / 0;
export const NEGATIVE_INFINITY = -1 / 0;
export const NaN = 0 / 0;

/**
 * @name Number
 * @countsArguments
 */
export function call<T>(value: T): number {
  const primitive: unknown = argumentCount() === 0 ? 0 : toPrimitive(value, false);
  return typeof primitive === "bigint" ? ts_bigint_to_f64(primitive) : +(primitive as number);
}

export function isNaN<T>(value: T): boolean {
  return typeof value === "number" && value !== value;
}

export function isFinite<T>(value: T): boolean {
  return typeof value === "number" && abs(value) < Infinity;
}

export function isInteger<T>(value: T): boolean {
  return typeof value === "number" && floor(value) === value && abs(value) < Infinity;
}

export function isSafeInteger<T>(value: T): boolean {
  return typeof value === "number" && floor(value) === value && abs(value) <= MAX_SAFE_INTEGER;
}

export function parseFloat<T>(value: T): number {
  const text = `${value}`;
  return ts_string_parse_float(text, startOfContent(text));
}

/**
 * @specialize
 * @arity 2
 */
export function parseInt<T>(value: T, radix = 0): number {
  return parseWhole(`${value}`, asNumber(radix) | 0);
}

/** @specialize */
function parseWhole(text: string, radix: number): number {
  const first = text.length === 0 ? 0 : codeUnit(text, 0);
  const isPlain = radix === 10 ? first >= ZERO && first <= NINE : radix === 0 && first > ZERO && first <= NINE;
  return isPlain ? ts_string_parse_digits(text, 0, 10) : parsePrefixed(text, radix);
}

function parsePrefixed(text: string, radix: number): number {
  let start = startOfContent(text);
  const sign = text[start];
  if (sign === "-" || sign === "+") start++;
  const isHexadecimal =
    (radix === 0 || radix === 16) && text[start] === "0" && (text.charCodeAt(start + 1) | 32) === 120;
  if (radix < 0 || radix === 1 || radix > 36) return NaN;
  const magnitude = isHexadecimal
    ? ts_string_parse_digits(text, start + 2, 16)
    : ts_string_parse_digits(text, start, radix || 10);
  return sign === "-" ? -magnitude : magnitude;
}
