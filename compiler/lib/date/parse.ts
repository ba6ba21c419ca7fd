// Reads ISO 8601 dates, and the English forms that `toString`, mail and HTTP write.

import { clip, DAY, HOUR, MINUTE, MONTH_NAMES, startOfDay } from "./calendar.ts";
import { fromLocal } from "./zone.ts";

const ISO =
  /^(\d{4}|(?!-0{6})[+-]\d{6})(?:-(\d\d)(?:-(\d\d))?)?(?:T(\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?|(Z))?$/i;
const CLOCK = /(\d+):(\d+)(?::(\d+)(?:\.(\d{1,3})\d*)?)?(?: *([ap])m\b)?/i;
const CLOCK_AND_ZONE = /\d+:[\d:.]+(?: *[ap]m\b)?(?: *(?:(?:GMT|UTC?)?[+-]\d+(?::\d\d)?|[a-z]{1,3}\b))?/i;
const ZONE = /([+-])(\d\d?):?(\d\d)?$|(?:\b|\d)(?:(GMT|UTC?|Z)|([ECMP])([SD])T)$/i;
const COMMENT = /\([^)]*\)?/g;
const WORD_OR_NUMBER = /[a-z]+|\d+/gi;

/** The milliseconds since midnight, or NaN. */
function readClock(text: string): number {
  const match = CLOCK.exec(text);
  if (match === null) return NaN;
  let hours = Number(match[1]);
  if (match[5] !== undefined) hours = hours > 12 ? NaN : (hours % 12) + (match[5].toLowerCase() === "p" ? 12 : 0);
  const minutes = Number(match[2]);
  const seconds = Number(match[3] ?? 0);
  const clock = hours * HOUR + minutes * MINUTE + seconds * 1000 + Number((match[4] ?? "").padEnd(3, "0"));
  return minutes < 60 && seconds < 60 && clock <= DAY ? clock : NaN;
}

/** The milliseconds ahead of UTC of the zone at the end of a text, if it has one. */
function readZone(text: string): number | undefined {
  const match = ZONE.exec(text);
  if (match === null) return undefined;
  if (match[4] !== undefined) return 0;
  if (match[5] !== undefined) {
    return -(5 + "ecmp".indexOf(match[5].toLowerCase()) - (match[6].toLowerCase() === "d" ? 1 : 0)) * HOUR;
  }
  const offset = Number(match[2]) * HOUR + Number(match[3] ?? 0) * MINUTE;
  return match[1] === "-" ? -offset : offset;
}

/** The month counts from 1. As in Node, a day up to 31 may run over into the next month. */
function combine(year: number, month: number, day: number, clock: number, offset: number | undefined): number {
  if (!(month >= 1 && month <= 12 && day >= 1 && day <= 31)) return NaN;
  const time = startOfDay(year, month - 1, day) + clock;
  return clip(offset === undefined ? fromLocal(time) : time - offset);
}

function parseEnglish(whole: string): number {
  const text = whole.replace(COMMENT, " ").trim();
  const clock = CLOCK_AND_ZONE.exec(text)?.[0];
  let offset = clock === undefined ? undefined : readZone(clock);
  let month = 0;
  const numbers: number[] = [];
  for (const token of text.replace(CLOCK_AND_ZONE, " ").match(WORD_OR_NUMBER) ?? []) {
    const place = token.length < 3 ? -1 : MONTH_NAMES.toLowerCase().indexOf(token.slice(0, 3).toLowerCase());
    if (token < "A") numbers.push(Number(token));
    else if (place % 3 === 0) month = place / 3 + 1;
    else if (ZONE.test(token)) offset = readZone(token);
    else if (numbers.length > 0) return NaN;
  }
  if (numbers.length === 0 || numbers.length > (month === 0 ? 3 : 2)) return NaN;
  const startsWithYear = numbers[0] < 1 || numbers[0] > 31;
  let year = startsWithYear ? numbers.shift() : undefined;
  if (month === 0) month = numbers.shift() ?? 1;
  const day = numbers.shift() ?? 1;
  year ??= numbers.shift() ?? 2001;
  if (year < 100) year += year < 50 ? 2000 : 1900;
  return combine(year, month, day, clock === undefined ? 0 : readClock(clock), offset);
}

export function parseDate(text: string): number {
  const match = ISO.exec(text);
  if (match === null) return parseEnglish(text);
  const hasClock = match[4] !== undefined;
  const offset = hasClock ? readZone(match[5] ?? "") : 0;
  return combine(
    Number(match[1]),
    Number(match[2] ?? 1),
    Number(match[3] ?? 1),
    hasClock ? readClock(match[4]) : 0,
    offset,
  );
}
