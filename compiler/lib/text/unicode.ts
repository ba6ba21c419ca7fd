/** @header "text/case.h" */
// Case mapping and collation.

import { codeUnit, type int, type Length, stringOfUnit } from "../intrinsics.ts";
import { decompose, markRank } from "./normalize.ts";

export { normalize } from "./normalize.ts";

declare function ts_to_lower_case(text: string): string;
declare function ts_to_upper_case(text: string): string;
declare function ts_simple_lower(point: int): Length;

/** White space and punctuation in the order of Unicode's default collation, where they come before the digits. */
const PUNCTUATION = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
/** The common accents in that order. */
const ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304";
/** Letters that sort as others with an accent, although they do not decompose. */
const VARIANTS = "ßæœøđł";
const VARIANT_BASES = ["ss", "ae", "oe", "o", "d", "l"];
const STROKE = 0x338;
const ZERO = 48;

export function toLowerCase(text: string): string {
  return ts_to_lower_case(text);
}

export function toUpperCase(text: string): string {
  return ts_to_upper_case(text);
}

/** What a text is compared by: its letters first, then their accents, then their case. */
class SortKey {
  readonly letters: number[] = [];
  readonly accents: number[] = [];
  readonly cases: number[] = [];

  constructor(text: string, isNumeric: boolean) {
    const points = decompose(text);
    for (let at = 0; at < points.length; ) {
      if (isNumeric && isDigit(points, at)) at = this.addNumber(points, at);
      else this.addCharacter(points[at++]);
    }
  }

  private addLetter(weight: number, isCapital: boolean): void {
    this.letters.push(weight);
    this.accents.push(0);
    this.cases.push(isCapital ? 1 : 0);
  }

  private addCharacter(point: number): void {
    const small = ts_simple_lower(point);
    const character = String.fromCodePoint(small);
    const variant = VARIANTS.indexOf(character);
    if (variant >= 0) {
      for (const base of VARIANT_BASES[variant]) this.addLetter(base.charCodeAt(0), small !== point);
      this.addCharacter(STROKE);
    } else if (markRank(point) > 0) {
      this.accents.push(ACCENTS.indexOf(character) + 1 || point);
    } else {
      const place = PUNCTUATION.indexOf(character);
      this.addLetter(place >= 0 ? place - PUNCTUATION.length : small, small !== point);
    }
  }

  /** A number sorts by its count of digits, then by the digits. Returns the position after it. */
  private addNumber(points: number[], start: number): number {
    let first = start;
    while (points[first] === ZERO && isDigit(points, first + 1)) first++;
    let end = first;
    while (isDigit(points, end)) end++;
    this.addLetter(ZERO, false);
    this.letters.push(end - first);
    for (let at = first; at < end; at++) this.letters.push(points[at]);
    return end;
  }
}

function isDigit(points: number[], at: number): boolean {
  return at < points.length && points[at] >= ZERO && points[at] <= ZERO + 9;
}

function compareWeights(a: number[], b: number[]): number {
  for (let at = 0; at < a.length && at < b.length; at++) if (a[at] !== b[at]) return a[at] < b[at] ? -1 : 1;
  return a.length === b.length ? 0 : a.length < b.length ? -1 : 1;
}

function asciiWeight(unit: number): number {
  const isAlphanumeric = (unit >= ZERO && unit <= ZERO + 9) || ((unit | 32) >= 97 && (unit | 32) <= 122);
  if (isAlphanumeric) return unit | 32;
  const place = PUNCTUATION.indexOf(stringOfUnit(unit));
  return place >= 0 ? place - PUNCTUATION.length : unit;
}

/** Undefined if a unit outside ASCII comes before the order is decided. */
function compareAscii(a: string, b: string): number | undefined {
  let byCase = 0;
  for (let at = 0; at < a.length || at < b.length; at++) {
    const left = at < a.length ? codeUnit(a, at) : -1;
    const right = at < b.length ? codeUnit(b, at) : -1;
    if (left > 127 || right > 127) return undefined;
    if (left === right) continue;
    if (left < 0 || right < 0) return left < 0 ? -1 : 1;
    const difference = asciiWeight(left) - asciiWeight(right);
    if (difference !== 0) return difference < 0 ? -1 : 1;
    byCase ||= left > right ? -1 : 1;
  }
  return byCase;
}

export function localeCompare(a: string, b: string, options?: Intl.CollatorOptions): number {
  const simple = options === undefined ? compareAscii(a, b) : undefined;
  if (simple !== undefined) return simple;
  const left = new SortKey(a, options?.numeric === true);
  const right = new SortKey(b, options?.numeric === true);
  const sensitivity = options?.sensitivity ?? "variant";
  let order = compareWeights(left.letters, right.letters);
  if (sensitivity === "accent" || sensitivity === "variant") order ||= compareWeights(left.accents, right.accents);
  if (sensitivity === "case" || sensitivity === "variant") order ||= compareWeights(left.cases, right.cases);
  return order;
}
