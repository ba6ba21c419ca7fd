// What the reading and the writing side of a stream have in common: options, construction, failure and destruction.
//
// A stream may be any object that a constructor function has passed to `Readable.call` or the like. So the stream
// classes only forward to a state object, which has the logic. Its fields have Node's names, since packages read them.

import { nextTick } from "../../core/microtasks.ts";
import type { AbortSignal } from "../../events/abort.ts";
import type { EmitterOptions, EventEmitter } from "../../events/emitter.ts";
import { ArgumentError, SystemError } from "../../system/errors.ts";
import { addAbortSignal } from "./finished.ts";
import type { ReadableState } from "./readable-state.ts";
import type { WritableState } from "./writable-state.ts";

export type Callback = (error?: unknown) => void;

export interface StreamOptions extends EmitterOptions {
  highWaterMark?: number;
  objectMode?: boolean;
  emitClose?: boolean;
  autoDestroy?: boolean;
  defaultEncoding?: string;
  signal?: AbortSignal;
  construct?(callback: Callback): void;
  destroy?(error: unknown, callback: Callback): void;
}

export interface Destroyable extends EventEmitter {
  readonly _readableState?: ReadableState;
  readonly _writableState?: WritableState;
  _construct?(callback: Callback): void;
  _destroy(error: unknown, callback: Callback): void;
  destroy(error?: unknown): unknown;
}

const defaultMarks = { bytes: 16384, objects: 16 };

export function getDefaultHighWaterMark(objectMode: boolean): number {
  return objectMode ? defaultMarks.objects : defaultMarks.bytes;
}

export function setDefaultHighWaterMark(objectMode: boolean, mark: number): void {
  if (objectMode) defaultMarks.objects = checkedMark(mark);
  else defaultMarks.bytes = checkedMark(mark);
}

function checkedMark(mark: number): number {
  if (typeof mark === "number" && mark >= 0 && mark < Infinity && Math.floor(mark) === mark) return mark;
  throw new ArgumentError("ERR_INVALID_ARG_VALUE", "The property 'options.highWaterMark' is invalid");
}

export function notImplemented(method: string): Error {
  return new SystemError("ERR_METHOD_NOT_IMPLEMENTED", `The ${method}() method is not implemented`);
}

export function calledTwice(): Error {
  return new SystemError("ERR_MULTIPLE_CALLBACK", "Callback called multiple times");
}

export function invalidChunk(): Error {
  const message = 'The "chunk" argument must be of type string or an instance of Buffer, TypedArray, or DataView';
  return new ArgumentError("ERR_INVALID_ARG_TYPE", message);
}

export abstract class SideState {
  objectMode: boolean;
  highWaterMark: number;
  defaultEncoding: string;
  emitClose: boolean;
  autoDestroy: boolean;
  /** What is buffered, in bytes, characters or objects. */
  length = 0;
  /** Whether `_read` or `_write` is still running, so that what follows from it must wait for a tick. */
  sync = true;
  ended = false;
  constructed = true;
  destroyed = false;
  errored: unknown = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;
  /** @internal */
  afterConstruction: Callback | undefined;

  /** The last two are a duplex stream's options for this side alone. */
  constructor(options: StreamOptions | undefined, objectMode: boolean | undefined, mark: number | undefined) {
    this.objectMode = !!(options?.objectMode || objectMode);
    this.highWaterMark = checkedMark(options?.highWaterMark ?? mark ?? getDefaultHighWaterMark(this.objectMode));
    this.defaultEncoding = options?.defaultEncoding ?? "utf8";
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
  }
}

/** Applies the options that concern a whole stream, once its sides have their states. */
export function begin(stream: Destroyable, options: StreamOptions | undefined): void {
  if (typeof options?.destroy === "function") stream._destroy = options.destroy;
  if (typeof options?.construct === "function") stream._construct = options.construct;
  if (options?.signal) addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== "function") return;
  setConstructed(stream, false);
  nextTick(() => runConstruct(stream));
}

function setConstructed({ _readableState: reading, _writableState: writing }: Destroyable, value: boolean): void {
  if (reading) reading.constructed = value;
  if (writing) writing.constructed = value;
}

/** The two sides agree on everything in this file. */
function eitherState(stream: Destroyable): SideState {
  return (stream._writableState ?? stream._readableState) as SideState;
}

function runConstruct(stream: Destroyable): void {
  let wasCalled = false;
  const done = (error?: unknown): void => {
    if (wasCalled) return void fail(stream, error ?? calledTwice());
    wasCalled = true;
    setConstructed(stream, true);
    const state = eitherState(stream);
    if (state.destroyed) state.afterConstruction?.(error);
    else if (error) fail(stream, error, true);
    else {
      stream._readableState?.start();
      stream._writableState?.start();
    }
  };
  try {
    stream._construct?.((error) => nextTick(() => done(error)));
  } catch (error) {
    nextTick(() => done(error));
  }
}

export function recordError({ _readableState: reading, _writableState: writing }: Destroyable, error: unknown): void {
  if (!error) return;
  if (reading) reading.errored ||= error;
  if (writing) writing.errored ||= error;
}

export function setDestroyed({ _readableState: reading, _writableState: writing }: Destroyable, value: boolean): void {
  if (reading) reading.destroyed = value;
  if (writing) writing.destroyed = value;
}

export function destroyStream(stream: Destroyable, error: unknown, callback: Callback | undefined): void {
  if (stream._readableState?.destroyed || stream._writableState?.destroyed) return void callback?.();
  stream._writableState?.abandonSoon();
  recordError(stream, error);
  setDestroyed(stream, true);
  const state = eitherState(stream);
  if (state.constructed) runDestroy(stream, error, callback);
  else state.afterConstruction = (failure) => runDestroy(stream, error || failure, callback);
}

function runDestroy(stream: Destroyable, cause: unknown, callback: Callback | undefined): void {
  const { _readableState: reading, _writableState: writing } = stream;
  let wasCalled = false;
  const done = (error?: unknown): void => {
    if (wasCalled) return;
    wasCalled = true;
    recordError(stream, error);
    if (reading) reading.closed = true;
    if (writing) writing.closed = true;
    callback?.(error);
    nextTick(() => {
      if (error) emitError(stream, error);
      if (reading) reading.closeEmitted = true;
      if (writing) writing.closeEmitted = true;
      if (reading?.emitClose || writing?.emitClose) stream.emit("close");
    });
  };
  try {
    stream._destroy(cause || null, done);
  } catch (error) {
    done(error);
  }
}

function emitError(stream: Destroyable, error: unknown): void {
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading?.errorEmitted || writing?.errorEmitted) return;
  if (reading) reading.errorEmitted = true;
  if (writing) writing.errorEmitted = true;
  stream.emit("error", error);
}

/** Destroys a stream, or only reports the error if it does not destroy itself. */
export function fail(stream: Destroyable, error: unknown, waitsForTick = false): void {
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading?.destroyed || writing?.destroyed) return;
  if (reading?.autoDestroy || writing?.autoDestroy) return void stream.destroy(error);
  if (!error) return;
  recordError(stream, error);
  if (waitsForTick) nextTick(() => emitError(stream, error));
  else emitError(stream, error);
}

/** Calls back in a tick, so that an exception there is not taken for a rejection. */
export function report(work: Promise<unknown>, callback: Callback): void {
  work.then(
    () => nextTick(callback),
    (error) => nextTick(() => callback(error)),
  );
}
