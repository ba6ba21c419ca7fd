import { applyFunction, getProperty } from "../../intrinsics.ts";
import * as timerPromises from "../timers/promises.ts";
import { setImmediate, setTimeout } from "../timers.ts";
import { checkFunction } from "./arguments.ts";

export const custom: symbol = Symbol.for("nodejs.util.promisify.custom");

let latestCallback: unknown;

/** Tells `exec` that its caller is `promisify`, for which Node gives both outputs as one result. */
export function isPromisified(callback: unknown): boolean {
  return callback !== undefined && callback === latestCallback;
}

type Callable = (...args: unknown[]) => unknown;

export function promisify<T>(original: Callable): Callable {
  checkFunction("original", original);
  const own = getProperty(original, custom);
  if (typeof own === "function") return own as Callable;
  // These two take their callback first.
  if (original === (setTimeout as Callable)) return timerPromises.setTimeout as Callable;
  if (original === (setImmediate as Callable)) return timerPromises.setImmediate;
  return function (this: unknown, ...args: unknown[]): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const callback = (error: unknown, value: T): void => (error ? reject(error) : resolve(value));
      latestCallback = callback;
      applyFunction(original, this, [...args, callback]);
    });
  };
}
