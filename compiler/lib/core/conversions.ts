// JavaScript's implicit conversions of objects, and loose equality.

import type { Key } from "../intrinsics.ts";
import { asNumber, callFunction, findValue, floor, isObject, max, min, trapsOf, trunc } from "../intrinsics.ts";
import { Accessor } from "./model/accessor.ts";

export type Primitive = string | number | boolean | null | undefined;

function convert<T extends object>(value: T, hint: "string" | "number" | "default"): Primitive | symbol {
  const method = (value as { [Symbol.toPrimitive]?: unknown })[Symbol.toPrimitive];
  if (method === undefined || method === null) return ordinaryPrimitive(value, hint === "string");
  const result = callFunction(method, value, hint);
  return isObject(result) ? notConvertible() : (result as Primitive);
}

function notConvertible(): never {
  throw new TypeError("Cannot convert object to primitive value");
}

export function ordinaryPrimitive<T extends object>(value: T, prefersString: boolean): Primitive | symbol {
  const first: unknown = prefersString ? tryToString(value) : tryValueOf(value);
  if (!isObject(first)) return first as Primitive;
  const second: unknown = prefersString ? tryValueOf(value) : tryToString(value);
  return isObject(second) ? notConvertible() : (second as Primitive);
}

/** A proxy or a getter would see the method read twice, as the two below do so that each receiver reaches only its own. */
function tryMethod(value: object, method: unknown): unknown {
  return typeof method === "function" ? callFunction(method, value) : value;
}

function tryToString<T extends object>(value: T): unknown {
  if (trapsOf(value) || findValue(value, "toString") instanceof Accessor) return tryMethod(value, value.toString);
  return typeof value.toString === "function" ? value.toString() : value;
}

function tryValueOf<T extends object>(value: T): unknown {
  if (trapsOf(value) || findValue(value, "valueOf") instanceof Accessor) return tryMethod(value, value.valueOf);
  return typeof value.valueOf === "function" ? value.valueOf() : value;
}

/** For an operand. No operator takes a symbol. */
function toOperand<T>(value: T, hint: "string" | "number" | "default"): Primitive {
  const primitive = isObject(value) ? convert(value, hint) : (value as Primitive | symbol);
  if (typeof primitive === "symbol") throw new TypeError("Cannot convert a Symbol value to a string or a number");
  return primitive;
}

export function toPrimitive<T>(value: T, preferString: boolean): Primitive {
  return toOperand(value, preferString ? "string" : "number");
}

/** The conversion of `+`. */
export function toDefaultPrimitive<T>(value: T): Primitive {
  return toOperand(value, "default");
}

export function toKey<T>(value: T): Key {
  const key = isObject(value) ? convert(value, "string") : value;
  return typeof key === "bigint" ? `${key}` : (key as Key);
}

export function looseEquals<A, B>(a: A, b: B): boolean {
  if (a === null || a === undefined) return b === null || b === undefined;
  if (b === null || b === undefined) return false;
  if (typeof a === typeof b || (isObject(a) && isObject(b))) return (a as unknown) === b;
  const left = isObject(a) ? convert(a, "default") : a;
  const right = isObject(b) ? convert(b, "default") : b;
  if (typeof left === "symbol" || typeof right === "symbol") return (left as unknown) === right;
  if (typeof left === "bigint" || typeof right === "bigint") {
    if (left === null || left === undefined || right === null || right === undefined) return false;
    return (left as number) <= (right as number) && (left as number) >= (right as number);
  }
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

/** `relativeIndex`, for an object that only looks like an array, whose length may not fit in 32 bits. */
export function farIndex(position: number, length: number): number {
  const whole = toInteger(position);
  return whole < 0 ? max(length + whole, 0) : min(whole, length);
}

/**
 * A count or a position, as an integer from 0 to `limit`.
 * @specialize
 */
export function clampCount(count: number, limit: number): number {
  return count > 0 ? (count < limit ? floor(count) : limit) & 0x7fffffff : 0;
}

/** A length, as an integer from 0 to the greatest that is exact. */
export function toLength<T>(value: T): number {
  return min(max(toInteger(asNumber(value)), 0), 2 ** 53 - 1);
}
