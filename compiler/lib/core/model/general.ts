// The general case of each operation on a property. The compiler calls these, with the receiver for `this`, where it
// cannot prove that a simpler way gives the same. The operations that they are built from run no accessor, and honour
// no attribute.

import { TypedArray } from "../../binary/typed-array.ts";
import { IndexedMethods } from "../../collections/indexed.ts";
import { PERMANENT, READ_ONLY } from "../../constants.ts";
import type { Key } from "../../intrinsics.ts";
import {
  callFunction,
  findMethod,
  findValue,
  isFrozen,
  isIrregular,
  isObject,
  mayHaveProxies,
  ownValue,
  removeOwn,
  trapsOf,
} from "../../intrinsics.ts";
import { partFromParameter } from "../arguments.ts";
import { type Primitive, toDefaultPrimitive, toKey, toPrimitive } from "../conversions.ts";
import { Accessor } from "./accessor.ts";
import { defineProperty, descriptorOf, tryDefine } from "./descriptors.ts";
import {
  ABSENT,
  attributesOf,
  canAdd,
  forgetAttributes,
  isNumericKey,
  keyText,
  setAttributes,
  store,
  storeInView,
} from "./own.ts";
import { isPrototypeOf, Judge, prototypeOf } from "./prototypes.ts";
import { getFromProxy, trapsFor } from "./traps.ts";

function through<F, R>(found: F, receiver: R): unknown {
  if (!(found instanceof Accessor)) return found;
  const { getter } = found;
  return getter === undefined ? undefined : callFunction(getter, receiver);
}

/** Reads a property of `holder` on behalf of `receiver`, as `super` does. */
export function getFrom<H, K extends Key, R>(holder: H, key: K, receiver: R): unknown {
  const found = findMethod(holder, key);
  return mayHaveProxies() && found === undefined ? getFromProxy(holder, key, receiver) : through(found, receiver);
}

export function get<T, K extends Key>(this: T, key: K): unknown {
  // By a number, a primitive would be asked only for its own elements.
  const found = typeof key === "number" && !isObject(this) ? findValue(this, `${key}`) : findValue(this, key);
  return through(found, this);
}

export function getMethod<T, K extends Key>(this: T, key: K): unknown {
  return through(findMethod(this, key), this);
}

export function getOwn<T extends object, K extends Key>(this: T, key: K): unknown {
  const traps = trapsOf(this);
  return traps ? traps.get(key, this) : through(ownValue(this, key), this);
}

/** Those of the property that a read would find. Undefined if a typed array on the way lacks that element. */
function foundAttributes(start: object, key: Key): number | undefined {
  for (let holder: object | null = start; holder !== null; holder = prototypeOf(holder)) {
    const attributes = attributesOf(holder, key);
    if (attributes !== ABSENT) return attributes;
    if (holder instanceof TypedArray && isNumericKey(key)) return undefined;
  }
  return 0;
}

/** A proxy sees the last step of an assignment, which is a definition. */
function assignByDefining(receiver: object, key: Key, value: unknown): boolean {
  const existing = descriptorOf(receiver, key);
  if (existing !== undefined) return existing.writable === true && tryDefine(receiver, key, { value });
  return tryDefine(receiver, key, { value, writable: true, enumerable: true, configurable: true });
}

export function trySet<H extends object, K extends Key, V, R>(holder: H, key: K, value: V, receiver: R): boolean {
  const traps = mayHaveProxies() ? trapsFor(holder, key) : undefined;
  if (traps) return traps.set(key, value, receiver);
  if (holder instanceof TypedArray && isNumericKey(key) && (holder as unknown) === receiver)
    return storeInView(holder, key, value);
  const found = findValue(holder, key);
  if (found instanceof Accessor) {
    const { setter } = found;
    if (setter !== undefined) callFunction(setter, receiver, value);
    return setter !== undefined;
  }
  const inherited = foundAttributes(holder, key);
  if (inherited === undefined)
    return receiver instanceof TypedArray && isPrototypeOf(receiver, holder) ? storeInView(receiver, key, value) : true;
  if (!isObject(receiver) || inherited & READ_ONLY) return false;
  if (trapsOf(receiver)) return assignByDefining(receiver, key, value);
  const attributes = attributesOf(receiver, key);
  if (attributes !== ABSENT) {
    const isWritable = (attributes & READ_ONLY) === 0 && !(ownValue(receiver, key) instanceof Accessor);
    return isWritable && store(receiver, key, value);
  }
  if (!canAdd(receiver, key)) return false;
  store(receiver, key, value);
  setAttributes(receiver, key, 0);
  return true;
}

export function setFrom<H extends object, K extends Key, V, R>(holder: H, key: K, value: V, receiver: R): void {
  if (!trySet(holder, key, value, receiver)) throw new TypeError(`Cannot assign to property '${keyText(key)}'`);
}

export function set<T extends object, K extends Key, V>(this: T, key: K, value: V): void {
  setFrom(this, key, value, this);
}

export function setQuietly<T extends object, K extends Key, V>(this: T, key: K, value: V): void {
  trySet(this, key, value, this);
}

/** Makes a plain property, as a class's field does. */
export function defineField<T extends object, K extends Key, V>(object: T, key: K, value: V): void {
  defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}

export function define<T extends object, K extends Key, V>(this: T, key: K, value: V): void {
  defineField(this, key, value);
}

export function tryRemove<T extends object, K extends Key>(object: T, key: K): boolean {
  const traps = trapsOf(object);
  if (traps) return traps.remove(key);
  const attributes = attributesOf(object, key);
  if (attributes === ABSENT) return true;
  if (attributes & PERMANENT || (object instanceof TypedArray && isNumericKey(key))) return false;
  partFromParameter(object, key);
  removeOwn(object, key);
  forgetAttributes(object, key);
  return true;
}

export function remove<T extends object, K extends Key>(this: T, key: K): boolean {
  if (tryRemove(this, key)) return true;
  throw new TypeError(`Cannot delete property '${keyText(key)}'`);
}

export function deleteQuietly<T, K extends Key>(value: T, key: K): boolean {
  if (typeof value === "string") return key !== "length" && !(isNumericKey(key) && value[Number(key)] !== undefined);
  const mayRefuse = typeof value === "function" || value instanceof IndexedMethods || value instanceof RegExp;
  if (isObject(value) && (mayRefuse || isFrozen(value) || isIrregular(value))) return tryRemove(value, key);
  return delete (value as Record<K, unknown>)[key];
}

/** `instanceof`, given what `instanceTarget` made of its right side. */
export function inherits<T, P extends object>(this: T, target: P): boolean {
  return target instanceof Judge ? target.decide(this) : isPrototypeOf(target, this);
}

export function toStringFirst<T>(this: T): Primitive {
  return toPrimitive(this, true);
}

export function toNumberFirst<T>(this: T): Primitive {
  return toPrimitive(this, false);
}

export function toDefault<T>(this: T): Primitive {
  return toDefaultPrimitive(this);
}

export function toKeyOn<T>(this: T, receiver: unknown): Key {
  if (receiver === undefined || receiver === null) throw new TypeError("Cannot convert undefined or null to object");
  return toKey(this);
}
