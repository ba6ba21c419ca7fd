// Array operations behind syntax: spread, rest elements and tagged templates.

import { MAX_LENGTH } from "../constants.ts";
import { type Cursor, IteratorCursor, openCursor } from "../core/cursor.ts";
import { defineField } from "../core/model/general.ts";
import { speciesOf } from "../core/model/species.ts";
import {
  constructWith,
  copyElements,
  elementAt,
  hasElement,
  isArray,
  isPlainArray,
  isSubclassed,
  lengthOf,
  mayLoseKeys,
  pushElement,
  reserve,
  setElement,
  setProperty,
  takeReserved,
} from "../intrinsics.ts";

function invalidLength(): RangeError {
  return new RangeError("Invalid array length");
}

/** @specialize */
export function checkedLength(length: number): number {
  if (!(length >= 0 && length <= MAX_LENGTH) || (length | 0) !== length) throw invalidLength();
  return length | 0;
}

/** One number is a length; anything else is the elements. */
export function fillNewArray<T>(array: T[], count: number, items: T[]): void {
  const first = count === 1 ? items[0] : undefined;
  if (typeof first === "number") array.length = checkedLength(first);
  else if (count > 0) copyElements(array, 0, items, 0, count);
}

export function filledArray<T>(length: number, value: T): T[] {
  if (typeof length !== "number") return [value];
  const count = checkedLength(length);
  const result: T[] = [];
  reserve(result, count);
  for (let index = 0; index < count; index++) setElement(result, index, value);
  takeReserved(result, count);
  return result;
}

function appendElements<T>(target: T[], items: ArrayLike<T>): void {
  const count = lengthOf(items);
  if (target.length === 0) reserve(target, count);
  for (let index = 0; index < count; index++) {
    pushElement(target, hasElement(items, index) ? elementAt(items, index) : (undefined as T));
  }
}

/** With undefined for each hole. */
export function denseCopy<T>(items: ArrayLike<T>): T[] {
  const copy: T[] = [];
  appendElements(copy, items);
  return copy;
}

export function appendAll<T>(target: T[], items: Iterable<T>): void {
  if (isPlainArray(items)) appendElements(target, items as T[]);
  else for (const item of items) pushElement(target, item);
}

/** The instance of a subclass in which a method gives its result, or undefined for a plain array. */
export function speciesArray<A extends object>(original: A, length: number): object | undefined {
  const species = isSubclassed(original) && isArray(original) ? speciesOf(original) : undefined;
  return species === undefined || species === Array ? undefined : constructWith(species, species, [length]);
}

/** Moves a method's result into the instance of a subclass, if one was made. */
export function inSpecies<T>(made: object | undefined, items: T[], setsLength: boolean): T[] {
  if (made === undefined) return items;
  for (let index = 0; index < items.length; index++) {
    if (hasElement(items, index)) defineField(made, index, elementAt(items, index));
  }
  if (setsLength) setProperty(made, "length", items.length);
  return made as T[];
}

/** The arguments of `f(...items)`. The call only reads them, so an array that has no holes need not be copied. */
export function argumentList<T>(items: Iterable<T>): T[] {
  return isPlainArray(items) && !mayLoseKeys(items) ? (items as T[]) : [...items];
}

export function appendHole<T>(target: T[]): void {
  target.length++;
}

/** Takes items from an iterator one at a time, into an array that an array pattern reads in its place. */
class PatternReader<T> {
  readonly items: T[] = [];
  private readonly cursor: Cursor<T>;
  private isOpen = true;

  constructor(cursor: Cursor<T>) {
    this.cursor = cursor;
  }

  take(): void {
    if (!this.isOpen) return;
    // An iterator that throws is not closed.
    this.isOpen = false;
    if (!this.cursor.advance()) return;
    pushElement(this.items, this.cursor.current);
    this.isOpen = true;
  }

  /** A gap in a pattern does not read its step's value. */
  skip(): void {
    const { cursor } = this;
    if (!(cursor instanceof IteratorCursor)) {
      this.take();
    } else if (this.isOpen) {
      this.isOpen = false;
      this.isOpen = !cursor.step().done;
      if (this.isOpen) pushElement(this.items, undefined as T);
    }
  }

  takeRest(): void {
    while (this.isOpen) this.take();
  }

  close(): void {
    if (this.isOpen) this.cursor.close();
  }
}

export function openPatternReader<T>(source: Iterable<T>): PatternReader<T> {
  return new PatternReader(openCursor(source));
}

export function sliceFrom<T>(array: T[], start: number): T[] {
  const result: T[] = [];
  if (start < array.length) copyElements(result, 0, array, start, array.length - start);
  return result;
}

/** @name Array */
class TemplateStrings extends Array<string> {
  declare raw: string[];
}

export function templateStrings(cooked: string[], raw: string[]): string[] {
  const strings = new TemplateStrings();
  copyElements(strings, 0, cooked, 0, cooked.length);
  strings.raw = Object.freeze(raw) as string[];
  return Object.freeze(strings) as TemplateStrings;
}
