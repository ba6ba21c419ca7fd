import { nextTick } from "../core/microtasks.ts";
import { ArgumentError } from "../system/errors.ts";
import { type Found, findHost, type LookupOptions, wantsAll } from "./dns/lookup.ts";

export * as promises from "./dns/promises.ts";

type Callback = (error: unknown, address?: string | Found[], family?: number) => void;

export function lookup(host: string, second: LookupOptions | Callback, third?: Callback): void {
  const options = typeof second === "function" ? undefined : second;
  const callback = typeof second === "function" ? second : third;
  if (typeof callback !== "function")
    throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "callback" argument must be of type function.');
  findHost(host, options).then(
    (found) =>
      nextTick(() => (wantsAll(options) ? callback(null, found) : callback(null, found[0].address, found[0].family))),
    (error) => nextTick(() => callback(error)),
  );
}
