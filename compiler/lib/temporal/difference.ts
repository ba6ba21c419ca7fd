// The span between two points, rounded or as a total.
//
// Method. Months, and days in a zone, have no fixed length. To round to such a unit, the whole steps just short of the
// end and just past it are added to the origin, and the end's place between those two exact times is rounded. Rounding
// up may complete a larger unit, which is tried in the same way.

import { clockOf, dateOfDay, dayOf } from "./iso-calendar.ts";
import type { Measure } from "./options.ts";
import {
  addToDay,
  checkedTime,
  epochAfterDate,
  epochOnDay,
  type Origin,
  partsOf,
  type Span,
  spanOfTime,
} from "./span.ts";
import {
  compare,
  DAY,
  DAY_LENGTH,
  HOUR,
  lengthOf,
  magnitude,
  quotient,
  roundLength,
  stepOf,
  WEEK,
  YEAR,
} from "./units.ts";

/** A month is complete only once its day is reached, even if the last month is too short to have it. */
function dateBetween(start: number, end: number, largest: number): number[] {
  if (largest === DAY) return [0, 0, 0, end - start];
  if (largest === WEEK) return [0, 0, Math.trunc((end - start) / 7), (end - start) % 7];
  const from = dateOfDay(start);
  const to = dateOfDay(end);
  const sign = Math.sign(end - start);
  const months = (to.year - from.year) * 12 + to.month - from.month - (sign * (from.day - to.day) > 0 ? sign : 0);
  const years = largest === YEAR ? Math.trunc(months / 12) : 0;
  return [years, months - 12 * years, 0, end - addToDay(start, [0, months, 0, 0])];
}

/** The days run to the last one on which the origin's clock is shown without passing the end. */
function spanBetween(origin: Origin, end: bigint, largest: number): Span {
  const endWall = origin.zone === undefined ? end : origin.zone.wallAt(end);
  const first = dayOf(origin.wall);
  let last = dayOf(endWall);
  if (first === last) return spanOfTime(end - origin.epoch);
  const sign = compare(end, origin.epoch);
  if (sign * (clockOf(endWall) - clockOf(origin.wall)) < 0) last -= sign;
  while (compare(epochOnDay(origin, last), end) === sign) last -= sign;
  return { date: dateBetween(first, last, largest), time: end - epochOnDay(origin, last) };
}

/** Keeps the larger units, and drops the smaller ones. */
function endingWith(date: number[], unit: number, amount: number): number[] {
  return date.map((part, index) => (index < unit ? part : index === unit ? amount : 0));
}

/** The step of an uneven unit in which the end falls. */
interface Step {
  /** The amount of the unit at the near side. */
  amount: number;
  near: bigint;
  far: bigint;
  /** Whether a short month has put the end beyond the step that its days suggest. */
  isShifted: boolean;
}

function stepAround(origin: Origin, end: bigint, date: number[], unit: number, increment: number): Step {
  const sign = compare(end, origin.epoch) || 1;
  const stepFrom = (amount: number, isShifted: boolean): Step => ({
    amount,
    near: epochAfterDate(origin, endingWith(date, unit, amount)),
    far: epochAfterDate(origin, endingWith(date, unit, amount + sign * increment)),
    isShifted,
  });
  const whole = date[unit] + (unit === WEEK ? Math.trunc(date[DAY] / 7) : 0);
  const step = stepFrom(whole - (whole % increment), false);
  return compare(end, step.far) === sign ? stepFrom(step.amount + sign * increment, true) : step;
}

interface Rounded {
  span: Span;
  end: bigint;
  /** Whether a larger unit may now be complete. */
  hasGrown: boolean;
}

function roundToUneven(origin: Origin, end: bigint, { date }: Span, measure: Measure): Rounded {
  const { smallest, increment, mode } = measure;
  const { amount, near, far, isShifted } = stepAround(origin, end, date, smallest, increment);
  const length = magnitude(far - near);
  const rounded =
    Number(roundLength(BigInt(amount / increment) * length + end - near, length, mode) / length) * increment;
  const span = { date: endingWith(date, smallest, rounded), time: 0n };
  return { span, end: rounded === amount ? near : far, hasGrown: isShifted || rounded !== amount };
}

/** What is rounded past the end of a day in a zone is rounded again, as a part of the next. */
function roundInZone(origin: Origin, end: bigint, { date, time }: Span, measure: Measure): Rounded {
  const sign = compare(end, origin.epoch) || 1;
  const day = addToDay(dayOf(origin.wall), date);
  const near = epochOnDay(origin, day);
  const far = epochOnDay(origin, day + sign);
  const rounded = roundLength(time, stepOf(measure), measure.mode);
  if (compare(far, near + rounded) === sign)
    return { span: { date, time: rounded }, end: near + rounded, hasGrown: false };
  const beyond = roundLength(near + rounded - far, stepOf(measure), measure.mode);
  return { span: { date: endingWith(date, DAY, date[DAY] + sign), time: beyond }, end: far + beyond, hasGrown: true };
}

function roundEvenly(end: bigint, { date, time }: Span, measure: Measure): Rounded {
  const exact = lengthOf(date[DAY], DAY) + time;
  const rounded = checkedTime(roundLength(exact, stepOf(measure), measure.mode));
  const days = Number(rounded / DAY_LENGTH);
  const span = { date: endingWith(date, DAY, days), time: rounded % DAY_LENGTH };
  return { span, end: end + rounded - exact, hasGrown: Math.sign(days - date[DAY]) === compare(exact, 0n) };
}

/** Weeks are only made where they are the largest unit. */
function carried(origin: Origin, { span, end }: Rounded, sign: number, { smallest, largest }: Measure): Span {
  let result = span;
  for (let unit = Math.min(smallest, DAY) - 1; unit >= largest; unit--) {
    if (unit === WEEK && largest !== WEEK) continue;
    const date = endingWith(result.date, unit, result.date[unit] + sign);
    if (compare(epochAfterDate(origin, date), end) === sign) break;
    result = { date, time: 0n };
  }
  return result;
}

function isUneven(origin: Origin, unit: number): boolean {
  return unit < DAY || (unit === DAY && origin.zone !== undefined);
}

function roundedSpan(origin: Origin, end: bigint, measure: Measure): Span {
  const span = spanBetween(origin, end, measure.largest);
  if (measure.isExact) return span;
  const rounded = isUneven(origin, measure.smallest)
    ? roundToUneven(origin, end, span, measure)
    : origin.zone === undefined
      ? roundEvenly(end, span, measure)
      : roundInZone(origin, end, span, measure);
  const mayCarry = rounded.hasGrown && measure.smallest !== WEEK;
  return mayCarry ? carried(origin, rounded, compare(end, origin.epoch) || 1, measure) : rounded.span;
}

/** The parts of a length that needs no calendar. */
export function roundedTime(time: bigint, measure: Measure): number[] {
  return partsOf(spanOfTime(checkedTime(roundLength(time, stepOf(measure), measure.mode))), measure.largest);
}

export function partsBetween(origin: Origin, end: bigint, measure: Measure): number[] {
  if (measure.largest > DAY) return roundedTime(end - origin.epoch, measure);
  return partsOf(roundedSpan(origin, end, measure), HOUR);
}

export function totalBetween(origin: Origin, end: bigint, unit: number): number {
  if (!isUneven(origin, unit)) return quotient(end - origin.epoch, lengthOf(1, unit));
  const { amount, near, far } = stepAround(origin, end, spanBetween(origin, end, unit).date, unit, 1);
  const length = magnitude(far - near);
  return quotient(BigInt(amount) * length + end - near, length);
}
