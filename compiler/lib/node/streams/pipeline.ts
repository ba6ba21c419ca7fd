// `pipeline`. Each link between two stages counts as pending work. The first error destroys every stream, and the
// callback comes when no work is left. Node's streams are piped to each other; every other link is a `for await`.

import { nextTick } from "../../core/microtasks.ts";
import { AbortController, AbortError, type AbortSignal } from "../../events/abort.ts";
import { ArgumentError, type SystemError } from "../../system/errors.ts";
import { checkFunction } from "../util/arguments.ts";
import { prematureClose, whenOver } from "./finished.ts";
import { chunksOfAny, discard, isIterable, isThenable } from "./iteration.ts";
import type { Callback } from "./lifecycle.ts";
import { type AnyStream, hasEnded, isNodeStream, isReadable } from "./status.ts";
import { PassThrough } from "./transform.ts";
import type { Pair } from "./web/readable.ts";
import { WritableStream } from "./web/writable.ts";

export interface PipelineOptions {
  signal?: AbortSignal;
  end?: boolean;
}

export type PipelineCallback = (error: unknown, value?: unknown) => void;

type Chunks = Iterable<unknown> | AsyncIterable<unknown>;

function isWebPair(stage: unknown): stage is Pair<unknown, unknown> {
  return (stage as Pair<unknown, unknown> | undefined)?.writable instanceof WritableStream;
}

export function isStage(value: unknown): boolean {
  const isWeb = value instanceof WritableStream || isWebPair(value);
  return isWeb || typeof value === "function" || isNodeStream(value) || isIterable(value);
}

function isPremature(error: unknown): boolean {
  return (error as SystemError | undefined)?.code === "ERR_STREAM_PREMATURE_CLOSE";
}

function invalidResult(): Error {
  return new ArgumentError("ERR_INVALID_RETURN_VALUE", "A function in a pipeline must return an iterable or a stream");
}

function chunksFrom(source: unknown): Chunks {
  if (isIterable(source)) return source;
  if (isNodeStream(source)) return chunksOfAny(source);
  throw new ArgumentError("ERR_INVALID_ARG_TYPE", "A stage of a pipeline must be a stream, an iterable or a function");
}

class Pipeline {
  private readonly callback: PipelineCallback;
  private readonly signal: AbortSignal | undefined;
  private readonly aborter = new AbortController();
  private readonly destroyers: Callback[] = [];
  /** They remove our listeners from a last stream that can still be read. */
  private readonly cleanups: (() => void)[] = [];
  private pending = 0;
  private failure: unknown;
  private value: unknown;
  private readonly onAbort = (): void => this.fail(new AbortError(this.signal?.reason));

  constructor(signal: AbortSignal | undefined, callback: PipelineCallback) {
    this.signal = signal;
    this.callback = callback;
    if (signal?.aborted) nextTick(this.onAbort);
    else signal?.addEventListener("abort", this.onAbort);
  }

  /** Returns what the next stage reads from. */
  begin(stage: unknown): unknown {
    if (isNodeStream(stage)) this.supervise(stage, true, false);
    if (typeof stage !== "function") return isWebPair(stage) ? stage.readable : stage;
    const chunks: unknown = stage({ signal: this.aborter.signal });
    if (!isIterable(chunks)) throw invalidResult();
    return chunks;
  }

  add(source: unknown, stage: unknown, isLast: boolean, ends: boolean): unknown {
    if (typeof stage === "function") {
      const result: unknown = stage(chunksFrom(source), { signal: this.aborter.signal });
      if (isLast) return this.conclude(result, ends);
      if (!isIterable(result)) throw invalidResult();
      return result;
    }
    if (isNodeStream(stage)) {
      if (ends) this.supervise(stage, !isLast, true);
      if (isNodeStream(source)) this.pipe(source, stage, isLast, ends);
      else this.follow(pump(chunksFrom(source), stage, ends));
      return stage;
    }
    const target = isWebPair(stage) ? stage.writable : stage;
    if (!(target instanceof WritableStream))
      throw new ArgumentError("ERR_INVALID_ARG_TYPE", "A later stage of a pipeline must be a stream or a function");
    this.follow(pumpToWeb(chunksFrom(source), target, ends));
    return isWebPair(stage) ? stage.readable : stage;
  }

  /** The result of a last function is passed through a stream, for `pipeline` to return. */
  private conclude(result: unknown, ends: boolean): AnyStream {
    const outlet = new PassThrough({ objectMode: true });
    if (isThenable(result)) {
      const pass = (value: unknown): void => {
        this.value = value;
        if (value !== undefined && value !== null) outlet.write(value);
        if (ends) outlet.end();
      };
      this.follow(Promise.resolve(result).then(pass));
    } else if (isIterable(result)) this.follow(pump(result, outlet, ends));
    else throw invalidResult();
    outlet.on("error", (error: unknown) => this.fail(error));
    this.destroyers.push((error) => void (error && outlet.destroy(error)));
    return outlet;
  }

  private supervise(stream: AnyStream, readable: boolean, writable: boolean): void {
    let isOver = false;
    const onError = (error: unknown): void => {
      if (!(error instanceof AbortError) && !isPremature(error)) this.fail(error);
    };
    const stop = whenOver(stream, { readable, writable }, (error) => {
      isOver = !error;
    });
    stream.on("error", onError);
    this.destroyers.push((error) => {
      if (!isOver && !stream._isStdio) discard(stream, error);
    });
    if (!readable && isReadable(stream)) this.cleanups.push(stop, () => stream.removeListener("error", onError));
  }

  private pipe(source: AnyStream, target: AnyStream, isLast: boolean, ends: boolean): void {
    let isEnded = false;
    const end = (): void => {
      isEnded = true;
      if (ends) target.end?.();
    };
    const onClose = (): void => {
      if (!isEnded) this.fail(prematureClose());
    };
    target.on("close", onClose);
    source.pipe?.(target, { end: false });
    if (hasEnded(source, true)) nextTick(end);
    else source.once("end", end);
    whenOver(source, { readable: true, writable: false }, this.expect());
    const stop = whenOver(
      target,
      { readable: false, writable: true },
      ends ? this.expect() : (error) => this.fail(error),
    );
    // A target that stays open may take any number of pipelines.
    if (!ends || (isLast && isReadable(target)))
      this.cleanups.push(stop, () => target.removeListener("close", onClose));
  }

  private follow(work: Promise<void>): void {
    const done = this.expect();
    work.then(
      () => done(),
      (error) => done(error || new AbortError(undefined)),
    );
  }

  /** Returns what a piece of work calls when it is over. */
  private expect(): Callback {
    this.pending++;
    return (error) => {
      this.fail(error);
      if (--this.pending > 0) return;
      this.signal?.removeEventListener("abort", this.onAbort);
      this.aborter.abort();
      // A last function need not have read its input to the end.
      for (const destroy of this.destroyers.splice(0)) destroy(this.failure);
      if (!this.failure) for (const cleanup of this.cleanups) cleanup();
      nextTick(() => this.callback(this.failure, this.value));
    };
  }

  private fail(error: unknown): void {
    if (!error) return;
    // An early close is often only the result of the error that matters.
    if (!this.failure || isPremature(this.failure)) this.failure = error;
    for (const destroy of this.destroyers.splice(0)) destroy(this.failure);
    this.aborter.abort();
  }
}

async function pump(chunks: Chunks, target: AnyStream, ends: boolean): Promise<void> {
  let wake: (() => void) | undefined;
  let isOver = false;
  let failure: unknown;
  const onDrain = (): void => wake?.();
  const stop = whenOver(target, { readable: false }, (error) => {
    isOver = true;
    failure = error;
    wake?.();
  });
  const wait = async (): Promise<void> => {
    if (!isOver) await new Promise<void>((resolve) => (wake = resolve));
    if (failure) throw failure;
  };
  target.on("drain", onDrain);
  try {
    if (target.writableNeedDrain) await wait();
    for await (const chunk of chunks) if (!target.write?.(chunk)) await wait();
    if (!ends) return;
    target.end?.();
    await wait();
  } finally {
    stop();
    target.removeListener("drain", onDrain);
  }
}

async function pumpToWeb(chunks: Chunks, target: WritableStream, ends: boolean): Promise<void> {
  const writer = target.getWriter();
  try {
    for await (const chunk of chunks) await writer.write(chunk);
    if (ends) await writer.close();
    else writer.releaseLock();
  } catch (error) {
    await writer.abort(error);
    throw error;
  }
}

/** Returns the last stream. */
export function connect(given: unknown[], options: PipelineOptions | undefined, callback: PipelineCallback): unknown {
  const stages: unknown[] = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw new ArgumentError("ERR_MISSING_ARGS", 'The "streams" argument must be specified');
  const line = new Pipeline(options?.signal, callback);
  let source = line.begin(stages[0]);
  for (let i = 1; i < stages.length; i++) {
    const isLast = i === stages.length - 1;
    source = line.add(source, stages[i], isLast, !isLast || options?.end !== false);
  }
  return source;
}

export function pipeline(...stages: unknown[]): unknown {
  const callback = stages.pop();
  checkFunction("callback", callback);
  return connect(stages, undefined, callback as PipelineCallback);
}
