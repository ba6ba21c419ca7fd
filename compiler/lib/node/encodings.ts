// Node's names for the ways between text and bytes.

import { TypedArray } from "../binary/typed-array.ts";
import * as bytes from "../system/bytes.ts";
import { ArgumentError } from "../system/errors.ts";

type Encoding = "utf8" | "latin1" | "ascii" | "utf16le" | "base64" | "base64url" | "hex";

export function findEncoding(name: string): Encoding | undefined {
  const lowered = name === "utf8" ? name : bytes.lowerAscii(name);
  switch (lowered) {
    case "utf8":
    case "utf-8":
      return "utf8";
    case "latin1":
    case "binary":
      return "latin1";
    case "utf16le":
    case "utf-16le":
    case "ucs2":
    case "ucs-2":
      return "utf16le";
    case "ascii":
    case "base64":
    case "base64url":
    case "hex":
      return lowered;
  }
  return undefined;
}

export function encodingOf(name: string): Encoding {
  const encoding = findEncoding(name);
  if (encoding === undefined) throw new ArgumentError("ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  return encoding;
}

function encodeUtf16(text: string): Uint8Array {
  const encoded = new Uint8Array(text.length * 2);
  for (let i = 0; i < text.length; i++) {
    encoded[2 * i] = text.charCodeAt(i);
    encoded[2 * i + 1] = text.charCodeAt(i) >> 8;
  }
  return encoded;
}

/** Unlike TextDecoder, this keeps lone surrogates. */
function decodeUtf16(encoded: Uint8Array): string {
  let text = "";
  for (let i = 0; i + 1 < encoded.length; i += 2) text += String.fromCharCode(encoded[i] | (encoded[i + 1] << 8));
  return text;
}

function decodeAscii(encoded: Uint8Array): string {
  const stripped = new Uint8Array(encoded.length);
  for (let i = 0; i < encoded.length; i++) stripped[i] = encoded[i] & 0x7f;
  return bytes.decodeLatin1(stripped);
}

function encodeNamed(text: string, name: string): Uint8Array {
  switch (encodingOf(name)) {
    case "utf8":
      return bytes.encodeUtf8(text);
    case "latin1":
    case "ascii":
      return bytes.encodeLatin1(text);
    case "utf16le":
      return encodeUtf16(text);
    case "base64":
    case "base64url":
      return bytes.decodeBase64(text);
    case "hex":
      return bytes.decodeHex(text);
  }
}

function decodeNamed(encoded: Uint8Array, name: string): string {
  switch (encodingOf(name)) {
    case "utf8":
      return bytes.decodeUtf8(encoded);
    case "latin1":
      return bytes.decodeLatin1(encoded);
    case "ascii":
      return decodeAscii(encoded);
    case "utf16le":
      return decodeUtf16(encoded);
    case "base64":
      return bytes.encodeBase64(encoded);
    case "base64url":
      return bytes.encodeBase64(encoded).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    case "hex":
      return bytes.encodeHex(encoded);
  }
}

// A program that never names an encoding links only UTF-8.

export function encodeText(text: string, encoding: string | undefined): Uint8Array {
  return encoding === undefined ? bytes.encodeUtf8(text) : encodeNamed(text, encoding);
}

export function decodeText(encoded: Uint8Array, encoding: string | undefined): string {
  return encoding === undefined ? bytes.decodeUtf8(encoded) : decodeNamed(encoded, encoding);
}

export function bytesOf(data: string | ArrayBufferView | TypedArray, encoding: string | undefined): Uint8Array {
  if (typeof data === "string") return encodeText(data, encoding);
  if (data instanceof Uint8Array) return data;
  if (data instanceof TypedArray || data instanceof DataView)
    return new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
  throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "data" argument must be a string, a typed array or a DataView');
}

/** `bytesOf`, for the calls that take an ArrayBuffer too. */
export function bytesOfData(data: string | ArrayBuffer | ArrayBufferView, encoding?: string): Uint8Array {
  return data instanceof ArrayBuffer ? new Uint8Array(data) : bytesOf(data, encoding);
}

/** How many bytes at the end belong to a character, or a group of digits, that the next bytes complete. */
export function incompleteTail(encoded: Uint8Array, name: string): number {
  const { length } = encoded;
  const encoding = encodingOf(name);
  if (encoding === "base64" || encoding === "base64url") return length % 3;
  if (encoding === "utf16le") return (length % 2) + (length >= 2 && encoded[(length & ~1) - 1] >> 2 === 0x36 ? 2 : 0);
  for (let tail = 1; encoding === "utf8" && tail <= Math.min(3, length); tail++) {
    const byte = encoded[length - tail];
    if (byte >> 6 !== 2) return tail < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 1) ? tail : 0;
  }
  return 0;
}
