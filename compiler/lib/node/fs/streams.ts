// Streams over files. Packages call these classes on objects of their own, so the state is in ordinary properties.

import type { AbortSignal } from "../../events/abort.ts";
import { Immediate, Watch } from "../../events/loop.ts";
import { checkRange } from "../../system/errors.ts";
import { bufferOver } from "../buffer.ts";
import { joinedBytes } from "../streams/channel-writable.ts";
import { whenOver } from "../streams/finished.ts";
import type { Callback } from "../streams/lifecycle.ts";
import { adoptReadable, Readable, type ReadableOptions } from "../streams/readable.ts";
import { descends } from "../streams/stream.ts";
import { adoptWritable, Writable } from "../streams/writable.ts";
import type { QueuedWrite } from "../streams/writable-state.ts";
import { refuseOption } from "../unsupported-option.ts";
import { closeSync, fsyncSync, openSync, readSync, writeSync } from "./descriptors.ts";
import { FileHandle } from "./handle.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import { mayWait } from "./stats.ts";

const FILE_CHUNK = 65536;

export interface FileStreamOptions {
  encoding?: string;
  flags?: string;
  mode?: number;
  highWaterMark?: number;
  start?: number;
  end?: number;
  fd?: number | FileHandle;
  autoClose?: boolean;
  emitClose?: boolean;
  flush?: boolean;
  signal?: AbortSignal;
  fs?: unknown;
}

type Given = string | FileStreamOptions | null | undefined;
type FileStream = (ReadStream | WriteStream) & { open?(): void };

function optionsOf(given: Given): FileStreamOptions {
  return typeof given === "string" ? { encoding: given } : (given ?? {});
}

function streamOptions(given: Given, usualMark: number | undefined): ReadableOptions {
  const { encoding, highWaterMark = usualMark, autoClose, emitClose, signal } = optionsOf(given);
  return { encoding, highWaterMark, autoDestroy: autoClose, emitClose, signal };
}

function describe(stream: FileStream, path: PathLike, options: FileStreamOptions, flags: string): void {
  const { fd, start } = options;
  refuseOption("fs", options.fs);
  if (start !== undefined) checkRange("start", start, 0, Number.MAX_SAFE_INTEGER);
  stream._handle = fd instanceof FileHandle ? fd : undefined;
  stream.fd = fd instanceof FileHandle ? fd.fd : (fd ?? null);
  stream.path = stream.fd === null ? pathOf(path) : undefined;
  stream.flags = options.flags ?? flags;
  stream.mode = options.mode ?? 0o666;
  stream.start = start;
  stream.pos = start;
}

/** Unlike the other calls, a stream reports a failure to open as an event. */
function open(stream: FileStream, callback: Callback): void {
  if (stream.fd !== null) callback();
  else if (typeof stream.open === "function") {
    // An old subclass opens the file itself, and destroys the stream if that fails.
    stream.once("open", () => callback());
    stream._awaitsOpen = callback;
    stream.open();
  } else {
    new Immediate(() => {
      try {
        stream.fd = openSync(stream.path as string, stream.flags, stream.mode);
      } catch (error) {
        return callback(error);
      }
      callback();
      stream.emit("open", stream.fd);
      stream.emit("ready");
    });
  }
}

function close(stream: FileStream, cause: unknown, callback: Callback, flushes: boolean | undefined): void {
  const { fd, _handle: handle } = stream;
  let error = cause;
  stream.fd = null;
  try {
    if (fd !== null && flushes) fsyncSync(fd);
  } catch (failure) {
    error ??= failure;
  }
  try {
    if (handle !== undefined) handle.release();
    else if (fd !== null) closeSync(fd);
  } catch (failure) {
    error ??= failure;
  }
  new Immediate(() => callback(error));
}

/** What both kinds of stream include. */
export class FileMembers {
  get pending(): boolean {
    return (this as unknown as FileStream).fd === null;
  }

  /** @specialize */
  close(this: FileStream, callback?: Callback): void {
    if (callback !== undefined) whenOver(this as Readable, {}, callback);
    if (!("_writableState" in this)) return void this.destroy();
    if (!this._writableState.autoDestroy) this.on("finish", () => this.destroy());
    this.end();
  }

  _construct(this: FileStream, callback: Callback): void {
    open(this, callback);
  }
}

function setUpReading(stream: ReadStream, path: PathLike, options: FileStreamOptions): void {
  const { start = 0, end = Infinity } = options;
  describe(stream, path, options, "r");
  if (end !== Infinity) checkRange("end", end, start, Number.MAX_SAFE_INTEGER);
  stream.end = end;
  stream.bytesRead = 0;
}

let scratch = new Uint8Array(0);

function readChunk(stream: ReadStream, fd: number, size: number): void {
  const count = Math.min(size, stream.end + 1 - (stream.pos ?? stream.bytesRead));
  if (scratch.length < count) scratch = new Uint8Array(count);
  let bytes: Uint8Array;
  try {
    bytes = scratch.slice(0, count > 0 ? readSync(fd, scratch, 0, count, stream.pos) : 0);
  } catch (error) {
    return void stream.destroy(error);
  }
  stream.bytesRead += bytes.length;
  if (stream.pos !== undefined) stream.pos += bytes.length;
  stream.push(bytes.length === 0 ? null : bufferOver(bytes));
}

export interface ReadStream extends Pick<FileMembers, "pending" | "close"> {}

/** @includes ./streams.ts FileMembers */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the interface has the members that the class includes.
export class ReadStream extends Readable {
  declare fd: number | null;
  declare path: string | undefined;
  declare flags: string;
  declare mode: number;
  declare start: number | undefined;
  declare end: number;
  declare pos: number | undefined;
  declare bytesRead: number;
  declare _handle: FileHandle | undefined;
  _awaitsOpen: Callback | undefined;
  _watch: Watch | undefined;

  constructor(path: PathLike, options?: Given) {
    super(streamOptions(options, FILE_CHUNK));
    setUpReading(this, path, optionsOf(options));
  }

  static override call(this: unknown, path?: unknown, options?: Given): ReadStream {
    if (!descends(this, ReadStream)) return new ReadStream(path as PathLike, options);
    adoptReadable(this, streamOptions(options, FILE_CHUNK));
    setUpReading(this, path as PathLike, optionsOf(options));
    return this;
  }

  override destroy(error?: unknown, callback?: Callback): this {
    super.destroy(error, callback);
    giveUpOpening(this, error);
    return this;
  }

  override _read(size: number): void {
    const fd = this.fd as number;
    const read = (): void => {
      if (!this.destroyed) readChunk(this, fd, size);
    };
    // A pipe or a terminal may have nothing to give yet.
    if (mayWait(fd)) this._watch = new Watch(fd, false, read);
    else new Immediate(read);
  }

  override _destroy(error: unknown, callback: Callback): void {
    this._watch?.cancel();
    close(this, error, callback, false);
  }
}

function giveUpOpening(stream: FileStream, error: unknown): void {
  if (error && stream.fd === null) stream._awaitsOpen?.(error);
  stream._awaitsOpen = undefined;
}

function setUpWriting(stream: WriteStream, path: PathLike, options: FileStreamOptions): void {
  describe(stream, path, options, "w");
  stream.flush = options.flush;
  stream.bytesWritten = 0;
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
}

export interface WriteStream extends Pick<FileMembers, "pending" | "close"> {}

/** @includes ./streams.ts FileMembers */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the interface has the members that the class includes.
export class WriteStream extends Writable {
  declare fd: number | null;
  declare path: string | undefined;
  declare flags: string;
  declare mode: number;
  declare start: number | undefined;
  declare pos: number | undefined;
  declare flush: boolean | undefined;
  declare bytesWritten: number;
  declare _handle: FileHandle | undefined;
  _awaitsOpen: Callback | undefined;

  constructor(path: PathLike, options?: Given) {
    super(streamOptions(options, undefined));
    setUpWriting(this, path, optionsOf(options));
  }

  static override call(this: unknown, path?: unknown, options?: Given): WriteStream {
    if (!descends(this, WriteStream)) return new WriteStream(path as PathLike, options);
    adoptWritable(this, streamOptions(options, undefined));
    setUpWriting(this, path as PathLike, optionsOf(options));
    return this;
  }

  destroySoon(): void {
    this.end();
  }

  override destroy(error?: unknown, callback?: Callback): this {
    super.destroy(error, callback);
    giveUpOpening(this, error);
    return this;
  }

  /** It answers in the next turn, and what is written until then goes out in one call. */
  _writev(writes: QueuedWrite[], callback: Callback): void {
    const bytes = joinedBytes(writes);
    let failure: unknown;
    try {
      for (let offset = 0; offset < bytes.length; ) {
        const count = writeSync(this.fd as number, bytes, offset, null, this.pos);
        offset += count;
        this.bytesWritten += count;
        if (this.pos !== undefined) this.pos += count;
      }
    } catch (error) {
      failure = error;
    }
    new Immediate(() => callback(failure));
  }

  override _destroy(error: unknown, callback: Callback): void {
    close(this, error, callback, this.flush);
  }
}

export function createReadStream(path: PathLike, options?: Given): ReadStream {
  return new ReadStream(path, options);
}

export function createWriteStream(path: PathLike, options?: Given): WriteStream {
  return new WriteStream(path, options);
}
