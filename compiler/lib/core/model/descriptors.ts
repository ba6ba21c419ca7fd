// Property descriptors.

import { TypedArray } from "../../binary/typed-array.ts";
import { EXPORTED, PERMANENT, POSES_AS_DATA, QUIET, READ_ONLY } from "../../constants.ts";
import type { Key } from "../../intrinsics.ts";
import { callFunction, describe, getProperty, isObject, ownValue, putOwn, trapsOf } from "../../intrinsics.ts";
import { partFromParameter } from "../arguments.ts";
import { Accessor, accessorOf } from "./accessor.ts";
import { ABSENT, attributesOf, canAdd, isNumericKey, keyText, setAttributes, store } from "./own.ts";
import { prototypeOf } from "./prototypes.ts";

const NO_PERMISSIONS = READ_ONLY | QUIET | PERMANENT;

/** Sets or clears the flag that says that a permission is withheld. */
function permit(attributes: number, flag: number, isGranted: boolean | undefined): number {
  return isGranted === undefined ? attributes : isGranted ? attributes & ~flag : attributes | flag;
}

function checkedHalf<F>(half: F): F {
  if (half === undefined || typeof half === "function") return half;
  throw new TypeError("A getter or a setter must be a function");
}

/** Each test of the descriptor's keys is one that the analysis can decide, so a plain value stays plain. */
export function tryDefine<T extends object, K extends Key>(object: T, key: K, given: PropertyDescriptor): boolean {
  const traps = trapsOf(object);
  if (traps) return traps.define(key, given);
  if (!isObject(given)) throw new TypeError("Property description must be an object");
  const enumerable = "enumerable" in given ? !!given.enumerable : undefined;
  const configurable = "configurable" in given ? !!given.configurable : undefined;
  const writable = "writable" in given ? !!given.writable : undefined;
  const isAccessor = "get" in given || "set" in given;
  const isData = "value" in given || writable !== undefined;
  if (isAccessor && isData)
    throw new TypeError("Invalid property descriptor. Cannot both specify accessors and a value or writable attribute");

  const isRestricted = isAccessor || enumerable === false || configurable === false || writable === false;
  if (object instanceof TypedArray && isNumericKey(key) && isRestricted) return false;
  describe(object, key);
  const before = attributesOf(object, key);
  const held = ownValue(object, key);
  const old = held instanceof Accessor && (before & POSES_AS_DATA) === 0 ? held : undefined;
  const isPermanent = before !== ABSENT && (before & PERMANENT) !== 0;
  let after = before === ABSENT ? NO_PERMISSIONS : old !== undefined && isData ? before | READ_ONLY : before;
  after = permit(permit(permit(after, QUIET, enumerable), PERMANENT, configurable), READ_ONLY, writable);
  if (before === ABSENT && !canAdd(object, key)) return false;
  if (isPermanent && ((after ^ before) & ~READ_ONLY || before & ~after || (old === undefined ? isAccessor : isData)))
    return false;

  let isWhole = true;
  if ("get" in given || "set" in given) {
    const getter = "get" in given ? checkedHalf(given.get) : old?.getter;
    const setter = "set" in given ? checkedHalf(given.set) : old?.setter;
    if (isPermanent) return getter === old?.getter && setter === old?.setter;
    partFromParameter(object, key);
    putOwn(object, key, accessorOf(getter, setter));
    after &= ~POSES_AS_DATA;
  } else if ("value" in given) {
    const { value } = given;
    if (isPermanent && before & READ_ONLY) return Object.is(value, getProperty(object, key));
    isWhole = store(object, key, value);
    after &= ~POSES_AS_DATA;
  } else if (before === ABSENT || (isData && old !== undefined)) {
    putOwn(object, key, undefined);
  }
  if (after & READ_ONLY) partFromParameter(object, key);
  setAttributes(object, key, after);
  return isWhole;
}

export function defineProperty<T extends object, K extends Key>(object: T, key: K, given: PropertyDescriptor): void {
  if (!tryDefine(object, key, given)) throw new TypeError(`Cannot define property ${keyText(key)}`);
}

export function descriptorOf<T extends object, K extends Key>(object: T, key: K): PropertyDescriptor | undefined {
  const traps = trapsOf(object);
  if (traps) return traps.descriptor(key);
  const attributes = attributesOf(object, key);
  if (attributes === ABSENT) return undefined;
  const held = ownValue(object, key);
  const enumerable = (attributes & QUIET) === 0;
  const configurable = (attributes & PERMANENT) === 0;
  if (held instanceof Accessor && (attributes & POSES_AS_DATA) === 0)
    return { get: held.getter, set: held.setter, enumerable, configurable };
  const value = held instanceof Accessor ? callFunction(held.getter, object) : held;
  return { value, writable: (attributes & (READ_ONLY | EXPORTED)) !== READ_ONLY, enumerable, configurable };
}

/** That of the property that a read would find. */
export function foundDescriptor<T extends object, K extends Key>(start: T, key: K): PropertyDescriptor | undefined {
  for (let holder: object | null = start; holder !== null; holder = prototypeOf(holder)) {
    const found = descriptorOf(holder, key);
    if (found !== undefined) return found;
  }
  return undefined;
}
