// Iterators over arrays and typed arrays. They see elements added meanwhile, but once done they stay done.

import { TypedReading } from "../binary/typed-reading.ts";
import { BuiltinIterator } from "../core/cursor.ts";
import { getProperty, lengthOf } from "../intrinsics.ts";

const DONE = 0x7fffffff;

/**
 * @name Array Iterator
 * @anonymous
 */
export abstract class ArrayIterator<T, Item> extends BuiltinIterator<Item> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Array Iterator";
  protected readonly source: ArrayLike<T>;
  protected index = 0;
  private position = 0;

  constructor(source: ArrayLike<T>) {
    super();
    this.source = source;
  }

  advance(): boolean {
    const index = this.position;
    if (index < lengthOf(this.source)) {
      this.index = index;
      this.position = index + 1;
      return true;
    }
    if (index !== DONE && this.source instanceof TypedReading) this.source.validate();
    this.position = DONE;
    return false;
  }
}

/** @name Array Iterator */
export class ArrayKeys extends ArrayIterator<unknown, number> {
  get current(): number {
    return this.index;
  }
}

/** @name Array Iterator */
export class ArrayValues<T> extends ArrayIterator<T, T> {
  get current(): T {
    return getProperty(this.source, this.index) as T;
  }
}

/** @name Array Iterator */
export class ArrayEntries<T> extends ArrayIterator<T, [number, T]> {
  get current(): [number, T] {
    return [this.index, getProperty(this.source, this.index) as T];
  }
}
