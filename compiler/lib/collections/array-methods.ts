// The class of every array. The methods that typed arrays have too are in indexed.ts.
// Those that change or copy an array move its memory, and leave to array-general.ts what could see how that is done.

import { MAX_LENGTH } from "../constants.ts";
import { clampCount, relativeIndex, toInteger } from "../core/conversions.ts";
import {
  argumentCount,
  asNumber,
  callFunction,
  copyElements,
  dropFirst,
  elementAt,
  hasElement,
  isArray,
  isFrozen,
  isObject,
  isOrdinaryArray,
  isSubclassed,
  lengthOf,
  min,
  pushElement,
  reserve,
  setElement,
  truncate,
} from "../intrinsics.ts";
import * as general from "./array-general.ts";
import { checkedLength, denseCopy, fillNewArray, inSpecies, speciesArray } from "./array-support.ts";
import { IndexedMethods, lengthFor, type Visitor } from "./indexed.ts";
import { type Comparator, checkComparator, compareAsStrings, sortPrivateArray } from "./sort.ts";

/**
 * @elements array
 * @empty
 * @name Array
 * @statics ./array.ts
 * @wraps object
 */
export class ArrayMethods<T> extends IndexedMethods<T> {
  /** An array's length is no field. */
  declare length: number;

  /** @prototype */
  readonly [Symbol.unscopables]: object = unscopableNames();

  static get [Symbol.species](): unknown {
    return this;
  }

  /**
   * Runs only for a subclass, and for `Array` as a value.
   * @countsArguments
   * @arity 1
   */
  constructor(...items: T[]) {
    super();
    fillNewArray(this as unknown as T[], argumentCount(), items);
  }

  /** @arity 1 */
  push(this: T[], ...items: T[]): number {
    if (!isOrdinaryArray(this)) return general.push(this, items);
    copyElements(this, lengthOf(this), items, 0, items.length);
    return lengthOf(this);
  }

  push$1(this: T[], item: T): number {
    if (!isOrdinaryArray(this)) return general.push(this, [item]);
    pushElement(this, item);
    return lengthOf(this);
  }

  push$2(this: T[], first: T, second: T): number {
    if (!isOrdinaryArray(this)) return general.push(this, [first, second]);
    pushElement(this, first);
    pushElement(this, second);
    return lengthOf(this);
  }

  pop(this: T[]): T | undefined {
    if (!isOrdinaryArray(this)) return general.takeOne(this, true);
    const last = lengthOf(this) - 1;
    if (last < 0) return keepEmpty(this);
    const item = hasElement(this, last) ? elementAt(this, last) : undefined;
    truncate(this, last);
    return item;
  }

  shift(this: T[]): T | undefined {
    if (!isOrdinaryArray(this)) return general.takeOne(this, false);
    if (lengthOf(this) === 0) return keepEmpty(this);
    const item = hasElement(this, 0) ? elementAt(this, 0) : undefined;
    dropFirst(this);
    return item;
  }

  /** @arity 1 */
  unshift(this: T[], ...items: T[]): number {
    if (!isOrdinaryArray(this)) return general.unshift(this, items);
    replaceRange(this, 0, 0, items);
    return lengthOf(this);
  }

  /** @arity 2 */
  slice(this: T[], start = 0, end?: number): T[] {
    if (!isOrdinaryArray(this) || isSubclassed(this) || isObject(start) || isObject(end))
      return general.slice(this, start, end);
    const length = lengthOf(this);
    const from = relativeIndex(asNumber(start), length);
    const to = end === undefined ? length : relativeIndex(asNumber(end), length);
    const result: T[] = [];
    if (from < to) copyElements(result, 0, this, from, to - from);
    return result;
  }

  /**
   * @countsArguments
   * @arity 2
   */
  splice(this: T[], start: number, deleteCount = 0, ...items: T[]): T[] {
    if (!isOrdinaryArray(this) || isSubclassed(this) || isObject(start) || isObject(deleteCount))
      return general.splice(this, argumentCount(), start, deleteCount, items);
    const from = relativeIndex(asNumber(start), lengthOf(this));
    const count = clampCount(argumentCount() === 1 ? lengthOf(this) : asNumber(deleteCount), lengthOf(this) - from);
    const removed: T[] = [];
    copyElements(removed, 0, this, from, count);
    replaceRange(this, from, count, items);
    return removed;
  }

  /**
   * @countsArguments
   * @arity 2
   */
  toSpliced(this: T[], start: number, deleteCount = 0, ...items: T[]): T[] {
    if (!isOrdinaryArray(this) || isObject(start) || isObject(deleteCount))
      return general.toSpliced(this, argumentCount(), start, deleteCount, items);
    const result = denseCopy(this);
    const from = relativeIndex(asNumber(start), result.length);
    const count = clampCount(argumentCount() === 1 ? result.length : asNumber(deleteCount), result.length - from);
    replaceRange(result, from, count, items);
    return result;
  }

  /** @arity 1 */
  concat(this: T[], ...parts: (T | T[])[]): T[] {
    const made = isSubclassed(this) ? speciesArray(this, 0) : undefined;
    const result: T[] = [];
    appendPart(result, this);
    for (const part of parts) appendPart(result, part);
    return made === undefined ? result : inSpecies(made, result, true);
  }

  with(this: T[], position: number, value: T): T[] {
    const length = lengthOf(this);
    const offset = toInteger(asNumber(position));
    const index = offset < 0 ? offset + length : offset;
    if (index < 0 || index >= length) throw new RangeError(`Invalid index : ${offset}`);
    if (!isOrdinaryArray(this) || isObject(position)) return general.withReplaced(this, length, index, 1, [value]);
    const result = denseCopy(this);
    setElement(result, index | 0, value);
    return result;
  }

  fill(this: T[], value: T, start = 0, end?: number): T[] {
    if (!isOrdinaryArray(this) || isObject(start) || isObject(end)) return general.fill(this, value, start, end);
    const to = end === undefined ? lengthOf(this) : relativeIndex(asNumber(end), lengthOf(this));
    for (let index = relativeIndex(asNumber(start), lengthOf(this)); index < to; index++)
      setElement(this, index, value);
    return this;
  }

  /** @arity 2 */
  copyWithin(this: T[], target: number, start = 0, end?: number): T[] {
    if (!isOrdinaryArray(this) || isObject(target) || isObject(start) || isObject(end))
      return general.copyWithin(this, target, start, end);
    const at = relativeIndex(asNumber(target), lengthOf(this));
    const from = relativeIndex(asNumber(start), lengthOf(this));
    const to = end === undefined ? lengthOf(this) : relativeIndex(asNumber(end), lengthOf(this));
    if (from < to) copyElements(this, at, this, from, min(to - from, lengthOf(this) - at));
    return this;
  }

  reverse(this: T[]): T[] {
    if (!isOrdinaryArray(this)) return general.reverse(this);
    for (let low = 0, high = lengthOf(this) - 1; low < high; low++, high--) {
      if (hasElement(this, low) && hasElement(this, high)) {
        const item = elementAt(this, low);
        setElement(this, low, elementAt(this, high));
        setElement(this, high, item);
      } else {
        swapSlots(this, low, high);
      }
    }
    return this;
  }

  toReversed(this: T[]): T[] {
    return isOrdinaryArray(this) ? denseCopy(this).reverse() : general.toReversed(this);
  }

  /**
   * Undefined elements go last without being compared, and holes after them.
   * @arity 1
   */
  sort(this: T[], compare?: Comparator<T>): T[] {
    checkComparator(compare);
    if (!isOrdinaryArray(this)) return general.sort(this, compare);
    const length = lengthOf(this);
    // A frozen array that is this short is not written to.
    if (length < 2) return this;
    const defined: T[] = [];
    const undefinedItems: T[] = [];
    const holes: T[] = [];
    reserve(defined, length);
    for (let index = 0; index < length; index++) {
      if (!hasElement(this, index)) {
        copyElements(holes, holes.length, this, index, 1);
        continue;
      }
      const item = elementAt(this, index);
      if (item === undefined) pushElement(undefinedItems, item);
      else pushElement(defined, item);
    }
    const sorted = sortPrivateArray(defined, compare ?? ((a: T, b: T): number => compareAsStrings(a, b)));
    copyElements(this, 0, sorted, 0, sorted.length);
    if (sorted.length < length) {
      copyElements(this, sorted.length, undefinedItems, 0, undefinedItems.length);
      copyElements(this, length - holes.length, holes, 0, holes.length);
    }
    return this;
  }

  /** @arity 1 */
  toSorted(this: T[], compare?: Comparator<T>): T[] {
    checkComparator(compare);
    const copy = isOrdinaryArray(this) ? denseCopy(this) : general.withReplaced(this, lengthOf(this), 0, 0, []);
    return copy.sort(compare);
  }

  map<U>(transform: Visitor<T, U>, receiver?: unknown): U[] {
    const length = lengthFor(this, transform);
    const made = isSubclassed(this) ? speciesArray(this, length) : undefined;
    const result: U[] = [];
    reserve(result, length > MAX_LENGTH ? checkedLength(length) : length);
    for (let index = 0; index < length; index++) {
      if (hasElement(this, index))
        pushElement(result, callFunction(transform, receiver, elementAt(this, index), index, this));
      else result.length = index + 1;
    }
    return made === undefined ? result : inSpecies(made, result, false);
  }

  filter(test: Visitor<T, unknown>, receiver?: unknown): T[] {
    const length = lengthFor(this, test);
    const made = isSubclassed(this) ? speciesArray(this, 0) : undefined;
    const result: T[] = [];
    for (let index = 0; index < length; index++) {
      if (!hasElement(this, index)) continue;
      const item = elementAt(this, index);
      if (callFunction(test, receiver, item, index, this)) pushElement(result, item);
    }
    return made === undefined ? result : inSpecies(made, result, false);
  }

  flatMap<U>(transform: Visitor<T, U | U[]>, receiver?: unknown): U[] {
    const length = lengthFor(this, transform);
    const made = isSubclassed(this) ? speciesArray(this, 0) : undefined;
    const result: U[] = [];
    for (let index = 0; index < length; index++) {
      if (hasElement(this, index))
        appendOneLevel(result, callFunction(transform, receiver, elementAt(this, index), index, this));
    }
    return made === undefined ? result : inSpecies(made, result, false);
  }

  flat(this: T[], depth?: number): unknown[] {
    const length = lengthOf(this);
    const levels = depth === undefined ? undefined : toInteger(asNumber(depth));
    const made = isSubclassed(this) ? speciesArray(this, 0) : undefined;
    const result: unknown[] = [];
    if (levels !== undefined) appendLevels(result, this, length, levels);
    else
      for (let index = 0; index < length; index++)
        if (hasElement(this, index)) appendOneLevel(result, elementAt(this, index));
    return made === undefined ? result : inSpecies(made, result, false);
  }
}

/** Taking from an empty array still sets its length, which throws if it is frozen. */
function keepEmpty<T>(array: T[]): undefined {
  if (isFrozen(array)) truncate(array, 0);
  return undefined;
}

function unscopableNames(): object {
  const names: Record<string, boolean> = Object.create(null);
  const added = "at copyWithin entries fill find findIndex findLast findLastIndex flat flatMap includes keys";
  for (const name of `${added} toReversed toSorted toSpliced values`.split(" ")) names[name] = true;
  return names;
}

/** Replaces `count` elements at `start` with `items`. */
function replaceRange<T>(array: T[], start: number, count: number, items: T[]): void {
  const length = lengthOf(array);
  const growth = items.length - count;
  // Appending any elements makes room without leaving holes; they are overwritten below.
  if (growth > 0) copyElements(array, length, items, 0, growth);
  if (growth === -1 && start === 0) dropFirst(array);
  else if (growth !== 0) {
    copyElements(array, start + items.length, array, start + count, length - start - count);
    truncate(array, length + growth);
  }
  copyElements(array, start, items, 0, items.length);
}

/** Swaps two elements of which either may be a hole. */
function swapSlots<T>(array: T[], low: number, high: number): void {
  const saved: T[] = [];
  copyElements(saved, 0, array, low, 1);
  copyElements(array, low, array, high, 1);
  copyElements(array, high, saved, 0, 1);
}

function appendPart<T>(target: T[], part: T | T[]): void {
  const choice = isObject(part)
    ? (part as { [Symbol.isConcatSpreadable]?: unknown })[Symbol.isConcatSpreadable]
    : undefined;
  if (choice) appendWhole(target, part as T[]);
  else if (choice === undefined && isArray(part)) appendWhole(target, part as T[]);
  else pushElement(target, part as T);
}

function appendWhole<T>(target: T[], part: T[]): void {
  if (isOrdinaryArray(part)) copyElements(target, target.length, part, 0, lengthOf(part));
  else general.appendRange(target, part, 0, general.lengthIn(part));
}

function appendOneLevel<T>(target: T[], item: T | T[]): void {
  if (!isArray(item)) {
    pushElement(target, item);
    return;
  }
  for (let index = 0, length = lengthOf(item); index < length; index++) {
    if (hasElement(item, index)) pushElement(target, elementAt(item, index));
  }
}

function appendLevels<T>(target: unknown[], items: T[], length: number, depth: number): void {
  for (let index = 0; index < length; index++) {
    if (!hasElement(items, index)) continue;
    const item = elementAt(items, index);
    if (depth > 0 && isArray(item)) appendLevels(target, item, lengthOf(item), depth - 1);
    else pushElement(target, item);
  }
}
