// An open file of node:fs/promises.

import { EventEmitter } from "../../events/emitter.ts";
import { Buffer } from "../buffer.ts";
import { createInterface } from "../readline.ts";
import { isIterable } from "../streams/iteration.ts";
import { ReadableStream } from "../streams/web/readable.ts";
import { type Options, readFileSync, writeFileSync } from "./contents.ts";
import * as descriptors from "./descriptors.ts";
import { later, unlessAborted } from "./later.ts";
import { fstatSync, type StatOptions, type Stats } from "./stats.ts";
import { type FileStreamOptions, ReadStream, WriteStream } from "./streams.ts";
import { futimesSync, type Time } from "./times.ts";

const READ_SIZE = 16384;

export type Contents = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;
type Position = number | null;

/** @specialize */
export function isWhole(data: Contents): data is string | Uint8Array {
  return typeof data === "string" || ArrayBuffer.isView(data) || !isIterable(data);
}

/** @specialize */
export async function writePieces(
  fd: number,
  pieces: Exclude<Contents, string | Uint8Array>,
  options: Options,
): Promise<void> {
  for await (const piece of pieces) writeFileSync(fd, piece, unlessAborted(options));
}

export class FileHandle extends EventEmitter {
  /** -1 once closed. */
  fd: number;

  constructor(fd: number) {
    super();
    this.fd = fd;
  }

  read(
    first?: Uint8Array | descriptors.ReadOptions,
    start?: number | descriptors.Span | null,
    length?: Position,
    position?: Position,
  ): Promise<{ bytesRead: number; buffer: Uint8Array }> {
    const hasBuffer = ArrayBuffer.isView(first);
    const buffer = hasBuffer ? first : (first?.buffer ?? Buffer.alloc(READ_SIZE));
    const span = hasBuffer ? start : first;
    return later(() => ({ bytesRead: descriptors.readSync(this.fd, buffer, span, length, position), buffer }));
  }

  write<B extends string | Uint8Array>(
    buffer: B,
    start?: Position | descriptors.Span,
    extent?: Position | string,
    position?: Position,
  ): Promise<{ bytesWritten: number; buffer: B }> {
    return later(() => ({ bytesWritten: descriptors.writeSync(this.fd, buffer, start, extent, position), buffer }));
  }

  readv(buffers: Uint8Array[], position?: Position): Promise<{ bytesRead: number; buffers: Uint8Array[] }> {
    return later(() => ({ bytesRead: descriptors.readvSync(this.fd, buffers, position), buffers }));
  }

  writev(buffers: Uint8Array[], position?: Position): Promise<{ bytesWritten: number; buffers: Uint8Array[] }> {
    return later(() => ({ bytesWritten: descriptors.writevSync(this.fd, buffers, position), buffers }));
  }

  /** @specialize */
  readFile(options?: Options): Promise<string | Buffer> {
    return later(() => readFileSync(this.fd, unlessAborted(options)));
  }

  writeFile(data: Contents, options?: Options): Promise<void> {
    if (!isWhole(data)) return writePieces(this.fd, data, options);
    return later(() => writeFileSync(this.fd, data, unlessAborted(options)));
  }

  appendFile(data: Contents, options?: Options): Promise<void> {
    return this.writeFile(data, options);
  }

  createReadStream(options?: FileStreamOptions): ReadStream {
    return new ReadStream("", { ...options, fd: this });
  }

  createWriteStream(options?: FileStreamOptions): WriteStream {
    return new WriteStream("", { ...options, fd: this });
  }

  readLines(options?: FileStreamOptions): AsyncIterable<string> {
    return createInterface({ input: this.createReadStream(options) });
  }

  readableWebStream(): ReadableStream<Uint8Array> {
    return new ReadableStream<Uint8Array>({
      type: "bytes",
      pull: async (controller): Promise<void> => {
        const { bytesRead, buffer } = await this.read();
        if (bytesRead > 0) controller.enqueue(buffer.subarray(0, bytesRead));
        else controller.close();
      },
    });
  }

  stat(options?: StatOptions): Promise<Stats> {
    return later(() => fstatSync(this.fd, options));
  }

  truncate(length?: number): Promise<void> {
    return later(() => descriptors.ftruncateSync(this.fd, length));
  }

  chmod(mode: number | string): Promise<void> {
    return later(() => descriptors.fchmodSync(this.fd, mode));
  }

  chown(user: number, group: number): Promise<void> {
    return later(() => descriptors.fchownSync(this.fd, user, group));
  }

  utimes(accessed: Time, modified: Time): Promise<void> {
    return later(() => futimesSync(this.fd, accessed, modified));
  }

  sync(): Promise<void> {
    return later(() => descriptors.fsyncSync(this.fd));
  }

  datasync(): Promise<void> {
    return this.sync();
  }

  close(): Promise<void> {
    return later(() => this.release());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal */
  release(): void {
    const { fd } = this;
    if (fd < 0) return;
    this.fd = -1;
    descriptors.closeSync(fd);
    this.emit("close");
  }
}
