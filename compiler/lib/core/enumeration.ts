// Visits enumerable own properties, in JavaScript's order. An index is passed as a number.

import { IndexedMethods } from "../collections/indexed.ts";
import {
  elementAt,
  hasElement,
  hasOwn,
  inheritsKeys,
  isIrregular,
  isObject,
  listedKey,
  mayHaveProxies,
  mayLoseKeys,
  nextElement,
  propertyCount,
  propertyKey,
  propertyValue,
  pushElement,
} from "../intrinsics.ts";
import { enumerableNames, inheritedNames, isEnumerable, ownKeys, ownProperty } from "./model/keys.ts";
import { trapsFor } from "./model/traps.ts";

type Visit = (key: string | number, value: unknown) => void;

/** For a value that is not irregular. */
export function forEachPlain<T>(source: T, visit: Visit): void {
  if (source === null || source === undefined) throw new TypeError("Cannot convert undefined or null to object");
  if (typeof source === "string") {
    for (let index = 0; index < source.length; index++) visit(index, source[index]);
  }
  if (typeof source !== "object" && typeof source !== "function") return;
  if (source instanceof IndexedMethods) {
    for (let index = nextElement(source, 0); index < source.length; index = nextElement(source, index + 1)) {
      if (hasElement(source, index)) visit(index, elementAt(source, index));
    }
  }
  const count = propertyCount(source);
  for (let position = 0; position < count; position++) {
    const key = propertyKey(source, position);
    if (key !== undefined) visit(key, propertyValue(source, position));
  }
}

export function forEachProperty<T>(source: T, visit: Visit): void {
  if (!isIrregular(source)) {
    forEachPlain(source, visit);
    return;
  }
  // A getter may remove or hide a later property.
  for (const key of ownKeys(source))
    if (typeof key === "string" && isEnumerable(source, key)) visit(key, ownProperty(source, key));
}

/** The keys that `for...in` visits. */
export function keysOf<T>(source: T): string[] {
  if (inheritsKeys(source)) return inheritedNames(source);
  if (isIrregular(source)) return enumerableNames(source);
  const keys: string[] = [];
  if (source !== null && source !== undefined)
    forEachPlain(source, (key) => pushElement(keys, listedKey(source, `${key}`)));
  return keys;
}

/** Whether `for...in` passes over a key, because the loop has removed it. */
export function isGone<T>(source: T, key: string): boolean {
  if (inheritsKeys(source)) return !(mayHaveProxies() && trapsFor(source, key)) && !(key in source);
  return mayLoseKeys(source) && isObject(source) && !hasOwn(source, key);
}
