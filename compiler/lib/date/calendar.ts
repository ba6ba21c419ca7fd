// The proleptic Gregorian calendar. Times are milliseconds since 1970, and months count from 0.

import { abs, floor, trunc } from "../intrinsics.ts";

export const MINUTE = 60000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const MAX_TIME = 8.64e15;
const DAYS_IN_400_YEARS = 146097;
/** From 1 March of the year 0. Counting years from March puts each leap day at the end of one. */
const DAYS_BEFORE_1970 = 719468;

export const MONTH_NAMES = "JanFebMarAprMayJunJulAugSepOctNovDec";

export interface Fields {
  year: number;
  month: number;
  day: number;
  hours: number;
  minutes: number;
  seconds: number;
  milliseconds: number;
}

function modulo(value: number, divisor: number): number {
  return value - floor(value / divisor) * divisor;
}

function daysBeforeMarch(year: number): number {
  return year * 365 + floor(year / 4) - floor(year / 100) + floor(year / 400);
}

/** The month and the day may be out of range, and then carry over. */
export function startOfDay(year: number, month: number, day: number): number {
  const monthsFromMarch = trunc(year) * 12 + trunc(month) - 2;
  const daysInYear = floor((153 * modulo(monthsFromMarch, 12) + 2) / 5);
  return (daysBeforeMarch(floor(monthsFromMarch / 12)) + daysInYear + trunc(day) - 1 - DAYS_BEFORE_1970) * DAY;
}

export function timeOf(fields: Fields): number {
  const clock = trunc(fields.hours) * HOUR + trunc(fields.minutes) * MINUTE + trunc(fields.seconds) * 1000;
  return startOfDay(fields.year, fields.month, fields.day) + (clock + trunc(fields.milliseconds));
}

/** Every field of NaN is NaN. */
export function fieldsOf(time: number): Fields {
  const clock = ((time % DAY) + DAY) % DAY;
  const days = (time - clock) / DAY + DAYS_BEFORE_1970;
  let year = floor((days * 400) / DAYS_IN_400_YEARS) + 1;
  while (daysBeforeMarch(year) > days) year--;
  const dayOfYear = days - daysBeforeMarch(year);
  const monthFromMarch = floor((5 * dayOfYear + 2) / 153);
  return {
    year: monthFromMarch < 10 ? year : year + 1,
    month: (monthFromMarch + 2) % 12,
    day: dayOfYear - floor((153 * monthFromMarch + 2) / 5) + 1,
    hours: floor(clock / HOUR),
    minutes: floor(clock / MINUTE) % 60,
    seconds: floor(clock / 1000) % 60,
    milliseconds: clock % 1000,
  };
}

/** 0 is Sunday. */
export function weekdayOf(time: number): number {
  return modulo(floor(time / DAY) + 4, 7);
}

/** A time that a Date can hold, or NaN. */
export function clip(time: number): number {
  return abs(time) <= MAX_TIME ? trunc(time) + 0 : NaN;
}
