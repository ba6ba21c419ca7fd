// The checks that built-ins make of their arguments. Each costs nothing where the analysis sees only right ones.
import { isConstructor, isObject } from "../intrinsics.ts";

function refuse(what: string): never {
  throw new TypeError(`The value is not ${what}`);
}

export function callable<F>(value: F): F {
  return typeof value === "function" ? value : refuse("a function");
}

export function constructible<F>(value: F): F {
  return isConstructor(value) ? value : refuse("a constructor");
}

export function anObject<T>(value: T): T & object {
  return isObject(value) ? value : refuse("an object");
}

/** A method that may be absent. */
export function optionalMethod<F>(value: F): NonNullable<F> | undefined {
  return value === undefined || value === null ? undefined : callable(value);
}

export function wrongReceiver(): never {
  throw new TypeError("The method was called on an incompatible receiver");
}

export function refuseRestricted(): never {
  throw new TypeError("'caller', 'callee', and 'arguments' properties may not be accessed here");
}
