import { callable } from "../core/checks.ts";
import { callFunction, isAltered } from "../intrinsics.ts";
import { Keyed, TableIterator } from "./map.ts";
import { Operand, type SetLike } from "./set-like.ts";

/**
 * @name Set Iterator
 * @anonymous
 */
abstract class SetIterator<T, Item> extends TableIterator<T, T, Item> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Set Iterator";
}

/** @name Set Iterator */
class ItemIterator<T> extends SetIterator<T, T> {
  get current(): T {
    return this.owner.keyAt(this.index);
  }
}

/** @name Set Iterator */
export class PairIterator<T> extends SetIterator<T, [T, T]> {
  get current(): [T, T] {
    const item = this.owner.keyAt(this.index);
    return [item, item];
  }
}

/** @branded */
export class Set<T> extends Keyed<T, T> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Set";

  constructor(items?: Iterable<T> | null) {
    super(false);
    if (items === undefined || items === null) return;
    if (isAltered(this)) {
      const add = callable(this.add);
      for (const item of items) callFunction(add, this, item);
    } else {
      this.expect$(items);
      for (const item of items) this.add(item);
    }
  }

  static get [Symbol.species](): unknown {
    return this;
  }

  add(item: T): this {
    this.enter$(item);
    return this;
  }

  union(given: SetLike<T>): Set<T> {
    const cursor = new Operand(given).open();
    const result = this.copy$();
    while (cursor.advance()) result.enter$(cursor.current);
    return result;
  }

  intersection(given: SetLike<T>): Set<T> {
    const other = new Operand(given);
    const result = new Set<T>();
    const walksThis = this.count$() <= other.size;
    for (const cursor = walksThis ? new ItemIterator(this) : other.open(); cursor.advance(); ) {
      const item = cursor.current;
      if (walksThis ? other.has(item) : this.holds$(item)) result.enter$(item);
    }
    return result;
  }

  difference(given: SetLike<T>): Set<T> {
    const other = new Operand(given);
    const result = this.copy$();
    const walksThis = this.count$() <= other.size;
    for (const cursor = walksThis ? new ItemIterator(result) : other.open(); cursor.advance(); ) {
      const item = cursor.current;
      if (!walksThis || other.has(item)) result.remove$(item);
    }
    return result;
  }

  symmetricDifference(given: SetLike<T>): Set<T> {
    const cursor = new Operand(given).open();
    const result = this.copy$();
    while (cursor.advance()) {
      const item = cursor.current;
      if (this.holds$(item)) result.remove$(item);
      else result.enter$(item);
    }
    return result;
  }

  isSubsetOf(given: SetLike<T>): boolean {
    const other = new Operand(given);
    return this.count$() <= other.size && !this.some$((item) => !other.has(item));
  }

  isSupersetOf(given: SetLike<T>): boolean {
    const other = new Operand(given);
    return this.count$() >= other.size && !other.some((item) => !this.holds$(item));
  }

  isDisjointFrom(given: SetLike<T>): boolean {
    const other = new Operand(given);
    return this.count$() <= other.size
      ? !this.some$((item) => other.has(item))
      : !other.some((item) => this.holds$(item));
  }

  /** @internal */
  valueAt(index: number): T {
    return this.keyAt(index);
  }

  entries(): PairIterator<T> {
    return new PairIterator(this);
  }

  /** @alias keys Symbol.iterator */
  values(): ItemIterator<T> {
    return new ItemIterator(this);
  }

  private some$(test: (item: T) => boolean): boolean {
    for (const cursor = new ItemIterator(this); cursor.advance(); ) if (test(cursor.current)) return true;
    return false;
  }

  private copy$(): Set<T> {
    const copy = new Set<T>();
    for (const cursor = new ItemIterator(this); cursor.advance(); ) copy.enter$(cursor.current);
    return copy;
  }
}
