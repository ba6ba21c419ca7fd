// Values as ISO 8601 writes them, and as Node does for American English.

import { isoDate, padded } from "../date/format.ts";
import { CALENDAR, clockOf, clockPart, dateOf } from "./iso-calendar.ts";
import { ALL_DIGITS, NO_SECONDS } from "./options.ts";
import { largestUnitOf, signOf, timeFrom } from "./span.ts";
import { DAY, HOUR, MINUTE, magnitude, roundLength, SECOND, YEAR } from "./units.ts";

export function dateText(wall: bigint): string {
  const { year, month, day } = dateOf(wall);
  return isoDate(year, month, day);
}

function fractionText(nanoseconds: number, digits: number): string {
  const all = padded(nanoseconds, 9);
  let count = digits === ALL_DIGITS ? 9 : digits;
  while (digits === ALL_DIGITS && all.charAt(count - 1) === "0") count--;
  return count === 0 ? "" : `.${all.slice(0, count)}`;
}

export function timeText(wall: bigint, digits: number): string {
  const minutes = `${padded(clockPart(wall, HOUR), 2)}:${padded(clockPart(wall, MINUTE), 2)}`;
  if (digits === NO_SECONDS) return minutes;
  return `${minutes}:${padded(clockPart(wall, SECOND), 2)}${fractionText(clockOf(wall) % 1e9, digits)}`;
}

export function dateTimeText(wall: bigint, digits: number): string {
  return `${dateText(wall)}T${timeText(wall, digits)}`;
}

export function roundedOffset(offset: bigint): bigint {
  return roundLength(offset, 60000000000n, "halfExpand");
}

export function offsetText(offset: bigint): string {
  const digits = roundedOffset(offset) === offset ? NO_SECONDS : ALL_DIGITS;
  return (offset < 0n ? "-" : "+") + timeText(magnitude(offset), digits);
}

export function annotation(content: string, shown: string): string {
  return shown === "never" ? "" : `[${shown === "critical" ? "!" : ""}${content}]`;
}

export function calendarText(shown: string): string {
  return shown === "auto" ? "" : annotation(`u-ca=${CALENDAR}`, shown);
}

function amountsText(parts: number[], first: number, last: number): string {
  let text = "";
  for (let unit = first; unit <= last; unit++)
    if (parts[unit] !== 0) text += `${Math.abs(parts[unit])}${"YMWDHM".charAt(unit)}`;
  return text;
}

export function durationText(parts: number[], digits: number): string {
  const rest = magnitude(timeFrom(parts, SECOND));
  let time = amountsText(parts, HOUR, MINUTE);
  if (rest !== 0n || digits !== ALL_DIGITS || largestUnitOf(parts) >= SECOND)
    time += `${rest / 1000000000n}${fractionText(Number(rest % 1000000000n), digits)}S`;
  return `${signOf(parts) < 0 ? "-" : ""}P${amountsText(parts, YEAR, DAY)}${time === "" ? "" : "T"}${time}`;
}

/** Only the first amount has the sign. */
export function americanDuration(parts: number[]): string {
  const names = "yr mth wk day hr min sec ms μs ns".split(" ");
  let text = "";
  for (let unit = YEAR; unit < parts.length; unit++) {
    const amount = Math.abs(parts[unit]);
    if (amount === 0) continue;
    text += text !== "" ? ", " : parts[unit] < 0 ? "-" : "";
    text += `${amount.toLocaleString()} ${names[unit]}${unit <= DAY && amount > 1 ? "s" : ""}`;
  }
  return text;
}

/** Node refuses too, as no locale has the ISO calendar for its own. */
export function refuseLocale(): never {
  throw new RangeError("Mismatched calendars");
}
