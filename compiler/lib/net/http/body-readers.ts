// Where the bytes of a request or a response come from. A web stream is made only if a program asks for one.

import { ReadableStream } from "../../node/streams/web/readable.ts";
import type { ReadableStreamDefaultReader } from "../../node/streams/web/readers.ts";

export interface BodyReader {
  /** Whether reading has begun, or was cancelled. */
  readonly isUsed: boolean;
  /** Undefined at the end. */
  read(): Promise<Uint8Array | undefined>;
  cancel(): void;
}

export class WholeReader implements BodyReader {
  isUsed = false;
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  read(): Promise<Uint8Array | undefined> {
    const isOver = this.isUsed || this.bytes.length === 0;
    this.isUsed = true;
    return Promise.resolve(isOver ? undefined : this.bytes);
  }

  cancel(): void {
    this.isUsed = true;
  }
}

export class StreamReader implements BodyReader {
  readonly stream: ReadableStream<Uint8Array>;
  private reader: ReadableStreamDefaultReader<Uint8Array> | undefined;

  constructor(stream: ReadableStream<Uint8Array>) {
    this.stream = stream;
  }

  get isUsed(): boolean {
    return this.stream.isDisturbed;
  }

  async read(): Promise<Uint8Array | undefined> {
    this.reader ??= this.stream.getReader();
    const { done, value } = await this.reader.read();
    if (done) return undefined;
    if (value instanceof Uint8Array) return value;
    throw new TypeError("Received non-Uint8Array chunk");
  }

  cancel(): void {
    (this.reader ?? this.stream).cancel().catch(() => {});
  }
}

/** The stream reads nothing ahead. */
export function streamOver(reader: BodyReader): ReadableStream<Uint8Array> {
  let isCancelled = false;
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller): Promise<void> {
        const bytes = await reader.read();
        if (isCancelled) return;
        if (bytes === undefined) controller.close();
        else controller.enqueue(bytes);
      },
      cancel(): void {
        isCancelled = true;
        reader.cancel();
      },
    },
    { highWaterMark: 0 },
  );
}
