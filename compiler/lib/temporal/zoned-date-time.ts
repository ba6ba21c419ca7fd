// Temporal.ZonedDateTime, and the other arguments that may have a zone.

import { toBigInt } from "../bigint/conversions.ts";
import { anObject } from "../core/checks.ts";
import { americanDateTime, requireAmerican } from "../date/format.ts";
import { isObject } from "../intrinsics.ts";
import type { Locales } from "../text/locales.ts";
import { type Duration, durationBetween, toParts } from "./duration.ts";
import { changedFields, checkCalendarLike, DATES, fieldsOf, NEEDS_ZONE, OFFSETS, TIMES, ZONES } from "./fields.ts";
import { annotation, calendarText, dateTimeText, offsetText, roundedOffset } from "./format.ts";
import { Instant } from "./instant.ts";
import {
  checkedDay,
  checkedEpoch,
  clockOf,
  dayOf,
  millisecondsOf,
  requireIsoCalendar,
  wallOf,
} from "./iso-calendar.ts";
import {
  aString,
  type Bag,
  calendarNameOf,
  choice,
  digitsOf,
  disambiguationOf,
  measureOf,
  modeOf,
  optionsOf,
  precisionFrom,
  rejectsOverflow,
  smallestUnitOf,
  wallRounding,
} from "./options.ts";
import { invalidText, isZoneId, parseAny, Reading } from "./parse.ts";
import { type PlainDate, plainDateOn } from "./plain-date.ts";
import { type PlainDateTime, plainDateTimeAt } from "./plain-date-time.ts";
import { type PlainTime, plainTimeAt, toClock } from "./plain-time.ts";
import { addInZone, type Origin, plainOrigin, spanOf } from "./span.ts";
import { type Preferences, type TimeZone, zoneWithId } from "./time-zone.ts";
import {
  compare,
  DAY,
  HOUR,
  NANOSECOND,
  nanosecondsIn,
  roundLength,
  roundPoint,
  roundWall,
  stepOf,
  YEAR,
} from "./units.ts";
import { DateTimeValue, DateValue } from "./values.ts";

const ALL_FIELDS = DATES | TIMES | OFFSETS | ZONES;

/** Takes a zone's id, or a text or an object that has a zone. */
export function toZone(item: unknown): TimeZone {
  if (item instanceof ZonedDateTime) return item.zone;
  const text = aString(item);
  if (isZoneId(text)) return zoneWithId(text);
  const { zoneId, isUtc, offset, isOffsetRounded } = parseAny(text) ?? invalidText(text);
  if (zoneId !== undefined || isUtc) return zoneWithId(zoneId ?? "UTC");
  return isOffsetRounded ? zoneWithId(offsetText(BigInt(offset ?? 0))) : invalidText(text);
}

/** A `Z` is valid only beside a zone. */
function parseZoned(text: string): Reading {
  const reading = parseAny(text);
  if (reading?.form !== "date" || (reading.isUtc && reading.zoneId === undefined)) invalidText(text);
  requireIsoCalendar(reading.calendar);
  return reading;
}

function preferencesOf(options: unknown, usualOffset: string): Preferences {
  const disambiguation = disambiguationOf(options);
  const allowed = ["prefer", "use", "ignore", "reject"];
  return { disambiguation, offset: choice(optionsOf(options)?.offset, "offset", allowed, usualOffset) };
}

function zonedFrom(reading: Reading, zone: TimeZone, preferences: Preferences): ZonedDateTime {
  return new ZonedDateTime(zone.epochOf(reading, preferences), zone.id);
}

function toZoned(item: unknown, options?: unknown): ZonedDateTime {
  if (item instanceof ZonedDateTime) {
    preferencesOf(options, "reject");
    rejectsOverflow(options);
    return new ZonedDateTime(item.epoch, item.zone.id);
  }
  if (isObject(item)) {
    const fields = fieldsOf(item, ALL_FIELDS | NEEDS_ZONE);
    const preferences = preferencesOf(options, "reject");
    return zonedFrom(fields.resolved(rejectsOverflow(options)), zoneWithId(fields.zoneId as string), preferences);
  }
  const text = aString(item);
  const reading = parseZoned(text);
  const zone = zoneWithId(reading.zoneId ?? invalidText(text));
  const preferences = preferencesOf(options, "reject");
  rejectsOverflow(options);
  return zonedFrom(reading, zone, preferences);
}

/** The option `relativeTo`. Without a zone, only its date counts. */
export function toOrigin(item: unknown): Origin | undefined {
  if (item === undefined) return undefined;
  if (item instanceof ZonedDateTime) return item.origin();
  if (item instanceof DateValue) return plainOrigin(wallOf(dayOf(item.wall)));
  const reading = isObject(item) ? fieldsOf(item, ALL_FIELDS).resolved(false) : parseZoned(aString(item));
  if (reading.zoneId === undefined) return plainOrigin(wallOf(checkedDay(reading.day)));
  return zonedFrom(reading, zoneWithId(reading.zoneId), preferencesOf(undefined, "reject")).origin();
}

/** Without a time, the start of the day. */
export function zonedOnDay(zone: TimeZone, day: number, time: unknown): ZonedDateTime {
  return new ZonedDateTime(
    time === undefined ? zone.startOfDay(day) : zone.epochAt(wallOf(day, toClock(time))),
    zone.id,
  );
}

/** @branded */
export class ZonedDateTime extends DateTimeValue {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Temporal.ZonedDateTime";
  /** @internal */
  readonly epoch: bigint;
  /** @internal */
  readonly zone: TimeZone;

  constructor(epochNanoseconds: unknown, timeZone: unknown, calendar?: unknown) {
    const epoch = checkedEpoch(toBigInt(epochNanoseconds));
    const zone = zoneWithId(aString(timeZone));
    requireIsoCalendar(calendar);
    super(zone.wallAt(epoch));
    this.epoch = epoch;
    this.zone = zone;
  }

  static from(item: unknown, options?: unknown): ZonedDateTime {
    return toZoned(item, options);
  }

  static compare(one: unknown, two: unknown): number {
    return compare(toZoned(one).epoch, toZoned(two).epoch);
  }

  get timeZoneId(): string {
    return this.zone.id;
  }

  get epochMilliseconds(): number {
    return millisecondsOf(this.epoch);
  }

  get epochNanoseconds(): bigint {
    return this.epoch;
  }

  get hoursInDay(): number {
    const day = dayOf(this.wall);
    return Number(this.zone.startOfDay(day + 1) - this.zone.startOfDay(day)) / nanosecondsIn(HOUR);
  }

  get offsetNanoseconds(): number {
    return Number(this.wall - this.epoch);
  }

  get offset(): string {
    return offsetText(this.wall - this.epoch);
  }

  with(changes: unknown, options?: unknown): ZonedDateTime {
    const fields = changedFields(this.wall, changes, DATES | TIMES | OFFSETS);
    fields.offset ??= Number(this.wall - this.epoch);
    const preferences = preferencesOf(options, "prefer");
    return zonedFrom(fields.resolved(rejectsOverflow(options)), this.zone, preferences);
  }

  withPlainTime(time?: unknown): ZonedDateTime {
    return zonedOnDay(this.zone, dayOf(this.wall), time);
  }

  withTimeZone(timeZone: unknown): ZonedDateTime {
    return new ZonedDateTime(this.epoch, toZone(timeZone).id);
  }

  withCalendar(calendar: unknown): ZonedDateTime {
    checkCalendarLike(calendar);
    return this.at(this.epoch);
  }

  add(duration: unknown, options?: unknown): ZonedDateTime {
    return this.plus(toParts(duration), options);
  }

  subtract(duration: unknown, options?: unknown): ZonedDateTime {
    return this.plus(toParts(duration, -1), options);
  }

  until(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, 1);
  }

  since(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, -1);
  }

  round(roundTo: unknown): ZonedDateTime {
    const rounding = wallRounding(roundTo, DAY);
    if (stepOf(rounding) === 1n) return this.at(this.epoch);
    if (rounding.smallest === DAY) return this.roundedToDay(rounding.mode);
    const wall = roundWall(this.wall, rounding);
    const reading = new Reading();
    reading.day = dayOf(wall);
    reading.clock = clockOf(wall);
    reading.offset = Number(this.wall - this.epoch);
    return zonedFrom(reading, this.zone, preferencesOf(undefined, "prefer"));
  }

  equals(other: unknown): boolean {
    const { epoch, zone } = toZoned(other);
    return this.epoch === epoch && this.zone.isSameAs(zone);
  }

  startOfDay(): ZonedDateTime {
    return this.at(this.zone.startOfDay(dayOf(this.wall)));
  }

  getTimeZoneTransition(given: unknown): ZonedDateTime | null {
    const direction = typeof given === "string" ? given : (anObject(given) as Bag).direction;
    const change = this.zone.changeFrom(
      this.epoch,
      choice(direction, "direction", ["next", "previous"]) === "next" ? 1 : -1,
    );
    return change === undefined ? null : this.at(change);
  }

  toInstant(): Instant {
    return new Instant(this.epoch);
  }

  toPlainDate(): PlainDate {
    return plainDateOn(dayOf(this.wall));
  }

  toPlainTime(): PlainTime {
    return plainTimeAt(this.wall);
  }

  toPlainDateTime(): PlainDateTime {
    return plainDateTimeAt(this.wall);
  }

  toString(options?: unknown): string {
    return this.text(options);
  }

  toJSON(): string {
    return this.text(undefined);
  }

  toLocaleString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    if (this.zone.id !== "UTC") throw new RangeError("Formatting a date in a zone other than UTC is not supported");
    return `${americanDateTime(millisecondsOf(this.wall))} UTC`;
  }

  /** @internal */
  origin(): Origin {
    return { epoch: this.epoch, wall: this.wall, zone: this.zone };
  }

  private at(epoch: bigint): ZonedDateTime {
    return new ZonedDateTime(epoch, this.zone.id);
  }

  /** Where clocks go back across midnight, a time may follow the start of the next day, and counts as just before it. */
  private roundedToDay(mode: string): ZonedDateTime {
    const start = this.zone.startOfDay(dayOf(this.wall));
    const end = this.zone.startOfDay(dayOf(this.wall) + 1);
    return this.at(start + roundLength((this.epoch < end ? this.epoch : end - 1n) - start, end - start, mode));
  }

  private text(given: unknown): string {
    const options = optionsOf(given);
    const calendar = calendarText(calendarNameOf(options));
    const asked = digitsOf(options);
    const showsOffset = choice(options?.offset, "offset", ["auto", "never"], "auto") === "auto";
    const mode = modeOf(options, "trunc");
    const unit = smallestUnitOf(options);
    const zone = annotation(
      this.zone.id,
      choice(options?.timeZoneName, "timeZoneName", ["auto", "never", "critical"], "auto"),
    );
    const { digits, step } = precisionFrom(asked, mode, unit);
    const epoch = roundPoint(this.epoch, step, mode);
    const offset = this.zone.offsetAt(epoch);
    return (
      dateTimeText(epoch + offset, digits) + (showsOffset ? offsetText(roundedOffset(offset)) : "") + zone + calendar
    );
  }

  private plus(parts: number[], options: unknown): ZonedDateTime {
    return this.at(addInZone(this.origin(), spanOf(parts), rejectsOverflow(options)));
  }

  private difference(other: unknown, options: unknown, sign: number): Duration {
    const { epoch, zone } = toZoned(other);
    const measure = measureOf(options, sign, YEAR, NANOSECOND, HOUR);
    if (measure.largest <= DAY && !this.zone.isSameAs(zone))
      throw new RangeError("Days can be counted only within one time zone");
    return durationBetween(this.origin(), epoch, measure, sign);
  }
}
