// RegExp's methods by the standard's own steps, which go through `exec`, `flags` and `lastIndex`. They serve subclasses,
// patterns whose members a program has replaced, and any other object.
import { anObject } from "../core/checks.ts";
import { clampCount, toLength } from "../core/conversions.ts";
import { pointAt, widthOf } from "../core/cursor.ts";
import { speciesOf } from "../core/model/species.ts";
import { toObject } from "../core/model/wrappers.ts";
import {
  applyFunction,
  asNumber,
  callFunction,
  constructWith,
  getProperty,
  pushElement,
  setProperty,
} from "../intrinsics.ts";
import { borrowBuilder, returnBuilder, ts_builder_append, ts_builder_append_range } from "./builder.ts";
import { RegExp, RegExpIterator } from "./regexp.ts";
import { appendExpansion } from "./replacement.ts";

export interface Matcher {
  lastIndex: number;
  readonly flags: string;
  readonly exec: unknown;
}

interface Found extends ArrayLike<unknown> {
  readonly index: unknown;
  readonly groups: unknown;
}

const FLAG_NAMES = ["hasIndices", "global", "ignoreCase", "multiline", "dotAll", "unicode", "unicodeSets", "sticky"];

export function flagsOf<T>(matcher: T, letters: string): string {
  const source = anObject(matcher);
  return FLAG_NAMES.map((name, bit) => (getProperty(source, name) ? letters[bit] : "")).join("");
}

export function execute<T extends Matcher>(matcher: T, text: string): Found | null {
  const { exec } = matcher;
  if (typeof exec !== "function") return callFunction(builtInExec, matcher, text) as Found | null;
  const found = callFunction(exec, matcher, text);
  return found === null ? null : (anObject(found) as Found);
}

function builtInExec(this: unknown, text: string): unknown {
  if (this instanceof RegExp) return this.execText(text);
  throw new TypeError("The object is not a RegExp");
}

function after(text: string, index: number, flags: string): number {
  const takesPairs = flags.includes("u") || flags.includes("v");
  return index + (takesPairs && index < text.length ? widthOf(pointAt(text, index)) : 1);
}

/** Gives a match's text. After an empty one, the next search starts a character later. */
function passOver<T extends Matcher>(matcher: T, found: Found, text: string, flags: string): string {
  const matched = `${getProperty(found, 0)}`;
  if (matched === "") setLastIndex(matcher, after(text, toLength(matcher.lastIndex), flags));
  return matched;
}

function setLastIndex<T extends Matcher>(matcher: T, index: number): void {
  setProperty(matcher, "lastIndex", index);
}

export function match<T extends Matcher>(matcher: T, text: string): unknown {
  const flags = `${matcher.flags}`;
  if (!flags.includes("g")) return execute(matcher, text);
  setLastIndex(matcher, 0);
  const matches: string[] = [];
  for (let found = execute(matcher, text); found !== null; found = execute(matcher, text))
    pushElement(matches, passOver(matcher, found, text, flags));
  return matches.length === 0 ? null : matches;
}

/** @name RegExp String Iterator */
class Matches<T extends Matcher> extends RegExpIterator<Found> {
  /** @internal */
  declare current: Found;
  private readonly matcher: T;
  private readonly text: string;
  private readonly letters: string;
  private isDone = false;

  constructor(matcher: T, text: string, letters: string) {
    super();
    this.matcher = matcher;
    this.text = text;
    this.letters = letters;
  }

  advance(): boolean {
    const found = this.isDone ? null : execute(this.matcher, this.text);
    this.isDone = found === null || !this.letters.includes("g");
    if (found === null) return false;
    if (!this.isDone) passOver(this.matcher, found, this.text, this.letters);
    this.current = found;
    return true;
  }
}

export function matchAll<T extends Matcher>(matcher: T, text: string): unknown {
  const species = speciesOf(matcher) ?? RegExp;
  const flags = `${matcher.flags}`;
  const copy = constructWith(species, species, [matcher, flags]) as Matcher;
  setLastIndex(copy, toLength(matcher.lastIndex));
  return new Matches(copy, text, flags);
}

export function search<T extends Matcher>(matcher: T, text: string): unknown {
  const before = matcher.lastIndex;
  if (!Object.is(before, 0)) setLastIndex(matcher, 0);
  const found = execute(matcher, text);
  if (!Object.is(matcher.lastIndex, before)) setLastIndex(matcher, before);
  return found === null ? -1 : found.index;
}

const optionalText = <T>(value: T): string | undefined => (value === undefined ? undefined : `${value}`);

function expand(
  template: string,
  text: string,
  start: number,
  captures: (string | undefined)[],
  named: unknown,
): string {
  const builder = borrowBuilder();
  const names = named === undefined ? undefined : toObject(named);
  const groups = {
    groupCount: captures.length,
    hasNames: names !== undefined,
    capture: (_: string, group: number) => captures[group],
    namedCapture: (_: string, name: string) => optionalText(getProperty(names, name)),
  };
  appendExpansion(builder, template, text, start, start + (captures[0] ?? "").length, groups);
  return returnBuilder(builder);
}

export function replace<T extends Matcher, R>(matcher: T, text: string, given: R): string {
  const replacer = typeof given === "function" ? given : `${given}`;
  const flags = `${matcher.flags}`;
  const isGlobal = flags.includes("g");
  if (isGlobal) setLastIndex(matcher, 0);
  const results: Found[] = [];
  for (let found = execute(matcher, text); found !== null; found = isGlobal ? execute(matcher, text) : null) {
    pushElement(results, found);
    if (isGlobal) passOver(matcher, found, text, flags);
  }
  const builder = borrowBuilder();
  let copied = 0;
  for (const found of results) {
    const count = toLength(found.length);
    const matched = `${getProperty(found, 0)}`;
    const start = clampCount(asNumber(found.index), text.length);
    const captures: (string | undefined)[] = [matched];
    for (let group = 1; group < count; group++) pushElement(captures, optionalText(getProperty(found, group)));
    const { groups } = found;
    const replacement =
      typeof replacer === "string"
        ? expand(replacer, text, start, captures, groups)
        : `${applyFunction(replacer, undefined, [...captures, start, text, ...(groups === undefined ? [] : [groups])])}`;
    if (start < copied) continue;
    ts_builder_append_range(builder, text, copied, start);
    ts_builder_append(builder, replacement);
    copied = start + matched.length;
  }
  if (copied < text.length) ts_builder_append_range(builder, text, copied, text.length);
  return returnBuilder(builder);
}

export function split<T extends Matcher, L>(matcher: T, text: string, limit: L): unknown[] {
  const species = speciesOf(matcher) ?? RegExp;
  const flags = `${matcher.flags}`;
  const splitter = constructWith(species, species, [matcher, flags.includes("y") ? flags : `${flags}y`]) as Matcher;
  const most = limit === undefined ? 0xffffffff : asNumber(limit) >>> 0;
  const pieces: unknown[] = [];
  if (most === 0 || (text === "" && execute(splitter, text) !== null)) return pieces;
  let copied = 0;
  for (let at = 0; at < text.length && pieces.length < most; ) {
    setLastIndex(splitter, at);
    const found = execute(splitter, text);
    const end = found === null ? copied : clampCount(asNumber(splitter.lastIndex), text.length);
    if (found === null || end === copied) {
      at = after(text, at, flags);
      continue;
    }
    pushElement(pieces, text.slice(copied, at));
    at = copied = end;
    const count = pieces.length < most ? toLength(found.length) : 0;
    for (let group = 1; group < count && pieces.length < most; group++) pushElement(pieces, getProperty(found, group));
  }
  if (pieces.length < most) pushElement(pieces, text.slice(copied));
  return pieces;
}
