// What all typed arrays share. The library's types call every element a number, though it may be a BigInt.
import { toBigInt } from "../bigint/conversions.ts";
import { ts_bigint_views_start } from "../bigint/native.ts";
import { denseCopy } from "../collections/array-support.ts";
import type { Visitor } from "../collections/indexed.ts";
import { type Comparator, checkComparator, sortPrivateArray } from "../collections/sort.ts";
import { callable, optionalMethod } from "../core/checks.ts";
import { relativeIndex, toInteger } from "../core/conversions.ts";
import { speciesOf } from "../core/model/species.ts";
import {
  type AsNumber,
  asNumber,
  callFunction,
  changesLength,
  elementAt,
  floor,
  getProperty,
  getSlot,
  type Handle,
  isObject,
  isPlainArray,
  isSubclassed,
  lengthOf,
  max,
  min,
  setElement,
  setSlot,
} from "../intrinsics.ts";
import { ArrayBuffer, checkedIndex, MAX_BYTES } from "./array-buffer.ts";
import { BigInt64Array, BigUint64Array, Float16Array } from "./element-types.ts";
import { ts_bytes_new, ts_half_views_start, ts_view_copy, ts_view_init } from "./native.ts";
import { buffersMayChange, follow } from "./resizing.ts";
import { itemAt, TypedReading } from "./typed-reading.ts";

type Source = number | ArrayBuffer | ArrayLike<number> | Iterable<number>;

interface Species<T> {
  new (source?: Source, byteOffset?: number, length?: number): T;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** Orders -0 before 0, and NaN last. */
function compareNumbers<T extends number>(a: T, b: T): number {
  return a < b || (b !== b && a === a) || (Object.is(a, -0) && Object.is(b, 0)) ? -1 : 0;
}

function holdsBigInts<T>(array: T): boolean {
  return array instanceof BigInt64Array || array instanceof BigUint64Array;
}

export function toElement<T, V>(array: T, value: V): number {
  return holdsBigInts(array) ? (toBigInt(value) as unknown as number) : asNumber(value);
}

function requireSameContent<A, B>(a: A, b: B): void {
  if (holdsBigInts(a) !== holdsBigInts(b))
    throw new TypeError("Cannot mix BigInt and other types, use explicit conversions");
}

/** Checks what a constructor has made, which may be the program's own. */
function madeArray<T>(made: T, length: number): T & TypedArray {
  if (!(made instanceof TypedArray)) throw new TypeError("The constructor did not make a typed array");
  made.validate();
  if (made.length < length) throw new TypeError("The typed array that was made is too short");
  return made;
}

/** An array or a typed array is read in place. Any other iterable is gone through first. */
function itemsOf<T>(source: T): ArrayLike<number> {
  if (isPlainArray(source) || source instanceof TypedArray) return source as ArrayLike<number>;
  const isIterable = optionalMethod((source as Iterable<number>)[Symbol.iterator]) !== undefined;
  return isIterable ? [...(source as Iterable<number>)] : (source as ArrayLike<number>);
}

/** Bytes have no order, so the analysis need not tell their buffers apart. */
function bufferOfBytes(length: number, bytes: Handle): ArrayBuffer {
  return new ArrayBuffer(length, bytes);
}

/**
 * @elements view
 * @distinct
 * @specialize
 * @branded
 */
export class TypedArray extends TypedReading {
  declare private offset: number;
  declare private bytes: Handle;
  private ownBuffer: ArrayBuffer | undefined;

  constructor(source: Source = 0, byteOffset = 0, length?: number) {
    super();
    if (holdsBigInts(this)) ts_bigint_views_start();
    if (this instanceof Float16Array) ts_half_views_start();
    if (source instanceof ArrayBuffer) {
      this.lookAt(source, asNumber(byteOffset), length);
    } else if (isObject(source)) {
      const items = itemsOf(source);
      this.allocate(lengthOf(items));
      this.copyIn(items, 0, this.length);
    } else {
      this.allocate(asNumber(source));
    }
  }

  static get [Symbol.species](): unknown {
    return this;
  }

  static of<T>(this: Species<T>, ...items: number[]): T {
    const result = madeArray(new this(items.length), items.length);
    result.copyIn(items, 0, items.length);
    return result;
  }

  static from<T, V>(
    this: Species<T>,
    source: Iterable<V>,
    transform?: (item: number, index: number) => number,
    receiver?: unknown,
  ): T {
    if (transform !== undefined) callable(transform);
    const items = itemsOf(source);
    const length = lengthOf(items);
    const result = madeArray(new this(length), length);
    for (let index = 0; index < length; index++) {
      const given = getProperty(items, index) as number;
      const item = transform === undefined ? given : callFunction(transform, receiver, given, index);
      (result as TypedArray)[index] = toElement(result, item);
    }
    return result;
  }

  /** @length */
  get length(): number {
    return this.length;
  }

  /** @unbranded */
  get [Symbol.toStringTag](): string | undefined {
    return this instanceof TypedArray ? this.kind.name : undefined;
  }

  get byteLength(): number {
    return this.length * this.width;
  }

  get byteOffset(): number {
    return this.isOutside ? 0 : this.offset;
  }

  get buffer(): ArrayBuffer {
    return this.ownBuffer ?? this.makeBuffer();
  }

  set(source: ArrayLike<number>, offset: AsNumber = 0): void {
    if (offset <= -1) checkedIndex(offset, 0, "offset is out of bounds");
    this.validate();
    if (source instanceof TypedArray) source.validate();
    const count = lengthOf(source);
    this.copyIn(source, checkedIndex(offset, this.length - count, "offset is out of bounds"), count);
  }

  /** @arity 2 */
  subarray(start: AsNumber = 0, end?: AsNumber): this {
    const from = relativeIndex(start, this.length);
    const to = end === undefined ? this.length : relativeIndex(end, this.length);
    const { buffer } = this;
    const offset = this.offset + from * this.width;
    if (end === undefined && this.fixedLength === undefined)
      return this.checkedSpecies(new this.species(buffer, offset), 0);
    return this.checkedSpecies(new this.species(buffer, offset, max(0, to - from)), 0);
  }

  /** @arity 2 */
  slice(first: unknown = 0, until?: unknown): this {
    this.validate();
    const start = asNumber(first);
    const end = until === undefined ? undefined : asNumber(until);
    this.validate();
    const from = relativeIndex(start, this.length);
    const count = max(0, (end === undefined ? this.length : relativeIndex(end, this.length)) - from);
    const copy = this.checkedSpecies(new this.species(count), count);
    if (count > 0) this.validate();
    if (!isSubclassed(this)) ts_view_copy(copy, 0, this, from, count);
    else for (let index = 0; index < count && from + index < this.length; index++) copy[index] = this[from + index];
    return copy;
  }

  fill(given: unknown, from: unknown = 0, until?: unknown): this {
    this.validate();
    const value = toElement(this, given);
    const start = asNumber(from);
    const end = until === undefined ? undefined : asNumber(until);
    this.validate();
    const to = end === undefined ? this.length : relativeIndex(end, this.length);
    for (let index = relativeIndex(start, this.length); index < to; index++) setElement(this, index, value);
    return this;
  }

  /** @arity 2 */
  copyWithin(target: AsNumber, start: AsNumber = 0, end?: AsNumber): this {
    this.validate();
    const at = relativeIndex(target, this.length);
    const from = relativeIndex(start, this.length);
    const to = end === undefined ? this.length : relativeIndex(end, this.length);
    if (from < to) ts_view_copy(this, at, this, from, min(to - from, this.length - at));
    return this;
  }

  reverse(): this {
    this.validate();
    for (let low = 0, high = this.length - 1; low < high; low++, high--) {
      const item = elementAt(this, low);
      setElement(this, low, elementAt(this, high));
      setElement(this, high, item);
    }
    return this;
  }

  /** @arity 1 */
  sort(compare?: Comparator<number>): this {
    checkComparator(compare);
    this.validate();
    const items = sortPrivateArray(
      denseCopy(this),
      compare ?? ((a: number, b: number): number => compareNumbers(a, b)),
    );
    this.copyIn(items, 0, items.length);
    return this;
  }

  toReversed(): this {
    return new this.kind(this).reverse();
  }

  /** @arity 1 */
  toSorted(compare?: Comparator<number>): this {
    checkComparator(compare);
    return new this.kind(this).sort(compare);
  }

  with(position: AsNumber, given: unknown): this {
    this.validate();
    const offset = toInteger(position);
    const index = offset < 0 ? offset + this.length : offset;
    const copy = new this.kind(this.length);
    const value = toElement(this, given);
    const at = checkedIndex(index, this.length - 1, "Invalid typed array index");
    copy.copyIn(this, 0, min(copy.length, this.length));
    copy[at] = value;
    return copy;
  }

  map(transform: Visitor<number, number>, receiver?: unknown): this {
    const length = this.lengthFor(transform);
    const result = this.checkedSpecies(new this.species(length), length);
    for (let index = 0; index < length; index++)
      result[index] = toElement(this, callFunction(transform, receiver, itemAt(this, index), index, this));
    return result;
  }

  filter(test: Visitor<number, unknown>, receiver?: unknown): this {
    const kept: number[] = [];
    for (let index = 0, length = this.lengthFor(test); index < length; index++) {
      const item = itemAt(this, index);
      if (callFunction(test, receiver, item, index, this)) kept.push(item);
    }
    const result = this.checkedSpecies(new this.species(kept.length), kept.length);
    result.copyIn(kept, 0, kept.length);
    return result;
  }

  /** @internal */
  sameViewOf(buffer: ArrayBuffer): this {
    return new this.kind(buffer, this.offset, this.fixedLength);
  }

  /**
   * Undefined if it reaches to the end of a resizable buffer, wherever that is.
   * @internal
   */
  get fixedLength(): number | undefined {
    return getSlot(this, "isTracking") === true
      ? undefined
      : (getSlot<number | undefined>(this, "lastLength") ?? this.length);
  }

  /** @internal */
  refit(buffer: ArrayBuffer): void {
    const room = buffer.isDetached ? -1 : floor((buffer.size - this.offset) / this.width);
    const length = this.fixedLength ?? room;
    const isOutside = room < 0 || length > room;
    changesLength(this);
    setSlot(this, "lastLength", length);
    setSlot(this, "isOutside", isOutside);
    this.attach(buffer.bytes, this.offset, isOutside ? 0 : length);
  }

  /** The built-in class of its elements. */
  protected get kind(): Species<this> {
    throw new TypeError("Abstract class TypedArray not directly constructable");
  }

  private get width(): number {
    return this.kind.BYTES_PER_ELEMENT;
  }

  private get species(): Species<this> {
    return (isSubclassed(this) ? (speciesOf(this) ?? this.kind) : this.constructor) as Species<this>;
  }

  private checkedSpecies(made: this, length: number): this {
    if (!isSubclassed(this)) return made;
    requireSameContent(this, madeArray(made, length));
    return made;
  }

  private copyIn(source: ArrayLike<number>, at: number, count: number): void {
    if (!(source instanceof TypedArray)) {
      for (let index = 0; index < count; index++) this[at + index] = toElement(this, getProperty(source, index));
      return;
    }
    source.validate();
    if (source.kind === this.kind) {
      ts_view_copy(this, at, source, 0, count);
      return;
    }
    requireSameContent(this, source);
    const items = source.bytes === this.bytes ? denseCopy(source) : source;
    for (let index = 0; index < count; index++) setElement(this, at + index, elementAt(items, index));
  }

  private lookAt(buffer: ArrayBuffer, byteOffset: number, length: number | undefined): void {
    const { width } = this;
    const offset = checkedIndex(byteOffset, MAX_BYTES, "Start offset is outside the bounds of the buffer");
    const wanted = length === undefined || offset % width !== 0 ? undefined : asNumber(length);
    if (offset % width === 0) buffer.requireAttached();
    const room = (buffer.size - offset) / width;
    const tracks = buffer.limit !== undefined && wanted === undefined;
    if (offset % width !== 0 || (wanted === undefined && !tracks && room % 1 !== 0))
      throw new RangeError("The offset and the length of a typed array must be multiples of its element size");
    const count = checkedIndex(wanted ?? room, room, "Invalid typed array length");
    this.ownBuffer = buffer;
    this.attach(buffer.bytes, offset, count);
    if (tracks) setSlot(this, "isTracking", true);
    if (buffersMayChange()) follow(this, buffer);
  }

  private makeBuffer(): ArrayBuffer {
    const { length, width, bytes } = this;
    const buffer = width === 1 ? bufferOfBytes(length, bytes) : new ArrayBuffer(length * width, bytes);
    this.ownBuffer = buffer;
    if (buffersMayChange()) follow(this, buffer);
    return buffer;
  }

  private allocate(length: number): void {
    const count = checkedIndex(length, MAX_BYTES / this.width, "Invalid typed array length");
    this.attach(ts_bytes_new(count * this.width), 0, count);
  }

  private attach(bytes: Handle, byteOffset: number, length: number): void {
    this.bytes = bytes;
    this.offset = byteOffset;
    ts_view_init(this, bytes, byteOffset, length);
  }
}
