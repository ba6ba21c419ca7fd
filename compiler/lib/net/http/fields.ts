// What may stand in the head of an HTTP message.

import { codeUnit, contains, stringOfUnit } from "../../intrinsics.ts";

const TAB = 9;
const SPACE = 32;
const DELETE = 127;

/** Whether text may be a method or a header's name. */
export function isToken(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const unit = codeUnit(text, i);
    if (unit >= 0x61 && unit <= 0x7a) continue;
    if (unit <= SPACE || unit >= DELETE || contains('"(),/:;<=>?@[\\]{}', stringOfUnit(unit))) return false;
  }
  return text !== "";
}

/** The web's rule for a header's value. */
export function isFieldValue(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const unit = codeUnit(text, i);
    if (unit === 0 || unit === 10 || unit === 13 || unit > 255) return false;
  }
  return true;
}

/** HTTP's own rule, which allows no control character but a tab. */
export function isStrictFieldValue(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const unit = codeUnit(text, i);
    if (unit < SPACE ? unit !== TAB : unit === DELETE || unit > 255) return false;
  }
  return true;
}

/** Whether text may be the address in a request's first line. */
export function isTarget(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const unit = codeUnit(text, i);
    if (unit <= SPACE || unit === DELETE || unit > 255) return false;
  }
  return text !== "";
}

function isPadding(unit: number): boolean {
  return unit === SPACE || unit === TAB || unit === 10 || unit === 13;
}

/** The text from `start` on, without the white space around it. */
export function unpadded(text: string, start: number): string {
  let end = text.length;
  while (start < end && isPadding(codeUnit(text, start))) start++;
  while (start < end && isPadding(codeUnit(text, end - 1))) end--;
  return text.slice(start, end);
}

/** Compares a token, whatever its case, with a word of small letters and hyphens. */
export function isNamed(token: string, word: string): boolean {
  if (token.length !== word.length) return false;
  for (let i = 0; i < token.length; i++) if ((codeUnit(token, i) | 0x20) !== codeUnit(word, i)) return false;
  return true;
}

/** Whether a header's comma-separated value has a word of small letters and hyphens, whatever its case. */
export function listsWord(list: string, word: string): boolean {
  for (let start = 0; start < list.length; ) {
    const comma = list.indexOf(",", start);
    const end = comma < 0 ? list.length : comma;
    if (isNamed(unpadded(list.slice(start, end), 0), word)) return true;
    start = end + 1;
  }
  return false;
}

/** What precedes a chunk of a body. A line break follows the chunk, and one of size 0 is the last. */
export function chunkHeading(size: number): string {
  return `${size.toString(16)}\r\n`;
}
