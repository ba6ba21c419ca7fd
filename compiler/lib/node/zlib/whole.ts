// Compressing and expanding data that is all there.

import { concatBytes } from "../../system/bytes.ts";
import type { Deflater, Inflater, Wrapper } from "../../system/zlib.ts";
import { type Buffer, bufferOver } from "../buffer.ts";
import { bytesOfData } from "../encodings.ts";
import { type Answer, answer } from "../fs/later.ts";
import { refuseOption } from "../unsupported-option.ts";
import { Z_FINISH } from "./constants.ts";
import { deflaterFor, flushMode, type Input, inflaterFor, type Options } from "./options.ts";

/** @name RangeError */
class TooLargeError extends RangeError {
  /** @enumerable */
  code = "ERR_BUFFER_TOO_LARGE";
}

/** Making a codec costs more than a short input does, so the latest in each direction is kept with its settings. */
class Spare<Codec extends Deflater | Inflater> {
  private codec: Codec | undefined;
  private settings = "";

  take(wrapper: string, options: Options | undefined, make: () => Codec): Codec {
    if (options?.dictionary) return make();
    const { level, windowBits, memLevel, strategy }: Options = options ?? {};
    const settings = options ? `${wrapper} ${level} ${windowBits} ${memLevel} ${strategy}` : wrapper;
    if (this.codec !== undefined && this.settings === settings) this.codec.reset();
    else this.codec = make();
    this.settings = settings;
    return this.codec;
  }
}

const spareDeflater = new Spare<Deflater>();
const spareInflater = new Spare<Inflater>();

function collect(codec: Deflater | Inflater, input: Input, options: Options | undefined): Buffer {
  refuseOption("info", options?.info);
  const limit = options?.maxOutputLength ?? Number.POSITIVE_INFINITY;
  const parts: Uint8Array[] = [];
  let length = 0;
  for (const piece of codec.run(
    bytesOfData(input),
    flushMode("options.finishFlush", options?.finishFlush ?? Z_FINISH),
  )) {
    length += piece.length;
    if (length > limit) throw new TooLargeError(`Cannot create a Buffer larger than ${limit} bytes`);
    parts.push(piece);
  }
  return bufferOver(parts.length === 1 ? parts[0] : concatBytes(parts));
}

function compress(wrapper: Wrapper, input: Input, options: Options | undefined): Buffer {
  return collect(
    spareDeflater.take(wrapper, options, () => deflaterFor(wrapper, options)),
    input,
    options,
  );
}

function expand(wrapper: Wrapper | "either", input: Input, options: Options | undefined): Buffer {
  return collect(
    spareInflater.take(wrapper, options, () => inflaterFor(wrapper, options)),
    input,
    options,
  );
}

export function deflateSync(input: Input, options?: Options): Buffer {
  return compress("zlib", input, options);
}

export function deflate(input: Input, options: Options | Answer<Buffer>, callback?: Answer<Buffer>): void {
  answer(options, callback, (given) => deflateSync(input, given));
}

export function deflateRawSync(input: Input, options?: Options): Buffer {
  return compress("raw", input, options);
}

export function deflateRaw(input: Input, options: Options | Answer<Buffer>, callback?: Answer<Buffer>): void {
  answer(options, callback, (given) => deflateRawSync(input, given));
}

export function gzipSync(input: Input, options?: Options): Buffer {
  return compress("gzip", input, options);
}

export function gzip(input: Input, options: Options | Answer<Buffer>, callback?: Answer<Buffer>): void {
  answer(options, callback, (given) => gzipSync(input, given));
}

export function inflateSync(input: Input, options?: Options): Buffer {
  return expand("zlib", input, options);
}

export function inflate(input: Input, options: Options | Answer<Buffer>, callback?: Answer<Buffer>): void {
  answer(options, callback, (given) => inflateSync(input, given));
}

export function inflateRawSync(input: Input, options?: Options): Buffer {
  return expand("raw", input, options);
}

export function inflateRaw(input: Input, options: Options | Answer<Buffer>, callback?: Answer<Buffer>): void {
  answer(options, callback, (given) => inflateRawSync(input, given));
}

export function gunzipSync(input: Input, options?: Options): Buffer {
  return expand("gzip", input, options);
}

export function gunzip(input: Input, options: Options | Answer<Buffer>, callback?: Answer<Buffer>): void {
  answer(options, callback, (given) => gunzipSync(input, given));
}

export function unzipSync(input: Input, options?: Options): Buffer {
  return expand("either", input, options);
}

export function unzip(input: Input, options: Options | Answer<Buffer>, callback?: Answer<Buffer>): void {
  answer(options, callback, (given) => unzipSync(input, given));
}
