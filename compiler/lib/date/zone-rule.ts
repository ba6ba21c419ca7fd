// The rule by which a time zone changes its clocks each year.

import { DAY, fieldsOf, HOUR, startOfDay, weekdayOf } from "./calendar.ts";

export interface Period {
  /** Milliseconds ahead of UTC. */
  readonly offset: number;
  isSummer: boolean;
}

/** The day and the local time at which daylight saving starts or ends. Week 5 is the last. */
interface YearlyChange {
  readonly month: number;
  readonly week: number;
  readonly weekday: number;
  readonly clock: number;
}

/** The file's last line, such as `CET-1CEST,M3.5.0,M10.5.0/3`, which covers the years after its table. */
export class Rule {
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
    // Ireland's rule calls its winter the exception.
    (this.summer.offset > this.standard.offset ? this.summer : this.standard).isSummer = true;
  }

  periodAt(time: number): Period {
    const { year } = fieldsOf(time);
    const start = this.startIn(year);
    const end = this.endIn(year);
    const isSummer = start < end ? time >= start && time < end : time >= start || time < end;
    return isSummer ? this.summer : this.standard;
  }

  /** The changes in the year of a time and in the years beside it, in order. */
  changesAround(time: number): number[] {
    const changes: number[] = [];
    const { year } = fieldsOf(time);
    for (let near = year - 1; near <= year + 1; near++) {
      const start = this.startIn(near);
      const end = this.endIn(near);
      changes.push(Math.min(start, end), Math.max(start, end));
    }
    return changes;
  }

  private startIn(year: number): number {
    return timeOfChange(this.start, year) - this.standard.offset;
  }

  private endIn(year: number): number {
    return timeOfChange(this.end, year) - this.summer.offset;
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
    while (this.text.charCodeAt(this.at) > 62 || (isBracketed && this.text.charCodeAt(this.at) < 62)) this.at++;
    this.accept(">");
    return { isSummer: false, offset: this.text[this.at] === "," ? usualOffset : 0 - this.readClock() };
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
