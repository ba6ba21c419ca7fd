// Arguments and options. A program can see the order in which options are read, which is that of their names.

import { anObject } from "../core/checks.ts";
import { asNumber } from "../intrinsics.ts";
import { outOfRange } from "./iso-calendar.ts";
import {
  countInLarger,
  DAY,
  MINUTE,
  mirrored,
  NANOSECOND,
  ROUNDING_MODES,
  type Rounding,
  SECOND,
  UNIT_NAMES,
} from "./units.ts";

export type Bag = Record<string, unknown>;
export type Options = Bag | undefined;

/** The units that an option may hold beside the real ones. */
export const UNSET = -1;
export const AUTO = -2;

export function truncated(value: unknown): number {
  const number = asNumber(value);
  return Number.isFinite(number) ? Math.trunc(number) + 0 : outOfRange("number");
}

export function truncatedOr(value: unknown, otherwise: number): number {
  return value === undefined ? otherwise : truncated(value);
}

export function aString(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("The value is not a string");
  return value;
}

export function optionsOf(options: unknown): Options {
  return options === undefined ? undefined : (anObject(options) as Bag);
}

export function invalidOption(name: string): never {
  throw new RangeError(`The option ${name} is missing or invalid`);
}

export function choice(value: unknown, name: string, allowed: string[], otherwise?: string): string {
  const text = value === undefined ? otherwise : `${value}`;
  return text !== undefined && allowed.includes(text) ? text : invalidOption(name);
}

/** Whether a field that is out of range is an error. */
export function rejectsOverflow(options: unknown): boolean {
  return choice(optionsOf(options)?.overflow, "overflow", ["constrain", "reject"], "constrain") === "reject";
}

export function disambiguationOf(options: unknown): string {
  const allowed = ["compatible", "earlier", "later", "reject"];
  return choice(optionsOf(options)?.disambiguation, "disambiguation", allowed, "compatible");
}

export function calendarNameOf(options: unknown): string {
  return choice(optionsOf(options)?.calendarName, "calendarName", ["auto", "always", "never", "critical"], "auto");
}

export function modeOf(options: Options, otherwise: string): string {
  return choice(options?.roundingMode, "roundingMode", ROUNDING_MODES, otherwise);
}

export function unitOf(value: unknown, name: string): number {
  if (value === undefined) return UNSET;
  const text = `${value}`;
  const unit = UNIT_NAMES.indexOf(text.endsWith("s") ? text.slice(0, -1) : text);
  return unit >= 0 ? unit : text === "auto" ? AUTO : invalidOption(name);
}

export function smallestUnitOf(options: Options): number {
  return unitOf(options?.smallestUnit, "smallestUnit");
}

export function unitWithin(unit: number, largest: number, smallest: number, name: string): number {
  return unit >= largest && unit <= smallest ? unit : invalidOption(name);
}

export function roundingOf(options: Options, usualMode: string): Rounding {
  const increment = truncatedOr(options?.roundingIncrement, 1);
  if (increment < 1 || increment > 1e9) invalidOption("roundingIncrement");
  return { increment, mode: modeOf(options, usualMode), smallest: smallestUnitOf(options) };
}

/** The argument of `round`, which is its options or only the unit. */
export function roundingFrom(given: unknown): Rounding {
  if (typeof given !== "string") return roundingOf(anObject(given) as Bag, "halfExpand");
  return { increment: 1, mode: "halfExpand", smallest: unitOf(given, "smallestUnit") };
}

/** Steps of less than a day must divide the next larger unit into several. */
function checkIncrement({ smallest, increment }: Rounding): void {
  if (smallest > DAY && (increment >= countInLarger(smallest) || countInLarger(smallest) % increment !== 0))
    invalidOption("roundingIncrement");
}

/** The argument of `round`, for what a clock shows. */
export function wallRounding(given: unknown, largest: number): Rounding {
  const rounding = roundingFrom(given);
  if (unitWithin(rounding.smallest, largest, NANOSECOND, "smallestUnit") === DAY && rounding.increment > 1)
    invalidOption("roundingIncrement");
  checkIncrement(rounding);
  return rounding;
}

/** The units in which a difference is given. */
export interface Measure extends Rounding {
  largest: number;
  /** Whether the steps are as fine as the values themselves. */
  isExact: boolean;
}

/** Fills in the defaults. The units must lie between `coarsest` and `finest`. */
export function measureFrom(
  asked: number,
  rounding: Rounding,
  coarsest: number,
  finest: number,
  usual: number,
): Measure {
  const { increment, mode } = rounding;
  const smallest =
    rounding.smallest === UNSET ? finest : unitWithin(rounding.smallest, coarsest, finest, "smallestUnit");
  const largest = asked < 0 ? Math.min(usual, smallest) : unitWithin(asked, coarsest, smallest, "largestUnit");
  const measure = { smallest, increment, mode, largest, isExact: smallest === finest && increment === 1 };
  checkIncrement(measure);
  return measure;
}

/** The options of `until`, or of `since` if the sign is -1, whose result is rounded before it is negated. */
export function measureOf(given: unknown, sign: number, coarsest: number, finest: number, usual: number): Measure {
  const options = optionsOf(given);
  const largest = unitOf(options?.largestUnit, "largestUnit");
  const rounding = roundingOf(options, "trunc");
  if (sign < 0) rounding.mode = mirrored(rounding.mode);
  return measureFrom(largest, rounding, coarsest, finest, usual);
}

/** In place of a number of digits after the seconds: as many as it takes, or no seconds at all. */
export const ALL_DIGITS = -1;
export const NO_SECONDS = -2;

export function digitsOf(options: Options): number {
  const name = "fractionalSecondDigits";
  const digits = options?.fractionalSecondDigits;
  if (typeof digits === "number") return digits >= 0 && digits < 10 ? Math.floor(digits) : invalidOption(name);
  choice(digits, name, ["auto"], "auto");
  return ALL_DIGITS;
}

export interface Precision {
  digits: number;
  step: bigint;
  mode: string;
}

/** A unit overrides the number of digits. */
export function precisionFrom(asked: number, mode: string, unit: number): Precision {
  if (unit === MINUTE) return { digits: NO_SECONDS, step: 60000000000n, mode };
  const digits = unit === UNSET ? asked : 3 * (unitWithin(unit, SECOND, NANOSECOND, "smallestUnit") - SECOND);
  return { digits, step: digits === ALL_DIGITS ? 1n : 10n ** BigInt(9 - digits), mode };
}

export function precisionOf(given: unknown): Precision {
  const options = optionsOf(given);
  return precisionFrom(digitsOf(options), modeOf(options, "trunc"), smallestUnitOf(options));
}
