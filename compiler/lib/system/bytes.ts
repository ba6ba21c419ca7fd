// tsc2c:bytes: searching, joining and encoding byte arrays, without the rest of Buffer.

import {
  ts_compare_bytes,
  ts_count_byte,
  ts_find_byte,
  ts_find_bytes,
  ts_text_from_latin1,
  ts_text_from_utf8,
  ts_text_size,
  ts_text_to_utf8,
} from "./native/bytes.ts";

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const HEX = "0123456789abcdef";
const PADDING = 0x3d;

function startWithin(bytes: Uint8Array, from: number): number {
  return from > 0 ? Math.min(from, bytes.length) : 0;
}

/** The first position of a byte from `from` on, or -1. */
export function findByte(bytes: Uint8Array, byte: number, from = 0): number {
  return ts_find_byte(bytes, byte, startWithin(bytes, from));
}

/** The first position of a run of bytes from `from` on, or -1. */
export function findBytes(bytes: Uint8Array, needle: Uint8Array, from = 0): number {
  return ts_find_bytes(bytes, needle, startWithin(bytes, from));
}

export function countByte(bytes: Uint8Array, byte: number): number {
  return ts_count_byte(bytes, byte);
}

export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && ts_compare_bytes(a, b) === 0;
}

/** Always returns a new array. */
export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  let size = 0;
  for (const part of parts) size += part.length;
  const joined = new Uint8Array(size);
  size = 0;
  for (const part of parts) {
    joined.set(part, size);
    size += part.length;
  }
  return joined;
}

export function encodeUtf8(text: string): Uint8Array {
  const bytes = new Uint8Array(ts_text_size(text));
  ts_text_to_utf8(text, bytes);
  return bytes;
}

/** Keeps a byte order mark, and turns malformed bytes into U+FFFD. */
export function decodeUtf8(bytes: Uint8Array): string {
  return ts_text_from_utf8(bytes);
}

/** Keeps the low byte of each code unit. */
export function encodeLatin1(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function decodeLatin1(bytes: Uint8Array): string {
  return ts_text_from_latin1(bytes);
}

export function encodeBase64(bytes: Uint8Array): string {
  const digits = new Uint8Array(Math.ceil(bytes.length / 3) * 4);
  let size = 0;
  let bits = 0;
  let bitCount = 0;
  for (let i = 0; i < bytes.length; i++) {
    bits = (bits << 8) | bytes[i];
    for (bitCount += 8; bitCount >= 6; bitCount -= 6) digits[size++] = BASE64.charCodeAt((bits >> (bitCount - 6)) & 63);
  }
  if (bitCount > 0) digits[size++] = BASE64.charCodeAt((bits << (6 - bitCount)) & 63);
  while (size < digits.length) digits[size++] = PADDING;
  return ts_text_from_latin1(digits);
}

/** The value of a digit of either base64 alphabet, or -1. */
export function base64Value(unit: number): number {
  if (unit >= 0x61) return unit <= 0x7a ? unit - 0x61 + 26 : -1;
  if (unit >= 0x41) return unit <= 0x5a ? unit - 0x41 : unit === 0x5f ? 63 : -1;
  if (unit >= 0x30) return unit <= 0x39 ? unit - 0x30 + 52 : -1;
  return unit === 0x2b || unit === 0x2d ? 62 : unit === 0x2f ? 63 : -1;
}

/** Reads either alphabet up to the first `=`, and skips anything else. */
export function decodeBase64(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length - (text.length >> 2));
  let size = 0;
  let bits = 0;
  let bitCount = 0;
  for (let i = 0; i < text.length && text.charCodeAt(i) !== PADDING; i++) {
    const value = base64Value(text.charCodeAt(i));
    if (value < 0) continue;
    bits = (bits << 6) | value;
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes[size++] = bits >> bitCount;
  }
  return bytes.subarray(0, size);
}

export function encodeHex(bytes: Uint8Array): string {
  const digits = new Uint8Array(bytes.length * 2);
  for (let i = 0; i < bytes.length; i++) {
    digits[2 * i] = HEX.charCodeAt(bytes[i] >> 4);
    digits[2 * i + 1] = HEX.charCodeAt(bytes[i] & 15);
  }
  return ts_text_from_latin1(digits);
}

function digitValue(unit: number): number {
  if (unit >= 0x30 && unit <= 0x39) return unit - 0x30;
  const letter = unit | 0x20;
  return letter >= 0x61 && letter <= 0x66 ? letter - 0x61 + 10 : -1;
}

/** The value of a string of nothing but digits in a base up to 16, or -1. */
export function parseDigits(text: string, base = 10): number {
  let value = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = digitValue(text.charCodeAt(i));
    if (digit < 0 || digit >= base) return -1;
    value = value * base + digit;
  }
  return text === "" ? -1 : value;
}

/** Stops at the first pair that is not hexadecimal. */
export function decodeHex(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length >> 1);
  for (let i = 0; i < bytes.length; i++) {
    const byte = (digitValue(text.charCodeAt(2 * i)) << 4) | digitValue(text.charCodeAt(2 * i + 1));
    if (byte < 0) return bytes.subarray(0, i);
    bytes[i] = byte;
  }
  return bytes;
}

/** Lowers A to Z only, as protocols do. */
export function lowerAscii(text: string): string {
  let lowered = "";
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    lowered += unit >= 0x41 && unit <= 0x5a ? String.fromCharCode(unit | 0x20) : text.charAt(i);
  }
  return lowered;
}
