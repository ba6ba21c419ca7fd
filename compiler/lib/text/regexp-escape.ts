// `RegExp.escape`.
import { pointAt } from "../core/cursor.ts";
import { ts_is_space } from "./string-native.ts";

function isAlphanumeric(point: number): boolean {
  return (point >= 48 && point <= 57) || ((point | 32) >= 97 && (point | 32) <= 122);
}

function escapeCharacter(character: string, isFirst: boolean): string {
  const point = pointAt(character, 0);
  if ("^$\\.*+?()[]{}|/".includes(character)) return `\\${character}`;
  if (point >= 9 && point <= 13) return `\\${"tnvfr"[point - 9]}`;
  // A leading letter or digit could join an escape that comes before the text.
  const isRisky = (isFirst && isAlphanumeric(point)) || ",-=<>#&!%:;@~'`\"".includes(character);
  if (!isRisky && !ts_is_space(point) && point >> 11 !== 0x1b) return character;
  return point <= 0xff ? `\\x${point.toString(16)}` : `\\u${point.toString(16)}`;
}

export function escapeText(text: unknown): string {
  if (typeof text !== "string") throw new TypeError("Only a string can be escaped");
  let escaped = "";
  for (const character of text) escaped += escapeCharacter(character, escaped === "");
  return escaped;
}
