// Compiled patterns and their matches. runtime-c/regexp compiles and matches.

import { RE_STICKY, RE_UNICODE } from "../constants.ts";
import { codeUnit, contains, elementAt, type Handle, pushElement, reserve, setElement } from "../intrinsics.ts";
import {
  ts_regexp_adopt_matcher,
  ts_regexp_bound,
  ts_regexp_capture,
  ts_regexp_compile,
  ts_regexp_compile_any,
  ts_regexp_end,
  ts_regexp_flags,
  ts_regexp_group_count,
  ts_regexp_group_name,
  ts_regexp_has_names,
  ts_regexp_match,
  ts_regexp_plain_name,
  ts_regexp_start,
} from "./regexp-native.ts";
import { ts_string_slice } from "./string-native.ts";
import { NAME_PROPERTIES, OTHER_PROPERTIES, STRING_PROPERTIES } from "./tables/properties.ts";

type Groups = Record<string, string | undefined>;
export type Replacer = (...parts: never[]) => unknown;

/** A compiled pattern. Its program remembers the last match, which must be read before any other code runs. */
export class Pattern {
  readonly source: string;
  readonly flags: string;
  readonly program: Handle;
  /** The name of each group, if any has one. */
  readonly names: (string | undefined)[] | undefined;
  /** Only `anyPattern` sets it, so that other programs link nothing for the flag `d`. */
  addsIndices: true | undefined;

  constructor(source: string, flags: string, program: Handle) {
    this.source = source;
    this.flags = flags;
    this.program = program;
    ts_regexp_adopt_matcher(this.program, source);
    if (!ts_regexp_has_names(this.program)) return;
    this.names = [];
    for (let group = 0; group < this.groupCount; group++) {
      pushElement(this.names, ts_regexp_group_name(this.program, source, group));
    }
  }

  get groupCount(): number {
    return ts_regexp_group_count(this.program);
  }

  get hasNames(): boolean {
    return this.names !== undefined;
  }

  has(flag: number): boolean {
    return (ts_regexp_flags(this.program) & flag) !== 0;
  }

  find(text: string, from: number): boolean {
    return from <= text.length && ts_regexp_match(this.program, text, from, this.has(RE_STICKY));
  }

  stepFrom(text: string, index: number): number {
    const isPair = this.has(RE_UNICODE) && index + 1 < text.length && codeUnit(text, index) >> 10 === 0x36;
    return (index + (isPair && codeUnit(text, index + 1) >> 10 === 0x37 ? 2 : 1)) | 0;
  }

  /** Where to look for the match after the last one. */
  resumption(text: string): number {
    const end = ts_regexp_end(this.program);
    return end === ts_regexp_start(this.program) ? this.stepFrom(text, end) : end;
  }

  matched(text: string): string {
    return ts_string_slice(text, ts_regexp_start(this.program), ts_regexp_end(this.program));
  }

  capture(text: string, group: number): string | undefined {
    return ts_regexp_capture(this.program, text, group);
  }

  namedCapture(text: string, name: string): string | undefined {
    const { names = [] } = this;
    for (let group = 1; group < names.length; group++) {
      const captured = elementAt(names, group) === name ? this.capture(text, group) : undefined;
      if (captured !== undefined) return captured;
    }
    return undefined;
  }

  /** It takes the captures from `match` if there is one. */
  private groups(names: (string | undefined)[], text: string, match?: Match): Groups {
    const groups = { __proto__: null } as unknown as Groups;
    for (let group = 1; group < names.length; group++) {
      const name = elementAt(names, group);
      if (name !== undefined)
        groups[name] ??= match === undefined ? this.capture(text, group) : elementAt(match, group);
    }
    return groups;
  }

  addCaptures<T>(target: (T | string | undefined)[], text: string, first: number): void {
    const { program, groupCount } = this;
    for (let group = first; group < groupCount; group++) pushElement(target, ts_regexp_capture(program, text, group));
  }

  result(text: string): Match {
    const match = new Match(ts_regexp_start(this.program), text);
    if (this.groupCount > 2) reserve(match, this.groupCount);
    pushElement(match, this.matched(text));
    this.addCaptures(match, text, 1);
    if (this.names !== undefined) match.groups = this.groups(this.names, text, match);
    if (this.addsIndices) match.indices = this.indices();
    return match;
  }

  private indices(): Indices {
    const { program, names } = this;
    const indices = new Indices();
    for (let group = 0; group < this.groupCount; group++) {
      const end = ts_regexp_bound(program, 2 * group + 1);
      pushElement(indices, end < 0 ? undefined : [ts_regexp_bound(program, 2 * group), end]);
    }
    if (names === undefined) return indices;
    const groups = { __proto__: null } as unknown as Record<string, Span>;
    names.forEach((name, group) => {
      if (name !== undefined) groups[name] ??= elementAt(indices, group);
    });
    indices.groups = groups;
    return indices;
  }

  callReplacer(text: string, replacer: Replacer): unknown {
    const start = ts_regexp_start(this.program);
    const call = replacer as (...parts: unknown[]) => unknown;
    if (this.groupCount === 1) return call(this.matched(text), start, text);
    if (this.groupCount === 2 && !this.hasNames) return call(this.matched(text), this.capture(text, 1), start, text);
    const parts: unknown[] = [];
    reserve(parts, this.groupCount + 3);
    this.addCaptures(parts, text, 0);
    pushElement(parts, start);
    pushElement(parts, text);
    if (this.names !== undefined) pushElement(parts, this.groups(this.names, text));
    return call(...parts);
  }
}

/** For a pattern that has none of the syntax that `anyPattern` adds. */
export function plainPattern(source: string, flags: string): Pattern {
  return new Pattern(source, flags, ts_regexp_compile(source, flags));
}

const UNICODE_PROPERTIES = NAME_PROPERTIES + OTHER_PROPERTIES;
const SET_PROPERTIES = UNICODE_PROPERTIES + STRING_PROPERTIES;

/** It takes `\p`, the flags `d` and `v`, modifiers and any name of a group. Flags that are literals spare tables. */
export function anyPattern(source: string, flags: string): Pattern {
  const table = contains(flags, "v") ? SET_PROPERTIES : contains(flags, "u") ? UNICODE_PROPERTIES : NAME_PROPERTIES;
  const pattern = new Pattern(source, flags, ts_regexp_compile_any(source, flags, table));
  if (contains(flags, "d")) pattern.addsIndices = true;
  pattern.names?.forEach((name, group, names) => {
    if (name !== undefined) setElement(names, group, ts_regexp_plain_name(name));
  });
  return pattern;
}

const RECENT_SLOTS = 32;
const MAX_RECENT_LENGTH = 200;
const recent: (Pattern | undefined)[] = [];

/** A loop often builds the same few patterns again and again, so each stays until another takes its slot. */
export function patternFor(source: string, flags: string): Pattern {
  if (source.length > MAX_RECENT_LENGTH) return anyPattern(source, flags);
  let hash = flags.length;
  for (let index = 0; index < source.length; index++) hash = (hash * 33 + codeUnit(source, index)) & 0xffffff;
  const slot = (hash ^ (hash >> 5)) & (RECENT_SLOTS - 1);
  while (recent.length <= slot) pushElement(recent, undefined);
  const known = elementAt(recent, slot);
  if (known !== undefined && known.source === source && known.flags === flags) return known;
  const pattern = anyPattern(source, flags);
  setElement(recent, slot, pattern);
  return pattern;
}

type Span = number[] | undefined;

/** @name Array */
class Indices extends Array<Span> {
  /** @enumerable */
  groups: Record<string, Span> | undefined;
}

/** @name Array */
export class Match extends Array<string | undefined> {
  /** @enumerable */
  index: number;
  /** @enumerable */
  input: string;
  /** @enumerable */
  groups: Groups | undefined;
  /** @enumerable */
  declare indices?: Indices;

  constructor(index: number, input: string) {
    super();
    this.index = index;
    this.input = input;
  }
}
