// The operations on a proxy: each calls its trap or else goes on to the target, and holds the trap to the invariants.
//
// Method. A proxy and its target are dynamic objects, so every operation on them arrives in this folder, which asks
// `trapsOf`. To C, a proxy is an empty object without a prototype. So a search that comes to one finds nothing, and
// only then need `trapsFor` go along the chain again.

import { PERMANENT, QUIET, READ_ONLY } from "../../constants.ts";
import type { Key } from "../../intrinsics.ts";
import {
  anyValue,
  applyFunction,
  callFunction,
  constructWith,
  getSlot,
  hasOwn,
  isObject,
  pushElement,
  release,
  trapsOf,
} from "../../intrinsics.ts";
import { anObject, optionalMethod } from "../checks.ts";
import { listOfArguments } from "../object-methods.ts";
import { defineProperty, descriptorOf, tryDefine } from "./descriptors.ts";
import { getFrom, tryRemove, trySet } from "./general.ts";
import { ownKeys } from "./keys.ts";
import { ABSENT, attributesOf, isExtensible, tryPreventExtensions } from "./own.ts";
import { prototypeOf, trySetPrototype } from "./prototypes.ts";

type Name = string | symbol;

/** Those of the proxy that a search for a key comes to, if no object before that has the key. */
export function trapsFor(start: unknown, key: Key): Traps | undefined {
  if (!isObject(start)) return undefined;
  let end: object = start;
  for (let link: object | null = end; link !== null; link = getSlot(link, "prototype")) end = link;
  const traps = trapsOf(end);
  if (traps === undefined) return undefined;
  for (let link: object = start; link !== end; link = getSlot(link, "prototype"))
    if (hasOwn(link, key)) return undefined;
  return traps;
}

/** What a read gives where the objects themselves hold nothing, or undefined. */
export function getFromProxy(holder: unknown, key: Key, receiver: unknown): unknown {
  return trapsFor(holder, key)?.get(key, receiver);
}

function nameOf(key: Key): Name {
  return typeof key === "symbol" ? key : `${key}`;
}

function allow(holds: boolean, trap: string): void {
  if (!holds) throw new TypeError(`The proxy's ${trap} trap gave a result that its target does not allow`);
}

/** The descriptor of a property that cannot be configured, about which a trap may not lie. */
function permanent(target: object, name: Name): PropertyDescriptor | undefined {
  const attributes = attributesOf(target, name);
  return attributes !== ABSENT && attributes & PERMANENT ? descriptorOf(target, name) : undefined;
}

/** Whether a trap may say that the target lacks a property. */
function mayLack(target: object, name: Name): boolean {
  const attributes = attributesOf(target, name);
  return attributes === ABSENT || ((attributes & PERMANENT) === 0 && isExtensible(target));
}

/** A plain copy of the fields that a descriptor has. */
function copyOfDescriptor(given: PropertyDescriptor): PropertyDescriptor {
  const copy: PropertyDescriptor = {};
  if ("value" in anObject(given)) copy.value = given.value;
  if ("writable" in given) copy.writable = !!given.writable;
  if ("get" in given) copy.get = given.get;
  if ("set" in given) copy.set = given.set;
  if ("enumerable" in given) copy.enumerable = !!given.enumerable;
  if ("configurable" in given) copy.configurable = !!given.configurable;
  return copy;
}

/** With the defaults for the fields that it lacks. Defining a property with it also finds out if it is malformed. */
function completed(descriptor: PropertyDescriptor): PropertyDescriptor {
  const trial = {};
  defineProperty(trial, "key", descriptor);
  return descriptorOf(trial, "key") as PropertyDescriptor;
}

/** Whether a trap may say that the target has a property like this. The definition is tried on a copy of its own. */
function agrees(target: object, name: Name, claim: PropertyDescriptor): boolean {
  const real = descriptorOf(target, name);
  if (real === undefined) return isExtensible(target) && claim.configurable !== false;
  if (real.configurable) return claim.configurable !== false;
  const trial = {};
  defineProperty(trial, "key", real);
  return tryDefine(trial, "key", claim) && !(real.writable && claim.writable === false);
}

/** @internal */
export class Traps {
  /** Both are null once the proxy is revoked. */
  target: object | null;
  handler: ProxyHandler<object> | null;

  constructor(target: object, handler: ProxyHandler<object>) {
    this.target = target;
    this.handler = handler;
  }

  revoke(): void {
    this.target = null;
    this.handler = null;
  }

  /** A trap may revoke its proxy, so each operation takes both parts first. */
  parts(): [target: object, handler: ProxyHandler<object>] {
    const { target, handler } = this;
    if (target === null || handler === null) throw new TypeError("Cannot use a proxy that has been revoked");
    return [target, handler];
  }

  get(key: Key, receiver: unknown): unknown {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.get);
    if (trap === undefined) return anyValue(release(getFrom(target, key, receiver)));
    const name = nameOf(key);
    const value = anyValue(release(callFunction(trap, handler, target, name, receiver)));
    const real = permanent(target, name);
    if (real !== undefined && !real.writable) allow(real.get !== undefined || Object.is(value, real.value), "get");
    return value;
  }

  set(key: Key, value: unknown, receiver: unknown): boolean {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.set);
    if (trap === undefined) return trySet(target, key, value, receiver);
    const name = nameOf(key);
    if (!callFunction(trap, handler, target, name, value, receiver)) return false;
    const real = permanent(target, name);
    if (real !== undefined && !real.writable)
      allow(real.writable === undefined ? real.set !== undefined : Object.is(value, real.value), "set");
    return true;
  }

  has(key: Key): boolean {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.has);
    if (trap === undefined) return Reflect.has(target, key);
    if (callFunction(trap, handler, target, nameOf(key))) return true;
    allow(mayLack(target, nameOf(key)), "has");
    return false;
  }

  remove(key: Key): boolean {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.deleteProperty);
    if (trap === undefined) return tryRemove(target, key);
    if (!callFunction(trap, handler, target, nameOf(key))) return false;
    allow(mayLack(target, nameOf(key)), "deleteProperty");
    return true;
  }

  descriptor(key: Key): PropertyDescriptor | undefined {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.getOwnPropertyDescriptor);
    if (trap === undefined) return descriptorOf(target, key);
    const name = nameOf(key);
    const given = callFunction(trap, handler, target, name);
    const claim = given === undefined ? undefined : completed(given);
    allow(claim === undefined ? mayLack(target, name) : agrees(target, name, claim), "getOwnPropertyDescriptor");
    return claim;
  }

  attributes(key: Key): number {
    const found = this.descriptor(key);
    if (found === undefined) return ABSENT;
    return (found.writable ? 0 : READ_ONLY) | (found.enumerable ? 0 : QUIET) | (found.configurable ? 0 : PERMANENT);
  }

  define(key: Key, given: PropertyDescriptor): boolean {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.defineProperty);
    if (trap === undefined) return tryDefine(target, key, given);
    const claim = copyOfDescriptor(given);
    completed(claim);
    if (!callFunction(trap, handler, target, nameOf(key), copyOfDescriptor(claim))) return false;
    allow(agrees(target, nameOf(key), claim), "defineProperty");
    return true;
  }

  keys(): Name[] {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.ownKeys);
    if (trap === undefined) return ownKeys(target);
    const names: Name[] = [];
    for (const name of listOfArguments(callFunction(trap, handler, target))) {
      if (typeof name === "string" || typeof name === "symbol") pushElement(names, name);
      else allow(false, "ownKeys");
    }
    const unmatched = new Set(names);
    allow(unmatched.size === names.length, "ownKeys");
    const isOpen = isExtensible(target);
    for (const name of ownKeys(target)) {
      const attributes = attributesOf(target, name);
      allow(unmatched.delete(name) || (isOpen && (attributes === ABSENT || !(attributes & PERMANENT))), "ownKeys");
    }
    allow(isOpen || unmatched.size === 0, "ownKeys");
    return names;
  }

  getPrototype(): object | null {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.getPrototypeOf);
    if (trap === undefined) return prototypeOf(target);
    const given = anyValue(release(callFunction(trap, handler, target)));
    const prototype = given === null ? null : anObject(given);
    allow(isExtensible(target) || prototype === prototypeOf(target), "getPrototypeOf");
    return prototype;
  }

  setPrototype(prototype: object | null): boolean {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.setPrototypeOf);
    if (trap === undefined) return trySetPrototype(target, prototype);
    if (!callFunction(trap, handler, target, prototype)) return false;
    allow(isExtensible(target) || prototype === prototypeOf(target), "setPrototypeOf");
    return true;
  }

  isExtensible(): boolean {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.isExtensible);
    if (trap === undefined) return isExtensible(target);
    const answer = !!callFunction(trap, handler, target);
    allow(answer === isExtensible(target), "isExtensible");
    return answer;
  }

  preventExtensions(): boolean {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.preventExtensions);
    if (trap === undefined) return tryPreventExtensions(target);
    if (!callFunction(trap, handler, target)) return false;
    allow(!isExtensible(target), "preventExtensions");
    return true;
  }

  apply(receiver: unknown, args: unknown[]): unknown {
    const [target, handler] = this.parts();
    const trap = optionalMethod(handler.apply);
    return trap === undefined
      ? applyFunction(target, receiver, args)
      : callFunction(trap, handler, target, receiver, args);
  }

  construct(args: unknown[], newTarget: object): object {
    const [target, handler] = this.parts();
    const trap: unknown = optionalMethod(handler.construct);
    if (trap === undefined) return constructWith(target, newTarget, args);
    return anObject(callFunction(trap, handler, target, args, newTarget));
  }
}
