// RegExp, and its side of the String methods that take a pattern.

import {
  RE_DOT_ALL,
  RE_FLAG_LETTERS,
  RE_GLOBAL,
  RE_HAS_INDICES,
  RE_IGNORE_CASE,
  RE_MULTILINE,
  RE_STICKY,
  RE_UNICODE_FLAG,
  RE_UNICODE_SETS,
} from "../constants.ts";
import { anObject, wrongReceiver } from "../core/checks.ts";
import { clampCount } from "../core/conversions.ts";
import { BuiltinIterator } from "../core/cursor.ts";
import { asNumber, isAltered, isObject, pushElement, truncate } from "../intrinsics.ts";
import { borrowBuilder, returnBuilder, ts_builder_append, ts_builder_append_range } from "./builder.ts";
import { anyPattern, type Match, Pattern, patternFor, plainPattern, type Replacer } from "./pattern.ts";
import { escapeText } from "./regexp-escape.ts";
import { ts_regexp_end, ts_regexp_match, ts_regexp_start } from "./regexp-native.ts";
import * as protocol from "./regexp-protocol.ts";
import { appendExpansion } from "./replacement.ts";
import { ts_string_slice } from "./string-native.ts";

/**
 * @name RegExp String Iterator
 * @anonymous
 */
export abstract class RegExpIterator<T> extends BuiltinIterator<T> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "RegExp String Iterator";
}

/** @name RegExp String Iterator */
class MatchIterator extends RegExpIterator<Match> {
  declare current: Match;
  private readonly pattern: Pattern;
  private readonly text: string;
  private position: number;

  constructor(pattern: Pattern, text: string, position: number) {
    super();
    this.pattern = pattern;
    this.text = text;
    this.position = position;
  }

  advance(): boolean {
    const { pattern, text } = this;
    if (!pattern.find(text, this.position)) return false;
    this.position = pattern.resumption(text);
    this.current = pattern.result(text);
    return true;
  }
}

/** A literal that has not been used yet. Most of those at the top of a module never are, in a given run. */
class Literal {
  readonly source: string;
  readonly flags: string;

  constructor(source: string, flags: string) {
    this.source = source;
    this.flags = flags;
  }
}

export class RegExp {
  /** @permanent */
  lastIndex = 0;
  private compiled: Pattern | undefined;
  private readonly literal: Literal | undefined;

  /**
   * @needsName
   * @alias $2 $3 $4 $5 $6 $7 $8 $9 $_ $& $+ $` $' input lastMatch lastParen leftContext rightContext
   */
  static get $1(): string {
    throw new TypeError("RegExp does not keep the last match. Use the result of exec or match.");
  }

  /** @arity 2 */
  constructor(source?: string | RegExp | Pattern | Literal, flags?: string) {
    if (source instanceof Pattern) this.compiled = source;
    else if (source instanceof Literal) this.literal = source;
    else if (source instanceof RegExp)
      this.compiled = flags === undefined ? source.pattern : patternOf(source.pattern.source, flags);
    else if (!isRegExp(source)) this.compiled = patternOf(source, flags);
    else
      this.compiled = patternOf(
        (source as unknown as RegExp).source,
        flags === undefined ? (source as unknown as RegExp).flags : flags,
      );
  }

  /** @internal */
  get pattern(): Pattern {
    return this.compiled ?? this.compile();
  }

  private compile(): Pattern {
    const { source, flags } = this.literal as Literal;
    const pattern = plainPattern(source, flags);
    this.compiled = pattern;
    return pattern;
  }

  static call(source?: string | RegExp, flags?: string): RegExp {
    const isSame = isRegExp(source) && flags === undefined && (source as RegExp).constructor === RegExp;
    return isSame ? (source as RegExp) : new RegExp(source, flags);
  }

  static escape(text: unknown): string {
    return escapeText(text);
  }

  static get [Symbol.species](): unknown {
    return this;
  }

  get source(): string {
    const source = this instanceof RegExp ? this.pattern.source : (onPrototype(this) ?? "");
    return source === "" ? "(?:)" : asLiteral(source);
  }

  get flags(): string {
    if (!(this instanceof RegExp) || isAltered(this)) return protocol.flagsOf(this, RE_FLAG_LETTERS);
    let letters = "";
    for (let bit = 0; bit < RE_FLAG_LETTERS.length; bit++)
      if (this.pattern.has(1 << bit)) letters += RE_FLAG_LETTERS[bit];
    return letters;
  }

  get global(): boolean | undefined {
    return hasFlag(this, RE_GLOBAL);
  }

  get ignoreCase(): boolean | undefined {
    return hasFlag(this, RE_IGNORE_CASE);
  }

  get multiline(): boolean | undefined {
    return hasFlag(this, RE_MULTILINE);
  }

  get dotAll(): boolean | undefined {
    return hasFlag(this, RE_DOT_ALL);
  }

  get unicode(): boolean | undefined {
    return hasFlag(this, RE_UNICODE_FLAG);
  }

  get unicodeSets(): boolean | undefined {
    return hasFlag(this, RE_UNICODE_SETS);
  }

  get sticky(): boolean | undefined {
    return hasFlag(this, RE_STICKY);
  }

  get hasIndices(): boolean | undefined {
    return hasFlag(this, RE_HAS_INDICES);
  }

  toString(): string {
    return `/${anObject(this).source}/${this.flags}`;
  }

  /** @specialize */
  test(subject: string): boolean {
    if (this instanceof RegExp && !isAltered(this)) return this.testText(`${subject}`);
    return protocol.execute(anObject(this), `${subject}`) !== null;
  }

  /** @specialize */
  exec(subject: string): Match | null {
    return this instanceof RegExp ? this.execText(`${subject}`) : wrongReceiver();
  }

  [Symbol.match]<T>(subject: T): unknown {
    return protocol.match(anObject(this), `${subject}`);
  }

  [Symbol.matchAll]<T>(subject: T): unknown {
    return protocol.matchAll(anObject(this), `${subject}`);
  }

  [Symbol.replace]<T, R>(subject: T, replacer: R): string {
    return protocol.replace(anObject(this), `${subject}`, replacer);
  }

  [Symbol.search]<T>(subject: T): unknown {
    return protocol.search(anObject(this), `${subject}`);
  }

  [Symbol.split]<T, L>(subject: T, limit: L): unknown[] {
    return protocol.split(anObject(this), `${subject}`, limit);
  }

  private testText(text: string): boolean {
    const { pattern } = this;
    const keepsPlace = pattern.has(RE_GLOBAL | RE_STICKY);
    const start = keepsPlace || typeof this.lastIndex !== "number" ? this.startIn(text) : 0;
    const isFound = pattern.find(text, keepsPlace ? start : 0);
    if (keepsPlace) this.lastIndex = isFound ? ts_regexp_end(pattern.program) : 0;
    return isFound;
  }

  /** @internal */
  execText(text: string): Match | null {
    return this.testText(text) ? this.pattern.result(text) : null;
  }

  /** @internal */
  matchIn(text: string): (string | undefined)[] | null {
    const { pattern } = this;
    if (!pattern.has(RE_GLOBAL)) return this.execText(text);
    this.lastIndex = 0;
    const matches: string[] = [];
    for (let from = 0; pattern.find(text, from); from = pattern.resumption(text)) {
      pushElement(matches, pattern.matched(text));
    }
    return matches.length === 0 ? null : matches;
  }

  /** @internal */
  matchAllIn(text: string): MatchIterator {
    return new MatchIterator(this.pattern, text, this.startIn(text));
  }

  /** @internal */
  searchIn(text: string): number {
    return this.pattern.find(text, 0) ? ts_regexp_start(this.pattern.program) : -1;
  }

  /** @internal */
  replaceIn(text: string, replacer: string | Replacer): string {
    const { pattern } = this;
    const isGlobal = pattern.has(RE_GLOBAL);
    if (isGlobal) this.lastIndex = 0;
    if (!(isGlobal ? pattern.find(text, 0) : this.testText(text))) return text;
    const builder = borrowBuilder();
    let copied = 0;
    let from = 0;
    let isPlain = false;
    do {
      const start = ts_regexp_start(pattern.program);
      if (start > copied) ts_builder_append_range(builder, text, copied, start);
      copied = ts_regexp_end(pattern.program);
      from = pattern.resumption(text);
      if (typeof replacer === "function") ts_builder_append(builder, `${pattern.callReplacer(text, replacer)}`);
      else if (isPlain) ts_builder_append(builder, replacer);
      else isPlain = !appendExpansion(builder, replacer, text, start, copied, pattern);
    } while (isGlobal && pattern.find(text, from));
    ts_builder_append_range(builder, text, copied, text.length);
    return returnBuilder(builder);
  }

  /** @internal */
  splitText(text: string, limit?: number): (string | undefined)[] {
    const { pattern } = this;
    const most = limit === undefined ? 0xffffffff : limit >>> 0;
    const pieces: (string | undefined)[] = [];
    if (text === "" && pattern.find(text, 0)) return pieces;
    let copied = 0;
    let from = 0;
    while (from < text.length && pieces.length < most && ts_regexp_match(pattern.program, text, from, false)) {
      const start = ts_regexp_start(pattern.program);
      if (start === text.length) break;
      if (ts_regexp_end(pattern.program) === copied) {
        from = pattern.stepFrom(text, from);
        continue;
      }
      pushElement(pieces, ts_string_slice(text, copied, start));
      pattern.addCaptures(pieces, text, 1);
      copied = ts_regexp_end(pattern.program);
      from = copied;
    }
    pushElement(pieces, text.slice(copied));
    if (pieces.length > most) truncate(pieces, most);
    return pieces;
  }

  /** `lastIndex` as a whole number, at most one past the text's end. */
  private startIn(text: string): number {
    return clampCount(asNumber(this.lastIndex), text.length + 1);
  }
}

/** Whether an object says that it is a pattern, or else is one. */
export function isRegExp<T>(value: T): boolean {
  if (!isObject(value)) return false;
  if (value instanceof RegExp && !isAltered(value)) return true;
  const claim = (value as { [Symbol.match]?: unknown })[Symbol.match];
  return claim === undefined ? value instanceof RegExp : !!claim;
}

function patternOf<S, F>(source: S, flags: F): Pattern {
  // A template would hide from the analysis which flags are literals.
  const text = source === undefined ? "" : `${source}`;
  return patternFor(text, typeof flags === "string" ? flags : flags === undefined ? "" : `${flags}`);
}

/** RegExp's getters take its prototype too, which is no pattern. */
function onPrototype<T>(receiver: T): undefined {
  return receiver === RegExp.prototype ? undefined : wrongReceiver();
}

function hasFlag<T>(receiver: T, flag: number): boolean | undefined {
  return receiver instanceof RegExp ? receiver.pattern.has(flag) : onPrototype(receiver);
}

/** Escapes what would end a literal: slashes outside classes, and line breaks. */
function asLiteral(source: string): string {
  let text = "";
  let isInClass = false;
  let isEscaped = false;
  for (let index = 0; index < source.length; index++) {
    const unit = source[index];
    const lineBreak =
      unit === "\n" ? "n" : unit === "\r" ? "r" : unit === "\u2028" ? "u2028" : unit === "\u2029" ? "u2029" : "";
    if (!isEscaped && (lineBreak !== "" || (unit === "/" && !isInClass))) text += "\\";
    text += lineBreak === "" ? unit : lineBreak;
    if (!isEscaped && (unit === "[" || unit === "]")) isInClass = unit === "[";
    isEscaped = !isEscaped && unit === "\\";
  }
  return text;
}

/** Each evaluation of a literal makes a new object, which shares the program of the one before. */
export function regExpLiteral(source: string, flags: string, previous: RegExp | undefined): RegExp {
  return new RegExp(previous === undefined ? plainPattern(source, flags) : previous.pattern);
}

/** The same for a literal that is compiled only when it is first used. */
export function deferredRegExpLiteral(source: string, flags: string): RegExp {
  return new RegExp(new Literal(source, flags));
}

/** The same for a literal that may have the rarer syntax. */
export function rareRegExpLiteral(source: string, flags: string, previous: RegExp | undefined): RegExp {
  return new RegExp(previous === undefined ? anyPattern(source, flags) : previous.pattern);
}
