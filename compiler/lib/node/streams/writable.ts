import { isPrototypeOf } from "../../core/model/prototypes.ts";
import { adopt } from "../../events/emitter.ts";
import { SystemError } from "../../system/errors.ts";
import { encodingOf } from "../encodings.ts";
import { begin, type Callback, destroyStream, fail, notImplemented, setDestroyed } from "./lifecycle.ts";
import type { AnyStream } from "./status.ts";
import { descends, Stream } from "./stream.ts";
import { writableToWeb, writingTo } from "./web/adapters.ts";
import type { WritableStream } from "./web/writable.ts";
import { type Sink, type WritableOptions, WritableState } from "./writable-state.ts";

export type { WritableOptions };

/** What a class gets by including the members of `Writable`. */
export type WritingSide = Omit<
  Writable,
  keyof Stream | "destroy" | "destroyed" | "errored" | "closed" | "_destroy" | "end" | "setDefaultEncoding"
>;

export function addWritingSide(
  stream: Sink & WritingSide,
  options: WritableOptions | undefined,
  isDuplex: boolean,
): void {
  stream._writableState = new WritableState(stream, options, isDuplex);
  if (typeof options?.write === "function") stream._write = options.write;
  if (typeof options?.writev === "function") stream._writev = options.writev;
  if (typeof options?.final === "function") stream._final = options.final;
}

/** @enumerable */
export class Writable extends Stream {
  /** @optional */
  declare _writableState: WritableState;

  constructor(options?: WritableOptions) {
    super(options);
    this.setUp(options);
  }

  static call(this: unknown, options?: WritableOptions): Writable {
    if (!descends(this, Writable)) return new Writable(options);
    adoptWritable(this, options);
    return this;
  }

  static fromWeb(stream: WritableStream, options?: WritableOptions): Writable {
    return new Writable({ ...options, ...writingTo(stream) });
  }

  static toWeb(stream: Writable): WritableStream {
    return writableToWeb(stream);
  }

  /** A duplex stream counts as one. */
  static [Symbol.hasInstance](value: unknown): boolean {
    if (isPrototypeOf(this.prototype, value)) return true;
    return this === Writable && (value as AnyStream | undefined)?._writableState instanceof WritableState;
  }

  get writable(): boolean {
    const state = this._writableState;
    return !!state && state.writable !== false && !state.destroyed && !state.errored && !state.ending;
  }

  set writable(value: boolean) {
    if (this._writableState) this._writableState.writable = !!value;
  }

  get writableEnded(): boolean {
    return this._writableState.ending;
  }

  get writableFinished(): boolean {
    return this._writableState.finished;
  }

  get writableAborted(): boolean {
    const state = this._writableState;
    return state.writable !== false && (state.destroyed || !!state.errored) && !state.finished;
  }

  get writableNeedDrain(): boolean {
    const state = this._writableState;
    return state.needDrain && !state.destroyed && !state.ending;
  }

  get writableHighWaterMark(): number {
    return this._writableState.highWaterMark;
  }

  get writableObjectMode(): boolean {
    return this._writableState.objectMode;
  }

  get writableCorked(): number {
    return this._writableState.corked;
  }

  get writableLength(): number {
    return this._writableState.length;
  }

  get errored(): unknown {
    return this._writableState.errored;
  }

  get closed(): boolean {
    return this._writableState.closed;
  }

  get destroyed(): boolean {
    return !!this._writableState?.destroyed;
  }

  set destroyed(value: boolean) {
    setDestroyed(this, value);
  }

  _write(this: Sink, chunk: unknown, encoding: string | undefined, callback: Callback): void {
    if (typeof this._writev !== "function") throw notImplemented("_write");
    this._writev([{ chunk, encoding, callback: undefined }], callback);
  }

  _destroy(error: unknown, callback: Callback): void {
    callback(error);
  }

  destroy(error?: unknown, callback?: Callback): this {
    destroyStream(this, error, callback);
    return this;
  }

  write(chunk: unknown, second?: string | Callback, third?: Callback): boolean {
    const callback = typeof second === "function" ? second : typeof third === "function" ? third : undefined;
    return this._writableState.write(chunk, typeof second === "string" ? second : undefined, callback) === true;
  }

  end(first?: unknown, second?: string | Callback, third?: Callback): this {
    const last = typeof first === "function" ? (first as Callback) : typeof second === "function" ? second : third;
    const chunk = typeof first === "function" ? undefined : first;
    const callback = typeof last === "function" ? last : undefined;
    this._writableState.end(chunk, typeof second === "string" ? second : undefined, callback);
    return this;
  }

  cork(): void {
    this._writableState.corked++;
  }

  uncork(): void {
    this._writableState.uncork();
  }

  setDefaultEncoding(encoding: string): this {
    encodingOf(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  }

  override pipe<T extends AnyStream>(target: T): T {
    fail(this, new SystemError("ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"));
    return target;
  }

  /** Standard output puts it off. */
  protected setUp(options: WritableOptions | undefined): void {
    setUpWritable(this, options);
  }
}

function setUpWritable(stream: Writable, options: WritableOptions | undefined): void {
  addWritingSide(stream, options, false);
  begin(stream, options);
}

export function adoptWritable(stream: Writable, options: WritableOptions | undefined): void {
  adopt(stream, options);
  setUpWritable(stream, options);
}
