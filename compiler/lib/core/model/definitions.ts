// What the definitions of classes and object literals call at run time.

import type { Key } from "../../intrinsics.ts";
import { isConstructor, isObject, ownValue, putOwn } from "../../intrinsics.ts";
import { defineProperty } from "./descriptors.ts";

const BAD_BASE = "Class extends a value that is not a constructor or null";

export function prototypeToExtend<T>(parent: T): unknown {
  if (parent === null) return null;
  const prototype: unknown = isConstructor(parent) ? (parent as { prototype: unknown }).prototype : undefined;
  if (prototype === null || isObject(prototype)) return prototype;
  throw new TypeError(BAD_BASE);
}

export function parentOfClass<T>(parent: T): object {
  if (parent === null) return Function.prototype;
  if (typeof parent === "function") return parent;
  throw new TypeError(BAD_BASE);
}

export function literalPrototype<T>(value: T): unknown {
  return value === null || isObject(value) ? value : Object.prototype;
}

export function nameByKey<F extends object, K extends Key>(code: F, key: K, prefix = ""): void {
  const description = typeof key === "symbol" ? key.description : undefined;
  const name = typeof key !== "symbol" ? `${key as string}` : description === undefined ? "" : `[${description}]`;
  // A class may have a static member of that name.
  if (ownValue(code, "name") === prefix) putOwn(code, "name", prefix + name);
}

export function defineMember<T extends object, K extends Key, F extends () => unknown>(
  holder: T,
  key: K,
  role: "method" | "getter" | "setter",
  code: F,
  enumerable: boolean,
): void {
  nameByKey(code, key, role === "method" ? "" : role === "getter" ? "get " : "set ");
  if (role === "getter") defineProperty(holder, key, { get: code, enumerable, configurable: true });
  else if (role === "setter") defineProperty(holder, key, { set: code, enumerable, configurable: true });
  else defineProperty(holder, key, { value: code, writable: true, enumerable, configurable: true });
}

export function checkDerivedResult<T>(value: T): void {
  if (value !== undefined) throw new TypeError("Derived constructors may only return object or undefined");
}

export function repeatedSuper(): never {
  throw new ReferenceError("Super constructor may only be called once");
}

export function missingAccessor(): never {
  throw new TypeError("The private accessor was defined without this half");
}

export function foreignPrivate(): never {
  throw new TypeError("Cannot use a private member of an object whose class did not declare it");
}

export function repeatedPrivate(): never {
  throw new TypeError("An object cannot take the private members of one class declaration twice");
}
