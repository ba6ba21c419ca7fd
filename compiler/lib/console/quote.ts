// Strings and property names, written as source code would write them.

import { codeUnit } from "../intrinsics.ts";

const SINGLE_QUOTE = 39;
const DOUBLE_QUOTE = 34;
const BACKTICK = 96;
const BACKSLASH = 92;

export function hexDigits(value: number, count: number, alphabet: string): string {
  let digits = "";
  for (let shift = (count - 1) * 4; shift >= 0; shift -= 4) digits += alphabet[(value >> shift) & 15];
  return digits;
}

/** The first kind of quote that the text does not contain. */
function chooseQuote(text: string): number {
  if (!text.includes("'")) return SINGLE_QUOTE;
  if (!text.includes('"')) return DOUBLE_QUOTE;
  return text.includes("`") || text.includes("$\x7b") ? SINGLE_QUOTE : BACKTICK;
}

function escapeUnit(unit: number): string {
  if (unit === SINGLE_QUOTE) return "\\'";
  if (unit === BACKSLASH) return "\\\\";
  if (unit >= 8 && unit <= 13 && unit !== 11) return `\\${"btn fr"[unit - 8]}`;
  return unit > 0xff ? `\\u${hexDigits(unit, 4, "0123456789abcdef")}` : `\\x${hexDigits(unit, 2, "0123456789ABCDEF")}`;
}

export function quote(text: string): string {
  const mark = chooseQuote(text);
  let body = "";
  let copied = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = codeUnit(text, index);
    if (unit >> 10 === 0x36 && index + 1 < text.length && codeUnit(text, index + 1) >> 10 === 0x37) {
      index++;
    } else if (unit < 32 || unit === mark || unit === BACKSLASH || (unit > 126 && unit < 160) || unit >> 11 === 0x1b) {
      body += text.slice(copied, index) + escapeUnit(unit);
      copied = index + 1;
    }
  }
  const edge = mark === SINGLE_QUOTE ? "'" : mark === DOUBLE_QUOTE ? '"' : "`";
  return edge + body + text.slice(copied) + edge;
}

export function isPlainName(key: string): boolean {
  for (let index = 0; index < key.length; index++) {
    const unit = codeUnit(key, index);
    const isLetter = ((unit | 32) >= 97 && (unit | 32) <= 122) || unit === 95;
    if (!isLetter && !(index > 0 && unit >= 48 && unit <= 57)) return false;
  }
  return key !== "";
}
