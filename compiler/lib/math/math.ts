/** @tag Math */
// The `Math` namespace.

import { ts_f64_to_half, ts_half_to_f64 } from "../binary/native.ts";
import type { AsNumber } from "../intrinsics.ts";
import * as exact from "../intrinsics.ts";
import { ts_leading_zeros } from "./libm.ts";

export {
  acos,
  acosh,
  asin,
  asinh,
  atan,
  atan2,
  atanh,
  cbrt,
  cos,
  cosh,
  exp,
  expm1,
  log,
  log1p,
  log2,
  log10,
  sin,
  sinh,
  tan,
  tanh,
  ts_fround as fround,
  ts_random as random,
} from "./libm.ts";

export const E = 2.718281828459045;
export const LN10 = 2.302585092994046;
export const LN2 = 0.6931471805599453;
export const LOG10E = 0.4342944819032518;
export const LOG2E = 1.4426950408889634;
export const PI = 3.141592653589793;
export const SQRT1_2 = 0.7071067811865476;
export const SQRT2 = 1.4142135623730951;

/** @expand */
export function abs(x: number): number {
  return exact.abs(x);
}

/** @expand */
export function ceil(x: number): number {
  return exact.ceil(x);
}

/** @expand */
export function floor(x: number): number {
  return exact.floor(x);
}

/** @expand */
export function round(x: number): number {
  return exact.round(x);
}

/** @expand */
export function sqrt(x: number): number {
  return exact.sqrt(x);
}

/** @expand */
export function trunc(x: number): number {
  return exact.trunc(x);
}

/** @expand */
export function imul(a: number, b: number): number {
  return exact.imul(a, b);
}

/** @expand */
export function pow(base: number, exponent: number): number {
  return base ** exponent;
}

/** @specialize */
export function sign(x: AsNumber): number {
  return x > 0 ? 1 : x < 0 ? -1 : x;
}

/**
 * @specialize
 * @arity 2
 */
export function min(...values: number[]): number {
  let result = Infinity;
  for (const value of values) result = exact.min(result, exact.asNumber(value));
  return result;
}

/** @expand */
export function min$2(a: number, b: number): number {
  return exact.min(a, b);
}

/** @expand */
export function min$3(a: number, b: number, c: number): number {
  return exact.min(exact.min(a, b), c);
}

/** @expand */
export function min$4(a: number, b: number, c: number, d: number): number {
  return exact.min(exact.min(a, b), exact.min(c, d));
}

/**
 * @specialize
 * @arity 2
 */
export function max(...values: number[]): number {
  let result = -Infinity;
  for (const value of values) result = exact.max(result, exact.asNumber(value));
  return result;
}

/** @expand */
export function max$2(a: number, b: number): number {
  return exact.max(a, b);
}

/** @expand */
export function max$3(a: number, b: number, c: number): number {
  return exact.max(exact.max(a, b), c);
}

/** @expand */
export function max$4(a: number, b: number, c: number, d: number): number {
  return exact.max(exact.max(a, b), exact.max(c, d));
}

/** @expand */
export function clz32(x: number): number {
  return ts_leading_zeros(x) & 63;
}

/**
 * Scales by the largest value and compensates the sum, which gives the same last digit as Node.
 * @arity 2
 */
export function hypot(...given: number[]): number {
  const values = given.map((value) => exact.asNumber(value));
  if (values.some((value) => exact.abs(value) === Infinity)) return Infinity;
  const largest = values.reduce((most, value) => exact.max(most, exact.abs(value)), 0);
  if (!(largest > 0)) return largest;
  let sum = 0;
  let error = 0;
  for (const value of values) {
    const term = (value / largest) ** 2 - error;
    const next = sum + term;
    error = next - sum - term;
    sum = next;
  }
  return exact.sqrt(sum) * largest;
}

/** @specialize */
export function f16round(x: AsNumber): number {
  return ts_half_to_f64(ts_f64_to_half(x));
}
