import { toBigInt } from "../bigint/conversions.ts";
import { ts_bigint_read, ts_bigint_write } from "../bigint/native.ts";
import type { AsNumber } from "../intrinsics.ts";
import { ArrayBuffer, checkedIndex } from "./array-buffer.ts";
import { Uint8Array } from "./element-types.ts";
import { ts_bytes_read, ts_bytes_write } from "./native.ts";

export class DataView {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "DataView";
  readonly buffer: ArrayBuffer;
  readonly byteOffset: number;
  readonly byteLength: number;
  /** It also tells the compiler that other views of the buffer are seen as bytes. */
  private readonly octets: Uint8Array;

  constructor(buffer: ArrayBuffer, byteOffset: AsNumber = 0, byteLength?: AsNumber) {
    if (!(buffer instanceof ArrayBuffer))
      throw new TypeError("First argument to DataView constructor must be an ArrayBuffer");
    const offset = checkedIndex(byteOffset, buffer.byteLength, "Invalid DataView offset");
    const room = buffer.byteLength - offset;
    this.buffer = buffer;
    this.byteOffset = offset;
    this.byteLength = checkedIndex(byteLength ?? room, room, "Invalid DataView length");
    this.octets = new Uint8Array(buffer, offset, this.byteLength);
  }

  getInt8(offset: AsNumber): number {
    return (this.read(offset, 1, false, false) << 24) >> 24;
  }

  setInt8(offset: AsNumber, value: AsNumber): void {
    this.write(offset, 1, false, false, value);
  }

  getUint8(offset: AsNumber): number {
    return this.read(offset, 1, false, false) & 0xff;
  }

  setUint8(offset: AsNumber, value: AsNumber): void {
    this.write(offset, 1, false, false, value);
  }

  getInt16(offset: AsNumber, isLittleEndian = false): number {
    return (this.read(offset, 2, false, isLittleEndian) << 16) >> 16;
  }

  setInt16(offset: AsNumber, value: AsNumber, isLittleEndian = false): void {
    this.write(offset, 2, false, isLittleEndian, value);
  }

  getUint16(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 2, false, isLittleEndian) & 0xffff;
  }

  setUint16(offset: AsNumber, value: AsNumber, isLittleEndian = false): void {
    this.write(offset, 2, false, isLittleEndian, value);
  }

  getInt32(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 4, false, isLittleEndian) | 0;
  }

  setInt32(offset: AsNumber, value: AsNumber, isLittleEndian = false): void {
    this.write(offset, 4, false, isLittleEndian, value);
  }

  getUint32(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 4, false, isLittleEndian) >>> 0;
  }

  setUint32(offset: AsNumber, value: AsNumber, isLittleEndian = false): void {
    this.write(offset, 4, false, isLittleEndian, value);
  }

  getFloat32(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 4, true, isLittleEndian);
  }

  setFloat32(offset: AsNumber, value: AsNumber, isLittleEndian = false): void {
    this.write(offset, 4, true, isLittleEndian, value);
  }

  getFloat64(offset: AsNumber, isLittleEndian = false): number {
    return this.read(offset, 8, true, isLittleEndian);
  }

  setFloat64(offset: AsNumber, value: AsNumber, isLittleEndian = false): void {
    this.write(offset, 8, true, isLittleEndian, value);
  }

  getBigInt64(offset: AsNumber, isLittleEndian = false): bigint {
    return ts_bigint_read(this.octets, this.locate(offset, 8), true, isLittleEndian);
  }

  setBigInt64(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.writeBigInt(offset, isLittleEndian, toBigInt(value));
  }

  getBigUint64(offset: AsNumber, isLittleEndian = false): bigint {
    return ts_bigint_read(this.octets, this.locate(offset, 8), false, isLittleEndian);
  }

  setBigUint64(offset: AsNumber, value: unknown, isLittleEndian = false): void {
    this.writeBigInt(offset, isLittleEndian, toBigInt(value));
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
    return checkedIndex(offset, this.byteLength - size, "Offset is outside the bounds of the DataView");
  }
}
