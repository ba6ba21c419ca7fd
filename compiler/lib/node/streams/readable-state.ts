// The reading side of a stream: its buffer, and when it calls `_read` and emits "data", "readable" and "end".

import { nextTick } from "../../core/microtasks.ts";
import { isObject } from "../../intrinsics.ts";
import { checkRange, SystemError } from "../../system/errors.ts";
import { Buffer, bufferOfView } from "../buffer.ts";
import { StringDecoder } from "../string_decoder.ts";
import { fail, invalidChunk, SideState, type StreamOptions } from "./lifecycle.ts";
import type { Readable } from "./readable.ts";
import type { AnyStream } from "./status.ts";

export interface ReadableOptions extends StreamOptions {
  encoding?: string;
  readableObjectMode?: boolean;
  readableHighWaterMark?: number;
  read?(size: number): void;
}

type Piece = string | Buffer;

const LARGEST_READ = 2 ** 30;

export class ReadableState extends SideState {
  buffer: unknown[] = [];
  /** Null until something has asked for the data, or has paused it. */
  flowing: boolean | null = null;
  /** False for a duplex stream that was made without this side. */
  readable: boolean | undefined;
  reading = false;
  readingMore = false;
  endEmitted = false;
  dataEmitted = false;
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  resumeScheduled = false;
  /** Null until the first `pause` or `resume`. */
  paused: boolean | null = null;
  decoder: StringDecoder | null = null;
  encoding: string | null = null;
  pipes: AnyStream[] = [];
  /**
   * The targets of `pipe` that are full.
   * @internal
   */
  blockers: AnyStream[] | undefined;
  private readonly stream: Readable;

  constructor(stream: Readable, options: ReadableOptions | undefined, isDuplex: boolean) {
    super(options, isDuplex && options?.readableObjectMode, isDuplex ? options?.readableHighWaterMark : undefined);
    this.stream = stream;
    if (options?.encoding) this.setEncoding(options.encoding);
  }

  get pipesCount(): number {
    return this.pipes.length;
  }

  /** @internal */
  start(): void {
    if (this.needReadable) this.fillSoon();
  }

  /** @internal */
  setEncoding(encoding: string): void {
    const decoder = new StringDecoder(encoding);
    this.decoder = decoder;
    this.encoding = decoder.encoding;
    let text = "";
    for (const piece of this.buffer) text += decoder.write(piece as Piece);
    this.buffer = text === "" ? [] : [text];
    this.length = text.length;
  }

  /**
   * `push`, or with `isFirst`, `unshift`.
   * @internal
   */
  add(given: unknown, encoding: string | undefined, isFirst: boolean): boolean {
    const { stream } = this;
    if (given === null) {
      this.reading = false;
      this.end();
      return false;
    }
    const chunk = this.objectMode || given === undefined ? given : this.pieceOf(given, encoding, isFirst);
    if (chunk === null) fail(stream, invalidChunk());
    else if (!this.objectMode && !(chunk as Piece | undefined)?.length) {
      if (!isFirst) this.skip();
    } else if (isFirst && this.endEmitted) {
      fail(stream, new SystemError("ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"));
    } else if (!isFirst && this.ended) {
      fail(stream, new SystemError("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"));
    } else if (this.destroyed || this.errored) return false;
    else if (isFirst) this.accept(chunk, true);
    else {
      this.reading = false;
      const decoded = this.decoder === null ? chunk : this.decoder.write(chunk as Piece);
      if (decoded === "" && !this.objectMode) this.skip();
      else this.accept(decoded, false);
    }
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  /** @internal */
  read(size: number | undefined): unknown {
    const { stream } = this;
    const wanted = size === undefined ? Number.NaN : Math.trunc(+size);
    if (wanted > this.highWaterMark) this.raiseMark(wanted);
    if (wanted !== 0) this.emittedReadable = false;
    const isFull = this.length > 0 && this.length >= this.highWaterMark;
    if (wanted === 0 && this.needReadable && (isFull || this.ended)) {
      if (this.length === 0 && this.ended) this.emitEndSoon();
      else this.announce();
      return null;
    }

    let count = this.available(wanted);
    if (count === 0 && this.ended) {
      if (this.length === 0) this.emitEndSoon();
      return null;
    }
    const runsLow = this.needReadable || this.length === 0 || this.length - count < this.highWaterMark;
    if (runsLow && !(this.ended || this.reading || this.destroyed || this.errored) && this.constructed) {
      this.askSource();
      if (!this.reading) count = this.available(wanted);
    }

    const chunk = count > 0 ? this.take(count) : null;
    if (chunk === null) this.needReadable = this.length <= this.highWaterMark;
    else {
      this.length -= count;
      this.blockers = undefined;
    }
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && (size === undefined || wanted !== count)) this.emitEndSoon();
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) {
      this.dataEmitted = true;
      stream.emit("data", chunk);
    }
    return chunk;
  }

  /** @internal */
  resume(): void {
    this.paused = false;
    if (this.flowing) return;
    // Whoever listens for "readable" decides when to read.
    this.flowing = !this.readableListening;
    if (this.resumeScheduled) return;
    this.resumeScheduled = true;
    nextTick(() => {
      const { stream } = this;
      if (!this.reading) stream.read(0);
      this.resumeScheduled = false;
      stream.emit("resume");
      this.flow();
      if (this.flowing && !this.reading) stream.read(0);
    });
  }

  /** @internal */
  pause(): void {
    if (this.flowing !== false) {
      this.flowing = false;
      this.stream.emit("pause");
    }
    this.paused = true;
  }

  /** @internal */
  flow(): void {
    while (this.flowing && this.stream.read() !== null);
  }

  /** @internal */
  listenerAdded(name: unknown): void {
    const { stream } = this;
    if (name === "data") {
      this.readableListening = stream.listenerCount("readable") > 0;
      if (this.flowing !== false) stream.resume();
    } else if (name === "readable" && !this.endEmitted && !this.readableListening) {
      this.readableListening = true;
      this.needReadable = true;
      this.flowing = false;
      this.emittedReadable = false;
      if (this.length > 0) this.announce();
      else if (!this.reading) nextTick(() => stream.read(0));
    }
  }

  /** @internal */
  listenerRemoved(name: unknown): void {
    if (name !== "readable") return;
    // After a tick, so that a listener that is replaced at once changes nothing.
    nextTick(() => {
      const { stream } = this;
      this.readableListening = stream.listenerCount("readable") > 0;
      if (this.resumeScheduled && this.paused === false) this.flowing = true;
      else if (stream.listenerCount("data") > 0) stream.resume();
      else if (!this.readableListening) this.flowing = null;
    });
  }

  /** Null for what is neither text nor bytes. */
  private pieceOf(chunk: unknown, given: string | undefined, isFirst: boolean): Piece | null {
    if (typeof chunk !== "string") return isObject(chunk) ? bufferOfView(chunk) : null;
    const encoding = given || this.defaultEncoding;
    if (encoding === this.encoding) return chunk;
    const bytes = Buffer.from(chunk, encoding);
    return isFirst && this.encoding !== null ? bytes.toString(this.encoding) : bytes;
  }

  private skip(): void {
    this.reading = false;
    this.fillSoon();
  }

  private accept(chunk: unknown, isFirst: boolean): void {
    if (this.flowing && this.length === 0 && !this.sync && this.stream.listenerCount("data") > 0) {
      this.blockers = undefined;
      this.dataEmitted = true;
      this.stream.emit("data", chunk);
    } else {
      this.length += this.objectMode ? 1 : (chunk as Piece).length;
      if (isFirst) this.buffer.unshift(chunk);
      else this.buffer.push(chunk);
      if (this.needReadable) this.announce();
    }
    this.fillSoon();
  }

  private end(): void {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.objectMode ? 1 : rest.length;
    }
    this.ended = true;
    if (this.sync) this.announce();
    else {
      this.needReadable = false;
      this.emittedReadable = true;
      this.emitReadable();
    }
  }

  private raiseMark(wanted: number): void {
    checkRange("size", wanted, 0, LARGEST_READ);
    let mark = 1;
    while (mark < wanted) mark *= 2;
    this.highWaterMark = mark;
  }

  /** How much a read gives now. NaN asks for whatever there is. */
  private available(wanted: number): number {
    if (wanted <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(wanted)) return this.flowing && this.length > 0 ? (this.buffer[0] as Piece).length : this.length;
    return wanted <= this.length ? wanted : this.ended ? this.length : 0;
  }

  private askSource(): void {
    this.reading = true;
    this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      fail(this.stream, error);
    }
    this.sync = false;
  }

  private take(count: number): unknown {
    if (this.length === 0) return null;
    if (this.objectMode) return this.buffer.shift();
    const first = this.takePiece(count);
    if (first.length === count) return first;
    const pieces = [first];
    for (let left = count - first.length; left > 0; left -= pieces[pieces.length - 1].length)
      pieces.push(this.takePiece(left));
    if (this.decoder === null) return Buffer.concat(pieces as Buffer[]);
    let text = "";
    for (const piece of pieces) text += typeof piece === "string" ? piece : piece.toString();
    return text;
  }

  private takePiece(most: number): Piece {
    const piece = this.buffer[0] as Piece;
    if (typeof piece !== "string" && !(piece instanceof Buffer)) throw invalidChunk();
    if (piece.length <= most) {
      this.buffer.shift();
      return piece;
    }
    this.buffer[0] = piece.slice(most);
    return piece.slice(0, most);
  }

  private announce(): void {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    nextTick(() => this.emitReadable());
  }

  private emitReadable(): void {
    if (!this.destroyed && !this.errored && (this.length > 0 || this.ended)) {
      this.stream.emit("readable");
      this.emittedReadable = false;
    }
    this.needReadable = !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.flow();
  }

  /** Reads ahead up to the high-water mark, or until the source has nothing to give at once. */
  private fillSoon(): void {
    if (this.readingMore || !this.constructed) return;
    this.readingMore = true;
    nextTick(() => {
      while (!this.ended && !this.reading && (this.length < this.highWaterMark || (this.flowing && !this.length))) {
        const before = this.length;
        this.stream.read(0);
        if (this.length === before) break;
      }
      this.readingMore = false;
    });
  }

  private emitEndSoon(): void {
    if (this.endEmitted) return;
    this.ended = true;
    nextTick(() => this.emitEnd());
  }

  private emitEnd(): void {
    // `unshift` may have put something back since.
    if (this.errored || this.closeEmitted || this.endEmitted || this.length > 0) return;
    const stream: Readable & AnyStream & { allowHalfOpen?: boolean } = this.stream;
    this.endEmitted = true;
    stream.emit("end");
    const writing = stream._writableState;
    if (stream.writable && stream.allowHalfOpen === false) {
      nextTick(() => {
        if (stream.writable) stream.end?.();
      });
    } else if (
      this.autoDestroy &&
      (!writing || (writing.autoDestroy && (writing.finished || writing.writable === false)))
    )
      stream.destroy();
  }
}
