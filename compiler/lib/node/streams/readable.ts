import { AbortError } from "../../events/abort.ts";
import { adopt, type EventName, type Listener, register, unregister } from "../../events/emitter.ts";
import { compose } from "./compose.ts";
import { whenOver } from "./finished.ts";
import { chunksOf, readableFrom } from "./iteration.ts";
import { begin, type Callback, destroyStream, notImplemented, setDestroyed } from "./lifecycle.ts";
import {
  accepted,
  countOf,
  first,
  type OperatorOptions,
  type Reducer,
  reduce,
  results,
  slice,
  toArray,
  type Visitor,
  visited,
} from "./operators.ts";
import { pipe, unpipe } from "./pipe.ts";
import { type ReadableOptions, ReadableState } from "./readable-state.ts";
import { type AnyStream, isDisturbed } from "./status.ts";
import { descends, type PipeOptions, Stream } from "./stream.ts";
import { readableToWeb, readingFrom } from "./web/adapters.ts";
import type { ReadableStream } from "./web/readable.ts";
import type { Strategy } from "./web/support.ts";

export type { ReadableOptions };

export function addReadingSide(stream: Readable, options: ReadableOptions | undefined, isDuplex: boolean): void {
  stream._readableState = new ReadableState(stream, options, isDuplex);
  if (typeof options?.read === "function") stream._read = options.read;
}

/** @enumerable */
export class Readable extends Stream {
  /** @optional */
  declare _readableState: ReadableState;

  constructor(options?: ReadableOptions) {
    super(options);
    this.setUp(options);
  }

  static call(this: unknown, options?: ReadableOptions): Readable {
    if (!descends(this, Readable)) return new Readable(options);
    adoptReadable(this, options);
    return this;
  }

  static from(source: Iterable<unknown> | AsyncIterable<unknown>, options?: ReadableOptions): Readable {
    return readableFrom(source, options);
  }

  static fromWeb(stream: ReadableStream, options?: ReadableOptions): Readable {
    return new Readable({ ...options, ...readingFrom(stream) });
  }

  static toWeb(stream: Readable, options?: { strategy?: Strategy<unknown> }): ReadableStream {
    return readableToWeb(stream, options?.strategy);
  }

  static isDisturbed(stream: AnyStream): boolean {
    return isDisturbed(stream);
  }

  get readable(): boolean {
    const state = this._readableState;
    return !!state && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  }

  set readable(value: boolean) {
    if (this._readableState) this._readableState.readable = !!value;
  }

  get readableDidRead(): boolean {
    return this._readableState.dataEmitted;
  }

  get readableAborted(): boolean {
    const state = this._readableState;
    return state.readable !== false && (state.destroyed || !!state.errored) && !state.endEmitted;
  }

  get readableHighWaterMark(): number {
    return this._readableState.highWaterMark;
  }

  get readableFlowing(): boolean | null {
    return this._readableState.flowing;
  }

  set readableFlowing(value: boolean | null) {
    this._readableState.flowing = value;
  }

  get readableLength(): number {
    return this._readableState.length;
  }

  get readableObjectMode(): boolean {
    return this._readableState.objectMode;
  }

  get readableEncoding(): string | null {
    return this._readableState.encoding;
  }

  get readableEnded(): boolean {
    return this._readableState.endEmitted;
  }

  get errored(): unknown {
    return this._readableState.errored;
  }

  get closed(): boolean {
    return this._readableState.closed;
  }

  get destroyed(): boolean {
    return !!this._readableState?.destroyed;
  }

  set destroyed(value: boolean) {
    setDestroyed(this, value);
  }

  _read(_size: number): void {
    throw notImplemented("_read");
  }

  _destroy(error: unknown, callback: Callback): void {
    callback(error);
  }

  destroy(error?: unknown, callback?: Callback): this {
    destroyStream(this, error, callback);
    return this;
  }

  push(chunk: unknown, encoding?: string): boolean {
    return this._readableState.add(chunk, encoding, false);
  }

  unshift(chunk: unknown, encoding?: string): boolean {
    return this._readableState.add(chunk, encoding, true);
  }

  read(size?: number): unknown {
    return this._readableState.read(size);
  }

  setEncoding(encoding: string): this {
    this._readableState.setEncoding(encoding);
    return this;
  }

  resume(): this {
    this._readableState.resume();
    return this;
  }

  pause(): this {
    this._readableState.pause();
    return this;
  }

  isPaused(): boolean {
    return this._readableState.paused === true || this._readableState.flowing === false;
  }

  override pipe<T extends AnyStream>(target: T, options?: PipeOptions): T {
    pipe(this, target, options);
    return target;
  }

  unpipe(target?: AnyStream): this {
    unpipe(this, target);
    return this;
  }

  override on(name: EventName, listener: Listener): this {
    register(this, name, listener, false);
    this._readableState.listenerAdded(name);
    return this;
  }

  override addListener(name: EventName, listener: Listener): this {
    register(this, name, listener, false);
    this._readableState.listenerAdded(name);
    return this;
  }

  override removeListener(name: EventName, listener: Listener): this {
    unregister(this, name, listener);
    this._readableState.listenerRemoved(name);
    return this;
  }

  override off(name: EventName, listener: Listener): this {
    return this.removeListener(name, listener);
  }

  override removeAllListeners(name?: EventName): this {
    super.removeAllListeners(name);
    this._readableState.listenerRemoved(name ?? "readable");
    return this;
  }

  /** Takes its data from a stream of the oldest kind. */
  wrap(source: AnyStream): this {
    let isPaused = false;
    source.on("data", (chunk: unknown) => {
      if (this.push(chunk) || !source.pause) return;
      isPaused = true;
      source.pause();
    });
    source.on("end", () => this.push(null)).on("error", (error: unknown) => this.destroy(error));
    source.on("close", () => this.destroy()).on("destroy", () => this.destroy());
    this._read = (): void => {
      if (isPaused) source.resume?.();
      isPaused = false;
    };
    return this;
  }

  compose(stage: unknown): AnyStream {
    return compose(this, stage);
  }

  map(visitor: Visitor, options?: OperatorOptions): Readable {
    return readableFrom(results(visited(this, visitor, options), false), undefined);
  }

  flatMap(visitor: Visitor, options?: OperatorOptions): Readable {
    return readableFrom(results(visited(this, visitor, options), true), undefined);
  }

  filter(visitor: Visitor, options?: OperatorOptions): Readable {
    return readableFrom(accepted(visited(this, visitor, options)), undefined);
  }

  drop(count: number, options?: OperatorOptions): Readable {
    return readableFrom(slice(this, countOf(count), Infinity, options), undefined);
  }

  take(count: number, options?: OperatorOptions): Readable {
    return readableFrom(slice(this, 0, countOf(count), options), undefined);
  }

  async forEach(visitor: Visitor, options?: OperatorOptions): Promise<void> {
    await first(visited(this, visitor, options), undefined);
  }

  async find(visitor: Visitor, options?: OperatorOptions): Promise<unknown> {
    return (await first(visited(this, visitor, options), true))?.chunk;
  }

  async some(visitor: Visitor, options?: OperatorOptions): Promise<boolean> {
    return (await first(visited(this, visitor, options), true)) !== undefined;
  }

  async every(visitor: Visitor, options?: OperatorOptions): Promise<boolean> {
    return (await first(visited(this, visitor, options), false)) === undefined;
  }

  reduce(reducer: Reducer, ...rest: unknown[]): Promise<unknown> {
    return reduce(this, reducer, rest);
  }

  toArray(options?: OperatorOptions): Promise<unknown[]> {
    return toArray(this, options);
  }

  iterator(options?: { destroyOnReturn?: boolean }): AsyncGenerator<unknown, void> {
    return chunksOf(this, options?.destroyOnReturn !== false);
  }

  [Symbol.asyncIterator](): AsyncGenerator<unknown, void> {
    return chunksOf(this, true);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.destroyed) this.destroy(this.readableEnded ? null : new AbortError(undefined));
    await new Promise((resolve) => whenOver(this, {}, resolve));
  }

  /** A duplex stream sets up both of its sides instead. */
  protected setUp(options: ReadableOptions | undefined): void {
    setUpReadable(this, options);
  }
}

function setUpReadable(stream: Readable, options: ReadableOptions | undefined): void {
  addReadingSide(stream, options, false);
  begin(stream, options);
}

export function adoptReadable(stream: Readable, options: ReadableOptions | undefined): void {
  adopt(stream, options);
  setUpReadable(stream, options);
}
