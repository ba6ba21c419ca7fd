// `util.types`.

import { TypedArray } from "../../binary/typed-array.ts";
import { TableIterator } from "../../collections/map.ts";
import { AsyncGeneratorControl } from "../../core/async-generator.ts";
import { GeneratorControl } from "../../core/generator.ts";
import { primitiveIn } from "../../core/model/wrappers.ts";
import type { Tagged } from "../../core/object-methods.ts";
import { getSlot, isObject, trapsOf } from "../../intrinsics.ts";

export { isAbsentKind as isSharedArrayBuffer, isAbsentKind as isExternal, isArrayBuffer as isAnyArrayBuffer };

function sortOf<T>(value: T): string | undefined {
  return typeof value === "function" ? getSlot<string | undefined>(value, "sort") : undefined;
}

/** For the kinds of object that no compiled program has. */
function isAbsentKind(): boolean {
  return false;
}

export function isProxy<T>(value: T): boolean {
  return isObject(value) && trapsOf(value) !== undefined;
}

export function isWeakMap<T>(value: T): boolean {
  return value instanceof WeakMap;
}

export function isWeakSet<T>(value: T): boolean {
  return value instanceof WeakSet;
}

export function isAsyncFunction<T>(value: T): boolean {
  return sortOf(value) === "AsyncFunction" || sortOf(value) === "AsyncGeneratorFunction";
}

export function isGeneratorFunction<T>(value: T): boolean {
  return sortOf(value) === "GeneratorFunction" || sortOf(value) === "AsyncGeneratorFunction";
}

export function isGeneratorObject<T>(value: T): boolean {
  return value instanceof GeneratorControl || value instanceof AsyncGeneratorControl;
}

export function isModuleNamespaceObject<T>(value: T): boolean {
  return isObject(value) && (value as Tagged)[Symbol.toStringTag] === "Module";
}

export function isArrayBufferView<T>(value: T): boolean {
  return value instanceof TypedArray || value instanceof DataView;
}

export function isMapIterator<T>(value: T): boolean {
  return value instanceof TableIterator && value.owner instanceof Map;
}

export function isSetIterator<T>(value: T): boolean {
  return value instanceof TableIterator && value.owner instanceof Set;
}

export function isBoxedPrimitive<T>(value: T): boolean {
  return primitiveIn(value) !== undefined;
}

export function isNumberObject<T>(value: T): boolean {
  return typeof primitiveIn(value) === "number";
}

export function isStringObject<T>(value: T): boolean {
  return typeof primitiveIn(value) === "string";
}

export function isBooleanObject<T>(value: T): boolean {
  return typeof primitiveIn(value) === "boolean";
}

export function isSymbolObject<T>(value: T): boolean {
  return typeof primitiveIn(value) === "symbol";
}

export function isBigIntObject<T>(value: T): boolean {
  return typeof primitiveIn(value) === "bigint";
}

export function isNativeError<T>(value: T): boolean {
  return value instanceof Error;
}

export function isDate<T>(value: T): boolean {
  return value instanceof Date;
}

export function isRegExp<T>(value: T): boolean {
  return value instanceof RegExp;
}

export function isMap<T>(value: T): boolean {
  return value instanceof Map;
}

export function isSet<T>(value: T): boolean {
  return value instanceof Set;
}

export function isPromise<T>(value: T): boolean {
  return value instanceof Promise;
}

export function isArrayBuffer<T>(value: T): boolean {
  return value instanceof ArrayBuffer;
}

export function isDataView<T>(value: T): boolean {
  return value instanceof DataView;
}

export function isTypedArray<T>(value: T): boolean {
  return value instanceof TypedArray;
}

export function isInt8Array<T>(value: T): boolean {
  return value instanceof Int8Array;
}

export function isUint8Array<T>(value: T): boolean {
  return value instanceof Uint8Array;
}

export function isUint8ClampedArray<T>(value: T): boolean {
  return value instanceof Uint8ClampedArray;
}

export function isInt16Array<T>(value: T): boolean {
  return value instanceof Int16Array;
}

export function isUint16Array<T>(value: T): boolean {
  return value instanceof Uint16Array;
}

export function isInt32Array<T>(value: T): boolean {
  return value instanceof Int32Array;
}

export function isUint32Array<T>(value: T): boolean {
  return value instanceof Uint32Array;
}

export function isFloat32Array<T>(value: T): boolean {
  return value instanceof Float32Array;
}

export function isFloat64Array<T>(value: T): boolean {
  return value instanceof Float64Array;
}
