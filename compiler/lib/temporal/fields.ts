// Dates and times from the properties of an object. A program can see the order in which those are read and converted,
// which is that of their names.

import { anObject } from "../core/checks.ts";
import { toPrimitive } from "../core/conversions.ts";
import { parseDigits } from "../system/bytes.ts";
import {
  checkedDay,
  clockPart,
  dateOf,
  outOfRange,
  regulatedClock,
  regulatedDay,
  requireIsoCalendar,
} from "./iso-calendar.ts";
import { aString, type Bag, truncated } from "./options.ts";
import { invalidText, parseAny, parseOffset, Reading } from "./parse.ts";
import { HOUR } from "./units.ts";
import { CalendarValue, WallValue } from "./values.ts";
import { toZone } from "./zoned-date-time.ts";

// The groups of properties that may be read.
export const YEARS = 1;
export const MONTHS = 2;
export const DAYS = 4;
export const DATES = YEARS | MONTHS | DAYS;
export const TIMES = 8;
export const OFFSETS = 16;
export const ZONES = 32;
/** With `ZONES`, makes the zone's absence an error. */
export const NEEDS_ZONE = 64;

/** The ISO calendar has no leap months, so their codes stand for a number that no month has. */
const LEAP_MONTH = 100;

export function missingField(name: string): never {
  throw new TypeError(`The property ${name} is missing`);
}

/** Takes a calendar's name, or a text or an object that has a calendar. */
export function checkCalendarLike(value: unknown): void {
  if (value instanceof CalendarValue) return;
  const reading = parseAny(aString(value));
  requireIsoCalendar(reading === undefined ? value : reading.calendar);
}

function optionalInteger(value: unknown): number | undefined {
  return value === undefined ? undefined : truncated(value);
}

function optionalPositive(value: unknown): number | undefined {
  const integer = optionalInteger(value);
  return integer !== undefined && integer < 1 ? outOfRange("month or day") : integer;
}

function monthOfCode(value: unknown): number | undefined {
  if (value === undefined) return undefined;
  const code = aString(toPrimitive(value, true));
  const month = parseDigits(code.slice(1, 3));
  const isLeap = code.length === 4 && code.endsWith("L");
  if (!code.startsWith("M") || (isLeap ? month < 0 : month < 1 || code.length !== 3)) invalidText(code);
  return isLeap ? LEAP_MONTH : month;
}

function optionalOffset(value: unknown): number | undefined {
  if (value === undefined) return undefined;
  const text = aString(toPrimitive(value, true));
  const offset = parseOffset(text, true);
  return Number.isNaN(offset) ? invalidText(text) : offset;
}

export class Fields {
  year: number | undefined = undefined;
  month: number | undefined = undefined;
  codedMonth: number | undefined = undefined;
  day: number | undefined = undefined;
  /** From the hour to the nanosecond. */
  readonly time: (number | undefined)[];
  offset: number | undefined = undefined;
  zoneId: string | undefined = undefined;

  constructor(bag: Bag, groups: number) {
    const hasTime = (groups & TIMES) !== 0;
    if (groups & DAYS) this.day = optionalPositive(bag.day);
    const hour = hasTime ? optionalInteger(bag.hour) : undefined;
    const microsecond = hasTime ? optionalInteger(bag.microsecond) : undefined;
    const millisecond = hasTime ? optionalInteger(bag.millisecond) : undefined;
    const minute = hasTime ? optionalInteger(bag.minute) : undefined;
    if (groups & MONTHS) {
      this.month = optionalPositive(bag.month);
      this.codedMonth = monthOfCode(bag.monthCode);
    }
    const nanosecond = hasTime ? optionalInteger(bag.nanosecond) : undefined;
    if (groups & OFFSETS) this.offset = optionalOffset(bag.offset);
    const second = hasTime ? optionalInteger(bag.second) : undefined;
    this.time = [hour, minute, second, millisecond, microsecond, nanosecond];
    const zone = groups & ZONES ? bag.timeZone : undefined;
    if (zone !== undefined) this.zoneId = toZone(zone).id;
    else if (groups & NEEDS_ZONE) missingField("timeZone");
    if (groups & YEARS) this.year = optionalInteger(bag.year);
  }

  requireSome(): Fields {
    const some = this.year ?? this.month ?? this.codedMonth ?? this.day ?? this.offset;
    if (some === undefined && this.time.every((part) => part === undefined))
      throw new TypeError("The object has none of the properties that are needed");
    return this;
  }

  /** Takes what is absent from another date and time. */
  fillFrom(wall: bigint): Fields {
    const { year, month, day } = dateOf(wall);
    this.year ??= year;
    if (this.codedMonth === undefined) this.month ??= month;
    this.day ??= day;
    for (let index = 0; index < this.time.length; index++) this.time[index] ??= clockPart(wall, HOUR + index);
    return this;
  }

  resolvedMonth(): number {
    const { month, codedMonth } = this;
    if (codedMonth === undefined) return month ?? missingField("month");
    return codedMonth <= 12 && (month ?? codedMonth) === codedMonth ? codedMonth : outOfRange("monthCode");
  }

  resolvedDay(rejects: boolean): number {
    const year = this.year ?? missingField("year");
    const day = this.day ?? missingField("day");
    return checkedDay(regulatedDay(year, this.resolvedMonth(), day, rejects));
  }

  resolvedClock(rejects: boolean): number {
    const parts = this.time.map((part) => part ?? 0);
    return regulatedClock(parts, rejects);
  }

  resolved(rejects: boolean): Reading {
    const reading = new Reading();
    reading.day = this.resolvedDay(rejects);
    reading.clock = this.resolvedClock(rejects);
    reading.offset = this.offset;
    reading.zoneId = this.zoneId;
    return reading;
  }
}

/** The fields of an object that stands for a date, and so may name its calendar. */
export function fieldsOf(item: object, groups: number): Fields {
  const calendar = item instanceof CalendarValue ? undefined : (item as Bag).calendar;
  if (calendar !== undefined) checkCalendarLike(calendar);
  return new Fields(item as Bag, groups);
}

/** The argument of `with`, laid over the value that it changes. */
export function changedFields(wall: bigint, changes: unknown, groups: number): Fields {
  const bag = anObject(changes) as Bag;
  if (changes instanceof WallValue || bag.calendar !== undefined || bag.timeZone !== undefined)
    throw new TypeError("with() takes a plain object without a calendar or a time zone");
  return new Fields(bag, groups).requireSome().fillFrom(wall);
}
