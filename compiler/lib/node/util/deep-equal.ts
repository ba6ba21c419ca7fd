// Node's comparison of two values by their contents.

import { TypedArray } from "../../binary/typed-array.ts";
import { isEnumerable, ownKeys, ownProperty } from "../../core/model/keys.ts";
import { prototypeOf } from "../../core/model/prototypes.ts";
import { primitiveIn } from "../../core/model/wrappers.ts";
import { equalBytes } from "../../system/bytes.ts";

type Collection = Map<unknown, unknown> | Set<unknown>;

export function isLooselyEqual(a: unknown, b: unknown): boolean {
  // biome-ignore lint/suspicious/noDoubleEquals: this is what `assert.equal` means
  return a == b || (Number.isNaN(a) && Number.isNaN(b));
}

function hasContents(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function bytesIn(value: ArrayBuffer | DataView): Uint8Array {
  return value instanceof DataView
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

class Comparer {
  private readonly isStrict: boolean;
  /** The pairs that are being compared, outermost first. A pair that is met again is a cycle, and counts as equal. */
  private readonly lefts: object[] = [];
  private readonly rights: object[] = [];

  constructor(isStrict: boolean) {
    this.isStrict = isStrict;
  }

  equal(a: unknown, b: unknown): boolean {
    if (!hasContents(a)) return !hasContents(b) && (this.isStrict ? Object.is(a, b) : isLooselyEqual(a, b));
    if (!hasContents(b)) return false;
    if (a === b) return true;
    if (this.isStrict && prototypeOf(a) !== prototypeOf(b)) return false;
    if (Object.prototype.toString.call(a) !== Object.prototype.toString.call(b)) return false;
    const { lefts, rights } = this;
    if (lefts.some((left, level) => left === a && rights[level] === b)) return true;
    lefts.push(a);
    rights.push(b);
    const isEqual = this.equalInside(a, b) && this.equalProperties(a, b);
    lefts.pop();
    rights.pop();
    return isEqual;
  }

  private equalInside(a: object, b: object): boolean {
    if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length;
    if (a instanceof TypedArray) return b instanceof TypedArray && a.length === b.length;
    if (a instanceof Date) return b instanceof Date && a.getTime() === b.getTime();
    if (a instanceof RegExp) return b instanceof RegExp && `${a}` === `${b}` && a.lastIndex === b.lastIndex;
    if (a instanceof Map || a instanceof Set) return (b instanceof Map || b instanceof Set) && this.equalEntries(a, b);
    if (a instanceof ArrayBuffer || a instanceof DataView)
      return (b instanceof ArrayBuffer || b instanceof DataView) && equalBytes(bytesIn(a), bytesIn(b));
    if (a instanceof Error) return b instanceof Error && this.equalErrors(a, b);
    if (a instanceof URL) return b instanceof URL && a.href === b.href;
    return Object.is(primitiveIn(a), primitiveIn(b));
  }

  private equalErrors(a: Error & { errors?: unknown }, b: Error & { errors?: unknown }): boolean {
    return (
      a.message === b.message && a.name === b.name && this.equal(a.cause, b.cause) && this.equal(a.errors, b.errors)
    );
  }

  private comparedKeys(object: object): (string | symbol)[] {
    return ownKeys(object).filter((key) => (this.isStrict || typeof key === "string") && isEnumerable(object, key));
  }

  private equalProperties(a: object, b: object): boolean {
    const keys = this.comparedKeys(a);
    if (keys.length !== this.comparedKeys(b).length) return false;
    return keys.every((key) => isEnumerable(b, key) && this.equal(ownProperty(a, key), ownProperty(b, key)));
  }

  /** Entries with the very same key are paired first. Each of the others takes the first free one that equals it. */
  private equalEntries(a: Collection, b: Collection): boolean {
    if (a.size !== b.size) return false;
    const valueIn = (owner: Collection, key: unknown): unknown => (owner instanceof Map ? owner.get(key) : undefined);
    const free = new Set<unknown>(b.keys());
    const unpaired: unknown[] = [];
    for (const key of a.keys()) {
      if (free.has(key) && this.equal(valueIn(a, key), valueIn(b, key))) free.delete(key);
      else if (this.isStrict && !hasContents(key)) return false;
      else unpaired.push(key);
    }
    return unpaired.every((key) => {
      for (const other of free)
        if (this.equal(key, other) && this.equal(valueIn(a, key), valueIn(b, other))) return free.delete(other);
      return false;
    });
  }
}

export function isDeepStrictEqual(a: unknown, b: unknown): boolean {
  return new Comparer(true).equal(a, b);
}

export function isDeepEqual(a: unknown, b: unknown): boolean {
  return new Comparer(false).equal(a, b);
}
