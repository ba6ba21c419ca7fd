// JavaScript's implicit conversions of objects, and loose equality.

import { floor, trunc } from "../intrinsics.ts";

type Primitive = string | number | boolean | null | undefined;

export function toPrimitive<T>(value: T, preferString: boolean): Primitive {
  if (typeof value === "function") return value.toString();
  if (typeof value !== "object" || value === null) return value as Primitive;
  const first: unknown = preferString ? value.toString() : value.valueOf();
  if (typeof first !== "object" || first === null) return first as Primitive;
  const second: unknown = preferString ? value.valueOf() : value.toString();
  if (typeof second !== "object" || second === null) return second as Primitive;
  throw new TypeError("Cannot convert object to primitive value");
}

/** The conversion of `+` and `==`, in which a Date alone prefers to be a string. */
export function toDefaultPrimitive<T>(value: T): Primitive {
  return value instanceof Date ? value.toString() : toPrimitive(value, false);
}

export function looseEquals<A, B>(a: A, b: B): boolean {
  if (a === null || a === undefined) return b === null || b === undefined;
  if (b === null || b === undefined) return false;
  if (typeof a === typeof b) return (a as unknown) === b;
  const left = toDefaultPrimitive(a);
  const right = toDefaultPrimitive(b);
  return typeof left === "string" && typeof right === "string" ? left === right : Number(left) === Number(right);
}

/**
 * Truncates as library methods do with their numeric arguments: NaN is 0.
 * @specialize
 */
export function toInteger(value: number): number {
  return trunc(value) || 0;
}

/**
 * A position that counts from the end when negative, kept within 0 and `length`.
 * @specialize
 */
export function relativeIndex(position: number, length: number): number {
  if (position >= 0) return position < length ? position | 0 : length;
  if (!(position <= -1)) return 0;
  return position > -length ? (length + (position | 0)) & 0x7fffffff : 0;
}

/**
 * A count or a position, as an integer from 0 to `limit`.
 * @specialize
 */
export function clampCount(count: number, limit: number): number {
  return count > 0 ? (count < limit ? floor(count) : limit) & 0x7fffffff : 0;
}
