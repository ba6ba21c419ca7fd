import { ArrayBuffer } from "../binary/array-buffer.ts";
import { DataView } from "../binary/data-view.ts";
import { Uint8Array } from "../binary/element-types.ts";
import { TypedArray } from "../binary/typed-array.ts";
import { DOMException } from "../events/abort.ts";
import { elementAt, hasElement, putOwn, trapsOf } from "../intrinsics.ts";
import { TemporalValue } from "../temporal/values.ts";
import { forEachProperty } from "./enumeration.ts";

type Copies = Map<object, object>;

/** A buffer that is transferred is copied like any other, and detached once nothing more can fail. */
export function structuredClone(value: unknown, options?: { transfer?: Iterable<unknown> } | null): unknown {
  const given = options?.transfer;
  const moved = given === undefined ? undefined : transferredAmong(given);
  const result = copy(value, new Map());
  if (moved !== undefined) for (const buffer of moved) buffer.transfer(0);
  return result;
}

function transferredAmong(items: Iterable<unknown>): Set<ArrayBuffer> {
  const buffers = new Set<ArrayBuffer>();
  for (const item of items) {
    if (!(item instanceof ArrayBuffer) || item.isDetached || buffers.has(item))
      throw new DOMException("The list of what to transfer must hold different, attached buffers.", "DataCloneError");
    buffers.add(item);
  }
  return buffers;
}

function copy(value: unknown, copies: Copies): unknown {
  if (typeof value === "function" || typeof value === "symbol" || value instanceof Promise) {
    throw new DOMException(
      `${value instanceof Promise ? "#<Promise>" : String(value)} could not be cloned.`,
      "DataCloneError",
    );
  }
  if (typeof value !== "object" || value === null) return value;
  if (trapsOf(value) || value instanceof TemporalValue)
    throw new DOMException("#<Object> could not be cloned.", "DataCloneError");
  return copies.get(value) ?? copyContainer(value, copies) ?? copyOther(value, copies);
}

/** Each copy is noted before it is filled, since its contents may lead back to it. */
function copyContainer(value: object, copies: Copies): object | undefined {
  if (Array.isArray(value)) {
    const array: unknown[] = [];
    copies.set(value, array);
    array.length = value.length;
    for (let index = 0; index < value.length; index++) {
      if (hasElement(value, index)) array[index] = copy(elementAt(value, index), copies);
    }
    return copyNamed(value, array, copies);
  }
  if (value instanceof Map) {
    const map = new Map<unknown, unknown>();
    copies.set(value, map);
    for (const [key, item] of value) map.set(copy(key, copies), copy(item, copies));
    return map;
  }
  if (value instanceof Set) {
    const set = new Set<unknown>();
    copies.set(value, set);
    for (const item of value) set.add(copy(item, copies));
    return set;
  }
  return undefined;
}

function errorNamed(name: string, message: string, options: ErrorOptions | undefined): Error {
  if (name === "TypeError") return new TypeError(message, options);
  if (name === "RangeError") return new RangeError(message, options);
  if (name === "SyntaxError") return new SyntaxError(message, options);
  if (name === "URIError") return new URIError(message, options);
  if (name === "EvalError") return new EvalError(message, options);
  return name === "ReferenceError" ? new ReferenceError(message, options) : new Error(message, options);
}

function copyError(error: Error, copies: Copies): Error {
  const options = "cause" in error ? { cause: undefined } : undefined;
  const result = errorNamed(error.name, error.message, options);
  copies.set(error, result);
  result.stack = error.stack;
  if (options !== undefined) result.cause = copy(error.cause, copies);
  return result;
}

function copyBuffer(buffer: ArrayBuffer): ArrayBuffer {
  if (buffer.isDetached)
    throw new DOMException("An ArrayBuffer is detached and could not be cloned.", "DataCloneError");
  const result = new ArrayBuffer(buffer.size, { maxByteLength: buffer.limit });
  new Uint8Array(result).set(new Uint8Array(buffer));
  return result;
}

/** Views of one buffer share its copy. */
function copyView(view: DataView | TypedArray, copies: Copies): object {
  const known = copies.get(view.buffer);
  const buffer = known instanceof ArrayBuffer ? known : copyBuffer(view.buffer);
  copies.set(view.buffer, buffer);
  return view.sameViewOf(buffer);
}

function copyBuiltIn(value: object, copies: Copies): object | undefined {
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof Error) return copyError(value, copies);
  if (value instanceof ArrayBuffer) return copyBuffer(value);
  return value instanceof DataView || value instanceof TypedArray ? copyView(value, copies) : undefined;
}

function copyOther(value: object, copies: Copies): object {
  const builtIn = copyBuiltIn(value, copies);
  const record: Record<string, unknown> = {};
  copies.set(value, builtIn ?? record);
  return builtIn ?? copyNamed(value, record, copies);
}

function copyNamed<T extends object>(source: T, target: T, copies: Copies): T {
  // Its callers have copied the elements, whose keys are numbers.
  forEachProperty(source, (key, value) => {
    if (typeof key === "string") putOwn(target, key, copy(value, copies));
  });
  return target;
}
