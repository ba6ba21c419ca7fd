// The methods that arrays and typed arrays share. Each is cloned per call, so its callback is called directly.
// The length is read once and each element tested, since a callback may change the array.

import { relativeIndex } from "../core/conversions.ts";
import {
  type AsNumber,
  type AsString,
  argumentCount,
  callFunction,
  elementAt,
  hasElement,
  lengthOf,
  trunc,
} from "../intrinsics.ts";
import { ts_builder_append, ts_builder_finish, ts_builder_new } from "../text/builder.ts";
import { ArrayEntries, ArrayKeys, ArrayValues } from "./array-iterators.ts";

export type Visitor<T, R> = (value: T, index: number, array: ArrayLike<T>) => R;
export type Reducer<T, A> = (accumulated: A, value: T, index: number, array: ArrayLike<T>) => A;

export abstract class IndexedMethods<T> {
  abstract readonly length: number;
  [index: number]: T;

  at(position: AsNumber): T | undefined {
    const offset = trunc(position) || 0;
    const index = offset < 0 ? offset + lengthOf(this) : offset;
    return index >= 0 && index < lengthOf(this) ? this[index | 0] : undefined;
  }

  indexOf(sought: T, from: AsNumber = 0): number {
    for (let index = relativeIndex(from, lengthOf(this)); index < lengthOf(this); index++) {
      if (hasElement(this, index) && elementAt(this, index) === sought) return index;
    }
    return -1;
  }

  /** @countsArguments */
  lastIndexOf(sought: T, from: AsNumber = 0): number {
    let index = lengthOf(this) - 1;
    if (argumentCount() > 1 && !(from >= index)) {
      if (trunc(from) < -lengthOf(this)) return -1;
      index = relativeIndex(from, lengthOf(this));
    }
    for (; index >= 0; index--) {
      if (hasElement(this, index) && elementAt(this, index) === sought) return index;
    }
    return -1;
  }

  includes(sought: T, from: AsNumber = 0): boolean {
    const seeksNaN = Number.isNaN(sought);
    for (let index = relativeIndex(from, lengthOf(this)); index < lengthOf(this); index++) {
      if (!hasElement(this, index)) {
        if (sought === undefined) return true;
      } else if (elementAt(this, index) === sought || (seeksNaN && Number.isNaN(elementAt(this, index)))) return true;
    }
    return false;
  }

  forEach(visit: Visitor<T, void>, receiver?: unknown): void {
    const length = lengthOf(this);
    for (let index = 0; index < length; index++) {
      if (hasElement(this, index)) callFunction(visit, receiver, elementAt(this, index), index, this);
    }
  }

  some(test: Visitor<T, unknown>, receiver?: unknown): boolean {
    const length = lengthOf(this);
    for (let index = 0; index < length; index++) {
      if (hasElement(this, index) && callFunction(test, receiver, elementAt(this, index), index, this)) return true;
    }
    return false;
  }

  every(test: Visitor<T, unknown>, receiver?: unknown): boolean {
    const length = lengthOf(this);
    for (let index = 0; index < length; index++) {
      if (hasElement(this, index) && !callFunction(test, receiver, elementAt(this, index), index, this)) return false;
    }
    return true;
  }

  find(test: Visitor<T, unknown>, receiver?: unknown): T | undefined {
    const length = lengthOf(this);
    for (let index = 0; index < length; index++) {
      const value = this[index];
      if (callFunction(test, receiver, value, index, this)) return value;
    }
    return undefined;
  }

  findIndex(test: Visitor<T, unknown>, receiver?: unknown): number {
    const length = lengthOf(this);
    for (let index = 0; index < length; index++) {
      if (callFunction(test, receiver, this[index], index, this)) return index;
    }
    return -1;
  }

  findLast(test: Visitor<T, unknown>, receiver?: unknown): T | undefined {
    for (let index = lengthOf(this) - 1; index >= 0; index--) {
      const value = this[index];
      if (callFunction(test, receiver, value, index, this)) return value;
    }
    return undefined;
  }

  findLastIndex(test: Visitor<T, unknown>, receiver?: unknown): number {
    for (let index = lengthOf(this) - 1; index >= 0; index--) {
      if (callFunction(test, receiver, this[index], index, this)) return index;
    }
    return -1;
  }

  /** @countsArguments */
  reduce(combine: Reducer<T, T>, initial: T): T {
    return argumentCount() > 1 ? this.reduceFrom(0, combine, initial) : this.reduceFromFirst(combine);
  }

  /** @countsArguments */
  reduceRight(combine: Reducer<T, T>, initial: T): T {
    return argumentCount() > 1
      ? this.reduceDownFrom(lengthOf(this) - 1, combine, initial)
      : this.reduceFromLast(combine);
  }

  join(separator: AsString = ","): string {
    return joinElements(this, separator);
  }

  toString(): string {
    return this.join();
  }

  toLocaleString(locales?: string, options?: object): string {
    const items = this as ArrayLike<unknown> as ArrayLike<number | undefined>;
    return Array.from(items, (item) => item?.toLocaleString(locales, options)).join();
  }

  keys(): ArrayKeys {
    return new ArrayKeys(this);
  }

  values(): ArrayValues<T> {
    return new ArrayValues(this);
  }

  entries(): ArrayEntries<T> {
    return new ArrayEntries(this);
  }

  [Symbol.iterator](): ArrayValues<T> {
    return new ArrayValues(this);
  }

  private reduceFromFirst(combine: Reducer<T, T>): T {
    for (let index = 0; index < lengthOf(this); index++) {
      if (hasElement(this, index)) return this.reduceFrom(index + 1, combine, elementAt(this, index));
    }
    throw emptyReduction();
  }

  private reduceFromLast(combine: Reducer<T, T>): T {
    for (let index = lengthOf(this) - 1; index >= 0; index--) {
      if (hasElement(this, index)) return this.reduceDownFrom(index - 1, combine, elementAt(this, index));
    }
    throw emptyReduction();
  }

  private reduceFrom<A>(start: number, combine: Reducer<T, A>, initial: A): A {
    const length = lengthOf(this);
    let accumulated = initial;
    for (let index = start; index < length; index++) {
      if (hasElement(this, index)) accumulated = combine(accumulated, elementAt(this, index), index, this);
    }
    return accumulated;
  }

  private reduceDownFrom<A>(start: number, combine: Reducer<T, A>, initial: A): A {
    let accumulated = initial;
    for (let index = start; index >= 0; index--) {
      if (hasElement(this, index)) accumulated = combine(accumulated, elementAt(this, index), index, this);
    }
    return accumulated;
  }
}

function emptyReduction(): TypeError {
  return new TypeError("Reduce of empty array with no initial value");
}

function joinElements<T>(items: ArrayLike<T>, separator: string): string {
  const text = ts_builder_new();
  for (let index = 0; index < lengthOf(items); index++) {
    if (index > 0) ts_builder_append(text, separator);
    if (!hasElement(items, index)) continue;
    const item = elementAt(items, index);
    if (item !== undefined && item !== null) ts_builder_append(text, `${item}`);
  }
  return ts_builder_finish(text);
}
