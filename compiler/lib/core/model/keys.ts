// Lists the keys of any object. An object that only stores plain values has a faster way, in ../object.ts.

import { IndexedMethods } from "../../collections/indexed.ts";
import { QUIET } from "../../constants.ts";
import type { Key } from "../../intrinsics.ts";
import {
  callFunction,
  copyElements,
  declaredKey,
  hasOwn,
  nextElement,
  propertyCount,
  pushElement,
  putOwn,
  setProperty,
  storedKey,
  trapsOf,
} from "../../intrinsics.ts";
import { ArgumentsObject } from "../arguments.ts";
import { getOwn } from "./general.ts";
import { ABSENT, attributesOf } from "./own.ts";
import { prototypeOf } from "./prototypes.ts";

function isIndexKey(key: string | symbol): boolean {
  return typeof key === "string" && `${+key >>> 0}` === key && key !== "4294967295";
}

/** In JavaScript's order: indexes, other strings as they were added, and symbols. */
export function ownKeys<T extends object>(object: T): (string | symbol)[] {
  const traps = trapsOf(object);
  if (traps) return traps.keys();
  const indexes: (string | symbol)[] = [];
  const strings: (string | symbol)[] = [];
  const symbols: (string | symbol)[] = [];
  const declared: (string | symbol)[] = [];
  const add = (key: string | symbol): void =>
    pushElement(typeof key === "symbol" ? symbols : isIndexKey(key) ? indexes : strings, key);
  if (object instanceof IndexedMethods) {
    for (let index = nextElement(object, 0); index < object.length; index = nextElement(object, index + 1))
      if (hasOwn(object, index)) pushElement(indexes, `${index}`);
    if (Array.isArray(object)) add("length");
  }
  const startsWithLength = object instanceof ArgumentsObject && hasOwn(object, "length");
  if (startsWithLength) add("length");
  for (let key = declaredKey(object, 0); key !== undefined; key = declaredKey(object, declared.length)) {
    pushElement(declared, key);
    if (hasOwn(object, key)) add(key);
  }
  const count = propertyCount(object);
  for (let position = 0; position < count; position++) {
    const key = storedKey(object, position);
    if (key !== undefined && !declared.includes(key) && !(startsWithLength && key === "length")) add(key);
  }
  copyElements(indexes, indexes.length, strings, 0, strings.length);
  copyElements(indexes, indexes.length, symbols, 0, symbols.length);
  return indexes;
}

export function isEnumerable<T extends object>(object: T, key: Key): boolean {
  const attributes = attributesOf(object, key);
  return attributes !== ABSENT && (attributes & QUIET) === 0;
}

export function enumerableNames<T extends object>(object: T): string[] {
  const names: string[] = [];
  for (const key of ownKeys(object)) if (typeof key === "string" && isEnumerable(object, key)) pushElement(names, key);
  return names;
}

/** Reads a property that is known to be the object's own. */
export function ownProperty<T extends object, K extends Key>(object: T, key: K): unknown {
  return callFunction(getOwn, object, key);
}

/** The keys that `for...in` visits. One that an object has hides the same one of its prototypes, enumerable or not. */
export function inheritedNames(start: object): string[] {
  const names: string[] = [];
  const seen = new Set<string>();
  for (let holder: object | null = start; holder !== null; holder = prototypeOf(holder)) {
    for (const key of ownKeys(holder)) {
      if (typeof key !== "string" || seen.has(key)) continue;
      seen.add(key);
      if (isEnumerable(holder, key)) pushElement(names, key);
    }
  }
  return names;
}

/** Spread and rest. */
export function copyEach<T extends object, S extends object>(target: T, source: S, excluded: Key[]): void {
  for (const key of ownKeys(source)) {
    const isExcluded = excluded.some((other) => key === (typeof other === "symbol" ? other : `${other}`));
    if (!isExcluded && isEnumerable(source, key)) putOwn(target, key, ownProperty(source, key));
  }
}

export function assignEach<T extends object, S extends object>(target: T, source: S): void {
  for (const key of ownKeys(source)) if (isEnumerable(source, key)) setProperty(target, key, ownProperty(source, key));
}
