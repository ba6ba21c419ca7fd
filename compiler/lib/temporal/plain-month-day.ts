// Temporal.PlainMonthDay.

import { anObject } from "../core/checks.ts";
import { isObject } from "../intrinsics.ts";
import { changedFields, DATES, Fields, fieldsOf, missingField, YEARS } from "./fields.ts";
import { calendarText, dateText, refuseLocale } from "./format.ts";
import {
  checkedDay,
  dateOf,
  dateOfDay,
  REFERENCE_YEAR,
  regulatedDate,
  regulatedDay,
  requireIsoCalendar,
  wallOf,
} from "./iso-calendar.ts";
import { aString, type Bag, calendarNameOf, rejectsOverflow, truncated, truncatedOr } from "./options.ts";
import { parsePlain } from "./parse.ts";
import { type PlainDate, plainDateOn } from "./plain-date.ts";
import { CalendarValue } from "./values.ts";

/** A year only decides whether there is a 29 February. */
function fromFields(fields: Fields, rejects: boolean): PlainMonthDay {
  const given = fields.day ?? missingField("day");
  const { month, day } = regulatedDate(fields.year ?? REFERENCE_YEAR, fields.resolvedMonth(), given, rejects);
  return new PlainMonthDay(month, day);
}

function toMonthDay(item: unknown, options?: unknown): PlainMonthDay {
  if (item instanceof PlainMonthDay) {
    rejectsOverflow(options);
    const { year, month, day } = dateOf(item.wall);
    return new PlainMonthDay(month, day, undefined, year);
  }
  if (isObject(item)) return fromFields(fieldsOf(item, DATES), rejectsOverflow(options));
  const { month, day } = dateOfDay(parsePlain(aString(item), "monthDay").day);
  rejectsOverflow(options);
  return new PlainMonthDay(month, day);
}

/** @branded */
export class PlainMonthDay extends CalendarValue {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Temporal.PlainMonthDay";

  constructor(isoMonth: unknown, isoDay: unknown, calendar?: unknown, referenceYear?: unknown) {
    const month = truncated(isoMonth);
    const day = truncated(isoDay);
    requireIsoCalendar(calendar);
    super(wallOf(checkedDay(regulatedDay(truncatedOr(referenceYear, REFERENCE_YEAR), month, day, true))));
  }

  static from(item: unknown, options?: unknown): PlainMonthDay {
    return toMonthDay(item, options);
  }

  get day(): number {
    return dateOf(this.wall).day;
  }

  with(changes: unknown, options?: unknown): PlainMonthDay {
    const { month, day } = dateOf(this.wall);
    const inLeapYear = wallOf(regulatedDay(REFERENCE_YEAR, month, day, true));
    return fromFields(changedFields(inLeapYear, changes, DATES), rejectsOverflow(options));
  }

  equals(other: unknown): boolean {
    return this.wall === toMonthDay(other).wall;
  }

  toPlainDate(item: unknown): PlainDate {
    const fields = new Fields(anObject(item) as Bag, YEARS).requireSome();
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
    return dateText(this.wall).slice(-5);
  }
}
