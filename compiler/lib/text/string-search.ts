// The loops behind the string methods. Unlike the methods, each is compiled once.
import { codeUnit, pushElement, stringOfUnit } from "../intrinsics.ts";
import { ts_is_space, ts_string_find, ts_string_matches_at, ts_string_slice } from "./string-native.ts";

const MAX_STRING_LENGTH = 536870888;
const SPACES = "                                ";
const ZEROS = "00000000000000000000000000000000";

/** @specialize */
export function find(text: string, part: string, from: number): number {
  const position = ts_string_find(text, part, from);
  // The mask tells the analysis how small the result is.
  return position < 0 ? -1 : position & 0x1fffffff;
}

export function findLast(text: string, part: string, from: number): number {
  for (let position = Math.min(from, text.length - part.length); position >= 0; position--) {
    if (part === "" || (codeUnit(text, position) === codeUnit(part, 0) && ts_string_matches_at(text, part, position)))
      return position;
  }
  return -1;
}

export function startOfContent(text: string): number {
  let start = 0;
  while (start < text.length && ts_is_space(codeUnit(text, start))) start++;
  return start;
}

export function endOfContent(text: string, start: number): number {
  let end = text.length;
  while (end > start && ts_is_space(codeUnit(text, end - 1))) end--;
  return end;
}

export function repeat(text: string, count: number): string {
  if (count < 0 || count === Infinity) throw new RangeError(`Invalid count value: ${count}`);
  if (text === "" || count === 0) return "";
  if (count === 1) return text;
  if (count * text.length > MAX_STRING_LENGTH) throw new RangeError("Invalid string length");
  const half = repeat(text, count >> 1);
  return `${half}${half}${count & 1 ? text : ""}`;
}

export function padding(filler: string, length: number): string {
  if (!(length > 0) || filler === "") return "";
  if (length <= SPACES.length && (filler === " " || filler === "0"))
    return ts_string_slice(filler === " " ? SPACES : ZEROS, 0, length);
  return ts_string_slice(repeat(filler, Math.ceil(length / filler.length)), 0, length);
}

/** @specialize */
export function split(text: string, separator: string, limit: number): string[] {
  const parts: string[] = [];
  if (separator === "") {
    for (let index = 0; index < text.length && index < limit; index++)
      pushElement(parts, stringOfUnit(codeUnit(text, index)));
    return parts;
  }
  for (let start = 0; parts.length < limit; ) {
    const end = find(text, separator, start);
    pushElement(parts, ts_string_slice(text, start, end < 0 ? text.length : end));
    if (end < 0) break;
    start = end + separator.length;
  }
  return parts;
}
