// The methods that arrays and typed arrays share. Each is cloned per call, so its callback is called directly.
// The length is read once and each element tested, since a callback may change the array.

import { MAX_LENGTH } from "../constants.ts";
import { callable } from "../core/checks.ts";
import { farIndex, relativeIndex } from "../core/conversions.ts";
import {
  argumentCount,
  asNumber,
  callFunction,
  elementAt,
  getProperty,
  hasElement,
  lengthOf,
  pushElement,
  trapsOf,
  trunc,
} from "../intrinsics.ts";
import { ts_builder_append, ts_builder_finish, ts_builder_new } from "../text/builder.ts";
import { ArrayEntries, ArrayKeys, ArrayValues } from "./array-iterators.ts";

export type Visitor<T, R> = (value: T, index: number, array: ArrayLike<T>) => R;
export type Reducer<T, A> = (accumulated: A, value: T, index: number, array: ArrayLike<T>) => A;

export interface IndexedMethods<T> extends Iterable<T> {}

/** @wraps object */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the tag on `values` makes the method
export abstract class IndexedMethods<T> {
  abstract readonly length: number;
  [index: number]: T;

  at(position: number): T | undefined {
    const length = lengthOf(this);
    const offset = trunc(asNumber(position)) || 0;
    const index = offset < 0 ? offset + length : offset;
    return index >= 0 && index < length ? (getProperty(this, length > MAX_LENGTH ? index : index | 0) as T) : undefined;
  }

  indexOf(sought: T, from = 0): number {
    const length = lengthOf(this);
    for (let index = firstIndex(from, length); index < length; index++) {
      if (hasElement(this, index) && elementAt(this, index) === sought) return index;
    }
    return -1;
  }

  /** @countsArguments */
  lastIndexOf(sought: T, position = 0): number {
    const length = lengthOf(this);
    let index = length - 1;
    if (argumentCount() > 1 && length > 0) {
      const from = asNumber(position);
      if (trunc(from) < -length) return -1;
      if (!(from >= index)) index = length > MAX_LENGTH ? farIndex(from, length) : relativeIndex(from, length);
    }
    for (; index >= 0; index--) {
      if (hasElement(this, index) && elementAt(this, index) === sought) return index;
    }
    return -1;
  }

  includes(sought: T, from = 0): boolean {
    const length = lengthOf(this);
    const seeksNaN = Number.isNaN(sought);
    for (let index = firstIndex(from, length); index < length; index++) {
      if (this instanceof IndexedMethods && !hasElement(this, index)) {
        if (sought === undefined) return true;
        continue;
      }
      const item = elementAt(this, index);
      if (item === sought || (seeksNaN && Number.isNaN(item))) return true;
    }
    return false;
  }

  forEach(visit: Visitor<T, void>, receiver?: unknown): void {
    const length = lengthFor(this, visit);
    for (let index = 0; index < length; index++) {
      if (hasElement(this, index)) callFunction(visit, receiver, elementAt(this, index), index, this);
    }
  }

  some(test: Visitor<T, unknown>, receiver?: unknown): boolean {
    const length = lengthFor(this, test);
    for (let index = 0; index < length; index++) {
      if (hasElement(this, index) && callFunction(test, receiver, elementAt(this, index), index, this)) return true;
    }
    return false;
  }

  every(test: Visitor<T, unknown>, receiver?: unknown): boolean {
    const length = lengthFor(this, test);
    for (let index = 0; index < length; index++) {
      if (hasElement(this, index) && !callFunction(test, receiver, elementAt(this, index), index, this)) return false;
    }
    return true;
  }

  find(test: Visitor<T, unknown>, receiver?: unknown): T | undefined {
    const length = lengthFor(this, test);
    for (let index = 0; index < length; index++) {
      const value = getProperty(this, index) as T;
      if (callFunction(test, receiver, value, index, this)) return value;
    }
    return undefined;
  }

  findIndex(test: Visitor<T, unknown>, receiver?: unknown): number {
    const length = lengthFor(this, test);
    for (let index = 0; index < length; index++) {
      if (callFunction(test, receiver, getProperty(this, index) as T, index, this)) return index;
    }
    return -1;
  }

  findLast(test: Visitor<T, unknown>, receiver?: unknown): T | undefined {
    for (let index = lengthFor(this, test) - 1; index >= 0; index--) {
      const value = getProperty(this, index) as T;
      if (callFunction(test, receiver, value, index, this)) return value;
    }
    return undefined;
  }

  findLastIndex(test: Visitor<T, unknown>, receiver?: unknown): number {
    for (let index = lengthFor(this, test) - 1; index >= 0; index--) {
      if (callFunction(test, receiver, getProperty(this, index) as T, index, this)) return index;
    }
    return -1;
  }

  /**
   * @countsArguments
   * @arity 1
   */
  reduce(combine: Reducer<T, T>, initial: T): T {
    const length = lengthFor(this, combine);
    const first = argumentCount() > 1 ? -1 : firstPresent(this, length);
    let accumulated = argumentCount() > 1 ? initial : elementAt(this, first);
    for (let index = first + 1; index < length; index++) {
      if (hasElement(this, index)) accumulated = combine(accumulated, elementAt(this, index), index, this);
    }
    return accumulated;
  }

  /**
   * @countsArguments
   * @arity 1
   */
  reduceRight(combine: Reducer<T, T>, initial: T): T {
    const length = lengthFor(this, combine);
    const last = argumentCount() > 1 ? length : lastPresent(this, length);
    let accumulated = argumentCount() > 1 ? initial : elementAt(this, last);
    for (let index = last - 1; index >= 0; index--) {
      if (hasElement(this, index)) accumulated = combine(accumulated, elementAt(this, index), index, this);
    }
    return accumulated;
  }

  /** @arity 1 */
  join(separator = ","): string {
    const length = lengthOf(this);
    return joinElements(this, length, `${separator}`);
  }

  toString(): string {
    // Naming the method in the call lets each receiver reach only its own, but a proxy would see it read twice.
    const { join } = this;
    if (typeof join !== "function") return callFunction(Object.prototype.toString, this);
    return trapsOf(this) ? callFunction(join, this) : this.join();
  }

  toLocaleString(locales?: string, options?: object): string {
    const items = this as ArrayLike<unknown> as ArrayLike<number | undefined>;
    const texts: (string | undefined)[] = [];
    for (let index = 0, length = lengthOf(items); index < length; index++)
      pushElement(texts, (getProperty(items, index) as number | undefined)?.toLocaleString(locales, options));
    return texts.join();
  }

  keys(): ArrayKeys {
    return new ArrayKeys(this);
  }

  /** @alias Symbol.iterator */
  values(): ArrayValues<T> {
    return new ArrayValues(this);
  }

  entries(): ArrayEntries<T> {
    return new ArrayEntries(this);
  }
}

/**
 * The length is read before the callback is checked.
 * @specialize
 */
export function lengthFor(items: ArrayLike<unknown>, callback: unknown): number {
  const length = lengthOf(items);
  callable(callback);
  return length;
}

/** @specialize */
function firstIndex(from: unknown, length: number): number {
  if (length === 0) return 0;
  return length > MAX_LENGTH ? farIndex(asNumber(from), length) : relativeIndex(asNumber(from), length);
}

function firstPresent<T>(items: ArrayLike<T>, length: number): number {
  for (let index = 0; index < length; index++) if (hasElement(items, index)) return index;
  throw emptyReduction();
}

function lastPresent<T>(items: ArrayLike<T>, length: number): number {
  for (let index = length - 1; index >= 0; index--) if (hasElement(items, index)) return index;
  throw emptyReduction();
}

function emptyReduction(): TypeError {
  return new TypeError("Reduce of empty array with no initial value");
}

function joinElements<T>(items: ArrayLike<T>, length: number, separator: string): string {
  const text = ts_builder_new();
  for (let index = 0; index < length; index++) {
    if (index > 0) ts_builder_append(text, separator);
    if (items instanceof IndexedMethods && !hasElement(items, index)) continue;
    const item = elementAt(items, index);
    if (item !== undefined && item !== null) ts_builder_append(text, `${item}`);
  }
  return ts_builder_finish(text);
}
