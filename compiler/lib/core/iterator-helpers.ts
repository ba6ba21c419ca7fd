// What the methods of `Iterator.prototype` are built from.
import { asNumber, callFunction } from "../intrinsics.ts";
import { anObject, callable, optionalMethod } from "./checks.ts";
import { toInteger } from "./conversions.ts";
import { BuiltinIterator, type Cursor, cursorOver, stopIterator } from "./cursor.ts";

const UNSTARTED = 0;
const SUSPENDED = 1;
const RUNNING = 2;
const FINISHED = 3;

/**
 * @name Iterator Helper
 * @anonymous
 * @branded
 */
export class IteratorHelper<T> extends BuiltinIterator<T> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Iterator Helper";
  /** @internal */
  declare current: T;
  private state = UNSTARTED;
  private readonly produce: (helper: IteratorHelper<T>) => boolean;
  private readonly stop: () => void;

  constructor(produce: (helper: IteratorHelper<T>) => boolean, stop: () => void) {
    super();
    this.produce = produce;
    this.stop = stop;
  }

  /** @internal */
  emit(value: T): true {
    this.current = value;
    return true;
  }

  /** @internal */
  advance(): boolean {
    if (!this.begin()) return false;
    let hasItem = false;
    try {
      hasItem = this.produce(this);
    } finally {
      this.state = hasItem ? SUSPENDED : FINISHED;
    }
    return hasItem;
  }

  /** @internal */
  override close(): void {
    const hasStarted = this.state !== UNSTARTED;
    if (!this.begin()) return;
    if (!hasStarted) this.state = FINISHED;
    try {
      this.stop();
    } finally {
      this.state = FINISHED;
    }
  }

  return(): IteratorResult<T, undefined> {
    this.close();
    return { value: undefined, done: true };
  }

  private begin(): boolean {
    if (this.state === RUNNING) throw new TypeError("Generator is already running");
    if (this.state === FINISHED) return false;
    this.state = RUNNING;
    return true;
  }
}

/** The iterator of an iterable, or else the value itself. */
export function flattenable<T>(source: Iterable<T> | Iterator<T>): Iterator<T> {
  const open = optionalMethod((source as Partial<Iterable<T>>)[Symbol.iterator]);
  return anObject(open === undefined ? (source as Iterator<T>) : callFunction(open, source));
}

/** If `action` throws, `close` is called, and an error of its own is lost. */
export function closingOnError<R>(close: () => void, action: () => R): R {
  try {
    return action();
  } catch (error) {
    try {
      close();
    } catch {}
    throw error;
  }
}

export type Visitor<T, R> = (value: T, index: number) => R;

/** An iterator's items, each with what a callback makes of it. */
export class Visit<T, R> {
  readonly cursor: Cursor<T>;
  declare item: T;
  declare outcome: R;
  private readonly visitor: Visitor<T, R>;
  private count = 0;

  /** `given` is the program's own callback, where `visitor` only leads to it. */
  constructor(iterator: Iterator<T>, visitor: Visitor<T, R>, given: unknown) {
    anObject(iterator);
    if (typeof given !== "function")
      closingOnError(
        () => stopIterator(iterator),
        () => callable(given),
      );
    this.cursor = cursorOver(iterator);
    this.visitor = visitor;
  }

  advance(): boolean {
    const { cursor, visitor } = this;
    if (!cursor.advance()) return false;
    const item = cursor.current;
    this.item = item;
    this.outcome = closingOnError(
      () => cursor.close(),
      () => visitor(item, this.count++),
    );
    return true;
  }

  /** Goes on to the first item whose outcome has this truth. */
  seek(wanted: boolean): boolean {
    while (this.advance()) if (!!this.outcome === wanted) return true;
    return false;
  }

  /** The same, and then stops the iterator. */
  stopAt(wanted: boolean): boolean {
    if (!this.seek(wanted)) return false;
    this.cursor.close();
    return true;
  }
}

export function checkedLimit<T, L>(iterator: Iterator<T>, limit: L): number {
  anObject(iterator);
  return closingOnError(
    () => stopIterator(iterator),
    () => {
      const count = asNumber(limit);
      if (!(count > -1) || (count > Number.MAX_SAFE_INTEGER && count < Infinity))
        throw new RangeError(`${count} is not a count`);
      return toInteger(count);
    },
  );
}

export function flatMapped<T, U>(iterator: Iterator<T>, transform: Visitor<T, Iterable<U>>): IteratorHelper<U> {
  const visit = new Visit(
    iterator,
    (item, index) => cursorOver(flattenable(anObject(transform(item, index)))),
    transform,
  );
  const closeOuter = (): void => visit.cursor.close();
  let inner: Cursor<U> | undefined;
  return new IteratorHelper<U>(
    (helper) => {
      while (inner === undefined || !closingOnError(closeOuter, () => inner?.advance())) {
        if (!visit.advance()) return false;
        inner = visit.outcome;
      }
      return helper.emit(inner.current);
    },
    () => {
      closingOnError(closeOuter, () => inner?.close());
      closeOuter();
    },
  );
}
