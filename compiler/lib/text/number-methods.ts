import { toInteger } from "../core/conversions.ts";
import { wrap } from "../core/model/wrappers.ts";
import { type AsNumber, abs, argumentCount, codeUnit, floor, stringOfUnit } from "../intrinsics.ts";
import { type Locales, requireLocale } from "./locales.ts";
import { ts_number_to_fixed, ts_number_to_precision, ts_string_in_radix } from "./string-native.ts";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";

/** @specialize */
function checkedCount(count: number, least: number, subject: string): number {
  const whole = toInteger(count);
  if (whole < least || whole > 100) throw new RangeError(`${subject} must be between ${least} and 100`);
  return whole;
}

/** @specialize */
function digitOf(value: number): string {
  return stringOfUnit(codeUnit(DIGITS, value));
}

function wholeInRadix(whole: number, radix: number): string {
  let text = "";
  let rest = whole;
  // Digits below the precision of a double are written as zeros.
  for (; rest / radix >= 2 ** 53; rest /= radix) text += "0";
  do {
    const digit = rest % radix;
    text = digitOf(digit) + text;
    rest = (rest - digit) / radix;
  } while (rest > 0);
  return text;
}

function halfGapAbove(value: number): number {
  let gap = 5e-324;
  while (value + gap * 2 ** 32 === value) gap *= 2 ** 32;
  while (value + gap === value) gap *= 2;
  return Math.max((value + gap - value) / 2, 5e-324);
}

/** Writes fraction digits until they tell the number from its neighbours. */
function inRadix(value: number, radix: number): string {
  let whole = floor(value);
  let fraction = value - whole;
  if (fraction === 0) return wholeInRadix(whole, radix);
  const digits: number[] = [];
  for (let margin = halfGapAbove(value); fraction >= margin; ) {
    fraction *= radix;
    margin *= radix;
    let digit = floor(fraction);
    fraction -= digit;
    if ((fraction > 0.5 || (fraction === 0.5 && digit & 1)) && fraction + margin > 1) {
      while (digit === radix - 1) digit = digits.pop() ?? -1;
      if (digit < 0) whole++;
      else digits.push(digit + 1);
      break;
    }
    digits.push(digit);
  }
  return wholeInRadix(whole, radix) + (digits.length > 0 ? "." : "") + digits.map((digit) => digitOf(digit)).join("");
}

export interface LocaleOptions {
  minimumFractionDigits?: number;
  maximumFractionDigits?: number;
}

/** Rounds the shortest decimal form rather than the exact value, as Intl does. */
function roundedDecimal(value: number, decimals: number): string {
  if (Number.isSafeInteger(value)) return `${value}${"0".repeat(decimals)}`;
  // Such a number has no fraction, and scaling it might overflow.
  if (value > Number.MAX_SAFE_INTEGER && decimals > 0) return `${roundedDecimal(value, 0)}${"0".repeat(decimals)}`;
  const [mantissa, exponent] = value.toExponential().split("e");
  const scaled = Math.round(Number(`${mantissa}e${Number(exponent) + decimals}`));
  const [digits, power] = scaled.toExponential().replace(".", "").split("e");
  return digits.padEnd(Number(power) + 1, "0").padStart(decimals + 1, "0");
}

/** Digits, after any minus sign, in groups of three. */
export function inThousands(whole: string, separator: string): string {
  let end = whole[0] === "-" ? ((whole.length - 2) % 3) + 2 : ((whole.length - 1) % 3) + 1;
  let text = whole.slice(0, end);
  for (; end < whole.length; end += 3) text += separator + whole.slice(end, end + 3);
  return text;
}

function inEnglish(value: number, least: number, most: number): string {
  if (!Number.isFinite(value)) return value !== value ? "NaN" : value < 0 ? "-∞" : "∞";
  const digits = roundedDecimal(abs(value), most);
  const point = digits.length - most;
  let end = digits.length;
  while (end > point + least && digits[end - 1] === "0") end--;
  const text = inThousands(digits.slice(0, point), ",") + (end > point ? `.${digits.slice(point, end)}` : "");
  return value < 0 || Object.is(value, -0) ? `-${text}` : text;
}

/** Node 20 allows up to 20 digits. */
function fractionDigits(given: number | undefined, otherwise: number): number {
  const count = given === undefined ? otherwise : Number(given);
  if (!(count >= 0 && count <= 20)) throw new RangeError("The number of fraction digits is out of range");
  return floor(count);
}

/**
 * The least and the most fraction digits that are asked for.
 * @specialize
 */
export function localeDigits(locales: Locales | undefined, options: LocaleOptions | undefined): [number, number] {
  requireLocale(locales, "Formatting a number", "en en-us en-gb en-au en-ca en-ie en-nz");
  if (options === undefined) return [0, 3];
  if (!Object.keys(options).every((key) => key === "minimumFractionDigits" || key === "maximumFractionDigits")) {
    throw new RangeError("toLocaleString supports only the options for fraction digits");
  }
  const least = fractionDigits(options.minimumFractionDigits, 0);
  const most = fractionDigits(options.maximumFractionDigits, Math.max(least, 3));
  if (least > most) throw new RangeError("maximumFractionDigits value is out of range.");
  return [least, most];
}

/**
 * @name Number
 * @specialize
 * @wraps number
 * @statics ./number.ts
 */
export class NumberMethods {
  /** @countsArguments */
  constructor(value: unknown) {
    wrap(this, argumentCount() === 0 ? 0 : Number(value));
  }

  /** @arity 1 */
  toString(this: number, radix: AsNumber = 10): string {
    const base = toInteger(radix);
    if (base < 2 || base > 36) throw new RangeError("toString() radix must be between 2 and 36");
    if (base === 10 || !Number.isFinite(this)) return `${this}`;
    if (this >>> 0 === this) return ts_string_in_radix(this, base);
    return this < 0 ? `-${inRadix(-this, base)}` : inRadix(abs(this), base);
  }

  /** @arity 1 */
  toFixed(this: number, decimals: AsNumber = 0): string {
    const count = checkedCount(decimals, 0, "toFixed() digits argument");
    return abs(this) < 1e21 ? ts_number_to_fixed(this, count) : `${this}`;
  }

  /** @arity 1 */
  toPrecision(this: number, significant?: AsNumber): string {
    if (significant === undefined || !Number.isFinite(this)) return `${this}`;
    return ts_number_to_precision(this, checkedCount(significant, 1, "toPrecision() argument"), false);
  }

  /** @arity 1 */
  toExponential(this: number, decimals?: AsNumber): string {
    if (!Number.isFinite(this)) return `${this}`;
    return ts_number_to_precision(
      this,
      decimals === undefined ? 0 : checkedCount(decimals, 0, "toExponential() argument") + 1,
      true,
    );
  }

  toLocaleString(this: number, locales?: Locales, options?: LocaleOptions): string {
    const [least, most] = localeDigits(locales, options);
    return inEnglish(this, least, most);
  }

  valueOf(this: number): number {
    return this;
  }
}
