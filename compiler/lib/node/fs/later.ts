// There are no threads, so an asynchronous call does its synchronous work in a later turn of the event loop.

import { AbortError, type AbortSignal } from "../../events/abort.ts";
import { Immediate } from "../../events/loop.ts";
import { yieldToEvents } from "../../system/io.ts";
import { checkFunction } from "../util/arguments.ts";

export type Answer<T = void> = (error: unknown, result?: T) => void;

export function later<T>(work: () => T): Promise<T> {
  return yieldToEvents().then(work);
}

/** For work without a result. */
export function callBack<C extends Answer>(callback: C | undefined, work: () => unknown): void {
  checkFunction("cb", callback);
  new Immediate(() => {
    try {
      work();
    } catch (error) {
      return callback?.(error);
    }
    callback?.(null);
  });
}

/** The callback takes the place of the options if those are left out. */
export function answer<O, T>(
  options: O | Answer<T>,
  last: Answer<T> | undefined,
  work: (options: O | undefined) => T,
): void {
  const callback = typeof options === "function" ? (options as Answer<T>) : last;
  checkFunction("cb", callback);
  new Immediate(() => {
    let result: T;
    try {
      result = work(typeof options === "function" ? undefined : options);
    } catch (error) {
      return callback?.(error);
    }
    if (result === undefined) callback?.(null);
    else callback?.(null, result);
  });
}

/** Returns the options, or throws if their signal has been aborted. */
export function unlessAborted<O>(options: O): O {
  const signal = typeof options === "object" ? (options as { signal?: AbortSignal } | null)?.signal : undefined;
  if (signal?.aborted) throw new AbortError(signal.reason);
  return options;
}
