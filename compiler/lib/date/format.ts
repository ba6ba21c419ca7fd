// Valid times as text.

import { abs, floor } from "../intrinsics.ts";
import { type Locales, requireLocale } from "../text/locales.ts";
import { type Fields, fieldsOf, MINUTE, MONTH_NAMES, weekdayOf } from "./calendar.ts";
import { toLocal } from "./zone.ts";
import { zoneName } from "./zone-names.ts";

const WEEKDAY_NAMES = "SunMonTueWedThuFriSat";

export function padded(value: number, width: number): string {
  let digits = `${abs(value) | 0}`;
  while (digits.length < width) digits = `0${digits}`;
  return digits;
}

function nameIn(names: string, index: number): string {
  return names.slice(index * 3, index * 3 + 3);
}

function yearText(year: number): string {
  return (year < 0 ? "-" : "") + padded(year, 4);
}

function clockText({ hours, minutes, seconds }: Fields): string {
  return `${padded(hours, 2)}:${padded(minutes, 2)}:${padded(seconds, 2)}`;
}

/** The month counts from 1. */
export function isoDate(year: number, month: number, day: number): string {
  const digits = year < 0 || year > 9999 ? (year < 0 ? "-" : "+") + padded(year, 6) : padded(year, 4);
  return `${digits}-${padded(month, 2)}-${padded(day, 2)}`;
}

export function isoText(time: number): string {
  const fields = fieldsOf(time);
  const day = isoDate(fields.year, fields.month + 1, fields.day);
  return `${day}T${clockText(fields)}.${padded(fields.milliseconds, 3)}Z`;
}

export function utcText(time: number): string {
  const fields = fieldsOf(time);
  const day = `${padded(fields.day, 2)} ${nameIn(MONTH_NAMES, fields.month)} ${yearText(fields.year)}`;
  return `${nameIn(WEEKDAY_NAMES, weekdayOf(time))}, ${day} ${clockText(fields)} GMT`;
}

export function dateText(time: number): string {
  const local = toLocal(time);
  const { year, month, day } = fieldsOf(local);
  return `${nameIn(WEEKDAY_NAMES, weekdayOf(local))} ${nameIn(MONTH_NAMES, month)} ${padded(day, 2)} ${yearText(year)}`;
}

function offsetText(time: number, separator: string): string {
  const offset = toLocal(time) - time;
  const minutes = floor(abs(offset) / MINUTE);
  return `GMT${offset <= -MINUTE ? "-" : "+"}${padded(minutes / 60, 2)}${separator}${padded(minutes % 60, 2)}`;
}

export function timeText(time: number): string {
  const name = zoneName(time) ?? offsetText(Date.now(), ":");
  return `${clockText(fieldsOf(toLocal(time)))} ${offsetText(time, "")} (${name})`;
}

export function requireAmerican(locales: Locales, options: unknown): void {
  requireLocale(locales, "Formatting a date", "en en-us");
  if (options !== undefined) throw new RangeError("Formatting a date with options is not supported");
}

export function americanDate(local: number): string {
  const { year, month, day } = fieldsOf(local);
  return `${padded(month + 1, 1)}/${padded(day, 1)}/${padded(year > 0 ? year : 1 - year, 1)}`;
}

export function americanTime(local: number): string {
  const { hours, minutes, seconds } = fieldsOf(local);
  return `${padded(hours % 12 || 12, 1)}:${padded(minutes, 2)}:${padded(seconds, 2)} ${hours < 12 ? "AM" : "PM"}`;
}

export function americanDateTime(local: number): string {
  return `${americanDate(local)}, ${americanTime(local)}`;
}
