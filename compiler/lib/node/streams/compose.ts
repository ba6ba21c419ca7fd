// Duplex streams that are made of other things: `Duplex.from`, `compose` and `duplexPair`.

import { nextTick } from "../../core/microtasks.ts";
import { AbortController, AbortError } from "../../events/abort.ts";
import { ArgumentError } from "../../system/errors.ts";
import { Duplex, type DuplexOptions } from "./duplex.ts";
import { whenOver } from "./finished.ts";
import { discard, isIterable, isThenable, readableFrom } from "./iteration.ts";
import { type Callback, report } from "./lifecycle.ts";
import { connect } from "./pipeline.ts";
import { Readable } from "./readable.ts";
import { type AnyStream, hasReadingSide, hasWritingSide, isNodeStream } from "./status.ts";
import { PassThrough } from "./transform.ts";
import { ReadableStream } from "./web/readable.ts";
import { WritableStream } from "./web/writable.ts";
import { Writable } from "./writable.ts";

/** A stream that writes to `head` and reads from `tail`. It finishes when `last` has. */
export function join(
  head: AnyStream | undefined,
  tail: AnyStream | undefined,
  options: DuplexOptions | undefined,
  last: (callback: Callback) => void = (callback) => void (head && whenOver(head, { readable: false }, callback)),
): Duplex {
  let afterDrain: Callback | undefined;
  const joined: Duplex = new Duplex({
    readable: tail !== undefined,
    writable: head !== undefined,
    readableObjectMode: tail?._readableState?.objectMode,
    writableObjectMode: head?._writableState?.objectMode,
    ...options,
    read: () => void tail?.resume?.(),
    write(chunk, _encoding, callback): void {
      if (head?.write?.(chunk)) callback();
      else afterDrain = callback;
    },
    final(callback): void {
      last(callback);
      head?.end?.();
    },
    destroy(error, callback): void {
      for (const part of [head, tail]) if (part) discard(part, error);
      const isCutShort = !joined._readableState.endEmitted || !joined._writableState.finished;
      callback(error ?? (isCutShort ? new AbortError(undefined) : null));
    },
  });
  const passFailure = (error: unknown): void => void (error && joined.destroy(error));
  if (head) {
    whenOver(head, { readable: false }, passFailure);
    head.on("drain", () => {
      const callback = afterDrain;
      afterDrain = undefined;
      callback?.();
    });
  }
  if (tail) {
    whenOver(tail, { writable: false }, passFailure);
    tail.pause?.();
    tail.on("data", (chunk: unknown) => joined.push(chunk) || tail.pause?.()).on("end", () => joined.push(null));
  }
  return joined;
}

function fromFunction(body: (input: AsyncIterable<unknown>, options: object) => unknown): Duplex {
  const aborter = new AbortController();
  const input = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const result = body(input.iterator(), { signal: aborter.signal });
  input.on("close", () => aborter.abort());
  if (isIterable(result)) return join(input, readableFrom(result, undefined), undefined);
  if (!isThenable(result))
    throw new ArgumentError("ERR_INVALID_RETURN_VALUE", "The function must return an iterable or a promise");
  const done = Promise.resolve(result);
  const sink = join(input, undefined, undefined, (callback) => report(done, callback));
  done.catch((error) => sink.destroy(error));
  return sink;
}

async function* awaited(promise: PromiseLike<unknown>): AsyncGenerator<unknown, void> {
  const value = await promise;
  if (value !== undefined && value !== null) yield value;
}

export function duplexFrom(body: unknown): AnyStream {
  if (typeof body === "function") return fromFunction(body as never);
  if (hasReadingSide(body) && hasWritingSide(body)) return body as AnyStream;
  if (hasWritingSide(body) || body instanceof WritableStream) return fromSides(body, undefined, undefined);
  if (hasReadingSide(body) || body instanceof ReadableStream) return fromSides(undefined, body, undefined);
  if (isIterable(body)) return join(undefined, readableFrom(body, undefined), undefined);
  if (isThenable(body)) return join(undefined, readableFrom(awaited(body), undefined), undefined);
  const { readable, writable } = (body ?? {}) as { readable?: unknown; writable?: unknown };
  if (typeof readable === "object" || typeof writable === "object") return fromSides(writable, readable, undefined);
  throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "body" argument must be a stream, an iterable or a function');
}

export function fromSides(writable: unknown, readable: unknown, options: DuplexOptions | undefined): Duplex {
  const inner = { objectMode: options?.objectMode };
  const head = writable instanceof WritableStream ? Writable.fromWeb(writable, inner) : writable;
  const tail = readable instanceof ReadableStream ? Readable.fromWeb(readable, inner) : readable;
  return join((head ?? undefined) as AnyStream | undefined, (tail ?? undefined) as AnyStream | undefined, options);
}

export function compose(...stages: unknown[]): AnyStream {
  if (stages.length === 0) throw new ArgumentError("ERR_MISSING_ARGS", 'The "streams" argument must be specified');
  if (stages.length === 1) return duplexFrom(stages[0]);
  const streams = stages.map((stage) => (isNodeStream(stage) ? stage : duplexFrom(stage)));
  const [head, tail] = [streams[0], streams[streams.length - 1]];
  const waitForTail = (callback: Callback): void => void whenOver(tail, { readable: false }, callback);
  const writable = hasWritingSide(head) ? head : undefined;
  const composed = join(writable, hasReadingSide(tail) ? tail : undefined, undefined, waitForTail);
  connect(streams, undefined, (error) => {
    if (error || !(writable || hasReadingSide(tail))) composed.destroy(error);
  });
  return composed;
}

/** One end of a pair: what is written to it is read from the other. */
class PairedDuplex extends Duplex {
  /** @internal */
  other: PairedDuplex | undefined;
  private afterRead: Callback | undefined;

  override _read(): void {
    const callback = this.afterRead;
    this.afterRead = undefined;
    callback?.();
  }

  override _write(chunk: unknown, _encoding: string | undefined, callback: Callback): void {
    const other = this.other as PairedDuplex;
    if (other.push(chunk)) nextTick(callback);
    else other.afterRead = callback;
  }

  _final(callback: Callback): void {
    this.other?.on("end", callback).push(null);
  }
}

export function duplexPair(options?: DuplexOptions): [Duplex, Duplex] {
  const [left, right] = [new PairedDuplex(options), new PairedDuplex(options)];
  left.other = right;
  right.other = left;
  return [left, right];
}
