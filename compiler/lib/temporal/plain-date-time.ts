// Temporal.PlainDateTime.

import { americanDateTime, requireAmerican } from "../date/format.ts";
import { isObject } from "../intrinsics.ts";
import type { Locales } from "../text/locales.ts";
import { type Duration, durationBetween, toParts } from "./duration.ts";
import { changedFields, checkCalendarLike, DATES, fieldsOf, TIMES } from "./fields.ts";
import { calendarText, dateTimeText } from "./format.ts";
import {
  checkedDay,
  checkedWall,
  dayOf,
  millisecondsOf,
  regulatedClock,
  regulatedDay,
  requireIsoCalendar,
  wallOf,
} from "./iso-calendar.ts";
import {
  ALL_DIGITS,
  aString,
  calendarNameOf,
  disambiguationOf,
  measureOf,
  precisionOf,
  rejectsOverflow,
  truncated,
  wallRounding,
} from "./options.ts";
import { parsePlain, type Reading } from "./parse.ts";
import { type PlainDate, plainDateOn } from "./plain-date.ts";
import { clockArguments, type PlainTime, plainTimeAt, toClock } from "./plain-time.ts";
import { addToWall, plainOrigin, spanOf } from "./span.ts";
import { compare, DAY, NANOSECOND, roundPoint, roundWall, YEAR } from "./units.ts";
import { DateTimeValue, DateValue } from "./values.ts";
import { toZone, ZonedDateTime } from "./zoned-date-time.ts";

function wallFrom({ day, clock }: Reading): bigint {
  return wallOf(day, clock);
}

function toWall(item: unknown, options?: unknown): bigint {
  if (isObject(item) && !(item instanceof DateValue))
    return checkedWall(wallFrom(fieldsOf(item, DATES | TIMES).resolved(rejectsOverflow(options))));
  const wall = item instanceof DateValue ? item.wall : wallFrom(parsePlain(aString(item), "date"));
  rejectsOverflow(options);
  return checkedWall(wall);
}

export function plainDateTimeAt(wall: bigint): PlainDateTime {
  const dateTime = new PlainDateTime(1970, 1, 1);
  dateTime.wall = checkedWall(wall);
  return dateTime;
}

/** @branded */
export class PlainDateTime extends DateTimeValue {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Temporal.PlainDateTime";

  /** The rest are the six parts of the time, and then the calendar. */
  constructor(isoYear: unknown, isoMonth: unknown, isoDay: unknown, ...rest: unknown[]) {
    const year = truncated(isoYear);
    const month = truncated(isoMonth);
    const day = truncated(isoDay);
    const time = clockArguments(rest);
    requireIsoCalendar(rest[time.length]);
    super(checkedWall(wallOf(checkedDay(regulatedDay(year, month, day, true)), regulatedClock(time, true))));
  }

  static from(item: unknown, options?: unknown): PlainDateTime {
    return plainDateTimeAt(toWall(item, options));
  }

  static compare(one: unknown, two: unknown): number {
    return compare(toWall(one), toWall(two));
  }

  with(changes: unknown, options?: unknown): PlainDateTime {
    return plainDateTimeAt(
      wallFrom(changedFields(this.wall, changes, DATES | TIMES).resolved(rejectsOverflow(options))),
    );
  }

  withPlainTime(time?: unknown): PlainDateTime {
    return plainDateTimeAt(wallOf(dayOf(this.wall), time === undefined ? 0 : toClock(time)));
  }

  withCalendar(calendar: unknown): PlainDateTime {
    checkCalendarLike(calendar);
    return plainDateTimeAt(this.wall);
  }

  add(duration: unknown, options?: unknown): PlainDateTime {
    return this.plus(toParts(duration), options);
  }

  subtract(duration: unknown, options?: unknown): PlainDateTime {
    return this.plus(toParts(duration, -1), options);
  }

  until(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, 1);
  }

  since(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, -1);
  }

  round(roundTo: unknown): PlainDateTime {
    return plainDateTimeAt(roundWall(this.wall, wallRounding(roundTo, DAY)));
  }

  equals(other: unknown): boolean {
    return this.wall === toWall(other);
  }

  toPlainDate(): PlainDate {
    return plainDateOn(dayOf(this.wall));
  }

  toPlainTime(): PlainTime {
    return plainTimeAt(this.wall);
  }

  toZonedDateTime(timeZone: unknown, options?: unknown): ZonedDateTime {
    const zone = toZone(timeZone);
    return new ZonedDateTime(zone.epochAt(this.wall, disambiguationOf(options)), zone.id);
  }

  toString(options?: unknown): string {
    const calendar = calendarText(calendarNameOf(options));
    const { digits, step, mode } = precisionOf(options);
    return dateTimeText(checkedWall(roundPoint(this.wall, step, mode)), digits) + calendar;
  }

  toJSON(): string {
    return dateTimeText(this.wall, ALL_DIGITS);
  }

  toLocaleString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    return americanDateTime(millisecondsOf(this.wall));
  }

  private plus(parts: number[], options: unknown): PlainDateTime {
    return plainDateTimeAt(addToWall(this.wall, spanOf(parts), rejectsOverflow(options)));
  }

  private difference(other: unknown, options: unknown, sign: number): Duration {
    const end = toWall(other);
    return durationBetween(plainOrigin(this.wall), end, measureOf(options, sign, YEAR, NANOSECOND, DAY), sign);
  }
}
