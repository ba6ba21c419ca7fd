// What every built-in iterator inherits.
import { argumentCount, callFunction, pushElement } from "../intrinsics.ts";
import { anObject, optionalMethod } from "./checks.ts";
import { cursorOver } from "./cursor.ts";
import { checkedLimit, flatMapped, IteratorHelper, Visit, type Visitor } from "./iterator-helpers.ts";
import { defineField } from "./model/general.ts";

/** Its type hides the accessor from `tsc`, which would not let a subclass have a field under the same key. */
const TAG: symbol = Symbol.toStringTag;

/**
 * @name Iterator
 * @statics ./iterator.ts
 */
export class IteratorMethods {
  get [TAG](): string {
    return "Iterator";
  }

  set [TAG](tag: unknown) {
    if (anObject(this) === IteratorMethods.prototype)
      throw new TypeError("The tag of Iterator.prototype cannot be set");
    defineField(this, TAG, tag);
  }

  /** @specialize */
  [Symbol.iterator](): this {
    return this;
  }

  [Symbol.dispose]<T>(this: Iterator<T>): void {
    const stop = optionalMethod(this.return);
    if (stop !== undefined) callFunction(stop, this);
  }

  map<T, U>(this: Iterator<T>, transform: Visitor<T, U>): IteratorHelper<U> {
    const visit = new Visit(this, transform, transform);
    return new IteratorHelper<U>(
      (helper) => visit.advance() && helper.emit(visit.outcome),
      () => visit.cursor.close(),
    );
  }

  filter<T>(this: Iterator<T>, test: Visitor<T, unknown>): IteratorHelper<T> {
    const visit = new Visit(this, test, test);
    return new IteratorHelper<T>(
      (helper) => visit.seek(true) && helper.emit(visit.item),
      () => visit.cursor.close(),
    );
  }

  take<T>(this: Iterator<T>, limit: number): IteratorHelper<T> {
    let remaining = checkedLimit(this, limit);
    const cursor = cursorOver(this);
    const produce = (helper: IteratorHelper<T>): boolean => {
      if (remaining-- > 0) return cursor.advance() && helper.emit(cursor.current);
      cursor.close();
      return false;
    };
    return new IteratorHelper<T>(produce, () => cursor.close());
  }

  drop<T>(this: Iterator<T>, limit: number): IteratorHelper<T> {
    let remaining = checkedLimit(this, limit);
    const cursor = cursorOver(this);
    const produce = (helper: IteratorHelper<T>): boolean => {
      for (; remaining > 0; remaining--) if (!cursor.advance()) return false;
      return cursor.advance() && helper.emit(cursor.current);
    };
    return new IteratorHelper<T>(produce, () => cursor.close());
  }

  flatMap<T, U>(this: Iterator<T>, transform: Visitor<T, Iterable<U>>): IteratorHelper<U> {
    return flatMapped(this, transform);
  }

  /**
   * @countsArguments
   * @arity 1
   */
  reduce<T>(this: Iterator<T>, combine: (total: T, item: T, index: number) => T, initial: T): T {
    let hasTotal = argumentCount() > 1;
    let total = initial;
    const visit = new Visit<T, T>(this, (item, index) => (hasTotal ? combine(total, item, index) : item), combine);
    for (; visit.advance(); hasTotal = true) total = visit.outcome;
    if (!hasTotal) throw new TypeError("Reduce of a done iterator with no initial value");
    return total;
  }

  toArray<T>(this: Iterator<T>): T[] {
    const items: T[] = [];
    for (const cursor = cursorOver(anObject(this)); cursor.advance(); ) pushElement(items, cursor.current);
    return items;
  }

  forEach<T>(this: Iterator<T>, action: Visitor<T, void>): void {
    const visit = new Visit(this, action, action);
    while (visit.advance());
  }

  some<T>(this: Iterator<T>, test: Visitor<T, unknown>): boolean {
    return new Visit(this, test, test).stopAt(true);
  }

  every<T>(this: Iterator<T>, test: Visitor<T, unknown>): boolean {
    return !new Visit(this, test, test).stopAt(false);
  }

  find<T>(this: Iterator<T>, test: Visitor<T, unknown>): T | undefined {
    const visit = new Visit(this, test, test);
    return visit.stopAt(true) ? visit.item : undefined;
  }
}
