// The base of Buffer: its methods for binary numbers.

import { ts_bigint_read, ts_bigint_write } from "../bigint/native.ts";
import type { AsNumber } from "../intrinsics.ts";
import { checkRange, outOfRange } from "../system/errors.ts";

function readUnsigned(bytes: Uint8Array, offset: number, size: number, isLittleEndian: boolean): number {
  checkRange("offset", offset, 0, bytes.length - size);
  let value = 0;
  for (let i = 0; i < size; i++) value = value * 256 + bytes[offset + (isLittleEndian ? size - 1 - i : i)];
  return value;
}

function readSigned(bytes: Uint8Array, offset: number, size: number, isLittleEndian: boolean): number {
  const value = readUnsigned(bytes, offset, size, isLittleEndian);
  return value < valueCount(size) / 2 ? value : value - valueCount(size);
}

function readBigInt(bytes: Uint8Array, offset: number, isLittleEndian: boolean, isSigned: boolean): bigint {
  checkRange("offset", offset, 0, bytes.length - 8);
  return ts_bigint_read(bytes, offset, isSigned, isLittleEndian);
}

function writeBigInt(
  bytes: Uint8Array,
  value: bigint,
  offset: number,
  isLittleEndian: boolean,
  isSigned: boolean,
): number {
  if (value < (isSigned ? -0x8000000000000000n : 0n) || value > (isSigned ? 0x7fffffffffffffffn : 0xffffffffffffffffn))
    throw outOfRange("value", isSigned ? ">= -(2n ** 63n) and < 2n ** 63n" : ">= 0n and < 2n ** 64n", `${value}n`);
  checkRange("offset", offset, 0, bytes.length - 8);
  ts_bigint_write(bytes, offset, isLittleEndian, value);
  return offset + 8;
}

function valueCount(size: number): number {
  return size > 3 ? 0x1000000 * (1 << (8 * size - 24)) : 1 << (8 * size);
}

function writeInteger(
  bytes: Uint8Array,
  value: AsNumber,
  offset: number,
  size: number,
  isLittleEndian: boolean,
  isSigned: boolean,
): number {
  const least = isSigned ? -valueCount(size) / 2 : 0;
  // The fraction counts for the range, although it is not written.
  checkRange("value", (value < 0 ? Math.floor(value) : Math.ceil(value)) || 0, least, least + valueCount(size) - 1);
  let rest = Math.trunc(value) || 0;
  checkRange("offset", offset, 0, bytes.length - size);
  for (let i = 0; i < size; i++) {
    bytes[offset + (isLittleEndian ? i : size - 1 - i)] = rest;
    rest = Math.floor(rest / 256);
  }
  return offset + size;
}

function viewAt(bytes: Uint8Array, offset: number, size: number): DataView {
  checkRange("offset", offset, 0, bytes.length - size);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

/** @specialize */
export abstract class BinaryNumbers extends Uint8Array {
  readUInt8(offset = 0): number {
    return readUnsigned(this, offset, 1, false);
  }

  writeUInt8(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 1, false, false);
  }

  readUInt16LE(offset = 0): number {
    return readUnsigned(this, offset, 2, true);
  }

  writeUInt16LE(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 2, true, false);
  }

  readUInt16BE(offset = 0): number {
    return readUnsigned(this, offset, 2, false);
  }

  writeUInt16BE(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 2, false, false);
  }

  readUInt32LE(offset = 0): number {
    return readUnsigned(this, offset, 4, true);
  }

  writeUInt32LE(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 4, true, false);
  }

  readUInt32BE(offset = 0): number {
    return readUnsigned(this, offset, 4, false);
  }

  writeUInt32BE(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 4, false, false);
  }

  readUIntLE(offset: number, size: number): number {
    return readUnsigned(this, offset, size, true);
  }

  writeUIntLE(value: number, offset: number, size: number): number {
    return writeInteger(this, value, offset, size, true, false);
  }

  readUIntBE(offset: number, size: number): number {
    return readUnsigned(this, offset, size, false);
  }

  writeUIntBE(value: number, offset: number, size: number): number {
    return writeInteger(this, value, offset, size, false, false);
  }

  readInt8(offset = 0): number {
    return readSigned(this, offset, 1, false);
  }

  writeInt8(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 1, false, true);
  }

  readInt16LE(offset = 0): number {
    return readSigned(this, offset, 2, true);
  }

  writeInt16LE(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 2, true, true);
  }

  readInt16BE(offset = 0): number {
    return readSigned(this, offset, 2, false);
  }

  writeInt16BE(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 2, false, true);
  }

  readInt32LE(offset = 0): number {
    return readSigned(this, offset, 4, true);
  }

  writeInt32LE(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 4, true, true);
  }

  readInt32BE(offset = 0): number {
    return readSigned(this, offset, 4, false);
  }

  writeInt32BE(value: number, offset = 0): number {
    return writeInteger(this, value, offset, 4, false, true);
  }

  readIntLE(offset: number, size: number): number {
    return readSigned(this, offset, size, true);
  }

  writeIntLE(value: number, offset: number, size: number): number {
    return writeInteger(this, value, offset, size, true, true);
  }

  readIntBE(offset: number, size: number): number {
    return readSigned(this, offset, size, false);
  }

  writeIntBE(value: number, offset: number, size: number): number {
    return writeInteger(this, value, offset, size, false, true);
  }

  readFloatLE(offset = 0): number {
    return viewAt(this, offset, 4).getFloat32(0, true);
  }

  writeFloatLE(value: number, offset = 0): number {
    viewAt(this, offset, 4).setFloat32(0, value, true);
    return offset + 4;
  }

  readFloatBE(offset = 0): number {
    return viewAt(this, offset, 4).getFloat32(0, false);
  }

  writeFloatBE(value: number, offset = 0): number {
    viewAt(this, offset, 4).setFloat32(0, value, false);
    return offset + 4;
  }

  readDoubleLE(offset = 0): number {
    return viewAt(this, offset, 8).getFloat64(0, true);
  }

  writeDoubleLE(value: number, offset = 0): number {
    viewAt(this, offset, 8).setFloat64(0, value, true);
    return offset + 8;
  }

  readDoubleBE(offset = 0): number {
    return viewAt(this, offset, 8).getFloat64(0, false);
  }

  writeDoubleBE(value: number, offset = 0): number {
    viewAt(this, offset, 8).setFloat64(0, value, false);
    return offset + 8;
  }

  readBigInt64LE(offset = 0): bigint {
    return readBigInt(this, offset, true, true);
  }

  writeBigInt64LE(value: bigint, offset = 0): number {
    return writeBigInt(this, value, offset, true, true);
  }

  readBigInt64BE(offset = 0): bigint {
    return readBigInt(this, offset, false, true);
  }

  writeBigInt64BE(value: bigint, offset = 0): number {
    return writeBigInt(this, value, offset, false, true);
  }

  readBigUInt64LE(offset = 0): bigint {
    return readBigInt(this, offset, true, false);
  }

  writeBigUInt64LE(value: bigint, offset = 0): number {
    return writeBigInt(this, value, offset, true, false);
  }

  readBigUInt64BE(offset = 0): bigint {
    return readBigInt(this, offset, false, false);
  }

  writeBigUInt64BE(value: bigint, offset = 0): number {
    return writeBigInt(this, value, offset, false, false);
  }

  readBigUint64LE(offset = 0): bigint {
    return readBigInt(this, offset, true, false);
  }

  writeBigUint64LE(value: bigint, offset = 0): number {
    return writeBigInt(this, value, offset, true, false);
  }

  readBigUint64BE(offset = 0): bigint {
    return readBigInt(this, offset, false, false);
  }

  writeBigUint64BE(value: bigint, offset = 0): number {
    return writeBigInt(this, value, offset, false, false);
  }
}
