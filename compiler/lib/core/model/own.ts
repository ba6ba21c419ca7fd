// The attributes of an object's own properties, and whether it may gain more.
//
// Values stay where the compiler laid them out. The attributes that a program has changed are in a Map beside them,
// which only such an object has.

import { TypedArray, toElement } from "../../binary/typed-array.ts";
import { checkedLength } from "../../collections/array-support.ts";
import { EXPORTED, PERMANENT, QUIET, READ_ONLY } from "../../constants.ts";
import type { Key } from "../../intrinsics.ts";
import {
  asNumber,
  callFunction,
  describe,
  getSlot,
  givenAttributes,
  hasOwn,
  isFrozen,
  max,
  mayBeModule,
  ownValue,
  putOwn,
  setSlot,
  trapsOf,
} from "../../intrinsics.ts";
import { Error } from "../errors.ts";
import { Accessor } from "./accessor.ts";

export const ABSENT = -1;

export function keyText(key: Key): string {
  return typeof key === "symbol" ? key.toString() : `${key}`;
}

function changesOf(object: object): Map<Key, number> | undefined {
  return getSlot(object, "attributes");
}

function inMap(key: Key): Key {
  return typeof key === "symbol" ? key : `${key}`;
}

function unchangedAttributes<T extends object>(object: T, key: Key, given: number): number {
  if (object instanceof Error && object.hides(key)) return QUIET;
  return Array.isArray(object) && key === "length" ? QUIET | PERMANENT : given;
}

/** The getter of an export throws until its declaration has run. */
function requireDeclared<T>(held: T): void {
  if (held instanceof Accessor) callFunction(held.getter, undefined);
}

export function attributesOf<T extends object>(object: T, key: Key): number {
  const traps = trapsOf(object);
  if (traps) return traps.attributes(key);
  const given = givenAttributes(object, key);
  if (given === ABSENT) return ABSENT;
  if (mayBeModule(object) && given & EXPORTED) requireDeclared(ownValue(object, key));
  const attributes = changesOf(object)?.get(inMap(key)) ?? unchangedAttributes(object, key, given);
  if (isFrozen(object)) return attributes | READ_ONLY | PERMANENT;
  return getSlot(object, "isSealed") === true ? attributes | PERMANENT : attributes;
}

export function ownsProperty<T extends object, K extends Key>(object: T, key: K): boolean {
  return mayBeModule(object) ? attributesOf(object, key) !== ABSENT : hasOwn(object, key);
}

function recordChange(object: object, key: Key, attributes: number): void {
  const changes = changesOf(object) ?? new Map<Key, number>();
  setSlot(object, "attributes", changes);
  changes.set(inMap(key), attributes);
}

/** The property must be there. */
export function setAttributes<T extends object>(object: T, key: Key, attributes: number): void {
  if (attributesOf(object, key) !== attributes) recordChange(object, key, attributes);
}

export function forgetAttributes(object: object, key: Key): void {
  changesOf(object)?.delete(inMap(key));
}

/** The least length that an array can be cut to, since an element that is not configurable stays. */
export function leastLength(array: unknown[], wanted: number): number {
  let least = getSlot(array, "isSealed") === true ? max(array.length, wanted) : wanted;
  const changes = changesOf(array);
  if (changes === undefined) return least;
  for (const [key, attributes] of changes) {
    if (typeof key === "string" && attributes & PERMANENT && +key >= least) least = +key + 1;
  }
  for (const key of changes.keys()) if (typeof key === "string" && +key >= least) changes.delete(key);
  return least;
}

export function isExtensible<T extends object>(object: T): boolean {
  return trapsOf(object)?.isExtensible() ?? (!isFrozen(object) && getSlot(object, "isClosed") !== true);
}

export function tryPreventExtensions<T extends object>(object: T): boolean {
  const traps = trapsOf(object);
  if (traps) return traps.preventExtensions();
  // A key that is no name at all tells the analysis that any property may be affected.
  describe(object, NaN);
  setSlot(object, "isClosed", true);
  return true;
}

export function canAdd<T extends object>(object: T, key: Key): boolean {
  if (!isExtensible(object) || (object instanceof TypedArray && isNumericKey(key))) return false;
  const lengthens = Array.isArray(object) && typeof key !== "symbol" && Number(key) >= object.length;
  return !lengthens || (attributesOf(object, "length") & READ_ONLY) === 0;
}

/** Under such a key a typed array has an element or nothing. */
export function isNumericKey(key: Key): boolean {
  return typeof key === "number" || (typeof key === "string" && (key === "-0" || `${+key}` === key));
}

/** The value is converted even if there is no element for it. */
export function storeInView<T extends TypedArray, K extends Key, V>(view: T, key: K, value: V): true {
  const element = toElement(view, value);
  if (key !== "-0") putOwn(view, Number(key), element);
  return true;
}

/** Stores a value in a property that may be changed. Returns false if an array could not be made as short as asked. */
export function store<T extends object, K extends Key, V>(object: T, key: K, value: V): boolean {
  if (object instanceof TypedArray && isNumericKey(key)) return storeInView(object, key, value);
  if (!Array.isArray(object) || key !== "length") {
    putOwn(object, key, getSlot(object, "holdsStrings") ? `${value}` : value);
    return true;
  }
  const wanted = checkedLength(asNumber(value));
  const length = leastLength(object, wanted);
  putOwn(object, "length", length);
  return length === wanted;
}
