// A clock that never runs backwards. Mac OS X 10.0 has only the time of day, so steps back are taken out of that.

import { ts_system_now } from "../system/native/clock.ts";

let origin = 0;
let latest = -1;

/** Milliseconds since the first call. */
export function now(): number {
  const time = ts_system_now();
  if (latest < 0) latest = 0;
  else if (time - origin >= latest) {
    latest = time - origin;
    return latest;
  }
  origin = time - latest;
  return latest;
}

export function timeOrigin(): number {
  now();
  return origin;
}
