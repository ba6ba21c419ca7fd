// What all typed arrays share, beside the methods that they share with arrays.

import { toBigInt } from "../bigint/conversions.ts";
import { ts_bigint_views_start } from "../bigint/native.ts";
import { IndexedMethods, type Visitor } from "../collections/indexed.ts";
import { type Comparator, checkComparator, sortPrivateArray } from "../collections/sort.ts";
import { relativeIndex, toInteger } from "../core/conversions.ts";
import { type AsNumber, asNumber, callFunction, elementAt, type Handle, max, min, setElement } from "../intrinsics.ts";
import { ArrayBuffer, checkedIndex, MAX_BYTES } from "./array-buffer.ts";
import { ts_bytes_new, ts_view_copy, ts_view_init } from "./native.ts";

type Source = number | ArrayBuffer | ArrayLike<number> | Iterable<number>;

interface Species<T> {
  new (source?: Source, byteOffset?: number, length?: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Orders -0 before 0, and NaN last. */
function compareNumbers<T extends number>(a: T, b: T): number {
  return a < b || (b !== b && a === a) || (Object.is(a, -0) && Object.is(b, 0)) ? -1 : 0;
}

function holdsBigInts<T>(array: T): boolean {
  return array instanceof BigInt64Array || array instanceof BigUint64Array;
}

/** The library's types call every element a number. */
function toElement<T, V>(array: T, value: V): number {
  return holdsBigInts(array) ? (toBigInt(value) as unknown as number) : asNumber(value);
}

/** Bytes have no order, so the analysis need not tell their buffers apart. */
function bufferOfBytes(length: number, bytes: Handle): ArrayBuffer {
  return new ArrayBuffer(length, bytes);
}

/**
 * @elements view
 * @distinct
 * @specialize
 */
export class TypedArray extends IndexedMethods<number> {
  static readonly BYTES_PER_ELEMENT: number = 1;

  declare byteOffset: number;
  declare private bytes: Handle;
  private ownBuffer: ArrayBuffer | undefined;

  constructor(source: Source = 0, byteOffset = 0, length?: number) {
    super();
    if (holdsBigInts(this)) ts_bigint_views_start();
    const size = this.BYTES_PER_ELEMENT;
    if (source instanceof ArrayBuffer) {
      const offset = checkedIndex(
        asNumber(byteOffset),
        source.byteLength,
        "Start offset is outside the bounds of the buffer",
      );
      const room = (source.byteLength - offset) / size;
      if (offset % size !== 0 || (length === undefined && room % 1 !== 0)) {
        throw new RangeError("The offset and the length of a typed array must be multiples of its element size");
      }
      this.ownBuffer = source;
      this.attach(
        source.bytes,
        offset,
        checkedIndex(length === undefined ? room : asNumber(length), room, "Invalid typed array length"),
      );
    } else if (typeof source === "object" && source !== null) {
      const items = source instanceof IndexedMethods ? source : Array.from(source as Iterable<number>);
      this.allocate(items.length);
      this.set(items);
    } else {
      this.allocate(source);
    }
  }

  static of<T>(this: Species<T>, ...items: number[]): T {
    return new this(items);
  }

  static from<T, V>(
    this: Species<T>,
    source: Iterable<V>,
    transform?: (item: V, index: number) => number,
    receiver?: unknown,
  ): T {
    return new this(transform === undefined ? (source as Iterable<number>) : Array.from(source, transform, receiver));
  }

  /** @length */
  get length(): number {
    return this.length;
  }

  get [Symbol.toStringTag](): string | undefined {
    return this instanceof TypedArray ? this.kindName() : undefined;
  }

  get BYTES_PER_ELEMENT(): number {
    return this.species.BYTES_PER_ELEMENT;
  }

  get byteLength(): number {
    return this.length * this.BYTES_PER_ELEMENT;
  }

  get buffer(): ArrayBuffer {
    const buffer =
      this.ownBuffer ??
      (this.BYTES_PER_ELEMENT === 1
        ? bufferOfBytes(this.length, this.bytes)
        : new ArrayBuffer(this.byteLength, this.bytes));
    this.ownBuffer = buffer;
    return buffer;
  }

  set(source: ArrayLike<number>, offset: AsNumber = 0): void {
    const at = checkedIndex(offset, this.length - source.length, "offset is out of bounds");
    if (!(source instanceof TypedArray)) {
      for (let index = 0; index < source.length; index++) this[at + index] = toElement(this, source[index]);
    } else if (
      source.constructor === this.constructor ||
      (source instanceof Uint8Array && this instanceof Uint8Array)
    ) {
      ts_view_copy(this, at, source, 0, source.length);
    } else {
      if (holdsBigInts(source) !== holdsBigInts(this))
        throw new TypeError("Cannot mix BigInt and other types, use explicit conversions");
      const items = source.bytes === this.bytes ? source.slice() : source;
      for (let index = 0; index < items.length; index++) setElement(this, at + index, elementAt(items, index));
    }
  }

  subarray(start: AsNumber = 0, end?: AsNumber): this {
    const from = relativeIndex(start, this.length);
    const to = end === undefined ? this.length : relativeIndex(end, this.length);
    return new this.species(this.buffer, this.byteOffset + from * this.BYTES_PER_ELEMENT, max(0, to - from));
  }

  slice(start: AsNumber = 0, end?: AsNumber): this {
    const from = relativeIndex(start, this.length);
    const to = end === undefined ? this.length : relativeIndex(end, this.length);
    const copy = new this.species(max(0, to - from));
    ts_view_copy(copy, 0, this, from, copy.length);
    return copy;
  }

  fill(given: unknown, start: AsNumber = 0, end?: AsNumber): this {
    const value = toElement(this, given);
    const to = end === undefined ? this.length : relativeIndex(end, this.length);
    for (let index = relativeIndex(start, this.length); index < to; index++) setElement(this, index, value);
    return this;
  }

  copyWithin(target: AsNumber, start: AsNumber = 0, end?: AsNumber): this {
    const at = relativeIndex(target, this.length);
    const from = relativeIndex(start, this.length);
    const to = end === undefined ? this.length : relativeIndex(end, this.length);
    if (from < to) ts_view_copy(this, at, this, from, min(to - from, this.length - at));
    return this;
  }

  reverse(): this {
    for (let low = 0, high = this.length - 1; low < high; low++, high--) {
      const item = elementAt(this, low);
      setElement(this, low, elementAt(this, high));
      setElement(this, high, item);
    }
    return this;
  }

  sort(compare?: Comparator<number>): this {
    checkComparator(compare);
    this.set(sortPrivateArray([...this], compare ?? ((a: number, b: number): number => compareNumbers(a, b))));
    return this;
  }

  toReversed(): this {
    return new this.species(this).reverse();
  }

  toSorted(compare?: Comparator<number>): this {
    return new this.species(this).sort(compare);
  }

  with(position: AsNumber, given: unknown): this {
    const value = toElement(this, given);
    const offset = toInteger(position);
    const copy = new this.species(this);
    copy[checkedIndex(offset < 0 ? offset + this.length : offset, this.length - 1, "Invalid typed array index")] =
      value;
    return copy;
  }

  map(transform: Visitor<number, number>, receiver?: unknown): this {
    const result = new this.species(this.length);
    for (let index = 0; index < this.length; index++)
      result[index] = toElement(this, callFunction(transform, receiver, elementAt(this, index), index, this));
    return result;
  }

  filter(test: Visitor<number, unknown>, receiver?: unknown): this {
    return new this.species([...this].filter((item, index) => callFunction(test, receiver, item, index, this)));
  }

  private get species(): Species<this> {
    return this.constructor as Species<this>;
  }

  protected kindName(): string {
    return "TypedArray";
  }

  private allocate(length: number): void {
    const count = checkedIndex(length, MAX_BYTES / this.BYTES_PER_ELEMENT, "Invalid typed array length");
    this.attach(ts_bytes_new(count * this.BYTES_PER_ELEMENT), 0, count);
  }

  private attach(bytes: Handle, byteOffset: number, length: number): void {
    this.bytes = bytes;
    this.byteOffset = byteOffset;
    ts_view_init(this, bytes, byteOffset, length);
  }
}
