import { ArgumentError } from "../../../system/errors.ts";
import { Deflater, Inflater, type Wrapper } from "../../../system/zlib.ts";
import { bytesOfData } from "../../encodings.ts";
import { type Transformer, TransformPair } from "./transform.ts";

type Chunk = ArrayBuffer | ArrayBufferView;

function wrapperOf(format: string): Wrapper {
  if (format === "gzip") return format;
  if (format === "deflate") return "zlib";
  if (format === "deflate-raw") return "raw";
  throw new ArgumentError("ERR_INVALID_ARG_VALUE", `The argument 'format' is invalid. Received '${format}'`);
}

function transformerOf(codec: Deflater | Inflater): Transformer<Chunk, Uint8Array> {
  return {
    async transform(chunk, controller): Promise<void> {
      for (const piece of codec.push(bytesOfData(chunk))) {
        controller.enqueue(piece);
        // A small chunk may expand without bound.
        await controller.wanted;
      }
    },
    flush(controller): void {
      for (const piece of codec.push(new Uint8Array(0), true)) controller.enqueue(piece);
    },
  };
}

/** A short message can be written and closed before anything reads the result. */
const READING = { highWaterMark: 16384, size: (piece: Uint8Array): number => piece.length };

export class CompressionStream extends TransformPair<Chunk, Uint8Array> {
  constructor(format: string) {
    super(transformerOf(new Deflater(wrapperOf(format))), undefined, READING);
  }
}

export class DecompressionStream extends TransformPair<Chunk, Uint8Array> {
  constructor(format: string) {
    super(transformerOf(new Inflater(wrapperOf(format))), undefined, READING);
  }
}
