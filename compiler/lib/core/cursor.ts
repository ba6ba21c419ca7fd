// A cursor is an iterator without result objects. `for...of`, spread and destructuring are lowered to cursors.

import { callFunction, codeUnit, isAltered } from "../intrinsics.ts";
import { IteratorMethods } from "./iterator-methods.ts";

export interface Cursor<T> {
  /** The item that the last successful `advance` reached. */
  readonly current: T;
  advance(): boolean;
  /** Called when the consumer stops early. */
  close(): void;
}

/**
 * The base of the library's iterators and of generators, which are all their own cursors.
 * @internal
 */
export abstract class NativeIterator extends IteratorMethods {
  abstract advance(): boolean;

  close(): void {
    // Built-in iterators have no `return`: a second loop goes on where the first one stopped.
  }
}

/** @branded */
export abstract class BuiltinIterator<T> extends NativeIterator implements Cursor<T> {
  /**
   * Where this is a getter, a pair that a loop takes apart at once can stay off the heap.
   * @internal
   */
  abstract readonly current: T;

  next(): IteratorResult<T, undefined> {
    return this.advance() ? { value: this.current, done: false } : { value: undefined, done: true };
  }
}

/** What an iterator's methods return must be an object. */
export function checkedStep<T>(step: T): T {
  if (typeof step === "object" ? step !== null : typeof step === "function") return step;
  throw new TypeError("Iterator result is not an object");
}

export function isAbsent<T>(method: T): boolean {
  return method === undefined || method === null;
}

export function stopIterator<T>(iterator: Iterator<T>): void {
  const stop = iterator.return;
  if (!isAbsent(stop)) checkedStep(callFunction(stop, iterator));
}

export class IteratorCursor<T> implements Cursor<T> {
  declare current: T;
  private readonly iterator: Iterator<T>;
  /** It is looked up only once. */
  private readonly next: () => IteratorResult<T>;

  constructor(iterator: Iterator<T>) {
    this.iterator = iterator;
    this.next = iterator.next;
  }

  step(): IteratorResult<T> {
    return checkedStep(callFunction(this.next, this.iterator));
  }

  advance(): boolean {
    const step = this.step();
    if (step.done) return false;
    this.current = step.value;
    return true;
  }

  close(): void {
    stopIterator(this.iterator);
  }
}

export function cursorOver<T>(iterator: Iterator<T>): Cursor<T> {
  return iterator instanceof NativeIterator && !isAltered(iterator)
    ? (iterator as unknown as Cursor<T>)
    : new IteratorCursor(iterator);
}

export function openCursor<T>(iterable: Iterable<T>): Cursor<T> {
  return cursorOver(iterable[Symbol.iterator]());
}

/** The code point at an index below the length. */
export function pointAt(text: string, index: number): number {
  const unit = codeUnit(text, index);
  if ((unit & 0xfc00) !== 0xd800 || index + 1 >= text.length) return unit;
  const next = codeUnit(text, index + 1);
  return (next & 0xfc00) === 0xdc00 ? 0x10000 + ((unit & 0x3ff) << 10) + (next & 0x3ff) : unit;
}

/** How many code units a code point takes. */
export function widthOf(point: number): number {
  return point > 0xffff ? 2 : 1;
}
