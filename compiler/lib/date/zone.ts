/** @header "text/zone.h" */
// The local time zone, from its TZif file (RFC 8536). Without one, local time is UTC.
// Through Mac OS X 10.3 the files have zeros where the mark and the version would be, and are otherwise of version 1.

import type { Length } from "../intrinsics.ts";
import { DAY, fieldsOf, HOUR, startOfDay, weekdayOf } from "./calendar.ts";

declare function ts_read_zone_file(bytes: Uint8Array): Length;

const MAGIC = 0x545a6966;
const HEADER_SIZE = 44;
const MAX_FILE_SIZE = 16384;

interface Period {
  /** Milliseconds ahead of UTC. */
  readonly offset: number;
  readonly name: string;
}

/** The day and the local time at which daylight saving starts or ends. Week 5 is the last. */
interface YearlyChange {
  readonly month: number;
  readonly week: number;
  readonly weekday: number;
  readonly clock: number;
}

/** The file's last line, such as `CET-1CEST,M3.5.0,M10.5.0/3`, which covers the years after its table. */
class Rule {
  private readonly text: string;
  private at = 0;
  private readonly standard: Period;
  private readonly summer: Period;
  private readonly start: YearlyChange;
  private readonly end: YearlyChange;

  constructor(text: string) {
    this.text = text;
    this.standard = this.readPeriod(0);
    this.summer = this.readPeriod(this.standard.offset + HOUR);
    this.start = this.readChange();
    this.end = this.readChange();
  }

  periodAt(time: number): Period {
    const { year } = fieldsOf(time);
    const start = timeOfChange(this.start, year) - this.standard.offset;
    const end = timeOfChange(this.end, year) - this.summer.offset;
    const isSummer = start < end ? time >= start && time < end : time >= start || time < end;
    return isSummer ? this.summer : this.standard;
  }

  private accept(character: string): boolean {
    const isNext = this.text[this.at] === character;
    if (isNext) this.at++;
    return isNext;
  }

  private readNumber(): number {
    let value = 0;
    for (; this.text[this.at] >= "0" && this.text[this.at] <= "9"; this.at++) {
      value = value * 10 + this.text.charCodeAt(this.at) - 48;
    }
    return value;
  }

  private readClock(): number {
    let unit = !this.accept("+") && this.accept("-") ? -HOUR : HOUR;
    let clock = this.readNumber() * unit;
    for (unit /= 60; this.accept(":"); unit /= 60) clock += this.readNumber() * unit;
    return clock;
  }

  private readPeriod(usualOffset: number): Period {
    const isBracketed = this.accept("<");
    const start = this.at;
    while (this.text.charCodeAt(this.at) > 62 || (isBracketed && this.text.charCodeAt(this.at) < 62)) this.at++;
    const name = this.text.slice(start, this.at);
    this.accept(">");
    return { name, offset: this.text[this.at] === "," ? usualOffset : 0 - this.readClock() };
  }

  private readField(separator: string): number {
    this.accept(separator);
    return this.readNumber();
  }

  private readChange(): YearlyChange {
    this.accept(",");
    const month = this.readField("M") - 1;
    const week = this.readField(".");
    const weekday = this.readField(".");
    return { month, week, weekday, clock: this.accept("/") ? this.readClock() : 2 * HOUR };
  }
}

function timeOfChange({ month, week, weekday, clock }: YearlyChange, year: number): number {
  const weekStart = week === 5 ? startOfDay(year, month + 1, -6) : startOfDay(year, month, week * 7 - 6);
  return weekStart + ((weekday - weekdayOf(weekStart) + 7) % 7) * DAY + clock;
}

class Zone {
  private readonly bytes = new Uint8Array(MAX_FILE_SIZE);
  private readonly changes: number[] = [];
  /** The period before each change, then the one after the last. */
  private readonly periods: Period[] = [];
  private rule: Rule | undefined;

  constructor() {
    if (!this.isZoneFile(ts_read_zone_file(this.bytes))) {
      this.periods.push({ offset: 0, name: "UTC" });
    } else if (this.bytes[4] === 0) {
      this.readTable(0, 4);
    } else {
      // Later versions repeat the table with wider times, and add the rule.
      const rule = this.textAt(this.readTable(this.endOfTable(0, 4), 8) + 1);
      if (rule.includes(",M")) this.rule = new Rule(rule);
    }
  }

  periodAt(time: number): Period {
    let low = 0;
    let high = this.changes.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.changes[middle] <= time) low = middle + 1;
      else high = middle;
    }
    return this.rule !== undefined && low === this.changes.length ? this.rule.periodAt(time) : this.periods[low];
  }

  private isZoneFile(size: number): boolean {
    if (size < HEADER_SIZE) return false;
    if (this.integerAt(0) === MAGIC) return true;
    return this.integerAt(0) === 0 && this.integerAt(36) > 0 && this.endOfTable(0, 4) === size;
  }

  private integerAt(at: number): number {
    const { bytes } = this;
    return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
  }

  private textAt(start: number): string {
    let text = "";
    for (let at = start; this.bytes[at] > 32; at++) text += String.fromCharCode(this.bytes[at]);
    return text;
  }

  private endOfTable(header: number, timeSize: number): number {
    const count = (index: number): number => this.integerAt(header + 20 + 4 * index);
    const lists = count(0) + count(1) + count(2) * (timeSize + 4) + count(3) * (timeSize + 1) + count(4) * 6;
    return header + HEADER_SIZE + lists + count(5);
  }

  /** Returns the position after the table. */
  private readTable(header: number, timeSize: number): number {
    const count = this.integerAt(header + 32) & 0xfff;
    const times = header + HEADER_SIZE;
    const kinds = times + count * (timeSize + 1);
    const names = kinds + this.integerAt(header + 36) * 6;
    const addPeriod = (kind: number): void => {
      const name = this.textAt(names + this.bytes[kinds + kind * 6 + 5]);
      this.periods.push({ offset: this.integerAt(kinds + kind * 6) * 1000, name });
    };
    // Version 1 files may list summer time first, though the times before the table are in standard time.
    let first = 0;
    while (timeSize === 4 && this.bytes[kinds + first * 6 + 4] === 1 && kinds + first * 6 + 6 < names) first++;
    addPeriod(first);
    for (let index = 0; index < count; index++) {
      const high = this.integerAt(times + index * timeSize);
      const seconds = timeSize === 4 ? high : high * 0x100000000 + (this.integerAt(times + index * 8 + 4) >>> 0);
      this.changes.push(seconds * 1000);
      addPeriod(this.bytes[kinds - count + index] | 0);
    }
    return this.endOfTable(header, timeSize);
  }
}

const zone = new Zone();

export function zoneName(time: number): string {
  const { name } = zone.periodAt(time);
  return name === "UTC" ? "Coordinated Universal Time" : name;
}

export function toLocal(time: number): number {
  return time + zone.periodAt(time).offset;
}

/** A local time that is skipped or repeated is read with the offset from before the change. */
export function fromLocal(local: number): number {
  const earlier = local - zone.periodAt(local - DAY).offset;
  const later = local - zone.periodAt(local + DAY).offset;
  return toLocal(earlier) !== local && toLocal(later) === local ? later : earlier;
}
