/** @tag Temporal.Now */
// The `Temporal.Now` namespace.

import { ts_system_now } from "../system/native/clock.ts";
import { Instant } from "./instant.ts";
import { dayOf } from "./iso-calendar.ts";
import { type PlainDate, plainDateOn } from "./plain-date.ts";
import { type PlainDateTime, plainDateTimeAt } from "./plain-date-time.ts";
import { type PlainTime, plainTimeAt } from "./plain-time.ts";
import { systemZone, type TimeZone } from "./time-zone.ts";
import { lengthOf, MICROSECOND } from "./units.ts";
import { toZone, ZonedDateTime } from "./zoned-date-time.ts";

function epochNow(): bigint {
  return lengthOf(Math.round(ts_system_now() * 1000), MICROSECOND);
}

function zoneOrLocal(timeZone: unknown): TimeZone {
  return timeZone === undefined ? systemZone() : toZone(timeZone);
}

export function instant(): Instant {
  return new Instant(epochNow());
}

export function timeZoneId(): string {
  return systemZone().id;
}

export function plainDateTimeISO(timeZone?: unknown): PlainDateTime {
  return plainDateTimeAt(zoneOrLocal(timeZone).wallAt(epochNow()));
}

export function zonedDateTimeISO(timeZone?: unknown): ZonedDateTime {
  return new ZonedDateTime(epochNow(), zoneOrLocal(timeZone).id);
}

export function plainDateISO(timeZone?: unknown): PlainDate {
  return plainDateOn(dayOf(zoneOrLocal(timeZone).wallAt(epochNow())));
}

export function plainTimeISO(timeZone?: unknown): PlainTime {
  return plainTimeAt(zoneOrLocal(timeZone).wallAt(epochNow()));
}
