// The other operand of Set's `union` and its kin: anything with a size, `has` and `keys`.
import { anObject, callable } from "../core/checks.ts";
import { toInteger } from "../core/conversions.ts";
import { type Cursor, cursorOver } from "../core/cursor.ts";
import { asNumber, callFunction } from "../intrinsics.ts";

export interface SetLike<T> {
  readonly size: number;
  has(item: T): boolean;
  keys(): Iterator<T>;
}

/** Each member is read once, and checked, before any is used. */
export class Operand<T> {
  readonly size: number;
  private readonly source: SetLike<T>;
  private readonly test: SetLike<T>["has"];
  private readonly list: SetLike<T>["keys"];

  constructor(source: SetLike<T>) {
    this.source = anObject(source);
    const size = asNumber(source.size);
    if (size !== size) throw new TypeError("The .size property must not be NaN");
    this.size = toInteger(size);
    if (this.size < 0) throw new RangeError(`${size} is an invalid size`);
    this.test = callable(source.has);
    this.list = callable(source.keys);
  }

  has(item: T): boolean {
    return !!callFunction(this.test, this.source, item);
  }

  open(): Cursor<T> {
    return cursorOver(anObject(callFunction(this.list, this.source)));
  }

  some(test: (item: T) => boolean): boolean {
    for (const cursor = this.open(); cursor.advance(); ) {
      if (!test(cursor.current)) continue;
      cursor.close();
      return true;
    }
    return false;
  }
}
