// Everything that a stream or an async iterable gives, as one value.

import { Blob } from "../../net/http/blob.ts";
import { concatBytes } from "../../system/bytes.ts";
import { TextDecoder } from "../../text/encoding.ts";
import { type Buffer, bufferOver } from "../buffer.ts";
import { bytesOfData } from "../encodings.ts";

type Chunks = AsyncIterable<string | ArrayBuffer | ArrayBufferView>;

async function bytesFrom(chunks: Chunks): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  for await (const chunk of chunks) pieces.push(bytesOfData(chunk));
  return concatBytes(pieces);
}

export async function buffer(chunks: Chunks): Promise<Buffer> {
  return bufferOver(await bytesFrom(chunks));
}

export async function arrayBuffer(chunks: Chunks): Promise<ArrayBufferLike> {
  return (await bytesFrom(chunks)).buffer;
}

export async function blob(chunks: Chunks): Promise<Blob> {
  return new Blob([await bytesFrom(chunks)]);
}

export async function text(chunks: Chunks): Promise<string> {
  const decoder = new TextDecoder();
  let whole = "";
  for await (const chunk of chunks)
    whole += typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

export async function json(chunks: Chunks): Promise<unknown> {
  return JSON.parse(await text(chunks));
}
