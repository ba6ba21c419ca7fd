/** @name hrtime */
import { now } from "../events/clock.ts";

/** @name hrtime */
export function $call(since?: [number, number]): [number, number] {
  const nanoseconds = Math.round(now() * 1e6) - (since === undefined ? 0 : since[0] * 1e9 + since[1]);
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}

export function bigint(): bigint {
  return BigInt(Math.round(now() * 1e6));
}
