import { nextTick } from "../../core/microtasks.ts";
import { Immediate } from "../../events/loop.ts";
import { Deflater, Inflater } from "../../system/zlib.ts";
import { Buffer, bufferOver } from "../buffer.ts";
import { whenOver } from "../streams/finished.ts";
import type { Callback } from "../streams/lifecycle.ts";
import { Transform } from "../streams/transform.ts";
import { Z_FINISH, Z_FULL_FLUSH, Z_NO_FLUSH, Z_SYNC_FLUSH } from "./constants.ts";
import { deflaterFor, flushMode, inflaterFor, type StreamOptions } from "./options.ts";

/** How much goes in or comes out before timers and other streams get a turn. */
const BYTES_PER_TURN = 65536;

/** An empty chunk that takes a flush through the queue of writes. */
interface Flush {
  chunk: Buffer;
  mode: number;
  after: (() => void) | undefined;
}

abstract class Zlib extends Transform {
  /** The input that has been used. */
  bytesWritten = 0;
  /** Code that calls `_processChunk` first disarms the `close` that Node has here. */
  _handle = { close(): void {} };
  private readonly codec: Deflater | Inflater;
  private readonly usualMode: number;
  private readonly lastMode: number;
  private readonly flushes: Flush[] = [];
  private workSinceTurn = 0;
  /** Goes on with a chunk whose output has filled the buffer. */
  private afterRead: (() => void) | undefined;

  constructor(codec: Deflater | Inflater, options: StreamOptions | undefined) {
    super({ highWaterMark: options?.highWaterMark, signal: options?.signal, autoDestroy: options?.autoDestroy });
    this.codec = codec;
    this.usualMode = flushMode("options.flush", options?.flush ?? Z_NO_FLUSH);
    this.lastMode = flushMode("options.finishFlush", options?.finishFlush ?? Z_FINISH);
  }

  flush(first?: number | Callback, second?: Callback): void {
    const mode = typeof first === "number" ? flushMode("kind", first) : Z_FULL_FLUSH;
    this.queueFlush(mode, undefined, typeof first === "function" ? first : second);
  }

  params(level: number, strategy: number, callback?: Callback): void {
    const { codec } = this;
    Deflater.checkEffort(level, strategy);
    this.queueFlush(Z_SYNC_FLUSH, () => codec instanceof Deflater && codec.setEffort(level, strategy), callback);
  }

  reset(): void {
    this.codec.reset();
  }

  close(callback?: Callback): void {
    if (callback !== undefined) whenOver(this, {}, callback);
    this.destroy();
  }

  /** Undocumented, but kept by Node for the packages that compress a stream synchronously. */
  _processChunk(chunk: Uint8Array, mode: number): Buffer {
    return Buffer.concat([...this.codec.run(chunk, mode)]);
  }

  /** `process` waits for the reader by itself, so a write need not be held back as in other transforms. */
  override _write(chunk: unknown, _encoding: string | undefined, callback: Callback): void {
    const flush = chunk === this.flushes.at(0)?.chunk ? this.flushes.shift() : undefined;
    this.process(chunk as Buffer, flush?.mode ?? this.usualMode, (error) => {
      flush?.after?.();
      callback(error);
    });
  }

  /** As in Node, "finish" does not wait for the last output to be read. */
  override _final(callback: Callback): void {
    callback();
  }

  _flush(callback: Callback): void {
    this.process(new Uint8Array(0), this.lastMode, callback);
  }

  override _read(): void {
    const goOn = this.afterRead;
    this.afterRead = undefined;
    goOn?.();
  }

  private queueFlush(mode: number, after: (() => void) | undefined, callback: Callback | undefined): void {
    if (!this.writableEnded) {
      const chunk = Buffer.alloc(0);
      this.flushes.push({ chunk, mode, after });
      this.write(chunk, callback);
    } else if (callback !== undefined && this.writableFinished) nextTick(callback);
    else if (callback !== undefined) this.once("end", callback);
  }

  private process(bytes: Uint8Array, mode: number, callback: Callback): void {
    const { codec } = this;
    const pieces = codec.run(bytes, mode);
    const goOn = (): void => {
      while (!this.destroyed) {
        if (this.workSinceTurn >= BYTES_PER_TURN) {
          this.workSinceTurn = 0;
          return void new Immediate(goOn);
        }
        let step: IteratorResult<Uint8Array>;
        try {
          step = pieces.next();
        } catch (error) {
          return void callback(error);
        }
        if (step.done) break;
        this.workSinceTurn += step.value.length;
        // The listeners of "data" may have read on already.
        if (this.push(bufferOver(step.value)) || this._readableState.reading) continue;
        this.afterRead = goOn;
        return;
      }
      const surplus = codec instanceof Inflater ? codec.surplus : 0;
      this.bytesWritten += bytes.length - surplus;
      // What follows the end of the data is ignored.
      if (surplus > 0) this.push(null);
      callback();
    };
    this.workSinceTurn += bytes.length;
    goOn();
  }
}

export class Deflate extends Zlib {
  constructor(options?: StreamOptions) {
    super(deflaterFor("zlib", options), options);
  }
}

export function createDeflate(options?: StreamOptions): Deflate {
  return new Deflate(options);
}

export class DeflateRaw extends Zlib {
  constructor(options?: StreamOptions) {
    super(deflaterFor("raw", options), options);
  }
}

export function createDeflateRaw(options?: StreamOptions): DeflateRaw {
  return new DeflateRaw(options);
}

export class Gzip extends Zlib {
  constructor(options?: StreamOptions) {
    super(deflaterFor("gzip", options), options);
  }
}

export function createGzip(options?: StreamOptions): Gzip {
  return new Gzip(options);
}

export class Inflate extends Zlib {
  constructor(options?: StreamOptions) {
    super(inflaterFor("zlib", options), options);
  }
}

export function createInflate(options?: StreamOptions): Inflate {
  return new Inflate(options);
}

export class InflateRaw extends Zlib {
  constructor(options?: StreamOptions) {
    super(inflaterFor("raw", options), options);
  }
}

export function createInflateRaw(options?: StreamOptions): InflateRaw {
  return new InflateRaw(options);
}

export class Gunzip extends Zlib {
  constructor(options?: StreamOptions) {
    super(inflaterFor("gzip", options), options);
  }
}

export function createGunzip(options?: StreamOptions): Gunzip {
  return new Gunzip(options);
}

export class Unzip extends Zlib {
  constructor(options?: StreamOptions) {
    super(inflaterFor("either", options), options);
  }
}

export function createUnzip(options?: StreamOptions): Unzip {
  return new Unzip(options);
}
