// The `String` namespace.
import { toLength } from "../core/conversions.ts";
import { type AsNumber, argumentCount, asNumber, getProperty, stringOfUnit } from "../intrinsics.ts";
import { ts_builder_append_code_point, ts_builder_append_unit, ts_builder_finish, ts_builder_new } from "./builder.ts";

export { StringMethods as prototype } from "./string-methods.ts";

/**
 * @name String
 * @countsArguments
 */
export function call<T>(value: T): string {
  return argumentCount() === 0 ? "" : typeof value === "symbol" ? value.toString() : `${value}`;
}

/** @arity 1 */
export function fromCharCode(...units: number[]): string {
  const builder = ts_builder_new();
  for (const unit of units) ts_builder_append_unit(builder, asNumber(unit) & 0xffff);
  return ts_builder_finish(builder);
}

/** @specialize */
export function fromCharCode$1(unit: AsNumber): string {
  return stringOfUnit(unit & 0xffff);
}

/** @arity 1 */
export function fromCodePoint(...points: number[]): string {
  const builder = ts_builder_new();
  for (const given of points) {
    const point = asNumber(given);
    if (point >>> 0 !== point || point > 0x10ffff) throw new RangeError(`Invalid code point ${point}`);
    ts_builder_append_code_point(builder, point);
  }
  return ts_builder_finish(builder);
}

/** @specialize */
export function fromCodePoint$1(point: AsNumber): string {
  return (point & 0xffff) === point ? stringOfUnit(point) : fromCodePoint(...[point]);
}

export function raw<T>(strings: { raw: readonly string[] }, ...values: T[]): string {
  const pieces = strings.raw;
  const count = toLength(pieces.length);
  let text = "";
  for (let position = 0; position < count; position++) {
    text += `${getProperty(pieces, position)}`;
    if (position + 1 < count && position < values.length) text += `${values[position]}`;
  }
  return text;
}
