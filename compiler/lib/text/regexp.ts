// RegExp, and its side of the String methods that take a pattern. runtime-c/regexp compiles and matches.

import { clampCount } from "../core/conversions.ts";
import { BuiltinIterator } from "../core/cursor.ts";
import { BareObject } from "../core/object.ts";
import { codeUnit, type Handle, pushElement, reserve, truncate } from "../intrinsics.ts";
import { ts_builder_append, ts_builder_append_range, ts_builder_finish, ts_builder_new } from "./builder.ts";
import {
  ts_regexp_capture,
  ts_regexp_compile,
  ts_regexp_end,
  ts_regexp_flags,
  ts_regexp_group_count,
  ts_regexp_group_name,
  ts_regexp_has_names,
  ts_regexp_match,
  ts_regexp_start,
} from "./regexp-native.ts";
import { expandReplacement } from "./replacement.ts";
import { PROPERTIES } from "./tables/properties.ts";

const FLAG_LETTERS = "gimsuy";
const GLOBAL = 1;
const IGNORE_CASE = 2;
const MULTILINE = 4;
const DOT_ALL = 8;
const UNICODE = 16;
const STICKY = 32;

type Groups = Record<string, string | undefined>;
type Replacer = (...parts: never[]) => unknown;

/** A compiled pattern. Its program remembers the last match, which must be read before any other code runs. */
class Pattern {
  readonly source: string;
  readonly program: Handle;

  constructor(source: string, flags: string, properties: string | undefined) {
    this.source = source;
    this.program = ts_regexp_compile(source, flags, properties);
  }

  has(flag: number): boolean {
    return (ts_regexp_flags(this.program) & flag) !== 0;
  }

  find(text: string, from: number): boolean {
    return from <= text.length && ts_regexp_match(this.program, text, from, this.has(STICKY));
  }

  stepFrom(text: string, index: number): number {
    const isPair = this.has(UNICODE) && index + 1 < text.length && codeUnit(text, index) >> 10 === 0x36;
    return (index + (isPair && codeUnit(text, index + 1) >> 10 === 0x37 ? 2 : 1)) | 0;
  }

  /** Where to look for the match after the last one. */
  resumption(text: string): number {
    const end = ts_regexp_end(this.program);
    return end === ts_regexp_start(this.program) ? this.stepFrom(text, end) : end;
  }

  matched(text: string): string {
    return ts_regexp_capture(this.program, text, 0) ?? "";
  }

  groups(text: string): Groups | undefined {
    if (!ts_regexp_has_names(this.program)) return undefined;
    const groups = new BareObject() as Groups;
    for (let group = 1; group < ts_regexp_group_count(this.program); group++) {
      const name = ts_regexp_group_name(this.program, this.source, group);
      if (name !== undefined) groups[name] = ts_regexp_capture(this.program, text, group);
    }
    return groups;
  }

  addCaptures<T>(target: (T | string | undefined)[], text: string, first: number): void {
    for (let group = first; group < ts_regexp_group_count(this.program); group++) {
      pushElement(target, ts_regexp_capture(this.program, text, group));
    }
  }

  result(text: string): Match {
    const match = new Match(ts_regexp_start(this.program), text, this.groups(text));
    reserve(match, ts_regexp_group_count(this.program));
    this.addCaptures(match, text, 0);
    return match;
  }

  replacement(text: string, replacer: string | Replacer): string {
    const start = ts_regexp_start(this.program);
    if (typeof replacer !== "function") {
      const captures: (string | undefined)[] = [];
      this.addCaptures(captures, text, 0);
      return expandReplacement(`${replacer}`, text, start, ts_regexp_end(this.program), captures, this.groups(text));
    }
    const parts: unknown[] = [];
    this.addCaptures(parts, text, 0);
    pushElement(parts, start);
    pushElement(parts, text);
    const groups = this.groups(text);
    if (groups !== undefined) pushElement(parts, groups);
    return `${replacer(...(parts as never[]))}`;
  }
}

/** @name Array */
class Match extends Array<string | undefined> {
  /** @enumerable */
  index: number;
  /** @enumerable */
  input: string;
  /** @enumerable */
  groups: Groups | undefined;

  constructor(index: number, input: string, groups: Groups | undefined) {
    super();
    this.index = index;
    this.input = input;
    this.groups = groups;
  }
}

/** @name RegExp String Iterator */
class MatchIterator extends BuiltinIterator<Match> {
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

export class RegExp {
  lastIndex = 0;
  readonly pattern: Pattern;

  constructor(source?: string | RegExp | Pattern, flags?: string) {
    if (source instanceof Pattern) this.pattern = source;
    else if (!(source instanceof RegExp)) this.pattern = new Pattern(`${source ?? ""}`, flags ?? "", PROPERTIES);
    else this.pattern = flags === undefined ? source.pattern : new Pattern(source.source, flags, PROPERTIES);
  }

  static call(source?: string | RegExp, flags?: string): RegExp {
    return source instanceof RegExp && flags === undefined ? source : new RegExp(source, flags);
  }

  get source(): string {
    return this.pattern.source === "" ? "(?:)" : asLiteral(this.pattern.source);
  }

  get flags(): string {
    let letters = "";
    for (let bit = 0; bit < FLAG_LETTERS.length; bit++) if (this.pattern.has(1 << bit)) letters += FLAG_LETTERS[bit];
    return letters;
  }

  get global(): boolean {
    return this.pattern.has(GLOBAL);
  }

  get ignoreCase(): boolean {
    return this.pattern.has(IGNORE_CASE);
  }

  get multiline(): boolean {
    return this.pattern.has(MULTILINE);
  }

  get dotAll(): boolean {
    return this.pattern.has(DOT_ALL);
  }

  get unicode(): boolean {
    return this.pattern.has(UNICODE);
  }

  get sticky(): boolean {
    return this.pattern.has(STICKY);
  }

  get hasIndices(): boolean {
    return false;
  }

  toString(): string {
    return `/${this.source}/${this.flags}`;
  }

  test(subject: string): boolean {
    const { pattern } = this;
    const text = `${subject}`;
    if (!pattern.has(GLOBAL | STICKY)) return pattern.find(text, 0);
    const isFound = pattern.find(text, this.startIn(text));
    this.lastIndex = isFound ? ts_regexp_end(pattern.program) : 0;
    return isFound;
  }

  exec(subject: string): Match | null {
    const text = `${subject}`;
    return this.test(text) ? this.pattern.result(text) : null;
  }

  matchIn(text: string): (string | undefined)[] | null {
    const { pattern } = this;
    if (!pattern.has(GLOBAL)) return this.exec(text);
    this.lastIndex = 0;
    const matches: string[] = [];
    for (let from = 0; pattern.find(text, from); from = pattern.resumption(text)) {
      pushElement(matches, pattern.matched(text));
    }
    return matches.length === 0 ? null : matches;
  }

  matchAllIn(text: string): MatchIterator {
    return new MatchIterator(this.pattern, text, this.startIn(text));
  }

  searchIn(text: string): number {
    return this.pattern.find(text, 0) ? ts_regexp_start(this.pattern.program) : -1;
  }

  replaceIn(text: string, replacer: string | Replacer): string {
    const { pattern } = this;
    const isGlobal = pattern.has(GLOBAL);
    if (isGlobal) this.lastIndex = 0;
    if (!(isGlobal ? pattern.find(text, 0) : this.test(text))) return text;
    const fixed = typeof replacer === "string" && !replacer.includes("$") ? replacer : undefined;
    const builder = ts_builder_new();
    let copied = 0;
    let from = 0;
    do {
      const start = ts_regexp_start(pattern.program);
      if (start > copied) ts_builder_append_range(builder, text, copied, start);
      copied = ts_regexp_end(pattern.program);
      from = pattern.resumption(text);
      ts_builder_append(builder, fixed ?? pattern.replacement(text, replacer));
    } while (isGlobal && pattern.find(text, from));
    ts_builder_append_range(builder, text, copied, text.length);
    return ts_builder_finish(builder);
  }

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
      pushElement(pieces, text.slice(copied, start));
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
    return clampCount(this.lastIndex, text.length + 1);
  }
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
  return new RegExp(previous === undefined ? new Pattern(source, flags, undefined) : previous.pattern);
}

/** The same for a literal that has `\p`, and so needs the table of Unicode properties. */
export function regExpLiteralWithProperties(source: string, flags: string, previous: RegExp | undefined): RegExp {
  return new RegExp(previous === undefined ? new Pattern(source, flags, PROPERTIES) : previous.pattern);
}
