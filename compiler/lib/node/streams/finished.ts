// Learning that a stream is over, and ending it by a signal.

import { nextTick } from "../../core/microtasks.ts";
import { AbortError, type AbortSignal } from "../../events/abort.ts";
import { ArgumentError, SystemError } from "../../system/errors.ts";
import { checkFunction } from "../util/arguments.ts";
import { type Callback, report } from "./lifecycle.ts";
import {
  type AnyStream,
  errorOfStream,
  hasEnded,
  hasFinished,
  hasReadingSide,
  hasWritingSide,
  isNodeStream,
  isReadable,
  isWritable,
} from "./status.ts";
import { ReadableStream } from "./web/readable.ts";
import { WritableStream } from "./web/writable.ts";

export interface FinishedOptions {
  readable?: boolean;
  writable?: boolean;
  error?: boolean;
  signal?: AbortSignal;
}

export function prematureClose(): Error {
  return new SystemError("ERR_STREAM_PREMATURE_CLOSE", "Premature close");
}

export function finished(stream: AnyStream, second: FinishedOptions | Callback, third?: Callback): () => void {
  const callback = typeof second === "function" ? second : third;
  checkFunction("callback", callback);
  if (stream instanceof ReadableStream || stream instanceof WritableStream)
    return whenWebOver(stream, callback as Callback);
  if (!isNodeStream(stream)) throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "stream" argument must be a stream');
  return whenOver(stream, typeof second === "function" ? {} : (second ?? {}), callback as Callback);
}

function whenWebOver(stream: ReadableStream | WritableStream, given: Callback): () => void {
  let callback: Callback | undefined = given;
  const { promise } = stream instanceof ReadableStream ? stream.controller.watch() : stream.controller.closed;
  report(promise, (error) => callback?.(error));
  return () => {
    callback = undefined;
  };
}

/**
 * Calls back once, when the sides that are asked for have ended, or the stream has failed or closed before that. If
 * the stream is going to close by itself, that is waited for. Returns the function that removes the listeners.
 */
export function whenOver(stream: AnyStream, options: FinishedOptions, given: Callback): () => void {
  const { signal } = options;
  const state = stream._writableState ?? stream._readableState;
  const [canRead, canWrite] = [hasReadingSide(stream), hasWritingSide(stream)];
  const { readable = canRead, writable = canWrite } = options;
  const closesItself = !!state?.autoDestroy && state.emitClose && state.closed === false;
  let awaitsClose = closesItself && readable === canRead && writable === canWrite;
  let didEnd = hasEnded(stream, false);
  let didFinish = hasFinished(stream, false);
  let callback: Callback | undefined = given;

  const settle = (error?: unknown): void => {
    const waiting = callback;
    callback = undefined;
    signal?.removeEventListener("abort", onAbort);
    waiting?.call(stream, error);
  };
  const onSideOver = (isOtherOpen: boolean | undefined, isOtherAwaited: boolean, isOtherOver: boolean): void => {
    if (stream.destroyed) awaitsClose = false;
    if (awaitsClose && (!isOtherOpen || isOtherAwaited)) return;
    if (!isOtherAwaited || isOtherOver) settle();
  };
  const onFinish = (): void => {
    didFinish = true;
    onSideOver(stream.readable, readable, didEnd);
  };
  const onEnd = (): void => {
    didEnd = true;
    onSideOver(stream.writable, writable, didFinish);
  };
  const onClose = (): void => {
    const isUnread = readable && !didEnd && canRead && stream.resume !== undefined && !hasEnded(stream, false);
    const isUnwritten = writable && !didFinish && !hasFinished(stream, false);
    settle(errorOfStream(stream) ?? (isUnread || isUnwritten ? prematureClose() : undefined));
  };
  const onAbort = (): void => {
    settle(new AbortError(signal?.reason));
    stop();
  };
  const onOldEnd = (): void => {
    if (!stream.writable) onFinish();
  };
  const stop = (): void => {
    callback = undefined;
    signal?.removeEventListener("abort", onAbort);
    stream.removeListener("end", onEnd).removeListener("finish", onFinish);
    stream.removeListener("error", settle).removeListener("close", onClose);
    if (state === undefined) stream.removeListener("end", onOldEnd).removeListener("close", onOldEnd);
  };

  // The oldest kind of stream has no "finish".
  if (writable && state === undefined && stream.writableFinished === undefined)
    stream.on("end", onOldEnd).on("close", onOldEnd);
  stream.on("end", onEnd).on("finish", onFinish).on("close", onClose);
  if (options.error !== false) stream.on("error", settle);

  const isOverAlready = (): boolean => {
    if (state?.errorEmitted) return !awaitsClose;
    const isWritten = (didFinish || isWritable(stream) === false) && !stream._writableState?.pendingcb;
    if (!readable && (!awaitsClose || isReadable(stream)) && isWritten) return true;
    return !writable && (!awaitsClose || !!isWritable(stream)) && (didEnd || isReadable(stream) === false);
  };
  if (state?.closed ?? stream.closed) nextTick(onClose);
  else if (isOverAlready()) nextTick(() => settle(errorOfStream(stream)));
  if (signal?.aborted) nextTick(onAbort);
  else signal?.addEventListener("abort", onAbort);
  return stop;
}

export function addAbortSignal<T extends AnyStream>(signal: AbortSignal, stream: T): T {
  const abort = (): void => void stream.destroy?.(new AbortError(signal.reason));
  if (signal.aborted) abort();
  else {
    signal.addEventListener("abort", abort);
    whenOver(stream, {}, () => signal.removeEventListener("abort", abort));
  }
  return stream;
}
