// The methods of strings. Each is cloned per call, so that unused parameters and patterns cost nothing.

import { optionalMethod } from "../core/checks.ts";
import { clampCount, relativeIndex, toInteger } from "../core/conversions.ts";
import { BuiltinIterator, pointAt } from "../core/cursor.ts";
import { wrapString } from "../core/model/wrappers.ts";
import {
  type AsNumber,
  type AsString,
  argumentCount,
  asNumber,
  callFunction,
  codeUnit,
  contains,
  getProperty,
  isAltered,
  isObject,
  max,
  min,
  stringOfPoint,
  stringOfUnit,
} from "../intrinsics.ts";
import { localeCompare } from "./collation.ts";
import { type Locales, requireRootOrder, requireUsualCases } from "./locales.ts";
import { normalize } from "./normalize.ts";
import { isRegExp, RegExp } from "./regexp.ts";
import { type Replacer, replaceText } from "./replacement.ts";
import { ts_string_slice } from "./string-native.ts";
import { endOfContent, find, findLast, matchesAt, pad, repeat, split, startOfContent } from "./string-search.ts";
import { toLowerCase, toUpperCase } from "./unicode.ts";

/**
 * @name String Iterator
 * @anonymous
 * @branded
 */
class StringIterator extends BuiltinIterator<string> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "String Iterator";
  declare current: string;
  private readonly text: string;
  private position = 0;

  constructor(text: string) {
    super();
    this.text = text;
  }

  advance(): boolean {
    if (this.position >= this.text.length) return false;
    this.current = stringOfPoint(pointAt(this.text, this.position));
    this.position += this.current.length;
    return true;
  }
}

function wellFormed(text: string): string {
  let mended = "";
  for (const character of text) mended += pointAt(character, 0) >> 11 === 0x1b ? "\ufffd" : character;
  return mended;
}

/** The method by which an object takes over a search. */
function customMethod<T, K extends symbol>(pattern: T, key: K): unknown {
  if (!isObject(pattern) || (pattern instanceof RegExp && !isAltered(pattern))) return undefined;
  return optionalMethod(getProperty(pattern, key));
}

function toRegExp<T>(pattern: T, flags: string): RegExp {
  if (pattern instanceof RegExp && !isAltered(pattern)) return pattern;
  return new RegExp(pattern === undefined ? "" : `${pattern}`, flags);
}

function replaceBy<S, P>(subject: S, pattern: P, replacer: Replacer, replacesAll: boolean): unknown {
  const method = customMethod(pattern, Symbol.replace);
  if (method !== undefined) return callFunction(method, pattern, subject, replacer);
  const text = `${subject}`;
  return pattern instanceof RegExp && !isAltered(pattern)
    ? pattern.replaceIn(text, (typeof replacer === "function" ? replacer : `${replacer}`) as never)
    : replaceText(text, `${pattern}`, typeof replacer === "function" ? replacer : `${replacer}`, replacesAll);
}

function plainText<T>(part: T): string {
  return isRegExp(part) ? refusePattern() : `${part}`;
}

function refusePattern(): never {
  throw new TypeError("The text to search for must not be a regular expression");
}

function requireGlobal<T>(pattern: T, message: string): void {
  if (!isRegExp(pattern)) return;
  const isGlobal =
    pattern instanceof RegExp && !isAltered(pattern) ? pattern.global : `${(pattern as RegExp).flags}`.includes("g");
  if (!isGlobal) throw new TypeError(message);
}

/**
 * @name String
 * @specialize
 * @empty
 * @wraps string
 * @statics ./string.ts
 */
export class StringMethods {
  /** @countsArguments */
  constructor(value: unknown) {
    wrapString(this, argumentCount() === 0 ? "" : `${value}`);
  }

  /** @arity 1 */
  at(this: string, position: AsNumber = 0): string | undefined {
    const offset = toInteger(position);
    return this[offset < 0 ? offset + this.length : offset];
  }

  /** @arity 1 */
  charAt(this: string, position: AsNumber = 0): string {
    if (position >= 0) return position < this.length ? stringOfUnit(codeUnit(this, position)) : "";
    return position <= -1 || this.length === 0 ? "" : stringOfUnit(codeUnit(this, 0));
  }

  /** @arity 1 */
  charCodeAt(this: string, position: AsNumber = 0): number {
    if (position >= 0) return position < this.length ? codeUnit(this, position) : NaN;
    return position <= -1 || this.length === 0 ? NaN : codeUnit(this, 0);
  }

  /** The `$inside` methods serve calls whose position is known to be below the length, or NaN. */
  charAt$inside(this: string, position: number): string {
    return position >= 0 ? stringOfUnit(codeUnit(this, position)) : this.charAt(position);
  }

  charCodeAt$inside(this: string, position: number): number {
    return position >= 0 ? codeUnit(this, position) : this.charCodeAt(position);
  }

  /** @arity 1 */
  codePointAt(this: string, position: AsNumber = 0): number | undefined {
    const index = toInteger(position);
    return index >= 0 && index < this.length ? pointAt(this, index) : undefined;
  }

  /** @arity 1 */
  concat(this: string, ...parts: string[]): string {
    let text = this;
    for (const part of parts) text += `${part}`;
    return text;
  }

  indexOf(this: string, part: AsString, from: AsNumber = 0): number {
    return find(this, part, clampCount(from, this.length));
  }

  lastIndexOf(this: string, part: AsString, from?: AsNumber): number {
    return findLast(this, part, from === undefined || from !== from ? this.length : clampCount(from, this.length));
  }

  includes(this: string, part: string | RegExp, from = 0): boolean {
    return find(this, plainText(part), clampCount(asNumber(from), this.length)) >= 0;
  }

  includes$1(this: string, part: string | RegExp): boolean {
    return contains(this, plainText(part));
  }

  startsWith(this: string, part: string | RegExp, position = 0): boolean {
    const prefix = plainText(part);
    const start = clampCount(asNumber(position), this.length);
    return prefix.length <= this.length - start && matchesAt(this, prefix, start);
  }

  endsWith(this: string, part: string | RegExp, end?: number): boolean {
    const suffix = plainText(part);
    const start = (end === undefined ? this.length : clampCount(asNumber(end), this.length)) - suffix.length;
    return start >= 0 && matchesAt(this, suffix, start);
  }

  /** @arity 2 */
  slice(this: string, start: AsNumber = 0, end?: AsNumber): string {
    const from = relativeIndex(start, this.length);
    return ts_string_slice(this, from, end === undefined ? this.length : max(from, relativeIndex(end, this.length)));
  }

  /** @arity 2 */
  substring(this: string, start: AsNumber = 0, end?: AsNumber): string {
    const first = clampCount(start, this.length);
    const second = end === undefined ? this.length : clampCount(end, this.length);
    return ts_string_slice(this, min(first, second), max(first, second));
  }

  /** @arity 2 */
  substr(this: string, start: AsNumber = 0, length?: AsNumber): string {
    const from = relativeIndex(start, this.length);
    return ts_string_slice(
      this,
      from,
      length === undefined ? this.length : from + clampCount(length, this.length - from),
    );
  }

  trim(this: string): string {
    const start = startOfContent(this);
    return ts_string_slice(this, start, endOfContent(this, start));
  }

  /** @alias trimLeft */
  trimStart(this: string): string {
    return ts_string_slice(this, startOfContent(this), this.length);
  }

  /** @alias trimRight */
  trimEnd(this: string): string {
    return ts_string_slice(this, 0, endOfContent(this, 0));
  }

  padStart(this: string, length: AsNumber, filler = " "): string {
    return length >= this.length + 1 ? pad(this, length, `${filler}`, true) : this;
  }

  padEnd(this: string, length: AsNumber, filler = " "): string {
    return length >= this.length + 1 ? pad(this, length, `${filler}`, false) : this;
  }

  repeat(this: string, count: AsNumber): string {
    return repeat(this, toInteger(count));
  }

  /**
   * @arity 2
   * @convertsLater
   */
  split(this: unknown, separator?: string | RegExp, limit?: number): unknown {
    const method = customMethod(separator, Symbol.split);
    if (method !== undefined) return callFunction(method, separator, this, limit);
    const text = `${this}`;
    const most = limit === undefined ? 0x7fffffff : min(asNumber(limit) >>> 0, 0x7fffffff);
    if (separator === undefined) return most === 0 ? [] : [text];
    return separator instanceof RegExp && !isAltered(separator)
      ? separator.splitText(text, most)
      : split(text, `${separator}`, most);
  }

  /** @convertsLater */
  replace(this: unknown, pattern: string | RegExp, replacer: Replacer): unknown {
    return replaceBy(this, pattern, replacer, false);
  }

  /** @convertsLater */
  replaceAll(this: unknown, pattern: string | RegExp, replacer: Replacer): unknown {
    requireGlobal(pattern, "replaceAll must be called with a global RegExp");
    return replaceBy(this, pattern, replacer, true);
  }

  /** @convertsLater */
  match(this: unknown, pattern: string | RegExp): unknown {
    const method = customMethod(pattern, Symbol.match);
    if (method !== undefined) return callFunction(method, pattern, this);
    const text = `${this}`;
    const expression = toRegExp(pattern, "");
    return isAltered(expression) ? expression[Symbol.match](text) : expression.matchIn(text);
  }

  /** @convertsLater */
  matchAll(this: unknown, pattern: string | RegExp): unknown {
    requireGlobal(pattern, "String.prototype.matchAll called with a non-global RegExp argument");
    const method = customMethod(pattern, Symbol.matchAll);
    if (method !== undefined) return callFunction(method, pattern, this);
    const text = `${this}`;
    const expression = toRegExp(pattern, "g");
    return isAltered(expression) ? expression[Symbol.matchAll](text) : expression.matchAllIn(text);
  }

  /** @convertsLater */
  search(this: unknown, pattern: string | RegExp): unknown {
    const method = customMethod(pattern, Symbol.search);
    if (method !== undefined) return callFunction(method, pattern, this);
    const text = `${this}`;
    const expression = toRegExp(pattern, "");
    return isAltered(expression) ? expression[Symbol.search](text) : expression.searchIn(text);
  }

  toLowerCase(this: string): string {
    return toLowerCase(this);
  }

  toUpperCase(this: string): string {
    return toUpperCase(this);
  }

  toLocaleLowerCase(this: string, locales?: Locales): string {
    if (locales !== undefined) requireUsualCases(locales);
    return toLowerCase(this);
  }

  toLocaleUpperCase(this: string, locales?: Locales): string {
    if (locales !== undefined) requireUsualCases(locales);
    return toUpperCase(this);
  }

  isWellFormed(this: string): boolean {
    return wellFormed(this) === this;
  }

  toWellFormed(this: string): string {
    return wellFormed(this);
  }

  normalize(this: string, form: AsString = "NFC"): string {
    return normalize(this, form);
  }

  localeCompare(this: string, other: AsString, locales?: Locales, options?: Intl.CollatorOptions): number {
    if (locales !== undefined) requireRootOrder(locales);
    return localeCompare(this, other, options);
  }

  /** @unwraps */
  toString(this: string): string {
    return this;
  }

  /** @unwraps */
  valueOf(this: string): string {
    return this;
  }

  [Symbol.iterator](this: string): StringIterator {
    return new StringIterator(this);
  }
}
