// The members that Temporal's classes have in common. A program sees none of these bases, and finds their members on
// the prototype of each class.

import { padded } from "../date/format.ts";
import {
  CALENDAR,
  clockPart,
  dateOf,
  dateOfDay,
  dayOf,
  dayOfWeek,
  dayOfYear,
  daysInMonths,
  thursdayOfWeek,
} from "./iso-calendar.ts";
import { HOUR, MICROSECOND, MILLISECOND, MINUTE, NANOSECOND, SECOND } from "./units.ts";

export abstract class TemporalValue {
  valueOf(): never {
    throw new TypeError("A Temporal value cannot be converted to a number. Use compare() or equals().");
  }
}

export abstract class WallValue extends TemporalValue {
  /** @internal */
  wall: bigint;

  constructor(wall: bigint) {
    super();
    this.wall = wall;
  }
}

/** @branded */
export abstract class CalendarValue extends WallValue {
  get calendarId(): string {
    return CALENDAR;
  }

  get monthCode(): string {
    return `M${padded(dateOf(this.wall).month, 2)}`;
  }
}

/** @branded */
export abstract class MonthValue extends CalendarValue {
  get era(): undefined {
    return undefined;
  }

  get eraYear(): undefined {
    return undefined;
  }

  get year(): number {
    return dateOf(this.wall).year;
  }

  get month(): number {
    return dateOf(this.wall).month;
  }

  get daysInMonth(): number {
    const { year, month } = dateOf(this.wall);
    return daysInMonths(year, month, 1);
  }

  get daysInYear(): number {
    return daysInMonths(dateOf(this.wall).year, 1, 12);
  }

  get monthsInYear(): number {
    return 12;
  }

  get inLeapYear(): boolean {
    return daysInMonths(dateOf(this.wall).year, 2, 1) === 29;
  }
}

/** @branded */
export abstract class DateValue extends MonthValue {
  get day(): number {
    return dateOf(this.wall).day;
  }

  get dayOfWeek(): number {
    return dayOfWeek(dayOf(this.wall));
  }

  get dayOfYear(): number {
    return dayOfYear(dayOf(this.wall));
  }

  get weekOfYear(): number {
    return Math.ceil(dayOfYear(thursdayOfWeek(dayOf(this.wall))) / 7);
  }

  get yearOfWeek(): number {
    return dateOfDay(thursdayOfWeek(dayOf(this.wall))).year;
  }

  get daysInWeek(): number {
    return 7;
  }
}

/** @branded */
export abstract class DateTimeValue extends DateValue {
  get hour(): number {
    return clockPart(this.wall, HOUR);
  }

  get minute(): number {
    return clockPart(this.wall, MINUTE);
  }

  get second(): number {
    return clockPart(this.wall, SECOND);
  }

  get millisecond(): number {
    return clockPart(this.wall, MILLISECOND);
  }

  get microsecond(): number {
    return clockPart(this.wall, MICROSECOND);
  }

  get nanosecond(): number {
    return clockPart(this.wall, NANOSECOND);
  }
}
