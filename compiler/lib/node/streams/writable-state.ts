// The writing side of a stream: one `_write` at a time, a queue for the rest, and "drain" and "finish".

import { nextTick } from "../../core/microtasks.ts";
import { isObject } from "../../intrinsics.ts";
import { ArgumentError, SystemError } from "../../system/errors.ts";
import { Buffer, bufferOfView } from "../buffer.ts";
import { encodingOf } from "../encodings.ts";
import {
  type Callback,
  calledTwice,
  type Destroyable,
  fail,
  invalidChunk,
  recordError,
  SideState,
  type StreamOptions,
} from "./lifecycle.ts";

export interface QueuedWrite {
  chunk: unknown;
  encoding: string | undefined;
  callback: Callback | undefined;
}

export interface WritableOptions extends StreamOptions {
  decodeStrings?: boolean;
  writableObjectMode?: boolean;
  writableHighWaterMark?: number;
  write?(chunk: unknown, encoding: string | undefined, callback: Callback): void;
  writev?(writes: QueuedWrite[], callback: Callback): void;
  final?(callback: Callback): void;
}

export interface Sink extends Destroyable {
  _write(chunk: unknown, encoding: string | undefined, callback: Callback): void;
  _writev?(writes: QueuedWrite[], callback: Callback): void;
  _final?(callback: Callback): void;
}

/** Writes that `_write` took at once and that have the same callback, and so can share a tick. */
interface Batch {
  count: number;
  callback: Callback | undefined;
}

function destroyedError(call: string): Error {
  return new SystemError("ERR_STREAM_DESTROYED", `Cannot call ${call} after a stream was destroyed`);
}

export class WritableState extends SideState {
  decodeStrings: boolean;
  /** False for a duplex stream that was made without this side. */
  writable: boolean | undefined;
  buffered: QueuedWrite[] = [];
  corked = 0;
  writing = false;
  needDrain = false;
  ending = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  /** The callbacks that must run before "finish". */
  pendingcb = 0;
  private readonly stream: Sink;
  private readonly onWritten: Callback = (error) => this.written(error);
  private currentCallback: Callback | undefined;
  private currentLength = 0;
  private isAwaitingCallback = false;
  private isFlushing = false;
  private batch: Batch | undefined;
  private endCallbacks: Callback[] | undefined;

  constructor(stream: Sink, options: WritableOptions | undefined, isDuplex: boolean) {
    super(options, isDuplex && options?.writableObjectMode, isDuplex ? options?.writableHighWaterMark : undefined);
    this.stream = stream;
    this.decodeStrings = options?.decodeStrings !== false;
  }

  get bufferedRequestCount(): number {
    return this.buffered.length;
  }

  getBuffer(): QueuedWrite[] {
    return this.buffered.slice();
  }

  /** @internal */
  start(): void {
    if (!this.writing) this.flush();
    this.finishIfDone(false);
  }

  /**
   * Returns whether there is room for more, or the reason for refusing the chunk.
   * @internal
   */
  write(given: unknown, givenEncoding: string | undefined, callback: Callback | undefined): boolean | Error {
    if (given === null) throw new ArgumentError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
    let chunk: unknown = given;
    let encoding = givenEncoding || (this.objectMode ? undefined : this.defaultEncoding);
    if (givenEncoding && givenEncoding !== "buffer") encodingOf(givenEncoding);
    if (!this.objectMode && (typeof given !== "string" || this.decodeStrings)) {
      chunk = typeof given === "string" ? Buffer.from(given, encoding) : isObject(given) ? bufferOfView(given) : null;
      if (chunk === null) throw invalidChunk();
      encoding = "buffer";
    }
    if (this.ending || this.destroyed) {
      const error = this.ending
        ? new SystemError("ERR_STREAM_WRITE_AFTER_END", "write after end")
        : destroyedError("write");
      nextTick(() => callback?.(error));
      fail(this.stream, error, true);
      return error;
    }

    const size = this.sizeOf(chunk);
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked > 0 || this.errored || !this.constructed) {
      this.buffered.push({ chunk, encoding, callback });
    } else {
      this.prepare(size, callback);
      this.stream._write(chunk, encoding, this.onWritten);
      this.sync = false;
    }
    const hasRoom = this.length < this.highWaterMark || this.length === 0;
    if (!hasRoom) this.needDrain = true;
    return hasRoom && !this.errored && !this.destroyed;
  }

  /** @internal */
  uncork(): void {
    if (this.corked === 0) return;
    this.corked--;
    if (this.writing || this.buffered.length === 0) return;
    this.flush();
    this.finishIfDone(true);
  }

  /** @internal */
  end(chunk: unknown, encoding: string | undefined, callback: Callback | undefined): void {
    const result = chunk === null || chunk === undefined ? true : this.write(chunk, encoding, undefined);
    let error = typeof result === "boolean" ? undefined : result;
    if (this.corked > 0) {
      this.corked = 1;
      this.uncork();
    }
    if (error === undefined && !this.errored && !this.ending) {
      this.ending = true;
      this.finishIfDone(true);
      this.ended = true;
    } else if (callback !== undefined && this.finished) {
      error ??= new SystemError("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished");
    } else if (callback !== undefined && this.destroyed) error ??= destroyedError("end");
    if (callback === undefined) return;
    const outcome = error ?? this.errored;
    if (outcome || this.finished) nextTick(() => callback(outcome));
    else {
      this.endCallbacks ??= [];
      this.endCallbacks.push(callback);
    }
  }

  /** @internal */
  abandonSoon(): void {
    if (this.buffered.length > 0 || this.endCallbacks !== undefined) nextTick(() => this.abandon());
  }

  private sizeOf(chunk: unknown): number {
    return !this.objectMode && (typeof chunk === "string" || chunk instanceof Buffer) ? chunk.length : 1;
  }

  private prepare(size: number, callback: Callback | undefined): void {
    this.currentLength = size;
    this.currentCallback = callback;
    this.isAwaitingCallback = true;
    this.writing = true;
    this.sync = true;
  }

  private written(error: unknown): void {
    if (!this.isAwaitingCallback) return void fail(this.stream, calledTwice());
    const { sync, currentCallback: callback } = this;
    this.isAwaitingCallback = false;
    this.writing = false;
    this.currentCallback = undefined;
    this.length -= this.currentLength;
    if (error) {
      recordError(this.stream, error);
      if (sync) nextTick(() => this.afterFailure(error, callback));
      else this.afterFailure(error, callback);
      return;
    }
    if (this.buffered.length > 0) this.flush();
    if (!sync) this.afterWrites(1, callback);
    else if (this.batch !== undefined && this.batch.callback === callback) this.batch.count++;
    else if (callback === undefined && !this.objectMode && !this.destroyed && !(this.needDrain && this.length === 0)) {
      this.pendingcb--;
      this.finishIfDone(true);
    } else {
      const batch = { count: 1, callback };
      this.batch = batch;
      nextTick(() => {
        this.batch = undefined;
        this.afterWrites(batch.count, callback);
      });
    }
  }

  private afterWrites(count: number, callback: Callback | undefined): void {
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.stream.emit("drain");
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback?.(null);
    }
    if (this.destroyed) this.abandon();
    this.finishIfDone(true);
  }

  private afterFailure(error: unknown, callback: Callback | undefined): void {
    this.pendingcb--;
    callback?.(error);
    this.abandon();
    fail(this.stream, error);
  }

  /** Tells all who wait that their data will never be written. */
  private abandon(): void {
    if (this.writing) return;
    for (const { chunk, callback } of this.buffered.splice(0)) {
      this.length -= this.sizeOf(chunk);
      callback?.(this.errored ?? destroyedError("write"));
    }
    for (const callback of this.takeEndCallbacks()) callback(this.errored ?? destroyedError("end"));
  }

  private takeEndCallbacks(): Callback[] {
    const callbacks = this.endCallbacks ?? [];
    this.endCallbacks = undefined;
    return callbacks;
  }

  /** Hands the queue on, for as long as the writes complete at once. */
  private flush(): void {
    if (this.corked > 0 || this.isFlushing || this.destroyed || !this.constructed) return;
    const { stream } = this;
    this.isFlushing = true;
    if (this.buffered.length > 1 && typeof stream._writev === "function") {
      const writes = this.buffered;
      this.buffered = [];
      this.pendingcb -= writes.length - 1;
      const tellAll = (error?: unknown): void => {
        for (const { callback } of writes) callback?.(error);
      };
      this.prepare(this.length, writes.some(({ callback }) => callback !== undefined) ? tellAll : undefined);
      stream._writev(writes.slice(), this.onWritten);
      this.sync = false;
    } else {
      while (this.buffered.length > 0 && !this.writing) {
        const { chunk, encoding, callback } = this.buffered.shift() as QueuedWrite;
        this.prepare(this.sizeOf(chunk), callback);
        if (this.destroyed) this.written(destroyedError("write"));
        else stream._write(chunk, encoding, this.onWritten);
        this.sync = false;
      }
    }
    this.isFlushing = false;
  }

  private isDone(): boolean {
    const isIdle = this.constructed && !this.writing && this.length === 0 && this.buffered.length === 0;
    const isSound = !this.destroyed && !this.errored && !this.errorEmitted && !this.closeEmitted;
    return this.ending && !this.finished && isIdle && isSound;
  }

  private finishIfDone(waitsForTick: boolean): void {
    if (!this.isDone()) return;
    if (!this.prefinished && !this.finalCalled) this.finalize();
    if (this.pendingcb > 0) return;
    if (waitsForTick) {
      this.pendingcb++;
      nextTick(() => {
        if (this.isDone()) this.finish();
        else this.pendingcb--;
      });
    } else if (this.isDone()) {
      this.pendingcb++;
      this.finish();
    }
  }

  private finalize(): void {
    const { stream } = this;
    if (typeof stream._final !== "function") {
      this.prefinished = true;
      stream.emit("prefinish");
      return;
    }
    let wasCalled = false;
    const done = (error?: unknown): void => {
      if (wasCalled) return void fail(stream, error ?? calledTwice());
      wasCalled = true;
      this.pendingcb--;
      if (error) {
        for (const callback of this.takeEndCallbacks()) callback(error);
        fail(stream, error, this.sync);
      } else if (this.isDone()) {
        this.prefinished = true;
        stream.emit("prefinish");
        this.pendingcb++;
        nextTick(() => this.finish());
      }
    };
    this.finalCalled = true;
    this.sync = true;
    this.pendingcb++;
    try {
      stream._final(done);
    } catch (error) {
      done(error);
    }
    this.sync = false;
  }

  private finish(): void {
    const { stream } = this;
    this.pendingcb--;
    this.finished = true;
    if (this.endCallbacks !== undefined) for (const callback of this.takeEndCallbacks()) callback(null);
    stream.emit("finish");
    const reading = stream._readableState;
    if (this.autoDestroy && (!reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false))))
      stream.destroy();
  }
}
