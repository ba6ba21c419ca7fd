// The `Object` namespace.

import { IndexedMethods } from "../collections/indexed.ts";
import {
  copyProperties,
  elementAt,
  freeze as freezeObject,
  hasElement,
  hasOwn as hasOwnProperty,
  isFrozen as isFrozenObject,
  mayLoseKeys,
  mayNameMember,
  propertyCount,
  propertyKey,
  propertyValue,
  pushElement,
  setProperty,
  staticFields,
} from "../intrinsics.ts";

export { ObjectMethods as prototype } from "./object-methods.ts";

/**
 * What `Object.create(null)` makes.
 * @name Object
 */
export class BareObject {}

/** Visits the enumerable own properties in JavaScript's order. An index is passed as a number. */
function forEachProperty<T>(source: T, visit: (key: string | number, value: unknown) => void): void {
  if (source === null || source === undefined) throw new TypeError("Cannot convert undefined or null to object");
  if (typeof source === "string") {
    for (let index = 0; index < source.length; index++) visit(index, source[index]);
  }
  if (typeof source === "function") {
    const fields = staticFields(source);
    if (fields !== undefined) forEachNamed(fields, visit);
  } else if (typeof source !== "object") return;
  if (source instanceof IndexedMethods) {
    for (let index = 0; index < source.length; index++) {
      if (hasElement(source, index)) visit(index, elementAt(source, index));
    }
  }
  forEachNamed(source, visit);
}

function forEachNamed<T extends object>(source: T, visit: (key: string, value: unknown) => void): void {
  const count = propertyCount(source);
  for (let position = 0; position < count; position++) {
    const key = propertyKey(source, position);
    if (key !== undefined) visit(key, propertyValue(source, position));
  }
}

export function keys<T>(source: T): string[] {
  const result: string[] = [];
  forEachProperty(source, (key) => pushElement(result, `${key}`));
  return result;
}

/** The keys that `for...in` visits. */
export function keysOf<T>(source: T): string[] {
  return source === null || source === undefined ? [] : keys(source);
}

/** Whether `for...in` passes over a key, because the loop has removed it. */
export function isGone<T>(source: T, key: string): boolean {
  return mayLoseKeys(source) && typeof source === "object" && source !== null && !hasOwn(source, key);
}

export function values<T>(source: T): unknown[] {
  const result: unknown[] = [];
  forEachProperty(source, (_, value) => pushElement(result, value));
  return result;
}

export function entries<T>(source: T): [string, unknown][] {
  const result: [string, unknown][] = [];
  forEachProperty(source, (key, value) => pushElement(result, [`${key}`, value]));
  return result;
}

const ERROR_KEYS = ["stack", "message", "cause"];

/** Whether a key is one of an error's own that are not enumerable. */
function isErrorKey(error: Error, key: string | number): boolean {
  if (hasOwnProperty(error, `${key}`)) return false;
  return key === "stack" || (key === "message" ? error.message !== "" : key === "cause" && error.cause !== undefined);
}

export function getOwnPropertyNames<T>(source: T): string[] {
  const names =
    source instanceof Error ? [...ERROR_KEYS.filter((key) => isErrorKey(source, key)), ...keys(source)] : keys(source);
  if (typeof source === "string" || Array.isArray(source)) names.push("length");
  return names;
}

export function fromEntries<V>(pairs: Iterable<readonly [string | number, V]>): Record<string, V> {
  const result: Record<string, V> = {};
  for (const pair of pairs) result[`${pair[0]}`] = pair[1];
  return result;
}

export function assign<T extends object>(target: T, ...sources: unknown[]): T {
  for (const source of sources) assign$2(target, source);
  return target;
}

export function assign$2<T extends object>(target: T, source: unknown): T {
  if (!mayNameMember(target, source)) copyProperties(target, source);
  else if (source !== null && source !== undefined)
    forEachProperty(source, (key, value) => setProperty(target, key, value));
  return target;
}

/** @specialize */
export function create(prototype: unknown): object {
  if (prototype !== null) throw new TypeError("Object.create supports only null as the prototype");
  return new BareObject();
}

export function freeze<T>(value: T): T {
  if (typeof value === "object" && value !== null) freezeObject(value);
  return value;
}

export function isFrozen<T>(value: T): boolean {
  return typeof value !== "object" || value === null || isFrozenObject(value);
}

export function hasOwn<T extends object>(source: T, key: string | number): boolean {
  if (source instanceof IndexedMethods) {
    const index = Number(key);
    if (`${index >>> 0}` === `${key}`) return index < source.length && hasElement(source, index | 0);
    if (key === "length") return Array.isArray(source);
  }
  if (source instanceof Error && isErrorKey(source, key)) return true;
  const fields = typeof source === "function" ? staticFields(source) : undefined;
  return (fields !== undefined && hasOwnProperty(fields, `${key}`)) || hasOwnProperty(source, `${key}`);
}

/** `"cause" in value`. Every error has the field here, but in JavaScript only one that was given a cause. */
export function hasCause<T extends object>(value: T): boolean {
  return value instanceof Error ? value.cause !== undefined : "cause" in value;
}

/** What a computed key has stored under a name that every object inherits, such as "constructor". */
export function storedUnder<T>(source: T, name: string): unknown {
  if (typeof source !== "object" || source === null || source instanceof IndexedMethods) return undefined;
  return (source as Record<string, unknown>)[name];
}

export function is<A, B>(a: A, b: B): boolean {
  if (typeof a !== "number" || typeof b !== "number") return (a as unknown) === b;
  const left: number = a;
  return left === b ? left !== 0 || 1 / left === 1 / b : Number.isNaN(left) && Number.isNaN(b);
}

/** Checks what a base class's constructor has yielded. */
export function requireOwnInstance<T>(constructed: T, instance: T): void {
  if (constructed !== instance) throw new TypeError("The constructor of a base class cannot return another object");
}
