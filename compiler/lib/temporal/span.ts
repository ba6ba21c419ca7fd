// Lengths of time in the form that arithmetic uses, and adding them to dates. A duration's own `parts` are the amounts
// of its ten units.

import {
  checkedDay,
  checkedEpoch,
  clockOf,
  dateOfDay,
  dayFrom,
  dayOf,
  daysInMonths,
  outOfRange,
  regulated,
  wallOf,
} from "./iso-calendar.ts";
import type { TimeZone } from "./time-zone.ts";
import { DAY, DAY_LENGTH, HOUR, lengthOf, MONTH, magnitude, NANOSECOND, WEEK, YEAR } from "./units.ts";

export interface Span {
  /** The years, months, weeks and days. */
  date: number[];
  time: bigint;
}

/** 2^53 seconds. */
const TOO_LONG = 9007199254740992000000000n;

export function spanOfTime(time: bigint): Span {
  return { date: [0, 0, 0, 0], time };
}

export function signOf(parts: number[]): number {
  return Math.sign(parts.find((part) => part !== 0) ?? 0);
}

export function largestUnitOf(parts: number[]): number {
  let unit = YEAR;
  while (unit < NANOSECOND && parts[unit] === 0) unit++;
  return unit;
}

/** The length of the parts from a day or a smaller unit on. */
export function timeFrom(parts: number[], first: number): bigint {
  let time = 0n;
  for (let unit = first; unit <= NANOSECOND; unit++) if (parts[unit] !== 0) time += lengthOf(parts[unit], unit);
  return time;
}

export function checkedTime(time: bigint): bigint {
  return magnitude(time) < TOO_LONG ? time : outOfRange("duration");
}

/** Returns a copy that has no -0. */
export function checkedParts(parts: number[]): number[] {
  const sign = signOf(parts);
  if (parts.some((part) => part * sign < 0)) throw new RangeError("The parts of a duration must have one sign");
  if (parts.some((part, unit) => Math.abs(part) >= (unit < DAY ? 2 ** 32 : Infinity))) outOfRange("duration");
  checkedTime(timeFrom(parts, DAY));
  return parts.map((part) => part + 0);
}

export function spanOf(parts: number[]): Span {
  return { date: parts.slice(0, HOUR), time: timeFrom(parts, HOUR) };
}

/** Shares the time among the units from `largest` on. Days are 24 hours, and never become a larger unit. */
export function partsOf({ date, time }: Span, largest: number): number[] {
  const parts = date.concat([0, 0, 0, 0, 0, 0]);
  let rest = time;
  for (let unit = Math.max(largest, DAY); unit <= NANOSECOND; unit++) {
    const length = lengthOf(1, unit);
    parts[unit] += Number(rest / length);
    rest %= length;
  }
  return parts;
}

/** The months come first, and may lead to one that is too short for the day. */
export function addToDay(start: number, date: number[], rejects = false): number {
  const from = dateOfDay(start);
  const year = from.year + date[YEAR];
  const month = from.month + date[MONTH];
  const day = regulated(from.day, 1, daysInMonths(year, month, 1), rejects);
  return checkedDay(dayFrom(year, month, day) + 7 * date[WEEK] + date[DAY]);
}

/** The result may be a little out of range. */
export function addToWall(wall: bigint, { date, time }: Span, rejects = false): bigint {
  const moved = BigInt(clockOf(wall)) + time;
  const carried = [date[YEAR], date[MONTH], date[WEEK], date[DAY] + dayOf(moved)];
  return wallOf(addToDay(dayOf(wall), carried, rejects), clockOf(moved));
}

/** A point from which spans are measured. Without a zone every day has 24 hours, and the epoch is the wall. */
export interface Origin {
  epoch: bigint;
  wall: bigint;
  zone: TimeZone | undefined;
}

export function plainOrigin(wall: bigint): Origin {
  return { epoch: wall, wall, zone: undefined };
}

/** The exact time at which the clock shows the same on another day. */
export function epochOnDay({ wall, zone }: Origin, day: number): bigint {
  const moved = wall + BigInt(day - dayOf(wall)) * DAY_LENGTH;
  return zone === undefined ? moved : zone.epochAt(moved);
}

export function epochAfterDate(origin: Origin, date: number[], rejects = false): bigint {
  return signOf(date) === 0 ? origin.epoch : epochOnDay(origin, addToDay(dayOf(origin.wall), date, rejects));
}

export function addInZone(origin: Origin, { date, time }: Span, rejects = false): bigint {
  return checkedEpoch(epochAfterDate(origin, date, rejects) + time);
}
