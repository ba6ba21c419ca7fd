// Temporal.PlainTime.

import { americanTime, requireAmerican } from "../date/format.ts";
import { isObject } from "../intrinsics.ts";
import type { Locales } from "../text/locales.ts";
import { roundedTime } from "./difference.ts";
import { type Duration, durationOf, toParts } from "./duration.ts";
import { changedFields, Fields, TIMES } from "./fields.ts";
import { timeText } from "./format.ts";
import { clockOf, clockPart, millisecondsOf, regulatedClock } from "./iso-calendar.ts";
import {
  ALL_DIGITS,
  aString,
  type Bag,
  measureOf,
  precisionOf,
  rejectsOverflow,
  truncatedOr,
  wallRounding,
} from "./options.ts";
import { parsePlain } from "./parse.ts";
import { timeFrom } from "./span.ts";
import { HOUR, MICROSECOND, MILLISECOND, MINUTE, NANOSECOND, roundPoint, roundWall, SECOND } from "./units.ts";
import { DateTimeValue, WallValue } from "./values.ts";

/** The six arguments of a constructor that run from the hour to the nanosecond. */
export function clockArguments(given: unknown[]): number[] {
  const parts: number[] = [];
  for (let unit = HOUR; unit <= NANOSECOND; unit++) parts.push(truncatedOr(given[unit - HOUR], 0));
  return parts;
}

export function toClock(item: unknown, options?: unknown): number {
  const isTime = item instanceof PlainTime || item instanceof DateTimeValue;
  if (isObject(item) && !isTime)
    return new Fields(item as Bag, TIMES).requireSome().resolvedClock(rejectsOverflow(options));
  const clock = isTime ? clockOf((item as WallValue).wall) : (parsePlain(aString(item), "time").clock ?? 0);
  rejectsOverflow(options);
  return clock;
}

export function plainTimeAt(wall: bigint): PlainTime {
  const time = new PlainTime();
  time.wall = BigInt(clockOf(wall));
  return time;
}

/** @branded */
export class PlainTime extends WallValue {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Temporal.PlainTime";

  constructor(...parts: unknown[]) {
    super(BigInt(regulatedClock(clockArguments(parts), true)));
  }

  static from(item: unknown, options?: unknown): PlainTime {
    return plainTimeAt(BigInt(toClock(item, options)));
  }

  static compare(one: unknown, two: unknown): number {
    return Math.sign(toClock(one) - toClock(two));
  }

  get hour(): number {
    return clockPart(this.wall, HOUR);
  }

  get minute(): number {
    return clockPart(this.wall, MINUTE);
  }

  get second(): number {
    return clockPart(this.wall, SECOND);
  }

  get millisecond(): number {
    return clockPart(this.wall, MILLISECOND);
  }

  get microsecond(): number {
    return clockPart(this.wall, MICROSECOND);
  }

  get nanosecond(): number {
    return clockPart(this.wall, NANOSECOND);
  }

  with(changes: unknown, options?: unknown): PlainTime {
    return plainTimeAt(BigInt(changedFields(this.wall, changes, TIMES).resolvedClock(rejectsOverflow(options))));
  }

  add(duration: unknown): PlainTime {
    return this.plus(toParts(duration));
  }

  subtract(duration: unknown): PlainTime {
    return this.plus(toParts(duration, -1));
  }

  until(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, 1);
  }

  since(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, -1);
  }

  round(roundTo: unknown): PlainTime {
    return plainTimeAt(roundWall(this.wall, wallRounding(roundTo, HOUR)));
  }

  equals(other: unknown): boolean {
    return clockOf(this.wall) === toClock(other);
  }

  toString(options?: unknown): string {
    const { digits, step, mode } = precisionOf(options);
    return timeText(roundPoint(this.wall, step, mode), digits);
  }

  toJSON(): string {
    return timeText(this.wall, ALL_DIGITS);
  }

  toLocaleString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    return americanTime(millisecondsOf(this.wall));
  }

  private plus(parts: number[]): PlainTime {
    return plainTimeAt(this.wall + timeFrom(parts, HOUR));
  }

  private difference(other: unknown, options: unknown, sign: number): Duration {
    const time = BigInt(toClock(other)) - this.wall;
    return durationOf(roundedTime(time, measureOf(options, sign, HOUR, NANOSECOND, HOUR)), sign);
  }
}
