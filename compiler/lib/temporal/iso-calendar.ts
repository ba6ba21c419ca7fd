// Dates and times of the ISO 8601 calendar, and the range that Temporal allows them. Months count from 1.

import { DAY as DAY_MILLISECONDS, fieldsOf, startOfDay, weekdayOf } from "../date/calendar.ts";
import { lowerAscii } from "../system/bytes.ts";
import { countInLarger, DAY_LENGTH, floorDivide, HOUR, magnitude, modulo, nanosecondsIn } from "./units.ts";

export const CALENDAR = "iso8601";
/** The year in which a month and a day stand alone, as it is a leap year. */
export const REFERENCE_YEAR = 1972;
export const MAX_DAY = 1e8;
export const MAX_EPOCH = 8640000000000000000000n;

export interface CivilDate {
  year: number;
  month: number;
  day: number;
}

export function outOfRange(what: string): never {
  throw new RangeError(`The ${what} is out of range`);
}

/** A calendar that is left out is the ISO one. */
export function requireIsoCalendar(id: unknown): void {
  if (id === undefined) return;
  if (typeof id !== "string") throw new TypeError("A calendar must be a string");
  if (lowerAscii(id) !== CALENDAR) throw new RangeError(`The calendar "${id}" is not supported`);
}

export function wallOf(day: number, clock = 0): bigint {
  return BigInt(day) * DAY_LENGTH + BigInt(clock);
}

export function dayOf(wall: bigint): number {
  return Number(floorDivide(wall, DAY_LENGTH));
}

export function clockOf(wall: bigint): number {
  return Number(modulo(wall, DAY_LENGTH));
}

export function millisecondsOf(point: bigint): number {
  return Number(floorDivide(point, 1000000n));
}

/** What a clock shows for the hour or a smaller unit. */
export function clockPart(wall: bigint, unit: number): number {
  return Math.floor(clockOf(wall) / nanosecondsIn(unit)) % countInLarger(unit);
}

export function dateOfDay(day: number): CivilDate {
  const fields = fieldsOf(day * DAY_MILLISECONDS);
  return { year: fields.year, month: fields.month + 1, day: fields.day };
}

export function dateOf(wall: bigint): CivilDate {
  return dateOfDay(dayOf(wall));
}

/** The month and the day may be out of range, and then carry over. */
export function dayFrom(year: number, month: number, day: number): number {
  return startOfDay(year, month - 1, day) / DAY_MILLISECONDS;
}

/** The calendar repeats every 400 years, which keeps the sums exact for any year. */
export function daysInMonths(year: number, first: number, count: number): number {
  return dayFrom(year % 400, first + count, 1) - dayFrom(year % 400, first, 1);
}

/** 1 is Monday. */
export function dayOfWeek(day: number): number {
  return weekdayOf(day * DAY_MILLISECONDS) || 7;
}

export function dayOfYear(day: number): number {
  return day - dayFrom(dateOfDay(day).year, 1, 0);
}

/** A week belongs to the year of its Thursday. */
export function thursdayOfWeek(day: number): number {
  return day + 4 - dayOfWeek(day);
}

/** A value that is out of range is an error if `rejects` is set, and otherwise becomes the nearest in range. */
export function regulated(value: number, least: number, most: number, rejects: boolean): number {
  if (rejects && (value < least || value > most)) outOfRange("date or time");
  return Math.max(least, Math.min(value, most));
}

export function regulatedDate(year: number, month: number, day: number, rejects: boolean): CivilDate {
  const validMonth = regulated(month, 1, 12, rejects);
  return { year, month: validMonth, day: regulated(day, 1, daysInMonths(year, validMonth, 1), rejects) };
}

export function regulatedDay(year: number, month: number, day: number, rejects: boolean): number {
  const date = regulatedDate(year, month, day, rejects);
  return dayFrom(year, date.month, date.day);
}

/** The parts run from the hour to the nanosecond. */
export function regulatedClock(parts: number[], rejects: boolean): number {
  let clock = 0;
  for (let index = 0; index < parts.length; index++)
    clock += regulated(parts[index], 0, countInLarger(HOUR + index) - 1, rejects) * nanosecondsIn(HOUR + index);
  return clock;
}

// Plain values reach a little further than exact times, so that each of those can be shown in any zone.

export function checkedDay(day: number): number {
  return day >= -MAX_DAY - 1 && day <= MAX_DAY ? day : outOfRange("date");
}

export function checkedWall(wall: bigint): bigint {
  return magnitude(wall) < MAX_EPOCH + DAY_LENGTH ? wall : outOfRange("date");
}

export function checkedEpoch(epoch: bigint): bigint {
  return magnitude(epoch) <= MAX_EPOCH ? epoch : outOfRange("time");
}
