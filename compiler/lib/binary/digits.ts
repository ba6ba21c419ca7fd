// Bytes as hexadecimal and base64 digits, for the methods of `Uint8Array`. Unlike Buffer's, they refuse a malformed text.

import { anObject } from "../core/checks.ts";
import { base64Value, decodeBase64, decodeHex, encodeBase64 } from "../system/bytes.ts";

export interface Base64Options {
  alphabet?: unknown;
  lastChunkHandling?: unknown;
  omitPadding?: unknown;
}

/** The start of a text, decoded. */
export interface Decoded {
  bytes: Uint8Array;
  read: number;
  /** Whether it ends at a fault, rather than for lack of text or of room. */
  isMalformed: boolean;
}

const SPACES = " \t\n\f\r";

function checkText(text: unknown): void {
  if (typeof text !== "string") throw new TypeError("The value is not a string");
}

function isUrlSafe(options: Base64Options | undefined): boolean {
  const alphabet = options === undefined ? undefined : anObject(options).alphabet;
  if (alphabet !== undefined && alphabet !== "base64" && alphabet !== "base64url")
    throw new TypeError("The option alphabet is invalid");
  return alphabet === "base64url";
}

/** Reads the options, which may detach the array, and returns what then writes its digits. */
export function base64Writer(options: Base64Options | undefined): (bytes: Uint8Array) => string {
  const isForUrls = isUrlSafe(options);
  const omitsPadding = !!options?.omitPadding;
  return (bytes) => {
    const digits = encodeBase64(bytes).slice(0, omitsPadding ? Math.ceil((bytes.length * 4) / 3) : undefined);
    return isForUrls ? digits.replaceAll("+", "-").replaceAll("/", "_") : digits;
  };
}

/** Whether the last group, which has fewer than four digits, may be decoded. `padding` is all that follows it. */
function isValidEnd(count: number, padding: string, lastValue: number, isStrict: boolean): boolean {
  if (padding === "") return count === 0 || (count > 1 && !isStrict);
  return count > 1 && padding === "=".repeat(4 - count) && (!isStrict || (lastValue & (count === 2 ? 15 : 3)) === 0);
}

function readBase64(text: string, isForUrls: boolean, lastChunk: string, room: number): Decoded {
  const upTo = (read: number, isMalformed: boolean): Decoded => ({
    bytes: decodeBase64(text.slice(0, read)),
    read,
    isMalformed,
  });
  // The end of the last whole group, the digits since then, and the room that is left after it.
  let whole = 0;
  let count = 0;
  let left = room;
  let value = 0;
  let at = 0;
  for (; left > 0 && at < text.length && text[at] !== "="; at++) {
    if (SPACES.includes(text[at])) continue;
    value = (isForUrls ? "+/" : "-_").includes(text[at]) ? -1 : base64Value(text.charCodeAt(at));
    if (value < 0 || count > left) return upTo(whole, value < 0);
    count = (count + 1) % 4;
    if (count > 0) continue;
    whole = at + 1;
    left -= 3;
  }
  if (left === 0) return upTo(whole, false);
  let padding = "";
  for (; at < text.length && padding.length < 3; at++) if (!SPACES.includes(text[at])) padding += text[at];
  const isPartial = padding === "" ? count > 0 : count === 2 && padding === "=";
  if (isPartial && lastChunk === "stop-before-partial") return upTo(whole, false);
  return isValidEnd(count, padding, value, lastChunk === "strict") ? upTo(text.length, false) : upTo(whole, true);
}

/** Reads the options, and returns what then decodes as much as there is room for. */
export function base64Reader(text: string, options: Base64Options | undefined): (room: number) => Decoded {
  checkText(text);
  const isForUrls = isUrlSafe(options);
  const given = options?.lastChunkHandling;
  const lastChunk = given === undefined ? "loose" : given;
  if (lastChunk !== "loose" && lastChunk !== "strict" && lastChunk !== "stop-before-partial")
    throw new TypeError("The option lastChunkHandling is invalid");
  return (room) => readBase64(text, isForUrls, lastChunk, room);
}

export function readHex(text: string, room: number): Decoded {
  checkText(text);
  const wanted = text.length % 2 === 0 ? text.slice(0, room * 2) : "";
  const bytes = decodeHex(wanted);
  return { bytes, read: bytes.length * 2, isMalformed: text.length % 2 !== 0 || bytes.length * 2 < wanted.length };
}

export function wellFormedBytes({ bytes, isMalformed }: Decoded): Uint8Array {
  if (isMalformed) throw new SyntaxError("The text is not valid in that encoding");
  return bytes;
}
