// The `Boolean` namespace.

export { BooleanMethods as prototype } from "./object-methods.ts";

export function call<T>(value?: T): boolean {
  return !!value;
}
