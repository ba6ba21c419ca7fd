// The clock of timers, which setting the date must not move. An old Mac has only the time of day, so its steps are
// taken out here: a step back is plain to see, and a step forward shows as a wait that seems to have lasted far longer
// than the kernel was asked to wait.

import { ts_steady_time, ts_system_now } from "../system/native/clock.ts";
import { ts_select_wait } from "../system/native/events.ts";

/** A longer wait is made in pieces, since a step could hide in the part of it that was not needed. */
const LONGEST_WAIT = 1000;
/** How late a busy machine may end a wait. */
const LATENESS = 2000;

let origin = 0;
let latest = -1;
let startDate = 0;

/** Milliseconds since the first call. */
export function now(): number {
  const time = ts_steady_time();
  if (latest < 0) {
    latest = 0;
    startDate = ts_system_now();
  } else if (time - origin >= latest) {
    latest = time - origin;
    return latest;
  }
  origin = time - latest;
  return latest;
}

export function timeOrigin(): number {
  now();
  return startDate;
}

/** Waits for the descriptors given to `ts_select_add`, for at most that long, or without limit if it is negative. */
export function waitForDescriptors(milliseconds: number): number {
  if (milliseconds <= 0) return ts_select_wait(milliseconds);
  const asked = Math.min(milliseconds, LONGEST_WAIT);
  const before = now();
  const ready = ts_select_wait(asked);
  const excess = now() - before - asked;
  if (excess > LATENESS) {
    origin += excess;
    latest -= excess;
  }
  return ready;
}
