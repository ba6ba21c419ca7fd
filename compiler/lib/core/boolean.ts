// The `Boolean` namespace.

export { BooleanMethods as prototype } from "./object-methods.ts";

/** @name Boolean */
export function call<T>(value?: T): boolean {
  return !!value;
}
