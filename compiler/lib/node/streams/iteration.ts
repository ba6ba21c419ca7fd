// Between readable streams and iterators.

import { nextTick } from "../../core/microtasks.ts";
import { AbortError } from "../../events/abort.ts";
import { ArgumentError } from "../../system/errors.ts";
import { Buffer } from "../buffer.ts";
import { whenOver } from "./finished.ts";
import { Readable, type ReadableOptions } from "./readable.ts";
import { type AnyStream, hasEnded, hasFinished, hasReadingSide, hasWritingSide, isDestroyed } from "./status.ts";

/** Destroys a stream that nobody will use any more. One that is cut short gets an error. */
export function discard(stream: AnyStream, error: unknown): void {
  if (isDestroyed(stream)) return;
  const isCutShort =
    (hasReadingSide(stream) && !hasEnded(stream, true)) || (hasWritingSide(stream) && !hasFinished(stream, true));
  const reason = error || (isCutShort ? new AbortError(undefined) : undefined);
  (stream as { spareSocket?(): void }).spareSocket?.();
  if (typeof stream.destroy === "function") stream.destroy(reason);
  else {
    nextTick(() => {
      if (reason) stream.emit("error", reason);
      stream.emit("close");
    });
  }
}

export async function* chunksOf(stream: Readable, destroysOnReturn: boolean): AsyncGenerator<unknown, void> {
  let wake: (() => void) | undefined;
  let isOver = false;
  let failure: unknown;
  const onReadable = (): void => wake?.();
  stream.on("readable", onReadable);
  const stopWatching = whenOver(stream, { writable: false }, (error) => {
    isOver = true;
    failure = error;
    wake?.();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (isOver) return;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } catch (error) {
    failure = error;
    throw error;
  } finally {
    if ((failure || destroysOnReturn) && (!isOver || stream._readableState.autoDestroy)) discard(stream, undefined);
    else {
      stream.removeListener("readable", onReadable);
      stopWatching();
    }
  }
}

/** An old stream has no `read`. */
export function chunksOfAny(stream: AnyStream): AsyncGenerator<unknown, void> {
  return chunksOf(new Readable({ objectMode: true }).wrap(stream), true);
}

export function isIterable(value: unknown): value is Iterable<unknown> | AsyncIterable<unknown> {
  const source = value as Source | undefined;
  return typeof source?.[Symbol.asyncIterator] === "function" || typeof source?.[Symbol.iterator] === "function";
}

type Source = Partial<Iterable<unknown> & AsyncIterable<unknown>>;

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

export function readableFrom(source: Source, options: ReadableOptions | undefined): Readable {
  if (typeof source === "string" || source instanceof Buffer) {
    const whole = new Readable({ objectMode: true, ...options });
    whole._read = (): void => {
      whole.push(source);
      whole.push(null);
    };
    return whole;
  }
  const isAsync = typeof source?.[Symbol.asyncIterator] === "function";
  const iterator = isAsync ? source[Symbol.asyncIterator]?.() : source?.[Symbol.iterator]?.();
  if (iterator === undefined)
    throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "iterable" argument must be an instance of Iterable');
  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  const pull = async (): Promise<void> => {
    isPulling = true;
    try {
      for (;;) {
        const step = (isAsync ? await iterator.next() : iterator.next()) as IteratorResult<unknown>;
        if (step.done) return void stream.push(null);
        const value = isThenable(step.value) ? await step.value : step.value;
        if (value === null) throw new ArgumentError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
        if (!stream.push(value)) break;
      }
      isPulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  };
  const close = async (error: unknown): Promise<void> => {
    if (error !== null && typeof iterator.throw === "function" && (await iterator.throw(error)).done) return;
    if (typeof iterator.return === "function") await (await iterator.return()).value;
  };
  stream._read = (): void => {
    if (!isPulling) pull();
  };
  stream._destroy = (error, callback): void => {
    const report = (failure: unknown): void => nextTick(() => callback(failure || error));
    close(error).then(report, report);
  };
  return stream;
}
