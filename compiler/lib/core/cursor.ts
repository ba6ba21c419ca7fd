// A cursor is an iterator without result objects. `for...of`, spread and destructuring are lowered to cursors.

import { codeUnit, stringOfUnit } from "../intrinsics.ts";

export interface Cursor<T> {
  /** The item that the last successful `advance` reached. */
  readonly current: T;
  advance(): boolean;
  /** Called when the consumer stops early. */
  close(): void;
}

/** The base of the library's iterators and of generators, which are all their own cursors. */
export abstract class NativeIterator {
  abstract advance(): boolean;

  close(): void {
    // Built-in iterators have no `return`: a second loop goes on where the first one stopped.
  }
}

export abstract class BuiltinIterator<T> extends NativeIterator implements Cursor<T> {
  declare current: T;

  next(): IteratorResult<T, undefined> {
    return this.advance() ? { value: this.current, done: false } : { value: undefined, done: true };
  }

  [Symbol.iterator](): this {
    return this;
  }
}

class IteratorCursor<T> implements Cursor<T> {
  declare current: T;
  private readonly iterator: Iterator<T>;

  constructor(iterator: Iterator<T>) {
    this.iterator = iterator;
  }

  advance(): boolean {
    const step = this.iterator.next();
    if (step.done) return false;
    this.current = step.value;
    return true;
  }

  close(): void {
    this.iterator.return?.();
  }
}

export function openCursor<T>(iterable: Iterable<T>): Cursor<T> {
  const iterator = iterable[Symbol.iterator]();
  return iterator instanceof NativeIterator ? (iterator as unknown as Cursor<T>) : new IteratorCursor(iterator);
}

/** The code point at an index below the length, as a string of one or two code units. */
export function stepString(text: string, index: number): string {
  const unit = codeUnit(text, index);
  const isPair =
    (unit & 0xfc00) === 0xd800 && index + 1 < text.length && (codeUnit(text, index + 1) & 0xfc00) === 0xdc00;
  return isPair ? text.slice(index, index + 2) : stringOfUnit(unit);
}
