// Other values, and literals, as BigInts.
import { toPrimitive } from "../core/conversions.ts";
import { ts_bigint_of_bit_digits, ts_bigint_of_i32, ts_bigint_parse } from "./native.ts";

export function shortBigIntLiteral(value: number): bigint {
  return ts_bigint_of_i32(value);
}

export function bigIntLiteral(hexadecimal: string): bigint {
  return ts_bigint_of_bit_digits(hexadecimal, 0, hexadecimal.length, 4);
}

/** The conversion that a built-in applies to its argument, which takes no number. */
export function toBigInt<T>(value: T): bigint {
  const primitive: unknown = toPrimitive(value, false);
  if (typeof primitive === "bigint") return primitive;
  if (typeof primitive === "boolean") return ts_bigint_of_i32(primitive ? 1 : 0);
  if (typeof primitive !== "string") throw new TypeError(`Cannot convert ${primitive} to a BigInt`);
  const parsed = ts_bigint_parse(primitive);
  if (parsed === undefined) throw new SyntaxError(`Cannot convert ${primitive} to a BigInt`);
  return parsed;
}
