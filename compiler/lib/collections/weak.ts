/** @header "core/weak.h" */
// WeakMap and WeakSet.

import { callable } from "../core/checks.ts";
import { keyFor } from "../core/symbol.ts";
import { callFunction, type Handle, type int, isObject, recall, remember } from "../intrinsics.ts";
import { ts_table_add, ts_table_delete, ts_table_find, ts_table_set_value, ts_table_value } from "./table.ts";

export declare function ts_weak_table_new(hasValues: boolean): Handle;
export declare function ts_weak_generation(): int;

const INVALID_KEY = "Invalid value used as weak map key";

/** A registered symbol can be had again from its name, so it would never die. */
export function checkedWeakKey<K>(key: K, complaint: string): K {
  if (isObject(key)) return key;
  if (typeof key === "symbol" && keyFor(key) === undefined) return key;
  throw new TypeError(complaint);
}

/** @branded */
export class WeakMap<K, V> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "WeakMap";
  private readonly weakValues: Handle = ts_weak_table_new(true);

  constructor(entries?: Iterable<readonly [K, V]> | null) {
    if (entries === undefined || entries === null) return;
    const set = callable(this.set);
    for (const entry of entries) {
      if (!isObject(entry)) throw new TypeError("Iterator value is not an entry object");
      callFunction(set, this, entry[0], entry[1]);
    }
  }

  delete(key: K): boolean {
    return ts_table_delete(this.weakValues, key);
  }

  get(key: K): V | undefined {
    const index = ts_table_find(this.weakValues, key);
    return index < 0 ? undefined : recall<V>(this, "value", ts_table_value(this.weakValues, index));
  }

  set(key: K, value: V): this {
    this.store$(key, value);
    return this;
  }

  getOrInsert(key: K, value: V): V {
    return this.getOrCompute$(key, () => value);
  }

  getOrInsertComputed(key: K, compute: (key: K) => V): V {
    return this.getOrCompute$(key, callable(compute));
  }

  private getOrCompute$(key: K, compute: (key: K) => V): V {
    const index = ts_table_find(this.weakValues, checkedWeakKey(key, INVALID_KEY));
    return index < 0
      ? this.store$(key, compute(key))
      : recall<V>(this, "value", ts_table_value(this.weakValues, index));
  }

  private store$(key: K, value: V): V {
    const boxed = remember(this, "key", checkedWeakKey(key, INVALID_KEY));
    ts_table_set_value(this.weakValues, ts_table_add(this.weakValues, boxed), remember(this, "value", value));
    return value;
  }

  has(key: K): boolean {
    return ts_table_find(this.weakValues, key) >= 0;
  }
}

/** @branded */
export class WeakSet<T> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "WeakSet";
  private readonly weakItems: Handle = ts_weak_table_new(false);

  constructor(items?: Iterable<T> | null) {
    if (items === undefined || items === null) return;
    const add = callable(this.add);
    for (const item of items) callFunction(add, this, item);
  }

  delete(item: T): boolean {
    return ts_table_delete(this.weakItems, item);
  }

  has(item: T): boolean {
    return ts_table_find(this.weakItems, item) >= 0;
  }

  add(item: T): this {
    ts_table_add(this.weakItems, remember(this, "key", checkedWeakKey(item, "Invalid value used in weak set")));
    return this;
  }
}
