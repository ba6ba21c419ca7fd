import { toBigInt } from "../bigint/conversions.ts";
import { ts_bigint_read, ts_bigint_write } from "../bigint/native.ts";
import { type AsNumber, asNumber } from "../intrinsics.ts";
import { ArrayBuffer, checkedIndex } from "./array-buffer.ts";
import { Uint8Array } from "./element-types.ts";
import { ts_bytes_read, ts_bytes_write, ts_f64_to_half, ts_half_to_f64 } from "./native.ts";

const OUTSIDE = "Offset is outside the bounds of the DataView";

/** An offset that no view could have is refused before the value is converted, and any other after that. */
function early<T extends number>(offset: T): T {
  if (offset <= -1 || offset === Infinity) checkedIndex(offset, 0, OUTSIDE);
  return offset;
}

/** @branded */
export class DataView {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "DataView";
  /** It also tells the compiler that other views of the buffer are seen as bytes. */
  private readonly octets: Uint8Array;

  constructor(buffer: ArrayBuffer, byteOffset = 0, byteLength?: number) {
    if (!(buffer instanceof ArrayBuffer))
      throw new TypeError("First argument to DataView constructor must be an ArrayBuffer");
    this.octets = new Uint8Array(buffer, byteOffset, byteLength);
  }

  get buffer(): ArrayBuffer {
    return this.octets.buffer;
  }

  get byteLength(): number {
    this.octets.validate();
    return this.octets.length;
  }

  get byteOffset(): number {
    this.octets.validate();
    return this.octets.byteOffset;
  }

  getInt8(offset: AsNumber): number {
    return (this.read(offset, 1, false, false) << 24) >> 24;
  }

  setInt8(offset: AsNumber, value: unknown): void {
    this.write(early(offset), 1, false, false, asNumber(value));
  }

  getUint8(offset: AsNumber): number {
    return this.read(offset, 1, false, false) & 0xff;
  }

  setUint8(offset: AsNumber, value: unknown): void {
    this.write(early(offset), 1, false, false, asNumber(value));
  }

  getInt16(offset: AsNumber, isLittleEndian = false): number {
    return (this.read(offset, 2, false, isLittleEndian) << 16) >> 16;
  }

  setInt16(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.write(early(offset), 2, false, isLittleEndian, asNumber(value));
  }

  getUint16(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 2, false, isLittleEndian) & 0xffff;
  }

  setUint16(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.write(early(offset), 2, false, isLittleEndian, asNumber(value));
  }

  getInt32(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 4, false, isLittleEndian) | 0;
  }

  setInt32(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.write(early(offset), 4, false, isLittleEndian, asNumber(value));
  }

  getUint32(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 4, false, isLittleEndian) >>> 0;
  }

  setUint32(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.write(early(offset), 4, false, isLittleEndian, asNumber(value));
  }

  getFloat16(offset: AsNumber, isLittleEndian = false): number {
    return ts_half_to_f64(this.read(offset, 2, false, isLittleEndian));
  }

  setFloat16(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.write(early(offset), 2, false, isLittleEndian, ts_f64_to_half(asNumber(value)));
  }

  getFloat32(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 4, true, isLittleEndian);
  }

  setFloat32(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.write(early(offset), 4, true, isLittleEndian, asNumber(value));
  }

  getFloat64(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 8, true, isLittleEndian);
  }

  setFloat64(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.write(early(offset), 8, true, isLittleEndian, asNumber(value));
  }

  getBigInt64(offset: AsNumber, isLittleEndian = false): bigint {
    return ts_bigint_read(this.octets, this.locate(offset, 8), true, isLittleEndian);
  }

  setBigInt64(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.writeBigInt(early(offset), isLittleEndian, toBigInt(value));
  }

  getBigUint64(offset: AsNumber, isLittleEndian = false): bigint {
    return ts_bigint_read(this.octets, this.locate(offset, 8), false, isLittleEndian);
  }

  setBigUint64(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.writeBigInt(early(offset), isLittleEndian, toBigInt(value));
  }

  /** @internal */
  sameViewOf(buffer: ArrayBuffer): DataView {
    return new DataView(buffer, this.byteOffset, this.octets.fixedLength);
  }

  private writeBigInt(offset: number, isLittleEndian: boolean, value: bigint): void {
    ts_bigint_write(this.octets, this.locate(offset, 8), isLittleEndian, value);
  }

  private read(offset: number, size: number, isFloat: boolean, isLittleEndian: boolean): number {
    return ts_bytes_read(this.octets, this.locate(offset, size), size, isFloat, !!isLittleEndian);
  }

  private write(offset: number, size: number, isFloat: boolean, isLittleEndian: boolean, value: number): void {
    ts_bytes_write(this.octets, this.locate(offset, size), size, isFloat, !!isLittleEndian, value);
  }

  private locate(offset: number, size: number): number {
    const { octets } = this;
    if (octets.isOutside) early(offset);
    octets.validate();
    return checkedIndex(offset, octets.length - size, OUTSIDE);
  }
}
