// The `BigInt` namespace.
import { toInteger, toPrimitive } from "../core/conversions.ts";
import { type AsNumber, min } from "../intrinsics.ts";
import { toBigInt } from "./conversions.ts";
import { ts_bigint_of_f64, ts_bigint_of_i32, ts_bigint_wrap } from "./native.ts";

export { BigIntMethods as prototype } from "./methods.ts";

/** @name BigInt */
export function call<T>(value: T): bigint {
  const primitive = toPrimitive(value, false);
  if (typeof primitive !== "number") return toBigInt(primitive);
  if ((primitive | 0) === primitive) return ts_bigint_of_i32(primitive);
  if (Number.isInteger(primitive)) return ts_bigint_of_f64(primitive);
  throw new RangeError(`The number ${primitive} cannot be converted to a BigInt because it is not an integer`);
}

/** No BigInt has as many bits as the greatest count that C takes. */
function checkedWidth<T extends number>(bits: T): number {
  const count = toInteger(bits);
  if (count < 0 || count > Number.MAX_SAFE_INTEGER)
    throw new RangeError("Invalid value: not (convertible to) a safe integer");
  return min(count, 0x7fffffff);
}

export function asIntN<T>(bits: AsNumber, value: T): bigint {
  const width = checkedWidth(bits);
  return ts_bigint_wrap(toBigInt(value), width, true);
}

export function asUintN<T>(bits: AsNumber, value: T): bigint {
  const width = checkedWidth(bits);
  return ts_bigint_wrap(toBigInt(value), width, false);
}
