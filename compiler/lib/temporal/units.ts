// The units of time, and exact division and rounding of nanoseconds.

// A larger unit has a smaller number, which is also its place among the parts of a duration.
export const YEAR = 0;
export const MONTH = 1;
export const WEEK = 2;
export const DAY = 3;
export const HOUR = 4;
export const MINUTE = 5;
export const SECOND = 6;
export const MILLISECOND = 7;
export const MICROSECOND = 8;
export const NANOSECOND = 9;

export const UNIT_NAMES = "year month week day hour minute second millisecond microsecond nanosecond".split(" ");

export const DAY_LENGTH = 86400000000000n;
const LENGTHS = [8.64e13, 3.6e12, 6e10, 1e9, 1e6, 1e3, 1];

/** The length of a day of 24 hours, or of a smaller unit. */
export function nanosecondsIn(unit: number): number {
  return Number(LENGTHS[unit - DAY]);
}

export function lengthOf(count: number, unit: number): bigint {
  return BigInt(count) * BigInt(nanosecondsIn(unit));
}

/** How many of an hour, or of a smaller unit, make the next larger one. */
export function countInLarger(unit: number): number {
  return nanosecondsIn(unit - 1) / nanosecondsIn(unit);
}

export function compare(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function floorDivide(value: bigint, divisor: bigint): bigint {
  return (value < 0n ? value - divisor + 1n : value) / divisor;
}

export function modulo(value: bigint, divisor: bigint): bigint {
  return value - floorDivide(value, divisor) * divisor;
}

/** The nearest number to a fraction. Far more bits are worked out than it holds, and the last marks any remainder. */
export function quotient(value: bigint, divisor: bigint): number {
  const scaled = magnitude(value) << 128n;
  const bits = (scaled / divisor) | (scaled % divisor === 0n ? 0n : 1n);
  return Number(value < 0n ? -bits : bits) / 2 ** 128;
}

export const ROUNDING_MODES = "ceil floor expand trunc halfCeil halfFloor halfExpand halfTrunc halfEven".split(" ");

/** The mode that rounds the opposite of a value to the opposite result. */
export function mirrored(mode: string): string {
  if (mode === "ceil" || mode === "floor") return mode === "ceil" ? "floor" : "ceil";
  return mode === "halfCeil" ? "halfFloor" : mode === "halfFloor" ? "halfCeil" : mode;
}

function roundsUp(mode: string, isNegative: boolean, isOdd: boolean): boolean {
  if (mode === "expand" || mode === "halfExpand") return !isNegative;
  if (mode === "trunc" || mode === "halfTrunc") return isNegative;
  return mode === "halfEven" ? isOdd : mode === "ceil" || mode === "halfCeil";
}

function round(value: bigint, step: bigint, mode: string, isNegative: boolean): bigint {
  const steps = floorDivide(value, step);
  const rest = value - steps * step;
  if (rest === 0n) return value;
  const nearer = mode.startsWith("half") ? compare(rest * 2n, step) : 0;
  const isUp = nearer === 0 ? roundsUp(mode, isNegative, steps % 2n !== 0n) : nearer > 0;
  return (isUp ? steps + 1n : steps) * step;
}

export function roundLength(length: bigint, step: bigint, mode: string): bigint {
  return round(length, step, mode, length < 0n);
}

/** Truncating a point in time moves it into the past, even before 1970. */
export function roundPoint(point: bigint, step: bigint, mode: string): bigint {
  return round(point, step, mode, false);
}

export interface Rounding {
  smallest: number;
  increment: number;
  mode: string;
}

export function stepOf({ smallest, increment }: Rounding): bigint {
  return lengthOf(increment, smallest);
}

/** Steps are counted from the start of the next larger unit, which decides which of them are even. */
export function roundWall(wall: bigint, rounding: Rounding): bigint {
  const rest = modulo(wall, lengthOf(1, Math.max(rounding.smallest - 1, DAY)));
  return wall - rest + roundPoint(rest, stepOf(rounding), rounding.mode);
}
