// tsc2c:zlib: compression of data that comes in pieces. The output comes in pieces too, each made when it is asked for,
// so a caller can stop a small input from filling the memory.

import type { Handle } from "../intrinsics.ts";
import { checkRange, SystemError } from "./errors.ts";
import {
  ts_crc32,
  ts_deflater_dictionary,
  ts_deflater_effort,
  ts_deflater_new,
  ts_deflater_reset,
  ts_deflater_run,
  ts_inflater_dictionary,
  ts_inflater_new,
  ts_inflater_reset,
  ts_inflater_run,
  ts_zlib_message,
  ts_zlib_unfilled,
  ts_zlib_unread,
} from "./native/zlib.ts";

/** What surrounds the DEFLATE data. */
export type Wrapper = "raw" | "zlib" | "gzip";

export interface DeflateOptions {
  level?: number;
  windowBits?: number;
  memLevel?: number;
  strategy?: number;
}

const PIECE_BYTES = 16 * 1024;
const MAX_WINDOW_BITS = 15;
const NO_FLUSH = 0;
const FINISH = 4;
const GZIP_START = 0x1f;
const STREAM_END = 1;
const NEED_DICTIONARY = 2;
const DATA_ERROR = -3;
const BUFFER_ERROR = -5;

/** Each piece is copied out of it at once, so all streams share it. */
const output = new Uint8Array(PIECE_BYTES);

/** zlib takes the wrapper in the same number as the size of the window. */
function windowCode(wrapper: Wrapper | "either", bits: number): number {
  return wrapper === "raw" ? -bits : wrapper === "gzip" ? bits + 16 : wrapper === "either" ? bits + 32 : bits;
}

function zlibError(result: number, code: string, message: string): SystemError {
  const error = new SystemError(code, message);
  error.errno = result;
  return error;
}

function check(result: number, stream: Handle): number {
  if (result === NEED_DICTIONARY) throw zlibError(result, "Z_NEED_DICT", "Missing dictionary");
  // A buffer error only means that there was nothing to do.
  if (result >= 0 || result === BUFFER_ERROR) return result;
  throw zlibError(result, result === DATA_ERROR ? "Z_DATA_ERROR" : "Z_STREAM_ERROR", ts_zlib_message(stream));
}

export class Deflater {
  private readonly stream: Handle;
  private dictionary: Uint8Array | undefined;

  constructor(wrapper: Wrapper, options: DeflateOptions = {}) {
    const { level = -1, windowBits = MAX_WINDOW_BITS, memLevel = 8, strategy = 0 } = options;
    checkRange("options.windowBits", windowBits, wrapper === "gzip" ? 9 : 8, MAX_WINDOW_BITS);
    Deflater.checkEffort(level, strategy);
    checkRange("options.memLevel", memLevel, 1, 9);
    this.stream = ts_deflater_new(level, windowCode(wrapper, Math.max(windowBits, 9)), memLevel, strategy);
  }

  /** @internal */
  static checkEffort(level: number, strategy: number): void {
    checkRange("options.level", level, -1, 9);
    checkRange("options.strategy", strategy, 0, 4);
  }

  /** Take all the pieces before the next push. */
  push(input: Uint8Array, isLast = false): Generator<Uint8Array> {
    return this.run(input, isLast ? FINISH : NO_FLUSH);
  }

  /**
   * `push` with any of zlib's ways to flush.
   * @internal
   */
  *run(input: Uint8Array, flush: number): Generator<Uint8Array> {
    const { stream } = this;
    for (let rest = input, unfilled = 0; unfilled === 0; ) {
      check(ts_deflater_run(stream, rest, output, flush), stream);
      rest = rest.subarray(rest.length - ts_zlib_unread(stream));
      unfilled = ts_zlib_unfilled(stream);
      if (unfilled < PIECE_BYTES) yield output.slice(0, PIECE_BYTES - unfilled);
    }
  }

  /** @internal */
  useDictionary(dictionary: Uint8Array): void {
    this.dictionary = dictionary;
    if (dictionary.length > 0) check(ts_deflater_dictionary(this.stream, dictionary), this.stream);
  }

  /**
   * Only just after a flush.
   * @internal
   */
  setEffort(level: number, strategy: number): void {
    ts_deflater_effort(this.stream, level, strategy);
  }

  /** Starts on new data. */
  reset(): void {
    ts_deflater_reset(this.stream);
    if (this.dictionary !== undefined) this.useDictionary(this.dictionary);
  }
}

export class Inflater {
  /** How much of the last input came after the end. */
  surplus = 0;
  private readonly stream: Handle;
  private readonly wrapper: Wrapper | "either";
  private dictionary: Uint8Array | undefined;
  private hasEnded = false;
  /** Undefined until the first byte has come. */
  private mayGoOn: boolean | undefined;

  /** "either" takes zlib's wrapper or gzip's. */
  constructor(wrapper: Wrapper | "either", windowBits = MAX_WINDOW_BITS) {
    checkRange("options.windowBits", windowBits, 8, MAX_WINDOW_BITS);
    this.stream = ts_inflater_new(windowCode(wrapper, windowBits));
    this.wrapper = wrapper;
  }

  /**
   * Take all the pieces before the next push. What follows the end is ignored, except that gzip data goes on with
   * another member unless a zero pads it.
   */
  push(input: Uint8Array, isLast = false): Generator<Uint8Array> {
    return this.run(input, isLast ? FINISH : NO_FLUSH);
  }

  /** @internal */
  *run(input: Uint8Array, flush: number): Generator<Uint8Array> {
    const { stream, dictionary } = this;
    let rest = input;
    if (input.length > 0) this.mayGoOn ??= this.wrapper !== "raw" && input[0] === GZIP_START;
    for (let unfilled = 1; rest.length > 0 || unfilled === 0; ) {
      if (this.hasEnded) {
        if (rest.length === 0) break;
        this.mayGoOn &&= rest[0] !== 0;
        if (!this.mayGoOn) break;
        ts_inflater_reset(stream);
      }
      const result = ts_inflater_run(stream, rest, output);
      if (result !== NEED_DICTIONARY || dictionary === undefined) this.hasEnded = check(result, stream) === STREAM_END;
      else if (ts_inflater_dictionary(stream, dictionary) !== 0)
        throw zlibError(result, "Z_NEED_DICT", "Bad dictionary");
      rest = rest.subarray(rest.length - ts_zlib_unread(stream));
      unfilled = ts_zlib_unfilled(stream);
      if (unfilled < PIECE_BYTES) yield output.slice(0, PIECE_BYTES - unfilled);
    }
    this.surplus = rest.length;
    if (flush === FINISH && !this.hasEnded) throw zlibError(BUFFER_ERROR, "Z_BUF_ERROR", "unexpected end of file");
  }

  /** @internal */
  useDictionary(dictionary: Uint8Array): void {
    this.dictionary = dictionary;
    // With a wrapper, the data asks for it.
    if (this.wrapper === "raw" && dictionary.length > 0) ts_inflater_dictionary(this.stream, dictionary);
  }

  /** Starts on new data. */
  reset(): void {
    ts_inflater_reset(this.stream);
    this.hasEnded = false;
    this.mayGoOn = undefined;
    if (this.dictionary !== undefined) this.useDictionary(this.dictionary);
  }
}

/** `initial` is the checksum of the data before this. */
export function crc32(data: Uint8Array, initial = 0): number {
  checkRange("value", initial, 0, 4294967295);
  return ts_crc32(initial, data);
}
