// The `Proxy` constructor. model/traps.ts has what a proxy does.
import {
  addProxy,
  describe,
  isArray,
  isConstructor,
  isObject,
  mayBeTrue,
  putOwn,
  release,
  setSlot,
  trapsOf,
} from "../intrinsics.ts";
import { Traps } from "./model/traps.ts";

/** @name Object */
class ObjectProxy {}

/**
 * `Array.isArray` knows it by its class.
 * @name Object
 */
export class ArrayProxy {}

function functionProxy(traps: Traps, constructs: boolean): object {
  const proxy = constructs
    ? /** @constructible bound */ function (this: unknown, ...args: unknown[]): unknown {
        return new.target === undefined ? traps.apply(this, args) : traps.construct(args, new.target);
      }
    : function (this: unknown, ...args: unknown[]): unknown {
        return traps.apply(this, args);
      };
  // A read asks the traps only where it finds undefined.
  putOwn(proxy, "name", undefined);
  putOwn(proxy, "length", undefined);
  return proxy;
}

function makeProxy(target: unknown, handler: unknown): object {
  if (!isObject(target) || !isObject(handler))
    throw new TypeError("Cannot create proxy with a non-object as target or handler");
  release(target);
  const traps = new Traps(target, handler);
  const proxy =
    typeof target === "function"
      ? functionProxy(traps, isConstructor(target))
      : isArray(target)
        ? new ArrayProxy()
        : new ObjectProxy();
  addProxy(proxy);
  setSlot(proxy, "prototype", null);
  setSlot(proxy, "traps", traps);
  // That keeps C and the library from every short cut.
  describe(proxy, NaN);
  return proxy;
}

export class Proxy {
  constructor(target: unknown, handler: unknown) {
    // biome-ignore lint/correctness/noConstructorReturn: a proxy of a function must be a function
    return makeProxy(target, handler);
  }

  static revocable(target: unknown, handler: unknown): { proxy: object; revoke: () => void } {
    const proxy = makeProxy(target, handler);
    return { proxy, revoke: revokerOf(trapsOf(proxy) as Traps) };
  }
}

function revokerOf(traps: Traps): () => void {
  return () => {
    hasRevoked = true;
    traps.revoke();
  };
}

let hasRevoked = false;

/**
 * False if the analysis finds that the program revokes no proxy.
 * @expand
 */
export function mayHaveRevoked(): boolean {
  return mayBeTrue(hasRevoked);
}

/** `Array.isArray` looks through a proxy to its target, which a revoked one lacks. */
export function requireUnrevoked(value: unknown): void {
  const traps = isObject(value) ? trapsOf(value) : undefined;
  if (traps) requireUnrevoked(traps.parts()[0]);
}
