// Prototype chains, and `instanceof`.
import { callFunction, describe, getSlot, hasFixedSuper, isObject, setSlot, trapsOf } from "../../intrinsics.ts";
import { isExtensible } from "./own.ts";

/** @specialize */
export function prototypeOf(value: unknown): object | null {
  const traps = trapsOf(value);
  return traps ? traps.getPrototype() : getSlot(value, "prototype");
}

export function isPrototypeOf<P, V>(prototype: P, value: V): boolean {
  if (!isObject(value)) return false;
  for (let link = prototypeOf(value); link !== null; link = prototypeOf(link)) if (link === prototype) return true;
  return false;
}

export function checkedPrototype<P>(prototype: P): P {
  if (prototype === null || isObject(prototype)) return prototype;
  throw new TypeError("Object prototype may only be an Object or null");
}

export function trySetPrototype<T extends object, P>(object: T, prototype: P): boolean {
  const traps = trapsOf(object);
  if (traps) return traps.setPrototype(prototype as object | null);
  if (prototypeOf(object) === prototype) return true;
  if (!isExtensible(object) || object === Object.prototype) return false;
  // The search for a cycle asks no proxy.
  for (let link: unknown = prototype; link !== null; link = getSlot(link, "prototype"))
    if (link === object) return false;
  if (hasFixedSuper(object)) throw new TypeError("A top-level class cannot be given another base than it extends");
  // Its holes may now show elements of the prototype.
  if (Array.isArray(object)) describe(object, 0);
  setSlot(object, "prototype", prototype);
  return true;
}

export function setPrototype<T extends object, P>(object: T, prototype: P): void {
  if (!trySetPrototype(object, prototype)) throw new TypeError("The object's prototype cannot be changed to this one");
}

/**
 * Stands for a function with a `Symbol.hasInstance` method, on the right side of `instanceof`.
 * @internal
 */
export class Judge<T, M> {
  private readonly target: T;
  private readonly method: M;

  constructor(target: T, method: M) {
    this.target = target;
    this.method = method;
  }

  decide<V>(value: V): boolean {
    return !!callFunction(this.method, this.target, value);
  }
}

/** The prototype that `instanceof` looks for, or a judge. */
export function instanceTarget<T>(target: T): object {
  if (!isObject(target)) throw new TypeError("Right-hand side of 'instanceof' is not an object");
  const method = (target as { [Symbol.hasInstance]?: unknown })[Symbol.hasInstance];
  if (method !== undefined && method !== null && method !== Function.prototype[Symbol.hasInstance])
    return new Judge(target, method);
  if (typeof target !== "function") throw new TypeError("Right-hand side of 'instanceof' is not callable");
  return ordinaryTarget(target);
}

/** The same for a function, whatever method it has. */
export function ordinaryTarget<T>(target: T): object {
  const bound = getSlot<unknown>(target, "boundTarget");
  if (bound !== undefined) return instanceTarget(bound);
  const prototype: unknown = (target as { prototype: unknown }).prototype;
  if (isObject(prototype)) return prototype;
  throw new TypeError("Function has non-object prototype in instanceof check");
}
