// Buffer: a Uint8Array with Node's methods for text, searching and binary numbers.

import { TypedArray } from "../binary/typed-array.ts";
import { MAX_LENGTH, MAX_STRING_LENGTH } from "../constants.ts";
import { concatBytes, equalBytes, findByte, findBytes } from "../system/bytes.ts";
import { ArgumentError, checkRange } from "../system/errors.ts";
import { ts_compare_bytes, ts_text_size, ts_text_to_utf8 } from "../system/native/bytes.ts";
import { BinaryNumbers } from "./binary-numbers.ts";
import { bytesOf, decodeText, encodeText, encodingOf, findEncoding } from "./encodings.ts";

export { Blob, File } from "../net/http/blob.ts";
export { atob, btoa } from "../text/uri.ts";

export { MAX_LENGTH as kMaxLength, MAX_STRING_LENGTH as kStringMaxLength };
export const constants = { MAX_LENGTH, MAX_STRING_LENGTH };

type Needle = string | number | Uint8Array;
type BufferJson = { type: string; data: number[] };

/** A Buffer that shares an array's memory. */
export function bufferOver(bytes: Uint8Array): Buffer {
  return new Buffer(bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length);
}

/** A Buffer over the memory of any view. Null for any other object. */
export function bufferOfView(value: object): Buffer | null {
  if (value instanceof Buffer) return value;
  return value instanceof TypedArray || value instanceof DataView ? bufferOver(bytesOf(value, undefined)) : null;
}

/**
 * Old packages still look at this name of `Buffer.allocUnsafeSlow`, and at its prototype.
 * @constructible
 */
export function SlowBuffer(size: number): Buffer {
  return Buffer.alloc(size);
}

export function isAscii(data: Uint8Array | ArrayBuffer): boolean {
  return (data instanceof ArrayBuffer ? new Uint8Array(data) : bytesOf(data, undefined)).every((byte) => byte < 0x80);
}

function isUtf8(encoding: string | undefined): boolean {
  return encoding === undefined || encodingOf(encoding) === "utf8";
}

function needleOf(needle: Needle, encoding: string | undefined): Uint8Array {
  return typeof needle === "number" ? Uint8Array.of(needle) : bytesOf(needle, encoding);
}

/** @specialize */
// @ts-expect-error As in Node, the static `from` takes other arguments than Uint8Array's.
export class Buffer extends BinaryNumbers {
  /**
   * @enumerable
   * @constructible
   */
  static override from(
    source: string | ArrayBuffer | ArrayLike<number> | BufferJson,
    second?: string | number,
    length?: number,
  ): Buffer {
    if (typeof source === "string")
      return bufferOver(encodeText(source, typeof second === "string" ? second : undefined));
    if (source instanceof ArrayBuffer) return new Buffer(source, typeof second === "number" ? second : 0, length);
    return bufferOver(new Uint8Array("data" in source ? source.data : source));
  }

  /**
   * @enumerable
   * @constructible
   */
  static alloc(size: number, fill?: Needle, encoding?: string): Buffer {
    const buffer = bufferOver(new Uint8Array(size));
    return fill === undefined ? buffer : buffer.fill(fill, 0, size, encoding);
  }

  /**
   * @enumerable
   * @constructible
   */
  static allocUnsafe(size: number): Buffer {
    return Buffer.alloc(size);
  }

  /** @enumerable */
  static allocUnsafeSlow(size: number): Buffer {
    return Buffer.alloc(size);
  }

  /** @enumerable */
  static concat(parts: readonly Uint8Array[], size?: number): Buffer {
    const joined = bufferOver(concatBytes(parts));
    if (size === undefined) return joined;
    const sized = Buffer.alloc(size);
    joined.copy(sized);
    return sized;
  }

  /** @enumerable */
  static byteLength(data: string | Uint8Array | ArrayBuffer, encoding?: string): number {
    if (typeof data !== "string") return data.byteLength;
    return isUtf8(encoding) ? ts_text_size(data) : encodeText(data, encoding).length;
  }

  /** @enumerable */
  static compare(a: Uint8Array, b: Uint8Array): number {
    return ts_compare_bytes(a, b);
  }

  /** @enumerable */
  static isBuffer(value: unknown): boolean {
    return value instanceof Buffer;
  }

  /** @enumerable */
  static isEncoding(name: string): boolean {
    return findEncoding(name) !== undefined;
  }

  override subarray(start?: number, end?: number): Buffer {
    return bufferOver(this.part(start, end));
  }

  /** Unlike Uint8Array's, it does not copy. */
  override slice(start?: number, end?: number): Buffer {
    return this.subarray(start, end);
  }

  override toString(encoding?: string, start?: number, end?: number): string {
    if (start === undefined && end === undefined) return decodeText(this, encoding);
    return decodeText(this.part(Math.max(start ?? 0, 0), Math.max(end ?? this.length, 0)), encoding);
  }

  override toLocaleString(encoding?: unknown): string {
    return this.toString(encoding as string | undefined);
  }

  toJSON(): BufferJson {
    return { type: "Buffer", data: [...this] };
  }

  equals(other: Uint8Array): boolean {
    return equalBytes(this, other);
  }

  compare(other: Uint8Array, otherStart?: number, otherEnd?: number, start?: number, end?: number): number {
    return ts_compare_bytes(this.part(start, end), other.subarray(otherStart, otherEnd));
  }

  copy(target: Uint8Array, targetStart = 0, start = 0, end?: number): number {
    checkRange("targetStart", targetStart, 0, Number.MAX_SAFE_INTEGER);
    checkRange("sourceStart", start, 0, this.length);
    const bytes = this.part(start, end).subarray(0, Math.max(target.length - targetStart, 0));
    if (bytes.length > 0) target.set(bytes, targetStart);
    return bytes.length;
  }

  /** The encoding may take the place of the offset or the length. */
  write(text: string, second?: number | string, third?: number | string, fourth?: string): number {
    const encoding = typeof second === "string" ? second : typeof third === "string" ? third : fourth;
    const offset = typeof second === "number" ? second : 0;
    checkRange("offset", offset, 0, this.length);
    const room = this.part(offset, typeof third === "number" ? offset + third : undefined);
    if (isUtf8(encoding)) return ts_text_to_utf8(text, room);
    const size = findEncoding(encoding ?? "") === "utf16le" ? room.length & ~1 : room.length;
    return bufferOver(encodeText(text, encoding)).copy(room.subarray(0, size));
  }

  override fill(value: Needle, second?: number | string, third?: number | string, fourth?: string): this {
    const encoding = typeof second === "string" ? second : typeof third === "string" ? third : fourth;
    const room = this.part(typeof second === "number" ? second : 0, typeof third === "number" ? third : undefined);
    const pattern = needleOf(value === "" ? 0 : value, encoding);
    if (pattern.length === 0) throw new ArgumentError("ERR_INVALID_ARG_VALUE", "The argument 'value' is invalid");
    if (pattern.length === 1) room.fill(pattern[0]);
    else for (let i = 0; i < room.length; i++) room[i] = pattern[i % pattern.length];
    return this;
  }

  override indexOf(needle: Needle, second?: number | string, encoding?: string): number {
    const given = typeof second === "number" ? Math.trunc(second) : 0;
    const from = given < 0 ? given + this.length : given;
    if (typeof needle === "number") return findByte(this, needle & 255, from);
    return findBytes(this, bytesOf(needle, typeof second === "string" ? second : encoding), from);
  }

  override lastIndexOf(needle: Needle, second?: number | string, encoding?: string): number {
    const pattern = needleOf(needle, typeof second === "string" ? second : encoding);
    const given = typeof second === "number" ? Math.trunc(second) : this.length;
    for (let at = Math.min(given < 0 ? given + this.length : given, this.length - pattern.length); at >= 0; at--) {
      let matched = 0;
      while (matched < pattern.length && this[at + matched] === pattern[matched]) matched++;
      if (matched === pattern.length) return at;
    }
    return -1;
  }

  override includes(needle: Needle, second?: number | string, encoding?: string): boolean {
    return this.indexOf(needle, second, encoding) >= 0;
  }

  private part(start: number | undefined, end: number | undefined): Uint8Array {
    return new Uint8Array(this.buffer, this.byteOffset, this.length).subarray(start, end);
  }
}
