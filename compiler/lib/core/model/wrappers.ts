// The objects that hold a primitive, such as `new String("a")` makes.
import { BigIntMethods } from "../../bigint/methods.ts";
import { getSlot, isObject, setSlot } from "../../intrinsics.ts";
import { NumberMethods } from "../../text/number-methods.ts";
import { StringMethods } from "../../text/string-methods.ts";
import { BooleanMethods } from "../object-methods.ts";
import { SymbolMethods } from "../symbol-methods.ts";
import { defineProperty } from "./descriptors.ts";

export function toObject<T>(value: T): T & object {
  if (isObject(value)) return value;
  if (value === undefined || value === null) throw new TypeError("Cannot convert undefined or null to object");
  let wrapper: object;
  if (typeof value === "string") wrapper = new StringMethods(value);
  else if (typeof value === "number") wrapper = new NumberMethods(value);
  else if (typeof value === "boolean") wrapper = new BooleanMethods(value);
  else if (typeof value === "bigint") wrapper = wrap({ __proto__: BigIntMethods.prototype }, value);
  else wrapper = wrap({ __proto__: SymbolMethods.prototype }, value);
  return wrapper as T & object;
}

export function wrap<T extends object, V>(wrapper: T, primitive: V): T {
  setSlot(wrapper, "primitive", primitive);
  return wrapper;
}

export function wrapString<T extends object>(wrapper: T, text: string): void {
  for (let index = 0; index < text.length; index++)
    defineProperty(wrapper, index, { value: text[index], enumerable: true });
  defineProperty(wrapper, "length", { value: text.length });
  wrap(wrapper, text);
}

/** Undefined for an object that is no wrapper. */
export function primitiveIn<T>(wrapper: T): unknown {
  return isObject(wrapper) ? getSlot(wrapper, "primitive") : undefined;
}

/** The `this` of a primitive's method, given something that is not such a primitive itself. */
export function thisPrimitive<T>(value: T, type: string): unknown {
  const primitive = primitiveIn(value);
  if (typeof primitive === type) return primitive;
  // These prototypes are wrappers themselves.
  if (type === "number" && value === NumberMethods.prototype) return 0;
  if (type === "string" && value === StringMethods.prototype) return "";
  if (type === "boolean" && value === BooleanMethods.prototype) return false;
  throw new TypeError(`This method needs a ${type}`);
}

export function thisAsGiven<T>(value: T): T {
  if (value === undefined || value === null) throw new TypeError("A method of strings was called on null or undefined");
  return value;
}

export function thisString<T>(value: T): string {
  return `${thisAsGiven(value)}`;
}
