// The `Iterator` namespace.
import { callFunction } from "../intrinsics.ts";
import { anObject, callable, optionalMethod } from "./checks.ts";
import { type Cursor, cursorOver } from "./cursor.ts";
import { flattenable, IteratorHelper } from "./iterator-helpers.ts";
import { IteratorMethods } from "./iterator-methods.ts";
import { isPrototypeOf } from "./model/prototypes.ts";

export { call as construct, IteratorMethods as prototype };

/** @name Iterator */
export function call(): never {
  throw new TypeError("Abstract class Iterator not directly constructable");
}

/**
 * @name Object
 * @anonymous
 * @branded
 */
class Wrapper<T> extends IteratorMethods {
  private readonly wrapped: Iterator<T>;
  private readonly step: () => IteratorResult<T>;

  constructor(wrapped: Iterator<T>) {
    super();
    this.wrapped = wrapped;
    this.step = wrapped.next;
  }

  next(): IteratorResult<T> {
    return callFunction(this.step, this.wrapped);
  }

  return(): unknown {
    const stop = optionalMethod(this.wrapped.return);
    return stop === undefined ? { value: undefined, done: true } : callFunction(stop, this.wrapped);
  }
}

export function from<T>(source: Iterable<T> | Iterator<T>): unknown {
  const iterator = flattenable(typeof source === "string" ? source : anObject(source));
  return iterator instanceof IteratorMethods || isPrototypeOf(IteratorMethods.prototype, iterator)
    ? iterator
    : new Wrapper(iterator);
}

export function concat<T>(...sources: Iterable<T>[]): IteratorHelper<T> {
  const openers = sources.map((source) => callable(anObject(source)[Symbol.iterator]));
  let position = 0;
  let inner: Cursor<T> | undefined;
  return new IteratorHelper<T>(
    (helper) => {
      while (inner === undefined || !inner.advance()) {
        if (position === sources.length) return false;
        inner = cursorOver(anObject(callFunction(openers[position], sources[position++])));
      }
      return helper.emit(inner.current);
    },
    () => inner?.close(),
  );
}
