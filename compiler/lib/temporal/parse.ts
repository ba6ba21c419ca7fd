// The texts of dates, times, offsets and durations (ISO 8601 with the annotations of RFC 9557).

import { lowerAscii, parseDigits } from "../system/bytes.ts";
import { dayFrom, daysInMonths, REFERENCE_YEAR, requireIsoCalendar } from "./iso-calendar.ts";
import { DAY, HOUR, MINUTE, NANOSECOND, nanosecondsIn, SECOND } from "./units.ts";

const DIGITS = "0123456789";
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export function invalidText(text: string): never {
  throw new RangeError(`"${text}" is not valid here as a date, a time, a zone or a duration`);
}

/** A method that finds no valid text gives NaN, which spoils whatever is made from it. */
class Reader {
  private readonly text: string;
  private at = 0;
  /** Whether the last clock that was read went on to its seconds. */
  hasSeconds = false;

  constructor(text: string) {
    this.text = text;
  }

  isAtEnd(): boolean {
    return this.at === this.text.length;
  }

  isAt(characters: string): boolean {
    return this.at < this.text.length && characters.includes(this.text.charAt(this.at));
  }

  accept(characters: string): boolean {
    const isNext = this.isAt(characters);
    if (isNext) this.at++;
    return isNext;
  }

  readAll(characters: string): string {
    const start = this.at;
    while (this.isAt(characters)) this.at++;
    return this.text.slice(start, this.at);
  }

  readSign(): number {
    return this.accept("+") ? 1 : this.accept("-") ? -1 : NaN;
  }

  readNumber(width: number, least: number, most: number): number {
    const value = parseDigits(this.text.slice(this.at, this.at + width));
    this.at += width;
    return this.at <= this.text.length && value >= least && value <= most ? value : NaN;
  }

  readYear(): number {
    if (this.isAt(DIGITS)) return this.readNumber(4, 0, 9999);
    const sign = this.readSign();
    return sign * this.readNumber(6, sign < 0 ? 1 : 0, 999999);
  }

  readMonth(): number {
    return this.readNumber(2, 1, 12);
  }

  readDay(year: number, month: number): number {
    return dayFrom(year, month, this.readNumber(2, 1, daysInMonths(year, month, 1)));
  }

  /** In billionths. */
  readFraction(): number {
    if (!this.accept(".,")) return 0;
    const digits = this.readAll(DIGITS);
    return digits === "" || digits.length > 9 ? NaN : parseDigits(digits.padEnd(9, "0"));
  }

  /** A leap second is read as the one before it. */
  readClock(lastSecond: number): number {
    const hours = this.readNumber(2, 0, 23) * nanosecondsIn(HOUR);
    const hasColons = this.accept(":");
    this.hasSeconds = false;
    if (!hasColons && !this.isAt(DIGITS)) return hours;
    const minutes = hours + this.readNumber(2, 0, 59) * nanosecondsIn(MINUTE);
    this.hasSeconds = hasColons ? this.accept(":") : this.isAt(DIGITS);
    if (!this.hasSeconds) return minutes;
    return minutes + Math.min(this.readNumber(2, 0, lastSecond), 59) * nanosecondsIn(SECOND) + this.readFraction();
  }

  readOffset(): number {
    return this.readSign() * this.readClock(59) + 0;
  }
}

/** NaN for a text that is no offset. */
export function parseOffset(text: string, allowsSeconds: boolean): number {
  const reader = new Reader(text);
  const offset = reader.readOffset();
  return reader.isAtEnd() && (allowsSeconds || !reader.hasSeconds) ? offset : NaN;
}

/** Whether a text is words with one separator between each two. Each word starts with one of `first`. */
function isWords(text: string, first: string, others: string, separator: string): boolean {
  const reader = new Reader(text);
  do {
    if (!reader.accept(first)) return false;
    reader.readAll(first + others);
  } while (reader.accept(separator));
  return reader.isAtEnd();
}

export function isZoneId(text: string): boolean {
  return !Number.isNaN(parseOffset(text, false)) || isWords(lowerAscii(text), `${LETTERS}._`, `${DIGITS}+-`, "/");
}

/** A date and a time as a text or an object gives them, before any zone is consulted. */
export class Reading {
  form: "date" | "yearMonth" | "monthDay" | "time" = "date";
  day = 0;
  clock: number | undefined = undefined;
  /** Set by a `Z`, which gives an exact time and says nothing of the clock in the zone. */
  isUtc = false;
  offset: number | undefined = undefined;
  /** An offset that is written without seconds may have been rounded. */
  isOffsetRounded = false;
  zoneId: string | undefined = undefined;
  calendar: string | undefined = undefined;
}

function readTime(reader: Reader, reading: Reading): void {
  reading.clock = reader.readClock(60);
  reading.isUtc = reading.form === "date" && reader.accept("Zz");
  if (reading.isUtc || !reader.isAt("+-")) return;
  reading.offset = reader.readOffset();
  reading.isOffsetRounded = !reader.hasSeconds;
}

function readDate(reader: Reader, reading: Reading): void {
  const year = reader.readYear();
  const hasDashes = reader.accept("-");
  const month = reader.readMonth();
  if (reading.form === "yearMonth") {
    reading.day = dayFrom(year, month, 1);
    return;
  }
  reading.day = reader.accept("-") === hasDashes ? reader.readDay(year, month) : NaN;
  if (reader.accept("Tt ")) readTime(reader, reading);
}

function readMonthDay(reader: Reader, reading: Reading): void {
  const hasOneDash = reader.accept("-") && !reader.accept("-");
  const month = reader.readMonth();
  reader.accept("-");
  reading.day = hasOneDash ? NaN : reader.readDay(REFERENCE_YEAR, month);
}

function readAs(form: Reading["form"], text: string): Reading | undefined {
  const reader = new Reader(text);
  const reading = new Reading();
  reading.form = form;
  if (form === "time") {
    reader.accept("Tt");
    readTime(reader, reading);
  } else if (form === "monthDay") readMonthDay(reader, reading);
  else readDate(reader, reading);
  const isValid = reader.isAtEnd() && !Number.isNaN(reading.day + (reading.clock ?? 0) + (reading.offset ?? 0));
  return isValid ? reading : undefined;
}

/** Returns whether they are valid. One that is marked critical, by a `!`, must not be ignored. */
function readAnnotations(annotations: string[], reading: Reading): boolean {
  let isCalendarCritical = false;
  for (let index = 1; index < annotations.length; index++) {
    if (!annotations[index].endsWith("]")) return false;
    const isCritical = annotations[index].startsWith("!");
    const content = annotations[index].slice(isCritical ? 1 : 0, -1);
    if (index === 1 && isZoneId(content)) {
      reading.zoneId = content;
      continue;
    }
    const equals = content.indexOf("=");
    const key = content.slice(0, Math.max(equals, 0));
    const value = content.slice(equals + 1);
    if (!isWords(key, `${LETTERS}_`, `${DIGITS}-`, "") || !isWords(lowerAscii(value), LETTERS + DIGITS, "", "-"))
      return false;
    if (key === "u-ca" && reading.calendar === undefined) {
      reading.calendar = value;
      isCalendarCritical = isCritical;
    } else if (isCritical || (key === "u-ca" && isCalendarCritical)) return false;
  }
  return true;
}

/** A time comes last, since one that could be read in another form must start with `T`. */
export function parseAny(text: string): Reading | undefined {
  const pieces = text.split("[");
  const head = `${pieces[0]}`;
  const reading = readAs("date", head) ?? readAs("yearMonth", head) ?? readAs("monthDay", head) ?? readAs("time", head);
  if (reading === undefined || !readAnnotations(pieces, reading)) return undefined;
  if (reading.form === "yearMonth" || reading.form === "monthDay") requireIsoCalendar(reading.calendar);
  return reading;
}

/** The day and the clock of a whole date, or of one in the shorter form. */
export function parsePlain(text: string, shorter: Reading["form"]): Reading {
  const reading = parseAny(text);
  if (reading === undefined || reading.isUtc || (reading.form !== "date" && reading.form !== shorter))
    invalidText(text);
  if (shorter !== "time") requireIsoCalendar(reading.calendar);
  else if (reading.clock === undefined) invalidText(text);
  return reading;
}

const DESIGNATORS = "ymwdhms";

/** Shares a fraction of a unit, in billionths, among the smaller ones. */
function spreadFraction(parts: number[], unit: number, fraction: number): void {
  let rest = fraction * (nanosecondsIn(unit) / 1e9);
  for (let smaller = unit + 1; smaller <= NANOSECOND; smaller++) {
    parts[smaller] = Math.floor(rest / nanosecondsIn(smaller));
    rest %= nanosecondsIn(smaller);
  }
}

/** Reads the amounts of units from `first` to `last`, and returns whether there were any. */
function readAmounts(reader: Reader, parts: number[], first: number, last: number): boolean {
  let unit = first;
  while (reader.isAt(DIGITS)) {
    const amount = Number(reader.readAll(DIGITS));
    const hasFraction = first === HOUR && reader.isAt(".,");
    const fraction = hasFraction ? reader.readFraction() : 0;
    while (unit <= last && !reader.accept(DESIGNATORS.charAt(unit))) unit++;
    if (unit > last || Number.isNaN(fraction)) return false;
    parts[unit] = amount;
    if (hasFraction) {
      spreadFraction(parts, unit, fraction);
      return true;
    }
    unit++;
  }
  return unit > first;
}

export function parseDuration(text: string): number[] {
  const reader = new Reader(lowerAscii(text));
  const sign = reader.readSign() || 1;
  const parts = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  if (!reader.accept("p") || (!reader.isAt("t") && !readAmounts(reader, parts, 0, DAY))) invalidText(text);
  if ((reader.accept("t") && !readAmounts(reader, parts, HOUR, SECOND)) || !reader.isAtEnd()) invalidText(text);
  return parts.map((part) => part * sign);
}
