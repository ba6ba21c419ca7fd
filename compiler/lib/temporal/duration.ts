// Temporal.Duration.

import { anObject } from "../core/checks.ts";
import { requireAmerican } from "../date/format.ts";
import { asNumber, isObject } from "../intrinsics.ts";
import type { Locales } from "../text/locales.ts";
import { partsBetween, roundedTime, totalBetween } from "./difference.ts";
import { americanDuration, durationText } from "./format.ts";
import { checkedWall, dayOf } from "./iso-calendar.ts";
import {
  ALL_DIGITS,
  aString,
  type Bag,
  invalidOption,
  type Measure,
  measureFrom,
  NO_SECONDS,
  optionsOf,
  precisionOf,
  roundingFrom,
  UNSET,
  unitOf,
  unitWithin,
} from "./options.ts";
import { parseDuration } from "./parse.ts";
import {
  addInZone,
  addToDay,
  addToWall,
  checkedParts,
  checkedTime,
  largestUnitOf,
  type Origin,
  partsOf,
  signOf,
  spanOf,
  spanOfTime,
  timeFrom,
} from "./span.ts";
import {
  compare,
  DAY,
  HOUR,
  lengthOf,
  MICROSECOND,
  MILLISECOND,
  MINUTE,
  MONTH,
  NANOSECOND,
  quotient,
  roundLength,
  SECOND,
  WEEK,
  YEAR,
} from "./units.ts";
import { TemporalValue } from "./values.ts";
import { toOrigin } from "./zoned-date-time.ts";

/** NaN for an amount that is left out. */
function amountOf(value: unknown): number {
  if (value === undefined) return NaN;
  const amount = asNumber(value);
  if (!Number.isInteger(amount)) throw new RangeError("The parts of a duration must be integers");
  return amount;
}

/** The properties are read in the order of their names. */
function readParts(bag: Bag, others: number[] | undefined): number[] {
  const days = amountOf(bag.days);
  const hours = amountOf(bag.hours);
  const microseconds = amountOf(bag.microseconds);
  const milliseconds = amountOf(bag.milliseconds);
  const minutes = amountOf(bag.minutes);
  const months = amountOf(bag.months);
  const nanoseconds = amountOf(bag.nanoseconds);
  const seconds = amountOf(bag.seconds);
  const weeks = amountOf(bag.weeks);
  const years = amountOf(bag.years);
  const parts = [years, months, weeks, days, hours, minutes, seconds, milliseconds, microseconds, nanoseconds];
  if (parts.every((part) => Number.isNaN(part))) throw new TypeError("The object has no part of a duration");
  return parts.map((part, unit) => (Number.isNaN(part) ? (others?.[unit] ?? 0) : part));
}

/** The parts of anything that stands for a duration, negated if the sign is -1. */
export function toParts(item: unknown, sign = 1): number[] {
  const parts =
    item instanceof Duration
      ? item.parts
      : isObject(item)
        ? readParts(item as Bag, undefined)
        : parseDuration(aString(item));
  return checkedParts(parts.map((part) => part * sign));
}

export function durationOf(parts: number[], sign = 1): Duration {
  const duration = new Duration();
  duration.parts = checkedParts(parts.map((part) => part * sign));
  return duration;
}

export function durationBetween(origin: Origin, end: bigint, measure: Measure, sign: number): Duration {
  return end === origin.epoch ? new Duration() : durationOf(partsBetween(origin, end, measure), sign);
}

function requireEven(unit: number): void {
  if (unit < DAY) throw new RangeError("Years, months and weeks have a length only relative to a date");
}

/** The length of a duration that has no origin. */
function timeOf(parts: number[]): bigint {
  requireEven(largestUnitOf(parts));
  return timeFrom(parts, DAY);
}

function endFrom(origin: Origin, parts: number[]): bigint {
  if (origin.zone !== undefined) return addInZone(origin, spanOf(parts));
  const end = addToWall(origin.wall, spanOf(parts));
  if (end === origin.wall) return end;
  checkedWall(origin.wall);
  return checkedWall(end);
}

/** Unlike `endFrom`, this lets days and smaller units pass the last date, where they need no zone. */
function lengthFrom(origin: Origin | undefined, parts: number[], needsZone: boolean): bigint {
  if (origin === undefined) return timeOf(parts);
  if (origin.zone !== undefined) return needsZone ? addInZone(origin, spanOf(parts)) - origin.epoch : timeOf(parts);
  const start = dayOf(origin.wall);
  const days = addToDay(start, [parts[YEAR], parts[MONTH], parts[WEEK], 0]) - start;
  return checkedTime(lengthOf(days, DAY) + timeFrom(parts, DAY));
}

/** @branded */
export class Duration extends TemporalValue {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Temporal.Duration";
  /** @internal */
  parts: number[];

  constructor(...amounts: unknown[]) {
    super();
    const parts: number[] = [];
    for (let unit = YEAR; unit <= NANOSECOND; unit++) parts.push(amountOf(amounts[unit]) || 0);
    this.parts = checkedParts(parts);
  }

  static from(item: unknown): Duration {
    return durationOf(toParts(item));
  }

  static compare(one: unknown, two: unknown, options?: unknown): number {
    const first = toParts(one);
    const second = toParts(two);
    const origin = toOrigin(optionsOf(options)?.relativeTo);
    if (first.every((part, unit) => part === second[unit])) return 0;
    const needsZone = Math.min(largestUnitOf(first), largestUnitOf(second)) <= DAY;
    return compare(lengthFrom(origin, first, needsZone), lengthFrom(origin, second, needsZone));
  }

  get years(): number {
    return this.parts[YEAR];
  }

  get months(): number {
    return this.parts[MONTH];
  }

  get weeks(): number {
    return this.parts[WEEK];
  }

  get days(): number {
    return this.parts[DAY];
  }

  get hours(): number {
    return this.parts[HOUR];
  }

  get minutes(): number {
    return this.parts[MINUTE];
  }

  get seconds(): number {
    return this.parts[SECOND];
  }

  get milliseconds(): number {
    return this.parts[MILLISECOND];
  }

  get microseconds(): number {
    return this.parts[MICROSECOND];
  }

  get nanoseconds(): number {
    return this.parts[NANOSECOND];
  }

  get sign(): number {
    return signOf(this.parts);
  }

  get blank(): boolean {
    return signOf(this.parts) === 0;
  }

  with(changes: unknown): Duration {
    return durationOf(readParts(anObject(changes) as Bag, this.parts));
  }

  negated(): Duration {
    return durationOf(this.parts, -1);
  }

  abs(): Duration {
    return durationOf(this.parts, signOf(this.parts));
  }

  add(other: unknown): Duration {
    return this.plus(toParts(other));
  }

  subtract(other: unknown): Duration {
    return this.plus(toParts(other, -1));
  }

  round(roundTo: unknown): Duration {
    const { parts } = this;
    const options = typeof roundTo === "string" ? undefined : (anObject(roundTo) as Bag);
    const asked = unitOf(options?.largestUnit, "largestUnit");
    const origin = toOrigin(options?.relativeTo);
    const rounding = roundingFrom(roundTo);
    if (asked === UNSET && rounding.smallest === UNSET) invalidOption("smallestUnit");
    const measure = measureFrom(asked, rounding, YEAR, NANOSECOND, largestUnitOf(parts));
    if (measure.increment > 1 && measure.smallest <= DAY && measure.smallest !== measure.largest)
      invalidOption("roundingIncrement");
    if (origin === undefined) {
      requireEven(measure.largest);
      return durationOf(roundedTime(timeOf(parts), measure));
    }
    const end = endFrom(origin, parts);
    return origin.zone === undefined
      ? durationBetween(origin, end, measure, 1)
      : durationOf(partsBetween(origin, end, measure));
  }

  total(totalOf: unknown): number {
    const options = typeof totalOf === "string" ? undefined : (anObject(totalOf) as Bag);
    const origin = toOrigin(options?.relativeTo);
    const unit = unitWithin(unitOf(options === undefined ? totalOf : options.unit, "unit"), YEAR, NANOSECOND, "unit");
    if (origin === undefined) {
      requireEven(unit);
      return quotient(timeOf(this.parts), lengthOf(1, unit));
    }
    const end = endFrom(origin, this.parts);
    return origin.zone === undefined && end === origin.epoch ? 0 : totalBetween(origin, end, unit);
  }

  toString(options?: unknown): string {
    const { digits, step, mode } = precisionOf(options);
    if (digits === NO_SECONDS) invalidOption("smallestUnit");
    if (step === 1n) return durationText(this.parts, digits);
    const { date, time } = spanOf(this.parts);
    const parts = partsOf({ date, time: roundLength(time, step, mode) }, Math.min(largestUnitOf(this.parts), SECOND));
    return durationText(checkedParts(parts), digits);
  }

  toJSON(): string {
    return durationText(this.parts, ALL_DIGITS);
  }

  toLocaleString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    return americanDuration(this.parts);
  }

  private plus(other: number[]): Duration {
    const largest = Math.min(largestUnitOf(this.parts), largestUnitOf(other));
    return durationOf(partsOf(spanOfTime(timeOf(this.parts) + timeOf(other)), largest));
  }
}
