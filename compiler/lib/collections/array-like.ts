// The intrinsics that read elements, for the objects that only look like arrays. With these, a method that only reads
// serves any receiver. The compiler calls each in place of the intrinsic of the same name, with the array for `this`.
import { toLength } from "../core/conversions.ts";
import { getProperty, isObject } from "../intrinsics.ts";

export function lengthOf<T>(this: T): number {
  return toLength((this as ArrayLike<unknown>).length);
}

export function hasElement<T>(this: T, index: number): boolean {
  return typeof this === "string" ? index < this.length : isObject(this) && index in this;
}

export function elementAt<T>(this: T, index: number): unknown {
  return getProperty(this, index);
}
