// The methods that every object, boolean and function falls back on.

import { argumentList } from "../collections/array-support.ts";
import {
  applyFunction,
  callFunction,
  constructWith,
  getProperty,
  getSlot,
  isArray,
  isConstructor,
  isObject,
  isPlainArray,
  lengthOf,
  max,
  pushElement,
  putOwn,
  setSlot,
} from "../intrinsics.ts";
import { NumberMethods } from "../text/number-methods.ts";
import { StringMethods } from "../text/string-methods.ts";
import { ArgumentsObject } from "./arguments.ts";
import { callable, refuseRestricted } from "./checks.ts";
import { toInteger, toKey } from "./conversions.ts";
import { dynamicSource } from "./function-sources.ts";
import { defineProperty, foundDescriptor } from "./model/descriptors.ts";
import { inherits } from "./model/general.ts";
import { isEnumerable } from "./model/keys.ts";
import { ownsProperty } from "./model/own.ts";
import { isPrototypeOf, ordinaryTarget, prototypeOf, setPrototype } from "./model/prototypes.ts";
import { toObject, wrap } from "./model/wrappers.ts";

export type Tagged = { [Symbol.toStringTag]?: unknown };

/** The name in "[object Name]". */
function tagOf<T>(value: T): string {
  if (value === undefined) return "Undefined";
  if (value === null) return "Null";
  const tag = (value as Tagged)[Symbol.toStringTag];
  if (typeof tag === "string") return tag;
  if (typeof value === "string" || value instanceof StringMethods) return "String";
  if (typeof value === "number" || value instanceof NumberMethods) return "Number";
  if (typeof value === "boolean" || value instanceof BooleanMethods) return "Boolean";
  if (typeof value === "function") return "Function";
  if (isArray(value)) return "Array";
  if (value instanceof ArgumentsObject) return "Arguments";
  if (value instanceof Error) return "Error";
  if (value instanceof Date) return "Date";
  return value instanceof RegExp ? "RegExp" : "Object";
}

/**
 * @name Object
 * @statics ./object.ts
 * @arity 1
 */
export class ObjectMethods {
  /** @specialize */
  hasOwnProperty(this: unknown, key: unknown): boolean {
    const converted = toKey(key);
    return ownsProperty(toObject(this), converted);
  }

  /** @specialize */
  isPrototypeOf(this: unknown, value: unknown): boolean {
    return isPrototypeOf(this, value);
  }

  /** @specialize */
  propertyIsEnumerable(this: unknown, key: unknown): boolean {
    const converted = toKey(key);
    return isEnumerable(toObject(this), converted);
  }

  /** @specialize */
  toString(this: unknown): string {
    return `[object ${tagOf(this)}]`;
  }

  /** @specialize */
  valueOf(this: unknown): object {
    return toObject(this);
  }

  /**
   * @specialize
   * @needsName
   */
  get __proto__(): unknown {
    return prototypeOf(this);
  }

  /** @specialize */
  set __proto__(prototype: unknown) {
    if (isObject(this) && (prototype === null || isObject(prototype))) setPrototype(this, prototype);
  }

  /**
   * @specialize
   * @needsName
   */
  __defineGetter__(this: unknown, key: unknown, getter: (...args: unknown[]) => unknown): void {
    const object = toObject(this);
    const get = callable(getter);
    defineProperty(object, toKey(key), { get, enumerable: true, configurable: true });
  }

  /**
   * @specialize
   * @needsName
   */
  __defineSetter__(this: unknown, key: unknown, setter: (...args: unknown[]) => unknown): void {
    const object = toObject(this);
    const set = callable(setter);
    defineProperty(object, toKey(key), { set, enumerable: true, configurable: true });
  }

  /**
   * @specialize
   * @needsName
   */
  __lookupGetter__(this: unknown, key: unknown): unknown {
    return foundDescriptor(toObject(this), toKey(key))?.get;
  }

  /**
   * @specialize
   * @needsName
   */
  __lookupSetter__(this: unknown, key: unknown): unknown {
    return foundDescriptor(toObject(this), toKey(key))?.set;
  }

  /** @specialize */
  toLocaleString(this: object): string {
    return this.toString();
  }
}

/**
 * @name Boolean
 * @wraps boolean
 * @statics ./boolean.ts
 */
export class BooleanMethods {
  constructor(value: unknown) {
    wrap(this, !!value);
  }

  toString(this: boolean): string {
    return this ? "true" : "false";
  }

  valueOf(this: boolean): boolean {
    return this;
  }
}

/** The arguments in a list that `apply` is given. */
export function listOfArguments<T>(list: T): unknown[] {
  if (isPlainArray(list)) return argumentList(list as unknown[]);
  if (!isObject(list)) throw new TypeError("The list of arguments must be an object");
  const items: unknown[] = [];
  const length = lengthOf(list as unknown as ArrayLike<unknown>);
  for (let index = 0; index < length; index++) pushElement(items, getProperty(list, index));
  return items;
}

/** What calling `Function.prototype` runs. */
export function emptyFunction(): void {}

/** @name Function */
export class FunctionMethods {
  /** @arity 1 */
  constructor() {
    throw new EvalError("Code generation from strings is not supported");
  }

  /** @needsName */
  get arguments(): unknown {
    return refuseRestricted();
  }

  set arguments(_value: unknown) {
    refuseRestricted();
  }

  /** @needsName */
  get caller(): unknown {
    return refuseRestricted();
  }

  set caller(_value: unknown) {
    refuseRestricted();
  }

  call<T>(receiver: T, ...args: unknown[]): unknown {
    return applyFunction(this, receiver, args);
  }

  call$1<T>(receiver: T): unknown {
    return callFunction(this, receiver);
  }

  call$2<T>(receiver: T, first: unknown): unknown {
    return callFunction(this, receiver, first);
  }

  call$3<T>(receiver: T, first: unknown, second: unknown): unknown {
    return callFunction(this, receiver, first, second);
  }

  call$4<T>(receiver: T, first: unknown, second: unknown, third: unknown): unknown {
    return callFunction(this, receiver, first, second, third);
  }

  apply<T>(receiver: T, args: unknown): unknown {
    return args === undefined || args === null
      ? callFunction(this, receiver)
      : applyFunction(this, receiver, listOfArguments(args));
  }

  bind<T>(this: (...args: unknown[]) => unknown, receiver: T, ...leading: unknown[]): unknown {
    if (typeof this !== "function") throw new TypeError("Bind must be called on a function");
    const target = this;
    const bound: object = isConstructor(target)
      ? /** @constructible bound */ function (...args: unknown[]): unknown {
          const all = [...leading, ...args];
          return new.target === undefined
            ? applyFunction(target, receiver, all)
            : constructWith(target, (new.target as unknown) === bound ? target : new.target, all);
        }
      : (...args: unknown[]): unknown => applyFunction(target, receiver, [...leading, ...args]);
    const { name, length } = target;
    putOwn(bound, "name", `bound ${typeof name === "string" ? name : ""}`);
    putOwn(bound, "length", typeof length === "number" ? max(0, toInteger(length) - leading.length) : 0);
    setSlot(bound, "boundTarget", target);
    return bound;
  }

  /** @specialize */
  [Symbol.hasInstance](this: unknown, value: unknown): boolean {
    if (typeof this !== "function" || !isObject(value)) return false;
    return callFunction(inherits, value, ordinaryTarget(this)) as boolean;
  }

  toString(this: unknown): string {
    if (typeof this !== "function")
      throw new TypeError("Function.prototype.toString requires that 'this' be a Function");
    if (getSlot(this, "boundTarget") !== undefined) return "function () { [native code] }";
    const text = getSlot<string | undefined>(this, "text") ?? "native";
    const source = text === "compiled" ? dynamicSource(this) : text === "native" ? undefined : text;
    return source ?? `function ${this.name}() { [native code] }`;
  }
}
