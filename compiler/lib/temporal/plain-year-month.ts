// Temporal.PlainYearMonth. Its wall is that of a day in the month, which is the first unless the constructor is told.

import { anObject } from "../core/checks.ts";
import { isObject } from "../intrinsics.ts";
import { Duration, durationBetween, toParts } from "./duration.ts";
import { changedFields, DAYS, Fields, fieldsOf, MONTHS, missingField, YEARS } from "./fields.ts";
import { calendarText, dateText, refuseLocale } from "./format.ts";
import {
  checkedDay,
  dateOf,
  dateOfDay,
  dayFrom,
  outOfRange,
  regulated,
  regulatedDay,
  requireIsoCalendar,
  wallOf,
} from "./iso-calendar.ts";
import { aString, type Bag, calendarNameOf, measureOf, rejectsOverflow, truncated, truncatedOr } from "./options.ts";
import { parsePlain } from "./parse.ts";
import { type PlainDate, plainDateOn } from "./plain-date.ts";
import { addToDay, plainOrigin } from "./span.ts";
import { compare, MONTH, YEAR } from "./units.ts";
import { MonthValue } from "./values.ts";

// The months of the first and the last date, counted from the start of the year 0.
const FIRST_MONTH = -271821 * 12 + 4;
const LAST_MONTH = 275760 * 12 + 9;

function fromFields(fields: Fields, rejects: boolean): PlainYearMonth {
  return new PlainYearMonth(fields.year ?? missingField("year"), regulated(fields.resolvedMonth(), 1, 12, rejects));
}

function monthOfDay(day: number): PlainYearMonth {
  const { year, month } = dateOfDay(day);
  return new PlainYearMonth(year, month);
}

function toYearMonth(item: unknown, options?: unknown): PlainYearMonth {
  if (item instanceof PlainYearMonth) {
    rejectsOverflow(options);
    const { year, month, day } = dateOf(item.wall);
    return new PlainYearMonth(year, month, undefined, day);
  }
  if (isObject(item)) return fromFields(fieldsOf(item, YEARS | MONTHS), rejectsOverflow(options));
  const { day } = parsePlain(aString(item), "yearMonth");
  rejectsOverflow(options);
  return monthOfDay(day);
}

function firstDayOf(wall: bigint): number {
  const { year, month } = dateOf(wall);
  return checkedDay(dayFrom(year, month, 1));
}

/** @branded */
export class PlainYearMonth extends MonthValue {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Temporal.PlainYearMonth";

  constructor(isoYear: unknown, isoMonth: unknown, calendar?: unknown, referenceDay?: unknown) {
    const year = truncated(isoYear);
    const month = truncated(isoMonth);
    requireIsoCalendar(calendar);
    const day = regulatedDay(year, month, truncatedOr(referenceDay, 1), true);
    if (year * 12 + month < FIRST_MONTH || year * 12 + month > LAST_MONTH) outOfRange("month");
    super(wallOf(day));
  }

  static from(item: unknown, options?: unknown): PlainYearMonth {
    return toYearMonth(item, options);
  }

  static compare(one: unknown, two: unknown): number {
    return compare(toYearMonth(one).wall, toYearMonth(two).wall);
  }

  with(changes: unknown, options?: unknown): PlainYearMonth {
    return fromFields(changedFields(this.wall, changes, YEARS | MONTHS), rejectsOverflow(options));
  }

  add(duration: unknown, options?: unknown): PlainYearMonth {
    return this.plus(toParts(duration), options);
  }

  subtract(duration: unknown, options?: unknown): PlainYearMonth {
    return this.plus(toParts(duration, -1), options);
  }

  until(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, 1);
  }

  since(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, -1);
  }

  equals(other: unknown): boolean {
    return this.wall === toYearMonth(other).wall;
  }

  toPlainDate(item: unknown): PlainDate {
    const fields = new Fields(anObject(item) as Bag, DAYS).requireSome();
    return plainDateOn(fields.fillFrom(this.wall).resolvedDay(false));
  }

  toString(options?: unknown): string {
    const calendar = calendarText(calendarNameOf(options));
    return calendar === "" ? this.text() : dateText(this.wall) + calendar;
  }

  toJSON(): string {
    return this.text();
  }

  toLocaleString(): string {
    return refuseLocale();
  }

  private text(): string {
    return dateText(this.wall).slice(0, -3);
  }

  private plus(parts: number[], options: unknown): PlainYearMonth {
    rejectsOverflow(options);
    if (parts.some((part, unit) => unit > MONTH && part !== 0))
      throw new RangeError("Only years and months can be added to a month");
    return monthOfDay(addToDay(firstDayOf(this.wall), parts));
  }

  private difference(other: unknown, options: unknown, sign: number): Duration {
    const end = toYearMonth(other).wall;
    const measure = measureOf(options, sign, YEAR, MONTH, YEAR);
    if (end === this.wall) return new Duration();
    return durationBetween(plainOrigin(wallOf(firstDayOf(this.wall))), wallOf(firstDayOf(end)), measure, sign);
  }
}
