/** @header "core/dynamic.h" */
// The operations on properties of dynamic objects. The compiler calls these with the receiver for `this`. C does the
// usual cases, and leaves accessors and attributes to the general ones.

import type { Boxed, Key } from "../../intrinsics.ts";
import { anyHeldValue, anyValue, callFunction, isObject, mayHaveProxies, release, trapsOf } from "../../intrinsics.ts";
import { Accessor } from "./accessor.ts";
import { defineField, remove as removeGenerally, setFrom, trySet } from "./general.ts";
import { getFromProxy, trapsFor } from "./traps.ts";

/** @inline */
declare function ts_dynamic_find_named(object: Boxed, key: Boxed): Boxed;
/** @inline */
declare function ts_dynamic_find(object: Boxed, key: Boxed): Boxed;
/** @inline */
declare function ts_dynamic_find_own(object: Boxed, key: Boxed): Boxed;
/** @inline */
declare function ts_dynamic_has(object: Boxed, key: Boxed, isOwn: boolean): boolean;
/** @inline */
declare function ts_dynamic_try_set_named(object: Boxed, key: Boxed, value: Boxed, defines: boolean): boolean;
/** @inline */
declare function ts_dynamic_try_set(object: Boxed, key: Boxed, value: Boxed, defines: boolean): boolean;
/** @inline */
declare function ts_dynamic_put(object: Boxed, key: Boxed, value: Boxed): void;
/** @inline */
declare function ts_dynamic_remove(object: Boxed, key: Boxed): void;
/** @inline */
declare function ts_dynamic_prototype(object: Boxed): Boxed;

function boxedKey(key: Key | bigint): Boxed {
  return release(typeof key === "bigint" ? `${key}` : key);
}

function runGetter({ getter }: Accessor<unknown, unknown>, receiver: unknown): unknown {
  return getter === undefined ? undefined : callFunction(getter, receiver);
}

export function refuseUnnamed(): never {
  throw new TypeError("Dynamic code cannot use a built-in property whose name is nowhere in the program");
}

export function getNamed(this: unknown, key: Key): unknown {
  // These have no cell to look into.
  if (typeof this === "number" || typeof this === "boolean") return callFunction(get, this, key);
  const held = anyHeldValue(ts_dynamic_find_named(release(this), release(key)));
  if (mayHaveProxies() && held === undefined) return getFromProxy(this, key, this);
  return held instanceof Accessor ? runGetter(held, this) : held;
}

export function find(this: unknown, key: Key): unknown {
  if (!isObject(this)) {
    const own = typeof this === "string" ? anyValue(ts_dynamic_find_own(release(this), boxedKey(key))) : undefined;
    return own ?? anyHeldValue(ts_dynamic_find(release(Object.getPrototypeOf(this)), boxedKey(key)));
  }
  return anyHeldValue(ts_dynamic_find(release(this), boxedKey(key)));
}

export function get(this: unknown, key: Key): unknown {
  const held = isObject(this)
    ? anyHeldValue(ts_dynamic_find(release(this), boxedKey(key)))
    : callFunction(find, this, key);
  if (mayHaveProxies() && held === undefined) return getFromProxy(this, key, this);
  return held instanceof Accessor ? runGetter(held, this) : held;
}

export function findOwn(this: object, key: Key): unknown {
  return anyHeldValue(ts_dynamic_find_own(release(this), boxedKey(key)));
}

export function getOwn(this: object, key: Key): unknown {
  const held = callFunction(findOwn, this, key);
  if (held === undefined) return trapsOf(this)?.get(key, this);
  return held instanceof Accessor ? runGetter(held, this) : held;
}

export function has(this: object, key: Key): boolean {
  const traps = mayHaveProxies() ? trapsFor(this, key) : undefined;
  return traps?.has(key) ?? ts_dynamic_has(release(this), boxedKey(key), false);
}

export function hasOwn(this: object, key: Key): boolean {
  const traps = trapsOf(this);
  return traps ? traps.descriptor(key) !== undefined : ts_dynamic_has(release(this), boxedKey(key), true);
}

export function setNamed(this: object, key: Key, value: unknown): void {
  if (!ts_dynamic_try_set_named(release(this), release(key), release(value), false)) setFrom(this, key, value, this);
}

export function set(this: object, key: Key, value: unknown): void {
  if (!ts_dynamic_try_set(release(this), boxedKey(key), release(value), false)) setFrom(this, key, value, this);
}

export function setNamedQuietly(this: object, key: Key, value: unknown): void {
  if (!ts_dynamic_try_set_named(release(this), release(key), release(value), false)) trySet(this, key, value, this);
}

export function setQuietly(this: object, key: Key, value: unknown): void {
  if (!ts_dynamic_try_set(release(this), boxedKey(key), release(value), false)) trySet(this, key, value, this);
}

export function defineNamed(this: object, key: Key, value: unknown): void {
  if (!ts_dynamic_try_set_named(release(this), release(key), release(value), true)) defineField(this, key, value);
}

export function define(this: object, key: Key, value: unknown): void {
  if (!ts_dynamic_try_set(release(this), boxedKey(key), release(value), true)) defineField(this, key, value);
}

export function put(this: object, key: Key, value: unknown): void {
  ts_dynamic_put(release(this), boxedKey(key), release(value));
}

export function remove(this: object, key: Key): boolean {
  return callFunction(removeGenerally, this, key) as boolean;
}

export function removeOwn(this: object, key: Key): boolean {
  ts_dynamic_remove(release(this), boxedKey(key));
  return true;
}

export function prototypeOf(this: object): unknown {
  const prototype = anyValue(ts_dynamic_prototype(release(this)));
  return typeof prototype === "object" || typeof prototype === "function" ? prototype : null;
}
