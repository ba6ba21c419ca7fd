/**
 * @tag Reflect
 * @extensible
 */
// The `Reflect` namespace, which is the general case of each operation on an object.

import { applyFunction, constructWith } from "../intrinsics.ts";
import { anObject, callable, constructible } from "./checks.ts";
import { toKey } from "./conversions.ts";
import { descriptorOf, tryDefine } from "./model/descriptors.ts";
import { getFrom, tryRemove, trySet } from "./model/general.ts";
import { ownKeys as keysOf } from "./model/keys.ts";
import { isExtensible as isOpen, tryPreventExtensions } from "./model/own.ts";
import { checkedPrototype, prototypeOf, trySetPrototype } from "./model/prototypes.ts";
import { listOfArguments } from "./object-methods.ts";

export function apply<F, R, L>(target: F, receiver: R, args: L): unknown {
  return applyFunction(callable(target), receiver, listOfArguments(args));
}

export function construct<F, L>(target: F, args: L, ...newTarget: unknown[]): object {
  return constructWith(
    constructible(target),
    newTarget.length > 0 ? constructible(newTarget[0]) : target,
    listOfArguments(args),
  );
}

export function defineProperty<T, K>(target: T, key: K, descriptor: PropertyDescriptor): boolean {
  return tryDefine(anObject(target), toKey(key), descriptor);
}

export function deleteProperty<T, K>(target: T, key: K): boolean {
  return tryRemove(anObject(target), toKey(key));
}

export function get<T, K>(target: T, key: K, ...receiver: unknown[]): unknown {
  return getFrom(anObject(target), toKey(key), receiver.length > 0 ? receiver[0] : target);
}

export function getOwnPropertyDescriptor<T, K>(target: T, key: K): PropertyDescriptor | undefined {
  return descriptorOf(anObject(target), toKey(key));
}

export function getPrototypeOf<T>(target: T): object | null {
  return prototypeOf(anObject(target));
}

export function has<T, K>(target: T, key: K): boolean {
  const object = anObject(target);
  return toKey(key) in object;
}

export function isExtensible<T>(target: T): boolean {
  return isOpen(anObject(target));
}

export function ownKeys<T>(target: T): (string | symbol)[] {
  return keysOf(anObject(target));
}

export function preventExtensions<T>(target: T): boolean {
  return tryPreventExtensions(anObject(target));
}

export function set<T, K, V>(target: T, key: K, value: V, ...receiver: unknown[]): boolean {
  return trySet(anObject(target), toKey(key), value, receiver.length > 0 ? receiver[0] : target);
}

export function setPrototypeOf<T, P>(target: T, prototype: P): boolean {
  return trySetPrototype(anObject(target), checkedPrototype(prototype));
}
