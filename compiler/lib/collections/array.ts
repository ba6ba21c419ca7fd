// The `Array` namespace.

import type { AnyIterable } from "../core/async-cursor.ts";
import { callable } from "../core/checks.ts";
import { toLength } from "../core/conversions.ts";
import { isAbsent } from "../core/cursor.ts";
import { mayHaveRevoked, requireUnrevoked } from "../core/proxy.ts";
import {
  argumentCount,
  callFunction,
  constructWith,
  getProperty,
  isArray as isAnyArray,
  isConstructor,
  pushElement,
  reserve,
  trapsOf,
} from "../intrinsics.ts";
import { ArrayMethods } from "./array-methods.ts";
import { checkedLength, inSpecies } from "./array-support.ts";

export { ArrayMethods as prototype, construct as call, construct$1 as call$1 };

/** @countsArguments */
export function construct<T>(...items: T[]): T[] {
  return argumentCount() === 1 ? construct$1(items[0]) : items;
}

export function construct$1<T>(lengthOrItem: T): T[] {
  if (typeof lengthOrItem !== "number") return [lengthOrItem];
  const length = checkedLength(lengthOrItem);
  const holes: T[] = [];
  holes.length = length;
  return holes;
}

/** A subclass inherits `of` and `from`, and gets an instance of its own from them. */
function madeBy<C, T>(maker: C, items: T[], args: number[]): T[] {
  return !isConstructor(maker) || (maker as unknown) === Array
    ? items
    : inSpecies(constructWith(maker, maker, args), items, true);
}

export function of<T>(this: unknown, ...items: T[]): T[] {
  return this === undefined ? items : madeBy(this, items, [items.length]);
}

export function isArray<T>(value: T): boolean {
  if (mayHaveRevoked()) requireUnrevoked(value);
  return isAnyArray(value);
}

export function from<T, U>(
  this: unknown,
  source: Iterable<T> | ArrayLike<T>,
  transform?: (item: T, index: number) => U,
  receiver?: unknown,
): (T | U)[] {
  const result: (T | U)[] = [];
  if (transform !== undefined) callable(transform);
  const open = (source as Iterable<T>)[Symbol.iterator];
  if (typeof source === "string" || !isAbsent(open)) {
    // A proxy would see its method read twice.
    const iterable = trapsOf(source) ? { [Symbol.iterator]: () => callFunction(open, source) } : source;
    for (const item of iterable as Iterable<T>) {
      pushElement(result, transform === undefined ? item : callFunction(transform, receiver, item, result.length));
    }
    return this === undefined ? result : madeBy(this, result, []);
  }
  const items = source as ArrayLike<T>;
  const length = checkedLength(toLength(items.length));
  reserve(result, length);
  for (let index = 0; index < length; index++) {
    const item = getProperty(items, index) as T;
    pushElement(result, transform === undefined ? item : callFunction(transform, receiver, item, index));
  }
  return this === undefined ? result : madeBy(this, result, [length]);
}

export async function fromAsync<T, U>(
  this: unknown,
  source: AnyIterable<T> | ArrayLike<T>,
  transform?: (item: T, index: number) => U,
  receiver?: unknown,
): Promise<unknown[]> {
  if (transform !== undefined) callable(transform);
  const result: unknown[] = [];
  const { [Symbol.asyncIterator]: openAsync } = source as Partial<AsyncIterable<T>>;
  const open = isAbsent(openAsync) ? (source as Partial<Iterable<T>>)[Symbol.iterator] : undefined;
  if (isAbsent(openAsync) && isAbsent(open)) {
    const length = checkedLength(toLength((source as ArrayLike<T>).length));
    for (let index = 0; index < length; index++) {
      const item = await (getProperty(source, index) as T);
      pushElement(result, transform === undefined ? item : await callFunction(transform, receiver, item, index));
    }
    return madeBy(this, result, [length]);
  }
  const items = isAbsent(openAsync)
    ? { [Symbol.iterator]: () => callFunction(open, source) }
    : { [Symbol.asyncIterator]: () => callFunction(openAsync, source) };
  for await (const item of items as AsyncIterable<T>) {
    pushElement(result, transform === undefined ? item : await callFunction(transform, receiver, item, result.length));
  }
  return madeBy(this, result, []);
}
