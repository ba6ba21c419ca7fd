// Date. A program that reads only UTC fields links nothing of time zones, and one without date strings no parser.

import { floor, trunc } from "../intrinsics.ts";
import { ts_system_now } from "../system/native/clock.ts";
import { clip, type Fields, fieldsOf, MINUTE, timeOf, weekdayOf } from "./calendar.ts";
import { americanDate, americanTime, dateText, isoText, timeText, utcText } from "./format.ts";
import { parseDate } from "./parse.ts";
import { fromLocal, toLocal } from "./zone.ts";

const INVALID = "Invalid Date";

// An absent part keeps its value. A setter converts its first argument, for which `undefined` means NaN.
function withDay(fields: Fields, year?: number, month?: number, day?: number): Fields {
  fields.year = year ?? fields.year;
  fields.month = month ?? fields.month;
  fields.day = day ?? fields.day;
  return fields;
}

function withClock(fields: Fields, hours?: number, minutes?: number, seconds?: number, milliseconds?: number): Fields {
  fields.hours = hours ?? fields.hours;
  fields.minutes = minutes ?? fields.minutes;
  fields.seconds = seconds ?? fields.seconds;
  fields.milliseconds = milliseconds ?? fields.milliseconds;
  return fields;
}

function timeOfArguments(
  year: number,
  month = 0,
  day = 1,
  hours = 0,
  minutes = 0,
  seconds = 0,
  milliseconds = 0,
): number {
  const fullYear = trunc(year) >= 0 && year < 100 ? 1900 + trunc(year) : year;
  return timeOf({ year: fullYear, month, day, hours, minutes, seconds, milliseconds });
}

/** There is no Intl, and a format that differed from the one asked for would be wrong without a word. */
function requireAmerican(locale: unknown, options: unknown): void {
  if ((locale !== undefined && locale !== "en-US") || options !== undefined) {
    throw new RangeError("Dates can be formatted only for en-US, without options");
  }
}

export class Date {
  private time: number;

  constructor(
    value?: number | string | Date,
    month?: number,
    day?: number,
    hours?: number,
    minutes?: number,
    seconds?: number,
    milliseconds?: number,
  ) {
    if (month !== undefined)
      this.time = clip(fromLocal(timeOfArguments(Number(value), month, day, hours, minutes, seconds, milliseconds)));
    else if (value === undefined) this.time = Date.now();
    else if (typeof value === "string") this.time = parseDate(value);
    else this.time = value instanceof Date ? value.time : clip(Number(value));
  }

  static call(): string {
    return new Date().toString();
  }

  static now(): number {
    return floor(ts_system_now());
  }

  static parse(text: string): number {
    return parseDate(`${text}`);
  }

  static UTC(
    year: number,
    month?: number,
    day?: number,
    hours?: number,
    minutes?: number,
    seconds?: number,
    milliseconds?: number,
  ): number {
    return clip(timeOfArguments(year, month, day, hours, minutes, seconds, milliseconds));
  }

  getTime(): number {
    return this.time;
  }

  valueOf(): number {
    return this.time;
  }

  setTime(time: number): number {
    this.time = clip(time);
    return this.time;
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

  setFullYear(year: number, month?: number, day?: number): number {
    return this.setLocal(withDay(fieldsOf(toLocal(this.time) || 0), Number(year), month, day));
  }

  setMonth(month: number, day?: number): number {
    return this.setLocal(withDay(this.local(), undefined, Number(month), day));
  }

  setDate(day: number): number {
    return this.setLocal(withDay(this.local(), undefined, undefined, Number(day)));
  }

  setHours(hours: number, minutes?: number, seconds?: number, milliseconds?: number): number {
    return this.setLocal(withClock(this.local(), Number(hours), minutes, seconds, milliseconds));
  }

  setMinutes(minutes: number, seconds?: number, milliseconds?: number): number {
    return this.setLocal(withClock(this.local(), undefined, Number(minutes), seconds, milliseconds));
  }

  setSeconds(seconds: number, milliseconds?: number): number {
    return this.setLocal(withClock(this.local(), undefined, undefined, Number(seconds), milliseconds));
  }

  setMilliseconds(milliseconds: number): number {
    return this.setLocal(withClock(this.local(), undefined, undefined, undefined, Number(milliseconds)));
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

  setUTCFullYear(year: number, month?: number, day?: number): number {
    return this.setUtc(withDay(fieldsOf(this.time || 0), Number(year), month, day));
  }

  setUTCMonth(month: number, day?: number): number {
    return this.setUtc(withDay(fieldsOf(this.time), undefined, Number(month), day));
  }

  setUTCDate(day: number): number {
    return this.setUtc(withDay(fieldsOf(this.time), undefined, undefined, Number(day)));
  }

  setUTCHours(hours: number, minutes?: number, seconds?: number, milliseconds?: number): number {
    return this.setUtc(withClock(fieldsOf(this.time), Number(hours), minutes, seconds, milliseconds));
  }

  setUTCMinutes(minutes: number, seconds?: number, milliseconds?: number): number {
    return this.setUtc(withClock(fieldsOf(this.time), undefined, Number(minutes), seconds, milliseconds));
  }

  setUTCSeconds(seconds: number, milliseconds?: number): number {
    return this.setUtc(withClock(fieldsOf(this.time), undefined, undefined, Number(seconds), milliseconds));
  }

  setUTCMilliseconds(milliseconds: number): number {
    return this.setUtc(withClock(fieldsOf(this.time), undefined, undefined, undefined, Number(milliseconds)));
  }

  toISOString(): string {
    if (!this.isValid()) throw new RangeError("Invalid time value");
    return isoText(this.time);
  }

  toJSON(): string | null {
    return this.isValid() ? isoText(this.time) : null;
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

  toLocaleDateString(locale?: unknown, options?: unknown): string {
    requireAmerican(locale, options);
    return this.isValid() ? americanDate(this.time) : INVALID;
  }

  toLocaleTimeString(locale?: unknown, options?: unknown): string {
    requireAmerican(locale, options);
    return this.isValid() ? americanTime(this.time) : INVALID;
  }

  toLocaleString(locale?: unknown, options?: unknown): string {
    requireAmerican(locale, options);
    return this.isValid() ? `${americanDate(this.time)}, ${americanTime(this.time)}` : INVALID;
  }

  private isValid(): boolean {
    return !Number.isNaN(this.time);
  }

  private local(): Fields {
    return fieldsOf(toLocal(this.time));
  }

  private setLocal(fields: Fields): number {
    return this.setTime(fromLocal(timeOf(fields)));
  }

  private setUtc(fields: Fields): number {
    return this.setTime(timeOf(fields));
  }
}
