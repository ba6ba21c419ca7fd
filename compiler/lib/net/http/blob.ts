// Blob and File, whose bytes are in memory.

import { TypedArray } from "../../binary/typed-array.ts";
import type { AsNumber, AsString } from "../../intrinsics.ts";
import type { ReadableStream } from "../../node/streams/web/readable.ts";
import { concatBytes, decodeUtf8, encodeUtf8, lowerAscii } from "../../system/bytes.ts";
import { ArgumentError } from "../../system/errors.ts";
import { streamOver, WholeReader } from "./body-readers.ts";

interface BlobOptions {
  type?: string;
  lastModified?: number;
}

/** The bytes of a blob, a buffer or a view, not copied. Undefined for any other value. */
export function binaryContent(value: unknown): Uint8Array | undefined {
  if (value instanceof Uint8Array) return value;
  if (value instanceof Blob) return value.content;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof TypedArray || value instanceof DataView)
    return new Uint8Array(value.buffer as ArrayBuffer, value.byteOffset, value.byteLength);
  return undefined;
}

/** UTF-8, without its byte order mark. */
export function textOf(bytes: Uint8Array): string {
  const hasMark = bytes.length >= 3 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return decodeUtf8(hasMark ? bytes.subarray(3) : bytes);
}

/** A type that could not stand in a header is dropped. */
function normalType(type: string): string {
  for (const character of type) if (character < " " || character > "~") return "";
  return lowerAscii(type);
}

export class Blob {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Blob";
  readonly size: number;
  readonly type: string;
  /**
   * Never changed.
   * @internal
   */
  readonly content: Uint8Array;

  constructor(parts: Iterable<unknown> = [], options?: BlobOptions) {
    if (typeof parts !== "object" || parts === null)
      throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "sources" argument must be a sequence.');
    const pieces: Uint8Array[] = [];
    for (const part of parts) pieces.push(binaryContent(part) ?? encodeUtf8(`${part}`));
    this.content = concatBytes(pieces);
    this.size = this.content.length;
    this.type = normalType(`${options?.type ?? ""}`);
  }

  slice(start?: AsNumber, end?: AsNumber, type: AsString = ""): Blob {
    return new Blob([this.content.subarray(start, end)], { type });
  }

  async bytes(): Promise<Uint8Array> {
    return this.content.slice();
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return this.content.slice().buffer;
  }

  stream(): ReadableStream<Uint8Array> {
    return streamOver(new WholeReader(this.content.slice()));
  }

  async text(): Promise<string> {
    return textOf(this.content);
  }
}

export class File extends Blob {
  /** @prototype */
  override readonly [Symbol.toStringTag]: string = "File";
  readonly name: string;
  readonly lastModified: number;

  constructor(parts: Iterable<unknown>, name: AsString, options?: BlobOptions) {
    super(parts, options);
    this.name = name;
    this.lastModified = options?.lastModified === undefined ? Date.now() : Number(options.lastModified) || 0;
  }
}
