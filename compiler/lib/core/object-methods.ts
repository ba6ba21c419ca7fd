// The methods that every object, boolean and function falls back on.

import { applyFunction, callFunction, typeName } from "../intrinsics.ts";
import { hasOwn, keys } from "./object.ts";

export type Tagged = { [Symbol.toStringTag]?: unknown };

/** The name in "[object Name]". */
function tagOf<T>(value: T): string {
  if (value === undefined) return "Undefined";
  if (value === null) return "Null";
  if (typeof value === "string") return "String";
  if (typeof value === "number") return "Number";
  if (typeof value === "boolean") return "Boolean";
  if (typeof value === "function") return "Function";
  const tag = (value as Tagged)[Symbol.toStringTag];
  if (typeof tag === "string") return tag;
  if (Array.isArray(value)) return "Array";
  if (value instanceof Error) return "Error";
  if (value instanceof Date) return "Date";
  if (value instanceof RegExp) return "RegExp";
  if (value instanceof Map) return "Map";
  if (value instanceof Set) return "Set";
  if (value instanceof Promise) return "Promise";
  if (value instanceof Uint8Array) return "Uint8Array";
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return typeName(value);
  return "Object";
}

/** @name Object */
export class ObjectMethods {
  /** @specialize */
  toString(this: unknown): string {
    return `[object ${tagOf(this)}]`;
  }

  /** @specialize */
  toLocaleString(this: object): string {
    return this.toString();
  }

  /** @specialize */
  valueOf(this: object): object {
    return this;
  }

  /** @specialize */
  hasOwnProperty(this: object, key: string | number): boolean {
    return hasOwn(this, key);
  }

  /** @specialize */
  propertyIsEnumerable(this: object, key: string | number): boolean {
    return keys(this).includes(`${key}`);
  }
}

/** @name Boolean */
export class BooleanMethods {
  // biome-ignore lint/complexity/useLiteralKeys: an accessor can have this name only in brackets.
  get ["constructor"](): unknown {
    return Boolean;
  }

  toString(this: boolean): string {
    return this ? "true" : "false";
  }

  valueOf(this: boolean): boolean {
    return this;
  }
}

/** @name Function */
export class FunctionMethods {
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

  apply<T>(receiver: T, args?: Iterable<unknown>): unknown {
    return applyFunction(this, receiver, [...(args ?? [])]);
  }

  bind<T>(receiver: T, ...bound: unknown[]): (...args: unknown[]) => unknown {
    return (...args) => applyFunction(this, receiver, [...bound, ...args]);
  }

  /** Source text is not kept, so every function prints as Node's built-in ones do. */
  toString(this: object): string {
    return `function ${typeName(this)}() { [native code] }`;
  }
}
