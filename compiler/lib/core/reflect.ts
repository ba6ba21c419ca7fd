/**
 * @tag Reflect
 * @extensible
 */
// The `Reflect` namespace, which is the general case of each operation on an object.

import { applyFunction, constructWith, isObject } from "../intrinsics.ts";
import { constructible } from "./checks.ts";
import { toKey } from "./conversions.ts";
import { descriptorOf, tryDefine } from "./model/descriptors.ts";
import { getFrom, tryRemove, trySet } from "./model/general.ts";
import { ownKeys as keysOf } from "./model/keys.ts";
import { preventExtensions as closeObject, isExtensible as isOpen } from "./model/own.ts";
import { checkedPrototype, prototypeOf, trySetPrototype } from "./model/prototypes.ts";

/** @specialize */
function checked<T>(target: T): T & object {
  if (isObject(target)) return target;
  throw new TypeError("Reflect needs an object");
}

function listed<L>(list: L): unknown[] {
  const items = checked(list) as object as ArrayLike<unknown>;
  return Array.from({ length: items.length }, (_, index) => items[index]);
}

export function apply<F, R, L>(target: F, receiver: R, args: L): unknown {
  return applyFunction(target, receiver, listed(args));
}

export function construct<F, L>(target: F, args: L, ...newTarget: unknown[]): object {
  return constructWith(
    constructible(target),
    newTarget.length > 0 ? constructible(newTarget[0]) : target,
    listed(args),
  );
}

export function defineProperty<T, K>(target: T, key: K, descriptor: PropertyDescriptor): boolean {
  return tryDefine(checked(target), toKey(key), descriptor);
}

export function deleteProperty<T, K>(target: T, key: K): boolean {
  return tryRemove(checked(target), toKey(key));
}

export function get<T, K>(target: T, key: K, ...receiver: unknown[]): unknown {
  return getFrom(checked(target), toKey(key), receiver.length > 0 ? receiver[0] : target);
}

export function getOwnPropertyDescriptor<T, K>(target: T, key: K): PropertyDescriptor | undefined {
  return descriptorOf(checked(target), toKey(key));
}

export function getPrototypeOf<T>(target: T): object | null {
  return prototypeOf(checked(target));
}

export function has<T, K>(target: T, key: K): boolean {
  const object = checked(target);
  return toKey(key) in object;
}

export function isExtensible<T>(target: T): boolean {
  return isOpen(checked(target));
}

export function ownKeys<T>(target: T): (string | symbol)[] {
  return keysOf(checked(target));
}

export function preventExtensions<T>(target: T): boolean {
  closeObject(checked(target));
  return true;
}

export function set<T, K, V>(target: T, key: K, value: V, ...receiver: unknown[]): boolean {
  return trySet(checked(target), toKey(key), value, receiver.length > 0 ? receiver[0] : target);
}

export function setPrototypeOf<T, P>(target: T, prototype: P): boolean {
  return trySetPrototype(checked(target), checkedPrototype(prototype));
}
