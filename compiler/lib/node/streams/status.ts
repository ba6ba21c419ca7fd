// Questions about any stream: ours, one of a package's own make, or a message of `node:http`.

import type { EventEmitter } from "../../events/emitter.ts";
import type { Callback } from "./lifecycle.ts";
import type { ReadableState } from "./readable-state.ts";
import { ReadableStream } from "./web/readable.ts";
import type { WritableState } from "./writable-state.ts";

export interface AnyStream extends EventEmitter {
  readonly _readableState?: ReadableState;
  readonly _writableState?: WritableState;
  readonly _isStdio?: boolean;
  readonly readable?: boolean;
  readonly readableEnded?: boolean;
  readonly readableDidRead?: boolean;
  readonly readableAborted?: boolean;
  readonly writable?: boolean;
  readonly writableEnded?: boolean;
  readonly writableFinished?: boolean;
  readonly writableNeedDrain?: boolean;
  readonly destroyed?: boolean;
  readonly closed?: boolean;
  pipe?(target: AnyStream, options?: { end?: boolean }): unknown;
  pause?(): unknown;
  resume?(): unknown;
  write?(chunk: unknown, callback?: Callback): boolean;
  end?(): unknown;
  destroy?(error?: unknown): unknown;
}

export function isNodeStream(value: unknown): value is AnyStream {
  return hasReadingSide(value) || hasWritingSide(value);
}

export function hasReadingSide(value: unknown): boolean {
  const stream = value as AnyStream | undefined;
  if (typeof stream?.pipe !== "function" || typeof stream.on !== "function") return false;
  const state = stream._readableState;
  return stream._writableState === undefined || (state !== undefined && state.readable !== false);
}

export function hasWritingSide(value: unknown): boolean {
  const stream = value as AnyStream | undefined;
  if (typeof stream?.write !== "function" || typeof stream.on !== "function") return false;
  const state = stream._writableState;
  return stream._readableState === undefined || (state !== undefined && state.writable !== false);
}

export function errorOfStream(stream: AnyStream): unknown {
  return stream._writableState?.errored ?? stream._readableState?.errored ?? undefined;
}

/** Unless `isStrict`, it is enough that "end" is all that remains to be emitted. */
export function hasEnded(stream: AnyStream, isStrict: boolean): boolean {
  const state = stream._readableState;
  if (state === undefined || state.errored) return false;
  return state.endEmitted || (!isStrict && state.ended && state.length === 0);
}

/** Unless `isStrict`, it is enough that the stream was ended and has written everything. */
export function hasFinished(stream: AnyStream, isStrict: boolean): boolean {
  if (stream.writableFinished === true) return true;
  const state = stream._writableState;
  if (state === undefined || state.errored) return false;
  return state.finished || (!isStrict && state.ended && state.length === 0);
}

export function isDestroyed(stream: AnyStream): boolean {
  return !!(stream.destroyed || stream._writableState?.destroyed || stream._readableState?.destroyed);
}

export function isErrored(stream: AnyStream): boolean {
  return stream instanceof ReadableStream ? stream.controller.state === "errored" : !!errorOfStream(stream);
}

export function isDisturbed(stream: AnyStream): boolean {
  if (stream instanceof ReadableStream) return stream.isDisturbed;
  return !!(stream.readableDidRead || stream.readableAborted);
}

export function isReadable(stream: AnyStream): boolean | null {
  if (stream instanceof ReadableStream) return stream.controller.state === "readable";
  if (typeof stream.readable !== "boolean") return null;
  return !isDestroyed(stream) && hasReadingSide(stream) && stream.readable && !hasEnded(stream, true);
}

export function isWritable(stream: AnyStream): boolean | null {
  if (typeof stream.writable !== "boolean") return null;
  return !isDestroyed(stream) && hasWritingSide(stream) && stream.writable && !stream.writableEnded;
}
