// Temporal.Instant.

import { toBigInt } from "../bigint/conversions.ts";
import { toPrimitive } from "../core/conversions.ts";
import { americanDateTime, requireAmerican } from "../date/format.ts";
import type { AsNumber } from "../intrinsics.ts";
import type { Locales } from "../text/locales.ts";
import { roundedTime } from "./difference.ts";
import { type Duration, durationOf, toParts } from "./duration.ts";
import { dateTimeText, offsetText, roundedOffset } from "./format.ts";
import { checkedEpoch, millisecondsOf, wallOf } from "./iso-calendar.ts";
import {
  ALL_DIGITS,
  aString,
  digitsOf,
  invalidOption,
  measureOf,
  modeOf,
  optionsOf,
  precisionFrom,
  roundingFrom,
  smallestUnitOf,
  unitWithin,
} from "./options.ts";
import { invalidText, parseAny } from "./parse.ts";
import { largestUnitOf, timeFrom } from "./span.ts";
import { systemZone } from "./time-zone.ts";
import { compare, DAY_LENGTH, HOUR, lengthOf, MILLISECOND, NANOSECOND, roundPoint, SECOND, stepOf } from "./units.ts";
import { TemporalValue } from "./values.ts";
import { toZone, ZonedDateTime } from "./zoned-date-time.ts";

function toEpoch(item: unknown): bigint {
  if (item instanceof Instant || item instanceof ZonedDateTime) return item.epoch;
  const text = aString(toPrimitive(item, true));
  const reading = parseAny(text);
  if (reading?.form !== "date" || (!reading.isUtc && reading.offset === undefined)) invalidText(text);
  return checkedEpoch(wallOf(reading.day, reading.clock) - BigInt(reading.offset ?? 0));
}

/** @branded */
export class Instant extends TemporalValue {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Temporal.Instant";
  /** @internal */
  readonly epoch: bigint;

  constructor(epochNanoseconds: unknown) {
    super();
    this.epoch = checkedEpoch(toBigInt(epochNanoseconds));
  }

  static from(item: unknown): Instant {
    return new Instant(toEpoch(item));
  }

  static fromEpochMilliseconds(milliseconds: AsNumber): Instant {
    return new Instant(lengthOf(milliseconds, MILLISECOND));
  }

  static fromEpochNanoseconds(nanoseconds: unknown): Instant {
    return new Instant(nanoseconds);
  }

  static compare(one: unknown, two: unknown): number {
    return compare(toEpoch(one), toEpoch(two));
  }

  get epochMilliseconds(): number {
    return millisecondsOf(this.epoch);
  }

  get epochNanoseconds(): bigint {
    return this.epoch;
  }

  add(duration: unknown): Instant {
    return this.plus(toParts(duration));
  }

  subtract(duration: unknown): Instant {
    return this.plus(toParts(duration, -1));
  }

  until(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, 1);
  }

  since(other: unknown, options?: unknown): Duration {
    return this.difference(other, options, -1);
  }

  round(roundTo: unknown): Instant {
    const rounding = roundingFrom(roundTo);
    unitWithin(rounding.smallest, HOUR, NANOSECOND, "smallestUnit");
    if (DAY_LENGTH % stepOf(rounding) !== 0n) invalidOption("roundingIncrement");
    return new Instant(roundPoint(this.epoch, stepOf(rounding), rounding.mode));
  }

  equals(other: unknown): boolean {
    return this.epoch === toEpoch(other);
  }

  toZonedDateTimeISO(timeZone: unknown): ZonedDateTime {
    return new ZonedDateTime(this.epoch, toZone(timeZone).id);
  }

  toString(given?: unknown): string {
    const options = optionsOf(given);
    const asked = digitsOf(options);
    const mode = modeOf(options, "trunc");
    const unit = smallestUnitOf(options);
    const timeZone = options?.timeZone;
    const { digits, step } = precisionFrom(asked, mode, unit);
    const epoch = roundPoint(this.epoch, step, mode);
    if (timeZone === undefined) return `${dateTimeText(epoch, digits)}Z`;
    const offset = toZone(timeZone).offsetAt(epoch);
    return dateTimeText(epoch + offset, digits) + offsetText(roundedOffset(offset));
  }

  toJSON(): string {
    return `${dateTimeText(this.epoch, ALL_DIGITS)}Z`;
  }

  toLocaleString(locales?: Locales, options?: unknown): string {
    requireAmerican(locales, options);
    return americanDateTime(millisecondsOf(systemZone().wallAt(this.epoch)));
  }

  private plus(parts: number[]): Instant {
    if (largestUnitOf(parts) < HOUR) throw new RangeError("Days and larger units cannot be added to an instant");
    return new Instant(this.epoch + timeFrom(parts, HOUR));
  }

  private difference(other: unknown, options: unknown, sign: number): Duration {
    const time = toEpoch(other) - this.epoch;
    return durationOf(roundedTime(time, measureOf(options, sign, HOUR, NANOSECOND, SECOND)), sign);
  }
}
