// The `Object` namespace.

import { grouped } from "../collections/grouping.ts";
import { IndexedMethods } from "../collections/indexed.ts";
import { PERMANENT, READ_ONLY } from "../constants.ts";
import {
  copyProperties,
  freeze as freezeObject,
  hasOwn as hasOwnKey,
  isFrozen as isFrozenObject,
  isIrregular,
  isObject,
  listedKey,
  mayIntercept,
  ownValue,
  pushElement,
  putOwn,
  setSlot,
  trapsOf,
} from "../intrinsics.ts";
import { toKey } from "./conversions.ts";
import { forEachPlain, forEachProperty } from "./enumeration.ts";
import { Accessor } from "./model/accessor.ts";
import { defineProperty as defineOwnProperty, descriptorOf } from "./model/descriptors.ts";
import { assignEach, enumerableNames, isEnumerable, ownKeys, ownProperty } from "./model/keys.ts";
import { attributesOf, isExtensible as isOpen, ownsProperty, tryPreventExtensions } from "./model/own.ts";
import { checkedPrototype, prototypeOf, setPrototype } from "./model/prototypes.ts";
import { toObject } from "./model/wrappers.ts";

export { ObjectMethods as prototype } from "./object-methods.ts";
export { call as construct };

/** @name Object */
export function call<T>(value: T): object {
  return value === undefined || value === null ? {} : toObject(value);
}

export function keys<T>(source: T): string[] {
  if (isIrregular(source)) return enumerableNames(source);
  const result: string[] = [];
  forEachPlain(source, (key) => pushElement(result, `${key}`));
  return result;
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

export function fromEntries<V>(pairs: Iterable<readonly [unknown, V]>): Record<string, V> {
  const result: Record<string, V> = {};
  for (const pair of pairs) {
    if (!isObject(pair)) throw new TypeError("Iterator value is not an entry object");
    putOwn(result, toKey(pair[0]), pair[1]);
  }
  return result;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T, index: number) => K): object {
  const groups = { __proto__: null };
  const convert = (given: K): string | symbol => {
    const key = toKey(given);
    return typeof key === "symbol" ? key : `${key}`;
  };
  for (const [key, group] of grouped(items, keyOf, convert)) putOwn(groups, key, group);
  return groups;
}

/** @arity 2 */
export function assign<T>(target: T, ...sources: unknown[]): object {
  const object = toObject(target);
  for (const source of sources) assign$2(object, source);
  return object;
}

export function assign$2<T>(target: T, source: unknown): object {
  const object = toObject(target);
  if (source === null || source === undefined) return object;
  if (isIrregular(source)) assignEach(object, source);
  else if (mayIntercept(object, source)) assignEach(object, toObject(source));
  else if (typeof source === "object" && hasOwnKey(source, "__proto__"))
    throw new TypeError("Object.assign cannot set __proto__");
  else copyProperties(object, source);
  return object;
}

export function create<P>(prototype: P, properties: unknown): object {
  const object = { __proto__: checkedPrototype(prototype) };
  if (properties !== undefined) defineProperties(object, properties);
  return object;
}

export function getPrototypeOf<T>(value: T): object | null {
  return prototypeOf(value === undefined || value === null ? toObject(value) : value);
}

export function setPrototypeOf<T, P>(value: T, prototype: P): T {
  const checked = checkedPrototype(prototype);
  if (isObject(value) || value === undefined || value === null) setPrototype(toObject(value), checked);
  return value;
}

function checkedObject<T>(value: T): T & object {
  if (isObject(value)) return value;
  throw new TypeError("Properties can only be defined on an object");
}

export function defineProperty<T, K>(target: T, key: K, descriptor: PropertyDescriptor): T {
  defineOwnProperty(checkedObject(target), toKey(key), descriptor);
  return target;
}

export function defineProperties<T, D>(target: T, properties: D): T {
  // A pair would mix the two in the analysis.
  const object = checkedObject(target);
  const source = toObject(properties);
  for (const found of ownKeys(source)) {
    const key = listedKey(source, found);
    if (isEnumerable(source, key)) defineOwnProperty(object, key, ownProperty(source, key) as PropertyDescriptor);
  }
  return target;
}

export function getOwnPropertyDescriptor<T, K>(source: T, key: K): PropertyDescriptor | undefined {
  return descriptorOf(toObject(source), toKey(key));
}

export function getOwnPropertyDescriptors<T>(source: T): object {
  const object = toObject(source);
  const descriptors = {};
  for (const key of ownKeys(object)) {
    const descriptor = descriptorOf(object, key);
    if (descriptor !== undefined) putOwn(descriptors, key, descriptor);
  }
  return descriptors;
}

export function getOwnPropertyNames<T>(source: T): string[] {
  const names: string[] = [];
  for (const key of ownKeys(toObject(source))) if (typeof key === "string") pushElement(names, key);
  return names;
}

export function getOwnPropertySymbols<T>(source: T): symbol[] {
  const symbols: symbol[] = [];
  for (const key of ownKeys(toObject(source))) if (typeof key === "symbol") pushElement(symbols, key);
  return symbols;
}

export function hasOwn<T, K>(source: T, key: K): boolean {
  return ownsProperty(toObject(source), toKey(key));
}

export function preventExtensions<T>(value: T): T {
  if (isObject(value) && !tryPreventExtensions(value)) throw new TypeError("Cannot prevent extensions");
  return value;
}

/** A proxy is told of each property in turn. */
function lockProxy(proxy: object, freezes: boolean): void {
  for (const key of ownKeys(preventExtensions(proxy))) {
    const found = freezes ? descriptorOf(proxy, key) : undefined;
    if (found?.writable !== undefined) defineOwnProperty(proxy, key, { writable: false, configurable: false });
    else if (found !== undefined || !freezes) defineOwnProperty(proxy, key, { configurable: false });
  }
}

export function seal<T>(value: T): T {
  if (!isObject(value)) return value;
  if (trapsOf(value)) lockProxy(value, false);
  else setSlot(preventExtensions(value), "isSealed", true);
  return value;
}

export function freeze<T>(value: T): T {
  if (value instanceof IndexedMethods && !Array.isArray(value) && value.length > 0)
    throw new TypeError("Cannot freeze array buffer views with elements");
  if (!isObject(value)) return value;
  if (trapsOf(value)) lockProxy(value, true);
  else freezeObject(value);
  return value;
}

export function isExtensible<T>(value: T): boolean {
  return isObject(value) && isOpen(value);
}

/** Whether an object can gain no property, and each that it has lacks these permissions. */
function isLocked<T extends object>(object: T, flags: number): boolean {
  if (isOpen(object)) return false;
  return ownKeys(object).every(
    (key) =>
      ((attributesOf(object, key) | (ownValue(object, key) instanceof Accessor ? READ_ONLY : 0)) & flags) === flags,
  );
}

export function isSealed<T>(value: T): boolean {
  return !isObject(value) || isFrozenObject(value) || (isIrregular(value) && isLocked(value, PERMANENT));
}

export function isFrozen<T>(value: T): boolean {
  return !isObject(value) || isFrozenObject(value) || (isIrregular(value) && isLocked(value, PERMANENT | READ_ONLY));
}

export function is<A, B>(a: A, b: B): boolean {
  if (typeof a !== "number" || typeof b !== "number") return (a as unknown) === b;
  const left: number = a;
  return left === b ? left !== 0 || 1 / left === 1 / b : Number.isNaN(left) && Number.isNaN(b);
}
