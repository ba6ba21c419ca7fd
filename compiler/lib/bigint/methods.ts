import { toInteger } from "../core/conversions.ts";
import type { AsNumber } from "../intrinsics.ts";
import type { Locales } from "../text/locales.ts";
import { inThousands, type LocaleOptions, localeDigits } from "../text/number-methods.ts";
import { ts_bigint_to_string } from "./native.ts";

/**
 * @name BigInt
 * @arity 1
 * @specialize
 * @primitive bigint
 * @wraps bigint
 * @statics ./bigint.ts
 */
export class BigIntMethods {
  /** @prototype */
  readonly [Symbol.toStringTag] = "BigInt";

  toLocaleString(this: bigint, locales?: Locales, options?: LocaleOptions): string {
    const [least] = localeDigits(locales, options);
    return inThousands(`${this}`, ",") + (least > 0 ? `.${"0".repeat(least)}` : "");
  }

  toString(this: bigint, radix: AsNumber = 10): string {
    const base = toInteger(radix);
    if (base < 2 || base > 36) throw new RangeError("toString() radix must be between 2 and 36");
    return ts_bigint_to_string(this, base);
  }

  valueOf(this: bigint): bigint {
    return this;
  }
}
