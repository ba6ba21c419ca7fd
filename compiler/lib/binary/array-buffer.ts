import { MAX_LENGTH } from "../constants.ts";
import { relativeIndex, toInteger } from "../core/conversions.ts";
import { speciesOf } from "../core/model/species.ts";
import {
  type AsNumber,
  asNumber,
  constructWith,
  getSlot,
  type Handle,
  isObject,
  isSubclassed,
  max,
  setSlot,
} from "../intrinsics.ts";
import { DataView } from "./data-view.ts";
import { Uint8Array } from "./element-types.ts";
import { ts_bytes_new, ts_bytes_resize } from "./native.ts";
import { refitViews, refuseDetached } from "./resizing.ts";
import { TypedArray } from "./typed-array.ts";

export const MAX_BYTES = MAX_LENGTH;

function outOfRange(message: string): RangeError {
  return new RangeError(message);
}

/** @specialize */
export function checkedIndex(value: number, limit: number, message: string): number {
  const index = toInteger(value);
  if (!(index >= 0 && index <= limit && index <= MAX_BYTES)) throw outOfRange(message);
  return index;
}

/**
 * Buffers are told apart so that the compiler sees which typed arrays share bytes.
 * @distinct
 * @branded
 */
export class ArrayBuffer {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "ArrayBuffer";
  /** @internal */
  declare size: number;
  /**
   * There may be more of them than `size`.
   * @internal
   */
  declare bytes: Handle;

  static get [Symbol.species](): unknown {
    return this;
  }

  /**
   * In place of the options, a typed array passes the bytes that it has had all along.
   * @arity 1
   */
  constructor(byteLength: AsNumber = 0, options?: { maxByteLength?: unknown } | Handle) {
    this.size = checkedIndex(byteLength, MAX_BYTES, "Array buffer allocation failed");
    const limit = isObject(options) ? (options as { maxByteLength?: unknown }).maxByteLength : undefined;
    if (limit !== undefined) this.limitTo(asNumber(limit));
    this.bytes =
      isObject(options) || typeof options !== "object" || options === null ? ts_bytes_new(this.size) : options;
  }

  static isView<T>(value: T): boolean {
    return value instanceof TypedArray || value instanceof DataView;
  }

  get byteLength(): number {
    return this.size;
  }

  get maxByteLength(): number {
    return this.isDetached ? 0 : (this.limit ?? this.size);
  }

  get resizable(): boolean {
    return this.limit !== undefined;
  }

  get detached(): boolean {
    return this.isDetached;
  }

  /** @arity 2 */
  slice(start: AsNumber = 0, end?: AsNumber): ArrayBuffer {
    const whole = new Uint8Array(this);
    if (!isSubclassed(this)) return whole.slice(start, end).buffer;
    const from = relativeIndex(start, this.size);
    const count = max(0, relativeIndex(end ?? this.size, this.size) - from);
    const species = speciesOf(this) ?? ArrayBuffer;
    const result = constructWith(species, species, [count]);
    if (!(result instanceof ArrayBuffer) || result === this || result.size < count)
      throw new TypeError("The species did not make another ArrayBuffer that is long enough");
    new Uint8Array(result).set(whole.subarray(from, from + count));
    return result;
  }

  resize(byteLength: unknown): void {
    const { limit } = this;
    if (limit === undefined) throw new TypeError("The ArrayBuffer is not resizable");
    const wanted = asNumber(byteLength);
    this.requireAttached();
    const size = checkedIndex(wanted, limit, "Invalid length");
    this.bytes = ts_bytes_resize(this.bytes, this.size, size, limit);
    this.size = size;
    refitViews(this);
  }

  transfer(byteLength?: AsNumber): ArrayBuffer {
    return this.moveOut(byteLength, this.limit);
  }

  transferToFixedLength(byteLength?: AsNumber): ArrayBuffer {
    return this.moveOut(byteLength, undefined);
  }

  /** @internal */
  get limit(): number | undefined {
    return getSlot(this, "limit");
  }

  /** @internal */
  get isDetached(): boolean {
    return getSlot(this, "isDetached") === true;
  }

  /** @internal */
  requireAttached(): void {
    if (this.isDetached) refuseDetached();
  }

  private limitTo(given: number): void {
    const limit = checkedIndex(given, MAX_BYTES, "Invalid array buffer max length");
    if (limit < this.size) throw outOfRange("Invalid array buffer max length");
    setSlot(this, "limit", limit);
  }

  /** Views of bytes over both buffers keep the compiler from giving either the machine's own byte order. */
  private moveOut(byteLength: number | undefined, limit: number | undefined): ArrayBuffer {
    const size = checkedIndex(byteLength ?? this.size, MAX_BYTES, "Invalid array buffer length");
    const whole = new Uint8Array(this);
    const result = new ArrayBuffer(size, size === this.size ? this.bytes : undefined);
    if (limit !== undefined) result.limitTo(limit);
    const target = new Uint8Array(result);
    if (size !== this.size) target.set(whole.subarray(0, size));
    this.size = 0;
    setSlot(this, "isDetached", true);
    refitViews(this);
    return result;
  }
}
