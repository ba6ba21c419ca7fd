import { checkRange } from "../../system/errors.ts";
import { type DeflateOptions, Deflater, Inflater, type Wrapper } from "../../system/zlib.ts";
import { bytesOfData } from "../encodings.ts";
import type { TransformOptions } from "../streams/transform.ts";
import { Z_BLOCK, Z_NO_FLUSH } from "./constants.ts";

export type Input = string | ArrayBuffer | ArrayBufferView;

export interface Options extends DeflateOptions {
  maxOutputLength?: number;
  flush?: number;
  finishFlush?: number;
  dictionary?: ArrayBuffer | ArrayBufferView;
  info?: boolean;
}

export type StreamOptions = Options & Omit<TransformOptions, "flush">;

export function flushMode(name: string, mode: number): number {
  checkRange(name, mode, Z_NO_FLUSH, Z_BLOCK);
  return mode;
}

export function deflaterFor(wrapper: Wrapper, options: Options | undefined): Deflater {
  const deflater = new Deflater(wrapper, options ?? {});
  // The gzip format has no place to name one.
  if (options?.dictionary && wrapper !== "gzip") deflater.useDictionary(bytesOfData(options.dictionary));
  return deflater;
}

/** A window of 0 asks for the size in the header, which the largest allows. */
export function inflaterFor(wrapper: Wrapper | "either", options: Options | undefined): Inflater {
  const inflater = new Inflater(wrapper, options?.windowBits || undefined);
  if (options?.dictionary) inflater.useDictionary(bytesOfData(options.dictionary));
  return inflater;
}
