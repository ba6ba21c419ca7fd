// What Request and Response share.

import { ReadableStream } from "../../node/streams/web/readable.ts";
import { concatBytes, encodeUtf8 } from "../../system/bytes.ts";
import { Blob, binaryContent, textOf } from "./blob.ts";
import { type BodyReader, StreamReader, streamOver, WholeReader } from "./body-readers.ts";
import { FormData } from "./form-data.ts";
import { type Headers, setDefault } from "./headers.ts";
import { decodeForm, encodeForm } from "./multipart.ts";

export type BodyInit =
  | string
  | ArrayBuffer
  | ArrayBufferView
  | Blob
  | FormData
  | URLSearchParams
  | AsyncIterable<Uint8Array | string>
  | null
  | undefined;

async function* bytesFrom(pieces: AsyncIterable<unknown>): AsyncGenerator<Uint8Array, void> {
  for await (const piece of pieces) yield binaryContent(piece) ?? encodeUtf8(`${piece}`);
}

function typed(bytes: Uint8Array, type: string, headers: Headers): BodyReader {
  if (type !== "") setDefault(headers, "content-type", type);
  return new WholeReader(bytes);
}

/** Undefined for no body. Gives the headers the type that the body implies, unless they have one. */
export function readerFor(body: BodyInit, headers: Headers): BodyReader | undefined {
  if (body === undefined || body === null) return undefined;
  if (body instanceof URLSearchParams)
    return typed(encodeUtf8(body.toString()), "application/x-www-form-urlencoded;charset=UTF-8", headers);
  if (body instanceof FormData) {
    const { bytes, type } = encodeForm(body);
    return typed(bytes, type, headers);
  }
  if (body instanceof ReadableStream) {
    if (body.locked || body.isDisturbed) throw new TypeError("Response body object should not be disturbed or locked");
    return new StreamReader(body);
  }
  const bytes = binaryContent(body);
  if (bytes !== undefined) return typed(new Uint8Array(bytes), body instanceof Blob ? body.type : "", headers);
  const pieces = body as AsyncIterable<unknown>;
  if (typeof body === "object" && typeof pieces[Symbol.asyncIterator] === "function")
    return new StreamReader(ReadableStream.from(bytesFrom(pieces)));
  return typed(encodeUtf8(`${body}`), "text/plain;charset=UTF-8", headers);
}

export abstract class Body {
  /**
   * Undefined when there is no body.
   * @internal
   */
  reader: BodyReader | undefined;

  abstract get headers(): Headers;

  get bodyUsed(): boolean {
    return this.reader?.isUsed ?? false;
  }

  get body(): ReadableStream<Uint8Array> | null {
    const { reader } = this;
    if (reader === undefined) return null;
    if (reader instanceof StreamReader) return reader.stream;
    const streamed = new StreamReader(streamOver(reader));
    streamed.stream.isDisturbed = reader.isUsed;
    this.reader = streamed;
    return streamed.stream;
  }

  async bytes(): Promise<Uint8Array> {
    this.checkUnused();
    const { reader } = this;
    const pieces: Uint8Array[] = [];
    for (let bytes = await reader?.read(); bytes !== undefined; bytes = await reader?.read()) pieces.push(bytes);
    return concatBytes(pieces);
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await this.bytes()).buffer;
  }

  async text(): Promise<string> {
    return textOf(await this.bytes());
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  async blob(): Promise<Blob> {
    return new Blob([await this.bytes()], { type: this.headers.get("content-type")?.replaceAll("; ", ";") });
  }

  async formData(): Promise<FormData> {
    return decodeForm(await this.bytes(), this.headers.get("content-type") ?? "");
  }

  /**
   * Hands the body over, and counts it as used.
   * @internal
   */
  takeReader(): BodyReader | undefined {
    this.checkUnused();
    const { reader } = this;
    if (reader === undefined) return undefined;
    this.reader = new WholeReader(new Uint8Array(0));
    this.reader.cancel();
    return reader;
  }

  /** A second reader of the same bytes. */
  protected cloneReader(): BodyReader | undefined {
    this.checkUnused();
    if (this.reader instanceof WholeReader) return new WholeReader(this.reader.bytes.slice());
    const branches = this.body?.tee();
    if (branches === undefined) return undefined;
    this.reader = new StreamReader(branches[0]);
    return new StreamReader(branches[1]);
  }

  private checkUnused(): void {
    if (this.bodyUsed || (this.reader instanceof StreamReader && this.reader.stream.locked))
      throw new TypeError("Body is unusable: Body has already been read");
  }
}
