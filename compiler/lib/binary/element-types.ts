import { TypedArray } from "./typed-array.ts";

/**
 * @elements int8
 * @specialize
 */
export class Int8Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 1;

  protected override kindName(): string {
    return "Int8Array";
  }
}

/**
 * @elements uint8
 * @specialize
 */
export class Uint8Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 1;

  protected override kindName(): string {
    return "Uint8Array";
  }
}

/**
 * @elements clamped
 * @specialize
 */
export class Uint8ClampedArray extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 1;

  protected override kindName(): string {
    return "Uint8ClampedArray";
  }
}

/**
 * @elements int16
 * @distinct
 * @specialize
 */
export class Int16Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 2;

  protected override kindName(): string {
    return "Int16Array";
  }
}

/**
 * @elements uint16
 * @distinct
 * @specialize
 */
export class Uint16Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 2;

  protected override kindName(): string {
    return "Uint16Array";
  }
}

/**
 * @elements int32
 * @distinct
 * @specialize
 */
export class Int32Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 4;

  protected override kindName(): string {
    return "Int32Array";
  }
}

/**
 * @elements uint32
 * @distinct
 * @specialize
 */
export class Uint32Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 4;

  protected override kindName(): string {
    return "Uint32Array";
  }
}

/**
 * @elements float32
 * @distinct
 * @specialize
 */
export class Float32Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 4;

  protected override kindName(): string {
    return "Float32Array";
  }
}

/**
 * @elements float64
 * @distinct
 * @specialize
 */
export class Float64Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 8;

  protected override kindName(): string {
    return "Float64Array";
  }
}

/**
 * @elements bigint64
 * @distinct
 * @specialize
 */
export class BigInt64Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 8;

  protected override kindName(): string {
    return "BigInt64Array";
  }
}

/**
 * @elements biguint64
 * @distinct
 * @specialize
 */
export class BigUint64Array extends TypedArray {
  static override readonly BYTES_PER_ELEMENT = 8;

  protected override kindName(): string {
    return "BigUint64Array";
  }
}
