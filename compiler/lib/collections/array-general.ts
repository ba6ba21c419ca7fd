// The standard's own steps for the methods that change or copy an array. They serve wherever the program could see the
// order of those steps: on a proxy, on an object that only looks like an array, on an array whose elements have
// attributes or are inherited, and with an argument that is an object. A length may be as great as 2^53 - 1 here.
import { farIndex, toInteger, toLength } from "../core/conversions.ts";
import { remove } from "../core/model/general.ts";
import { asNumber, callFunction, getProperty, hasElement, max, min, pushElement, setProperty } from "../intrinsics.ts";
import { checkedLength, inSpecies, speciesArray } from "./array-support.ts";
import { type Comparator, compareAsStrings, sortPrivateArray } from "./sort.ts";

/** A typed array may have a `length` of its own, which the intrinsic would not see. */
export function lengthIn<T>(array: T[]): number {
  return toLength(getProperty(array, "length"));
}

function grownLength(length: number, growth: number): number {
  if (length + growth > Number.MAX_SAFE_INTEGER) throw new TypeError("Invalid array length");
  return length + growth;
}

function startOf<P>(position: P, length: number): number {
  return farIndex(asNumber(position), length);
}

function endOf<P>(position: P, length: number): number {
  return position === undefined ? length : startOf(position, length);
}

/** How many of the `rest` elements a splice removes. `given` is the number of its arguments. */
function removedCount<C>(given: number, wanted: C, rest: number): number {
  return given === 1 ? rest : min(max(toInteger(asNumber(wanted)), 0), rest);
}

/** Moves elements and holes within an object. */
function move<T>(array: T[], at: number, from: number, count: number, isBackward: boolean): void {
  for (let done = 0; done < count; done++) {
    const offset = isBackward ? count - 1 - done : done;
    if (hasElement(array, from + offset)) setProperty(array, at + offset, getProperty(array, from + offset));
    else callFunction(remove, array, at + offset);
  }
}

function storeAll<T>(array: T[], at: number, items: T[]): void {
  for (let offset = 0; offset < items.length; offset++) setProperty(array, at + offset, items[offset]);
}

/** Appends elements and holes to an array of the library's own. */
export function appendRange<T>(target: T[], source: T[], from: number, to: number): void {
  checkedLength(grownLength(target.length, max(to - from, 0)));
  for (let index = from; index < to; index++) {
    if (hasElement(source, index)) pushElement(target, getProperty(source, index) as T);
    else target.length++;
  }
}

/** The same, with undefined for each hole. */
function appendValues<T>(target: T[], source: T[], from: number, to: number): void {
  for (let index = from; index < to; index++) pushElement(target, getProperty(source, index) as T);
}

/** Replaces `count` elements at `start` with `items`, and gives the new length. */
function replace<T>(array: T[], length: number, start: number, count: number, items: T[]): number {
  const growth = items.length - count;
  const after = grownLength(length, growth);
  if (growth !== 0) move(array, start + items.length, start + count, length - start - count, growth > 0);
  for (let index = length - 1; index >= after; index--) callFunction(remove, array, index);
  storeAll(array, start, items);
  setProperty(array, "length", after);
  return after;
}

export function push<T>(array: T[], items: T[]): number {
  const length = lengthIn(array);
  const after = grownLength(length, items.length);
  storeAll(array, length, items);
  setProperty(array, "length", after);
  return after;
}

export function unshift<T>(array: T[], items: T[]): number {
  return replace(array, lengthIn(array), 0, 0, items);
}

/** `pop` and `shift`. */
export function takeOne<T>(array: T[], isLast: boolean): T | undefined {
  const length = lengthIn(array);
  const index = isLast ? length - 1 : 0;
  const item = length === 0 ? undefined : (getProperty(array, index) as T);
  replace(array, length, max(index, 0), min(length, 1), []);
  return item;
}

export function slice<T, S, E>(array: T[], start: S, end: E): T[] {
  const length = lengthIn(array);
  const from = startOf(start, length);
  return copyOfRange(array, from, max(endOf(end, length) - from, 0));
}

function copyOfRange<T>(array: T[], from: number, count: number): T[] {
  const made = speciesArray(array, count);
  const items: T[] = [];
  appendRange(items, array, from, from + count);
  return inSpecies(made, items, true);
}

export function splice<T, S, C>(array: T[], given: number, start: S, wanted: C, items: T[]): T[] {
  const length = lengthIn(array);
  const from = startOf(start, length);
  const count = removedCount(given, wanted, length - from);
  grownLength(length, items.length - count);
  const removed = copyOfRange(array, from, count);
  replace(array, length, from, count, items);
  return removed;
}

export function toSpliced<T, S, C>(array: T[], given: number, start: S, wanted: C, items: T[]): T[] {
  const length = lengthIn(array);
  const from = startOf(start, length);
  return withReplaced(array, length, from, removedCount(given, wanted, length - from), items);
}

/** A copy that has `items` in place of `count` elements, which are not read. */
export function withReplaced<T>(array: T[], length: number, from: number, count: number, items: T[]): T[] {
  checkedLength(grownLength(length, items.length - count));
  const result: T[] = [];
  appendValues(result, array, 0, from);
  for (const item of items) pushElement(result, item);
  appendValues(result, array, from + count, length);
  return result;
}

export function fill<T, S, E>(array: T[], value: T, start: S, end: E): T[] {
  const length = lengthIn(array);
  for (let index = startOf(start, length), to = endOf(end, length); index < to; index++)
    setProperty(array, index, value);
  return array;
}

export function copyWithin<T, A, S, E>(array: T[], target: A, start: S, end: E): T[] {
  const length = lengthIn(array);
  const at = startOf(target, length);
  const from = startOf(start, length);
  const count = min(endOf(end, length) - from, length - at);
  move(array, at, from, count, from < at && at < from + count);
  return array;
}

export function reverse<T>(array: T[]): T[] {
  for (let low = 0, high = lengthIn(array) - 1; low < high; low++, high--) {
    const hasLow = hasElement(array, low);
    const lower = hasLow ? getProperty(array, low) : undefined;
    const hasHigh = hasElement(array, high);
    if (hasHigh) setProperty(array, low, getProperty(array, high));
    else if (hasLow) callFunction(remove, array, low);
    if (hasLow) setProperty(array, high, lower);
    else if (hasHigh) callFunction(remove, array, high);
  }
  return array;
}

export function toReversed<T>(array: T[]): T[] {
  const result: T[] = [];
  for (let index = checkedLength(lengthIn(array)) - 1; index >= 0; index--)
    pushElement(result, getProperty(array, index) as T);
  return result;
}

export function sort<T>(array: T[], compare: Comparator<T> | undefined): T[] {
  const length = lengthIn(array);
  // As in Node, which does not read the elements then.
  if (length < 2) return array;
  const defined: T[] = [];
  let count = 0;
  for (let index = 0; index < length; index++) {
    if (!hasElement(array, index)) continue;
    const item = getProperty(array, index) as T;
    if (item !== undefined) pushElement(defined, item);
    count++;
  }
  storeAll(array, 0, sortPrivateArray(defined, compare ?? compareAsStrings));
  for (let index = defined.length; index < count; index++) setProperty(array, index, undefined);
  for (let index = count; index < length; index++) callFunction(remove, array, index);
  return array;
}
