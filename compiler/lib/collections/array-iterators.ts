// Iterators over arrays and typed arrays. They see elements added meanwhile, but once done they stay done.

import { BuiltinIterator } from "../core/cursor.ts";

const DONE = 0x7fffffff;

export abstract class ArrayIterator<T, Item> extends BuiltinIterator<Item> {
  protected readonly source: ArrayLike<T>;
  private position = 0;

  constructor(source: ArrayLike<T>) {
    super();
    this.source = source;
  }

  advance(): boolean {
    const index = this.position;
    if (index < this.source.length) {
      this.current = this.itemAt(index);
      this.position = index + 1;
      return true;
    }
    this.position = DONE;
    return false;
  }

  protected abstract itemAt(index: number): Item;
}

/** @name Array Iterator */
export class ArrayKeys extends ArrayIterator<unknown, number> {
  protected itemAt(index: number): number {
    return index;
  }
}

/** @name Array Iterator */
export class ArrayValues<T> extends ArrayIterator<T, T> {
  protected itemAt(index: number): T {
    return this.source[index];
  }
}

/** @name Array Iterator */
export class ArrayEntries<T> extends ArrayIterator<T, [number, T]> {
  protected itemAt(index: number): [number, T] {
    return [index, this.source[index]];
  }
}
