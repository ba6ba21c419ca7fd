// Date. A program that reads only UTC fields links nothing of time zones, and one without date strings no parser.

import { anObject } from "../core/checks.ts";
import { ordinaryPrimitive, toDefaultPrimitive, toPrimitive } from "../core/conversions.ts";
import { type AsNumber, type AsString, argumentCount, floor, isAltered, trunc } from "../intrinsics.ts";
import { ts_system_now } from "../system/native/clock.ts";
import { Instant } from "../temporal/instant.ts";
import type { Locales } from "../text/locales.ts";
import { clip, type Fields, fieldsOf, MINUTE, timeOf, weekdayOf } from "./calendar.ts";
import {
  americanDate,
  americanDateTime,
  americanTime,
  dateText,
  isoText,
  requireAmerican,
  timeText,
  utcText,
} from "./format.ts";
import { parseDate } from "./parse.ts";
import { fromLocal, toLocal } from "./zone.ts";

const INVALID = "Invalid Date";

// Where each setter's first argument goes among the parts of a day or of the clock.
const YEAR = 0;
const MONTH = 1;
const DAY = 2;
const HOURS = 0;
const MINUTES = 1;
const SECONDS = 2;
const MILLISECONDS = 3;

/** A part that is left out keeps its value, except the first. One that is given as `undefined` is NaN. */
function partAt(parts: number[], position: number, otherwise: number): number {
  return position === 0 || (position > 0 && position < parts.length) ? Number(parts[position]) : otherwise;
}

function withDay(fields: Fields, first: number, parts: number[]): Fields {
  fields.year = partAt(parts, YEAR - first, fields.year);
  fields.month = partAt(parts, MONTH - first, fields.month);
  fields.day = partAt(parts, DAY - first, fields.day);
  return fields;
}

function withClock(fields: Fields, first: number, parts: number[]): Fields {
  fields.hours = partAt(parts, HOURS - first, fields.hours);
  fields.minutes = partAt(parts, MINUTES - first, fields.minutes);
  fields.seconds = partAt(parts, SECONDS - first, fields.seconds);
  fields.milliseconds = partAt(parts, MILLISECONDS - first, fields.milliseconds);
  return fields;
}

function timeOfParts(parts: number[]): number {
  const year = partAt(parts, 0, 0);
  return timeOf({
    year: trunc(year) >= 0 && year < 100 ? 1900 + trunc(year) : year,
    month: partAt(parts, 1, 0),
    day: partAt(parts, 2, 1),
    hours: partAt(parts, 3, 0),
    minutes: partAt(parts, 4, 0),
    seconds: partAt(parts, 5, 0),
    milliseconds: partAt(parts, 6, 0),
  });
}

/** @branded */
export class Date {
  /**
   * @specialize
   * @unbranded
   * @readOnly
   */
  [Symbol.toPrimitive](hint: string): unknown {
    if (hint !== "number" && hint !== "string" && hint !== "default") throw new TypeError("Invalid hint");
    return ordinaryPrimitive(anObject(this), hint !== "number");
  }

  private time: number;

  /**
   * @countsArguments
   * @arity 7
   */
  constructor(value?: number | string | Date, ...rest: number[]) {
    if (argumentCount() === 0) this.time = Date.now();
    else if (argumentCount() > 1) this.time = clip(fromLocal(timeOfParts([Number(value), ...rest])));
    else if (value instanceof Date) this.time = value.time;
    else {
      const primitive = toDefaultPrimitive(value);
      this.time = typeof primitive === "string" ? parseDate(primitive) : clip(Number(primitive));
    }
  }

  static call(): string {
    return new Date().toString();
  }

  static now(): number {
    return floor(ts_system_now());
  }

  static parse(text: AsString): number {
    return parseDate(text);
  }

  /** @arity 7 */
  static UTC(...parts: number[]): number {
    return clip(timeOfParts(parts));
  }

  getTime(): number {
    return this.time;
  }

  valueOf(): number {
    return this.time;
  }

  setTime(time: AsNumber): number {
    return this.store(time);
  }

  getTimezoneOffset(): number {
    return (this.time - toLocal(this.time)) / MINUTE;
  }

  getFullYear(): number {
    return this.local().year;
  }

  getMonth(): number {
    return this.local().month;
  }

  getDate(): number {
    return this.local().day;
  }

  getHours(): number {
    return this.local().hours;
  }

  getMinutes(): number {
    return this.local().minutes;
  }

  getSeconds(): number {
    return this.local().seconds;
  }

  getMilliseconds(): number {
    return this.local().milliseconds;
  }

  getDay(): number {
    return weekdayOf(toLocal(this.time));
  }

  /** @arity 3 */
  setFullYear(...parts: number[]): number {
    return this.store(fromLocal(timeOf(withDay(fieldsOf(toLocal(this.time) || 0), YEAR, parts))));
  }

  /** @arity 2 */
  setMonth(...parts: number[]): number {
    return this.setLocal(withDay(this.local(), MONTH, parts));
  }

  /** @arity 1 */
  setDate(...parts: number[]): number {
    return this.setLocal(withDay(this.local(), DAY, parts));
  }

  /** @arity 4 */
  setHours(...parts: number[]): number {
    return this.setLocal(withClock(this.local(), HOURS, parts));
  }

  /** @arity 3 */
  setMinutes(...parts: number[]): number {
    return this.setLocal(withClock(this.local(), MINUTES, parts));
  }

  /** @arity 2 */
  setSeconds(...parts: number[]): number {
    return this.setLocal(withClock(this.local(), SECONDS, parts));
  }

  /** @arity 1 */
  setMilliseconds(...parts: number[]): number {
    return this.setLocal(withClock(this.local(), MILLISECONDS, parts));
  }

  getUTCFullYear(): number {
    return fieldsOf(this.time).year;
  }

  getUTCMonth(): number {
    return fieldsOf(this.time).month;
  }

  getUTCDate(): number {
    return fieldsOf(this.time).day;
  }

  getUTCHours(): number {
    return fieldsOf(this.time).hours;
  }

  getUTCMinutes(): number {
    return fieldsOf(this.time).minutes;
  }

  getUTCSeconds(): number {
    return fieldsOf(this.time).seconds;
  }

  getUTCMilliseconds(): number {
    return fieldsOf(this.time).milliseconds;
  }

  getUTCDay(): number {
    return weekdayOf(this.time);
  }

  /** @arity 3 */
  setUTCFullYear(...parts: number[]): number {
    return this.store(timeOf(withDay(fieldsOf(this.time || 0), YEAR, parts)));
  }

  /** @arity 2 */
  setUTCMonth(...parts: number[]): number {
    return this.setUtc(withDay(fieldsOf(this.time), MONTH, parts));
  }

  /** @arity 1 */
  setUTCDate(...parts: number[]): number {
    return this.setUtc(withDay(fieldsOf(this.time), DAY, parts));
  }

  /** @arity 4 */
  setUTCHours(...parts: number[]): number {
    return this.setUtc(withClock(fieldsOf(this.time), HOURS, parts));
  }

  /** @arity 3 */
  setUTCMinutes(...parts: number[]): number {
    return this.setUtc(withClock(fieldsOf(this.time), MINUTES, parts));
  }

  /** @arity 2 */
  setUTCSeconds(...parts: number[]): number {
    return this.setUtc(withClock(fieldsOf(this.time), SECONDS, parts));
  }

  /** @arity 1 */
  setUTCMilliseconds(...parts: number[]): number {
    return this.setUtc(withClock(fieldsOf(this.time), MILLISECONDS, parts));
  }

  toISOString(): string {
    if (!this.isValid()) throw new RangeError("Invalid time value");
    return isoText(this.time);
  }

  /**
   * @arity 1
   * @unbranded
   */
  toJSON(): string | null {
    if (this instanceof Date && !isAltered(this)) return this.isValid() ? isoText(this.time) : null;
    const time = toPrimitive(this, false);
    return typeof time === "number" && !Number.isFinite(time) ? null : this.toISOString();
  }

  toUTCString(): string {
    return this.isValid() ? utcText(this.time) : INVALID;
  }

  toDateString(): string {
    return this.isValid() ? dateText(this.time) : INVALID;
  }

  toTimeString(): string {
    return this.isValid() ? timeText(this.time) : INVALID;
  }

  toString(): string {
    return this.isValid() ? `${dateText(this.time)} ${timeText(this.time)}` : INVALID;
  }

  toLocaleDateString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    return this.isValid() ? americanDate(toLocal(this.time)) : INVALID;
  }

  toLocaleTimeString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    return this.isValid() ? americanTime(toLocal(this.time)) : INVALID;
  }

  toLocaleString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    return this.isValid() ? americanDateTime(toLocal(this.time)) : INVALID;
  }

  /**
   * A program that calls `date[key]()` should not link Temporal for it.
   * @needsName
   */
  toTemporalInstant(): Instant {
    return Instant.fromEpochMilliseconds(this.time);
  }

  private isValid(): boolean {
    return !Number.isNaN(this.time);
  }

  private local(): Fields {
    return fieldsOf(toLocal(this.time));
  }

  /** The fields of an invalid date change nothing, even if converting an argument has made it valid. */
  private setLocal(fields: Fields): number {
    return Number.isNaN(fields.year) ? NaN : this.store(fromLocal(timeOf(fields)));
  }

  private setUtc(fields: Fields): number {
    return Number.isNaN(fields.year) ? NaN : this.store(timeOf(fields));
  }

  private store(time: number): number {
    this.time = clip(time);
    return this.time;
  }
}
