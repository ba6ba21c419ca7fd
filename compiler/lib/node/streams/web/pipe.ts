// `pipeTo`: chunks move while the target has room, and the end or failure of either stream is passed to the other.

import type { AbortSignal } from "../../../events/abort.ts";
import type { ReadableStream } from "./readable.ts";
import { ReadableStreamDefaultReader } from "./readers.ts";
import { Deferred, ignore, invalidState } from "./support.ts";
import type { WritableStream } from "./writable.ts";

export interface PipeOptions {
  preventClose?: boolean;
  preventAbort?: boolean;
  preventCancel?: boolean;
  signal?: AbortSignal;
}

export function pipeTo<T>(source: ReadableStream<T>, target: WritableStream<T>, options: PipeOptions): Promise<void> {
  if (target.isLocked) throw invalidState("The WritableStream is locked");
  const reader = new ReadableStreamDefaultReader(source);
  const writer = target.getWriter();
  const { controller: from } = source;
  const { controller: to } = target;
  const { signal } = options;
  const outcome = new Deferred();
  let lastWrite: Promise<void> | undefined;
  let isStopping = false;
  source.isDisturbed = true;

  /** `failures` has the error, if there is one. What was read is written first. */
  const stop = async (failures: unknown[], passOn: () => unknown): Promise<void> => {
    if (isStopping) return;
    isStopping = true;
    for (let awaited: typeof lastWrite; awaited !== lastWrite && to.state === "writable"; await awaited)
      awaited = lastWrite;
    try {
      await passOn();
    } catch (error) {
      failures[0] = error;
    }
    writer.releaseLock();
    reader.releaseLock();
    signal?.removeEventListener("abort", onAbort);
    if (failures.length > 0) outcome.reject(failures[0]);
    else outcome.resolve();
  };
  const abortTarget = (error: unknown): unknown => options.preventAbort || to.abort(error);
  const cancelSource = (error: unknown): unknown => options.preventCancel || from.cancel(error);
  const onAbort = (): void => {
    const reason = signal?.reason;
    stop([reason], () => Promise.all([abortTarget(reason), from.state === "readable" && cancelSource(reason)]));
  };
  const onSourceEnd = (): unknown => stop([], () => options.preventClose || to.closing !== undefined || closeTarget());
  const closeTarget = (): Promise<void> => (to.state === "errored" ? Promise.reject(to.failure) : to.close());
  const onTargetError = (error: unknown): unknown => stop([error], () => cancelSource(error));

  const give = (chunk: T): void => {
    // The source may be in the midst of `enqueue`, and must not see the sink run within that.
    lastWrite = Promise.resolve().then(() => write(chunk));
  };
  const write = (chunk: T): Promise<void> => {
    const written = to.write(chunk).catch(ignore);
    to.ready.promise.then(readNext, ignore);
    return written;
  };
  const readNext = (): void => {
    if (!isStopping) reader.ask({ give, end: ignore, fail: ignore });
  };

  if (signal?.aborted) onAbort();
  else signal?.addEventListener("abort", onAbort);
  reader.closed.then(onSourceEnd, (error) => stop([error], () => abortTarget(error)));
  writer.closed.catch(onTargetError);
  if (to.closing && from.state === "readable") onTargetError(invalidState("Destination WritableStream is closed"));
  to.ready.promise.then(readNext, ignore);
  return outcome.promise;
}
