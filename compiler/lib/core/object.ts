// The `Object` namespace.

import { IndexedMethods } from "../collections/indexed.ts";
import {
  copyProperties,
  elementAt,
  freeze as freezeObject,
  hasElement,
  hasOwn as hasOwnProperty,
  isFrozen as isFrozenObject,
  propertyCount,
  propertyKey,
  propertyValue,
  pushElement,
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
  if (typeof source !== "object") return;
  if (source instanceof IndexedMethods) {
    for (let index = 0; index < source.length; index++) {
      if (hasElement(source, index)) visit(index, elementAt(source, index));
    }
  }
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

export function getOwnPropertyNames<T>(source: T): string[] {
  const names = keys(source);
  if (typeof source === "string" || Array.isArray(source)) names.push("length");
  return names;
}

export function fromEntries<V>(pairs: Iterable<readonly [string | number, V]>): Record<string, V> {
  const result: Record<string, V> = {};
  for (const pair of pairs) result[`${pair[0]}`] = pair[1];
  return result;
}

export function assign<T extends object>(target: T, ...sources: unknown[]): T {
  for (const source of sources) copyProperties(target, source);
  return target;
}

export function assign$2<T extends object>(target: T, source: unknown): T {
  copyProperties(target, source);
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
  return hasOwnProperty(source, `${key}`);
}

export function is<A, B>(a: A, b: B): boolean {
  if (typeof a !== "number" || typeof b !== "number") return (a as unknown) === b;
  const left: number = a;
  return left === b ? left !== 0 || 1 / left === 1 / b : Number.isNaN(left) && Number.isNaN(b);
}
