import * as timerPromises from "../timers/promises.ts";
import { setImmediate, setTimeout } from "../timers.ts";

let latestCallback: unknown;

/** Tells `exec` that its caller is `promisify`, for which Node gives both outputs as one result. */
export function isPromisified(callback: unknown): boolean {
  return callback !== undefined && callback === latestCallback;
}

type Callable = (...args: unknown[]) => unknown;

export function promisify<T>(original: Callable): Callable {
  // These two take their callback first.
  if (original === (setTimeout as Callable)) return timerPromises.setTimeout as Callable;
  if (original === (setImmediate as Callable)) return timerPromises.setImmediate;
  return (...args) =>
    new Promise<T>((resolve, reject) => {
      const callback = (error: unknown, value: T): void => (error ? reject(error) : resolve(value));
      latestCallback = callback;
      original(...args, callback);
    });
}
