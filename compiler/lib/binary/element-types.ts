import { encodeHex } from "../system/bytes.ts";
import { type Base64Options, base64Reader, base64Writer, type Decoded, readHex, wellFormedBytes } from "./digits.ts";
import { TypedArray } from "./typed-array.ts";

/**
 * @elements int8
 * @specialize
 * @arity 3
 */
export class Int8Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 1;

  protected override get kind(): never {
    return Int8Array as never;
  }
}

/**
 * @elements uint8
 * @branded
 * @specialize
 * @arity 3
 */
export class Uint8Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 1;

  static fromHex(text: string): Uint8Array {
    return new Uint8Array(wellFormedBytes(readHex(text, Infinity)));
  }

  static fromBase64(text: string, options?: Base64Options): Uint8Array {
    return new Uint8Array(wellFormedBytes(base64Reader(text, options)(Infinity)));
  }

  /** @needsName */
  toHex(): string {
    this.validate();
    return encodeHex(this as never);
  }

  /** @needsName */
  toBase64(options?: Base64Options): string {
    const write = base64Writer(options);
    this.validate();
    return write(this as never);
  }

  /** @needsName */
  setFromHex(text: string): { read: number; written: number } {
    return this.take(readHex(text, this.length));
  }

  /** @needsName */
  setFromBase64(text: string, options?: Base64Options): { read: number; written: number } {
    return this.take(base64Reader(text, options)(this.length));
  }

  protected override get kind(): never {
    return Uint8Array as never;
  }

  /** The bytes before a fault are written too. */
  private take(decoded: Decoded): { read: number; written: number } {
    this.set(decoded.bytes);
    return { read: decoded.read, written: wellFormedBytes(decoded).length };
  }
}

/**
 * @elements clamped
 * @specialize
 * @arity 3
 */
export class Uint8ClampedArray extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 1;

  protected override get kind(): never {
    return Uint8ClampedArray as never;
  }
}

/**
 * @elements int16
 * @distinct
 * @specialize
 * @arity 3
 */
export class Int16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 2;

  protected override get kind(): never {
    return Int16Array as never;
  }
}

/**
 * @elements uint16
 * @distinct
 * @specialize
 * @arity 3
 */
export class Uint16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 2;

  protected override get kind(): never {
    return Uint16Array as never;
  }
}

/**
 * @elements int32
 * @distinct
 * @specialize
 * @arity 3
 */
export class Int32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 4;

  protected override get kind(): never {
    return Int32Array as never;
  }
}

/**
 * @elements uint32
 * @distinct
 * @specialize
 * @arity 3
 */
export class Uint32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 4;

  protected override get kind(): never {
    return Uint32Array as never;
  }
}

/**
 * @elements float16
 * @distinct
 * @specialize
 * @arity 3
 */
export class Float16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 2;

  protected override get kind(): never {
    return Float16Array as never;
  }
}

/**
 * @elements float32
 * @distinct
 * @specialize
 * @arity 3
 */
export class Float32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 4;

  protected override get kind(): never {
    return Float32Array as never;
  }
}

/**
 * @elements float64
 * @distinct
 * @specialize
 * @arity 3
 */
export class Float64Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 8;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 8;

  protected override get kind(): never {
    return Float64Array as never;
  }
}

/**
 * @elements bigint64
 * @distinct
 * @specialize
 * @arity 3
 */
export class BigInt64Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 8;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 8;

  protected override get kind(): never {
    return BigInt64Array as never;
  }
}

/**
 * @elements biguint64
 * @distinct
 * @specialize
 * @arity 3
 */
export class BigUint64Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 8;
  /** @prototype */
  readonly BYTES_PER_ELEMENT = 8;

  protected override get kind(): never {
    return BigUint64Array as never;
  }
}
