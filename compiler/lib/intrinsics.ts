// Operations that the compiler implements itself, and the types that C declarations use. For the library only:
// nothing here checks its arguments.

import type { Traps } from "./core/model/traps.ts";

/** A C `ts_i32`. An argument is converted as by `| 0`. */
export type int = number;
/** A C `ts_i32` result that is never negative. */
export type Length = number;
/** A C `const char *` holding UTF-8. */
export type CString = string;
/** A parameter of either type is converted on entry, as a built-in's argument is. An optional one may stay undefined. */
export type AsNumber = number;
export type AsString = string;
/** A collected cell that only C looks into. */
export interface Handle {
  readonly handle: unique symbol;
}
/** A tagged value that the analysis does not follow. See `remember`. */
export interface Boxed {
  readonly boxed: unique symbol;
}

/** A property's key, once an object has been converted to one. */
export type Key = string | number | symbol;

// Those with `@fallback` also take any object that looks like an array, through collections/array-like.ts.

/** @fallback */
export declare function lengthOf(array: ArrayLike<unknown>): number;
/**
 * Whether `index`, a non-negative integer, is below the length and not a hole.
 * @fallback
 */
export declare function hasElement(array: ArrayLike<unknown>, index: number): boolean;
/** An index from this one on, such that there are only holes between them. It skips those of a sparse array. */
export declare function nextElement(array: ArrayLike<unknown>, index: number): number;
/**
 * Reads an element of an array or typed array for which `hasElement` holds.
 * @fallback
 */
export declare function elementAt<T>(array: ArrayLike<T>, index: number): T;
/** Overwrites an element below the length. Unlike `array[index] = value`, it never makes readers test for holes. */
export declare function setElement<T>(array: ArrayLike<T>, index: number, value: T): void;
export declare function pushElement<T>(array: T[], value: T): void;
/** Lengthens an array over reserved elements, all of which `setElement` has just written. */
export declare function takeReserved(array: unknown[], length: number): void;
/** Shortens an array. */
export declare function truncate(array: unknown[], length: number): void;
/** Removes the first element of an array that has one, in constant time. */
export declare function dropFirst(array: unknown[]): void;
export declare function reserve(array: unknown[], capacity: number): void;
/** Copies elements and holes between arrays, or within one. `at` is at most the target's length, which may grow. */
export declare function copyElements<T>(
  target: T[],
  at: number,
  source: readonly T[],
  from: number,
  count: number,
): void;

/** The UTF-16 code unit at an index below the length. */
export declare function codeUnit(text: string, index: number): number;
/** `text.includes(part)`. For a literal text and one unit, it is a few comparisons. */
export declare function contains(text: string, part: string): boolean;
export declare function stringOfUnit(unit: number): string;
export declare function stringOfPoint(point: number): string;

/** Boxes a value for a C container, and notes that `holder` keeps such values under the literal name `slot`. */
export declare function remember(holder: object, slot: string, value: unknown): Boxed;
/** Unboxes a value that `remember` boxed for the same holder and slot. */
export declare function recall<T>(holder: object, slot: string, boxed: Boxed): T;

// passes/flow/dynamic.ts and dynamic-calls.ts beside it explain these.
/** Boxes a value for a dynamic object to hold. */
export declare function release(value: unknown): Boxed;
/** Unboxes what C found in a dynamic object, which must not be an accessor. */
export declare function anyValue(boxed: Boxed): unknown;
export declare function anyHeldValue(boxed: Boxed): unknown;
/** Makes an object dynamic, and tells the analysis that the program has proxies. */
export declare function addProxy(proxy: object): void;
/** False if the program makes no proxy. */
export declare function mayHaveProxies(): boolean;
/** A slot that only a proxy has. The value is not undefined or null. */
export declare function trapsOf(value: unknown): Traps | undefined;
/** Runs a dynamic function. `more` is the number of arguments, or an array of them all. */
export declare function dispatch(
  mode: "call" | "new" | "construct",
  callee: unknown,
  receiver: unknown,
  first: unknown,
  second: unknown,
  third: unknown,
  more: number | unknown[],
): unknown;

/** The number of positions at which an object may have own properties. They are in JavaScript's key order. */
export declare function propertyCount(object: object): number;
/** The enumerable key at a position, or undefined when the position is vacant. */
export declare function propertyKey(object: object, position: number): string | undefined;
/** The value at a position that has a key. */
export declare function propertyValue(object: object, position: number): unknown;
/**
 * Appends `"key":value,` for as many properties from `position` on as the compiler knows to hold primitives, which may
 * be none. Returns the position after them.
 */
export declare function writePrimitives(builder: Handle, object: object, position: number): number;
/** As `propertyKey`, with symbols too. */
export declare function enumerableKey(object: object, position: number): string | symbol | undefined;
/** As `enumerableKey`, with the keys that are not enumerable too. */
export declare function storedKey(object: object, position: number): string | symbol | undefined;
/** Gives back a key that a listing of the object's own found. The analysis then knows its names, if the object has few. */
export declare function listedKey<K extends string | symbol>(object: unknown, key: K): K;
/** The keys of an object's declared members, such as a prototype's methods, until undefined. Some may be deleted. */
export declare function declaredKey(object: object, position: number): string | symbol | undefined;

// What the general case of each operation is built from. These run no accessor and honour no attribute.
export declare function hasOwn(object: object, key: Key): boolean;
export declare function ownValue(object: object, key: Key): unknown;
/** Looks along the prototype chain too. */
export declare function findValue(value: unknown, key: Key): unknown;
/** `findValue`, for what will be called: a built-in method is found itself, and not its stand-in. */
export declare function findMethod(value: unknown, key: Key): unknown;
export declare function putOwn(object: object, key: Key, value: unknown): void;
export declare function removeOwn(object: object, key: Key): void;
/** The attributes that an own property was declared with, or -1 if it is absent. */
export declare function givenAttributes(object: object, key: Key): number;
/** Tells the analysis that a property's attributes may change, so that writes to it must take the general case. */
export declare function describe(object: object, key: Key): void;
/** Tells the analysis that a store of anything but a string must take the general case, which can convert it. */
export declare function holdOnlyStrings(object: object): void;

/** A slot is a field that any object may have, and that no key reaches. Its name is a literal. */
export declare function getSlot<T>(value: unknown, name: string): T;
export declare function setSlot(object: object, name: string, value: unknown): void;

/** Lets a trait narrow its argument to an object without ruling other objects out where it is false. */
export interface Irregular {
  readonly irregular: unique symbol;
}

// passes/flow/traits.ts defines these. Each is false for a primitive.
/** @trait */
export declare function isObject<T>(value: T): value is T & object;
/** @trait */
export declare function isIrregular(value: unknown): value is Irregular;
/** @trait */
export declare function isReparented(value: unknown): boolean;
/** @trait */
export declare function inheritsKeys(value: unknown): value is Irregular;
/**
 * True for a proxy of an array too. In the library, `Array.isArray` is not.
 * @trait
 */
export declare function isArray(value: unknown): value is unknown[];
/** @trait */
export declare function isOrdinaryArray(value: unknown): boolean;
/** @trait */
export declare function isPlainArray(value: unknown): boolean;
/** @trait */
export declare function isSubclassed(value: unknown): boolean;
/** @trait */
export declare function isAltered(value: unknown): boolean;
/** @trait */
export declare function mayBeModule(value: unknown): boolean;
/** @trait */
export declare function isConstructor(value: unknown): boolean;
/** @trait */
export declare function hasFixedSuper(value: unknown): boolean;

/** Stores the enumerable properties of a source that is not irregular in the target. A primitive source adds nothing. */
export declare function copyProperties(target: object, source: unknown): void;
/** Access by key as in the user's code, where a key also names methods and accessors. */
export declare function getProperty(value: unknown, key: Key): unknown;
export declare function setProperty(target: unknown, key: Key, value: unknown): void;
/** False if the analysis finds that assigning the source's properties to the target would only store them. */
export declare function mayIntercept(target: object, source: unknown): boolean;
/** False if the analysis finds that no property or element is ever removed from the value. */
export declare function mayLoseKeys(value: unknown): boolean;
/** False if the analysis finds that the flag is never true. Otherwise true, whatever it is now. */
export declare function mayBeTrue(flag: boolean): boolean;
/** Tells the analysis that a typed array's length may change. */
export declare function changesLength(view: object): void;
/** The name of an instance's class or of a function; "Object" for a literal. */
export declare function typeName(object: object): string;
/** The source text of every dynamic function, as compiler/emit/sources.ts packs it. */
export declare function packedSources(): string;
/** Makes later writes to the object's properties or elements throw. */
export declare function freeze(object: object): void;
export declare function isFrozen(object: object): boolean;

/** Tells the compiler that the program can see when objects die, so that even a field that nothing reads is kept. */
export declare function showLifetimes(): void;

/** Converts as an `AsNumber` parameter does. */
export declare function asNumber(value: unknown): number;

/** Whether this build records stack traces. It is a constant, so the code that it guards costs nothing otherwise. */
export declare function hasTraces(): boolean;

/** How many arguments the function around it was given. That needs the tag `countsArguments`, and is no coroutine. */
export declare function argumentCount(): number;
/** Calls a function value with a given `this`. */
export declare function callFunction<A extends unknown[], R>(
  target: (...args: A) => R,
  receiver: unknown,
  ...args: A
): R;
export declare function callFunction(target: unknown, receiver: unknown, ...args: unknown[]): unknown;
export declare function applyFunction(target: unknown, receiver: unknown, args: unknown[]): unknown;
/** `new target(...args)`, with a given `new.target`. */
export declare function constructWith(target: unknown, newTarget: unknown, args: unknown[]): object;

// Math with JavaScript's meaning, whose result ranges the analysis knows.
export declare function floor(x: number): number;
export declare function ceil(x: number): number;
export declare function trunc(x: number): number;
export declare function round(x: number): number;
export declare function abs(x: number): number;
export declare function sqrt(x: number): number;
export declare function min(a: number, b: number): number;
export declare function max(a: number, b: number): number;
export declare function imul(a: number, b: number): number;
