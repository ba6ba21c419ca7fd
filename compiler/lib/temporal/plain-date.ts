// Temporal.PlainDate.

import { americanDate, requireAmerican } from "../date/format.ts";
import { isObject } from "../intrinsics.ts";
import type { Locales } from "../text/locales.ts";
import { type Duration, durationBetween, toParts } from "./duration.ts";
import { changedFields, checkCalendarLike, DATES, fieldsOf } from "./fields.ts";
import { calendarText, dateText } from "./format.ts";
import {
  checkedDay,
  dateOf,
  dateOfDay,
  dayOf,
  millisecondsOf,
  regulatedDay,
  requireIsoCalendar,
  wallOf,
} from "./iso-calendar.ts";
import { aString, type Bag, calendarNameOf, measureOf, rejectsOverflow, truncated } from "./options.ts";
import { parsePlain } from "./parse.ts";
import { type PlainDateTime, plainDateTimeAt } from "./plain-date-time.ts";
import { PlainMonthDay } from "./plain-month-day.ts";
import { toClock } from "./plain-time.ts";
import { PlainYearMonth } from "./plain-year-month.ts";
import { addToDay, partsOf, plainOrigin, spanOf } from "./span.ts";
import { DAY, YEAR } from "./units.ts";
import { DateValue } from "./values.ts";
import { toZone, type ZonedDateTime, zonedOnDay } from "./zoned-date-time.ts";

function toDay(item: unknown, options?: unknown): number {
  if (isObject(item) && !(item instanceof DateValue))
    return fieldsOf(item, DATES).resolvedDay(rejectsOverflow(options));
  const day = item instanceof DateValue ? dayOf(item.wall) : parsePlain(aString(item), "date").day;
  rejectsOverflow(options);
  return checkedDay(day);
}

export function plainDateOn(day: number): PlainDate {
  const date = dateOfDay(day);
  return new PlainDate(date.year, date.month, date.day);
}

/** @branded */
export class PlainDate extends DateValue {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Temporal.PlainDate";

  constructor(isoYear: unknown, isoMonth: unknown, isoDay: unknown, calendar?: unknown) {
    const year = truncated(isoYear);
    const month = truncated(isoMonth);
    const day = truncated(isoDay);
    requireIsoCalendar(calendar);
    super(wallOf(checkedDay(regulatedDay(year, month, day, true))));
  }

  static from(item: unknown, options?: unknown): PlainDate {
    return plainDateOn(toDay(item, options));
  }

  static compare(one: unknown, two: unknown): number {
    return Math.sign(toDay(one) - toDay(two));
  }

  with(changes: unknown, options?: unknown): PlainDate {
    return plainDateOn(changedFields(this.wall, changes, DATES).resolvedDay(rejectsOverflow(options)));
  }

  withCalendar(calendar: unknown): PlainDate {
    checkCalendarLike(calendar);
    return plainDateOn(dayOf(this.wall));
  }

  add(duration: unknown, options?: unknown): PlainDate {
    return this.plus(toParts(duration), options);
  }

  subtract(duration: unknown, options?: unknown): PlainDate {
    return this.plus(toParts(duration, -1), options);
  }

  until(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, 1);
  }

  since(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, -1);
  }

  equals(other: unknown): boolean {
    return dayOf(this.wall) === toDay(other);
  }

  toPlainYearMonth(): PlainYearMonth {
    const { year, month } = dateOf(this.wall);
    return new PlainYearMonth(year, month);
  }

  toPlainMonthDay(): PlainMonthDay {
    const { month, day } = dateOf(this.wall);
    return new PlainMonthDay(month, day);
  }

  toPlainDateTime(time?: unknown): PlainDateTime {
    return plainDateTimeAt(this.wall + BigInt(time === undefined ? 0 : toClock(time)));
  }

  toZonedDateTime(item: unknown): ZonedDateTime {
    const timeZone = isObject(item) ? (item as Bag).timeZone : undefined;
    const zone = toZone(timeZone === undefined ? item : timeZone);
    const time = timeZone === undefined ? undefined : (item as Bag).plainTime;
    return zonedOnDay(zone, dayOf(this.wall), time);
  }

  toString(options?: unknown): string {
    return dateText(this.wall) + calendarText(calendarNameOf(options));
  }

  toJSON(): string {
    return dateText(this.wall);
  }

  toLocaleString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    return americanDate(millisecondsOf(this.wall));
  }

  /** Hours and smaller units count only as whole days. */
  private plus(parts: number[], options: unknown): PlainDate {
    return plainDateOn(addToDay(dayOf(this.wall), partsOf(spanOf(parts), DAY), rejectsOverflow(options)));
  }

  private difference(other: unknown, options: unknown, sign: number): Duration {
    const end = wallOf(toDay(other));
    return durationBetween(plainOrigin(this.wall), end, measureOf(options, sign, YEAR, DAY, DAY), sign);
  }
}
