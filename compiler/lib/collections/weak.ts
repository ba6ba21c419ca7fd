/** @header "core/weak.h" */
// WeakMap and WeakSet.

import { keyFor } from "../core/symbol.ts";
import { callFunction, type Handle, type int, isObject, recall, remember } from "../intrinsics.ts";
import { ts_table_add, ts_table_delete, ts_table_find, ts_table_set_value, ts_table_value } from "./table.ts";

export declare function ts_weak_table_new(hasValues: boolean): Handle;
export declare function ts_weak_generation(): int;

/** A registered symbol can be had again from its name, so it would never die. */
export function checkedWeakKey<K>(key: K, complaint: string): K {
  if (isObject(key)) return key;
  if (typeof key === "symbol" && keyFor(key) === undefined) return key;
  throw new TypeError(complaint);
}

function checkedAdder<F>(adder: F): F {
  if (typeof adder === "function") return adder;
  throw new TypeError("The collection's method for adding is not a function");
}

export class WeakMap<K, V> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "WeakMap";
  private readonly weakValues: Handle = ts_weak_table_new(true);

  constructor(entries?: Iterable<readonly [K, V]> | null) {
    if (entries === undefined || entries === null) return;
    const set = checkedAdder(this.set);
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
    const boxed = remember(this, "key", checkedWeakKey(key, "Invalid value used as weak map key"));
    ts_table_set_value(this.weakValues, ts_table_add(this.weakValues, boxed), remember(this, "value", value));
    return this;
  }

  has(key: K): boolean {
    return ts_table_find(this.weakValues, key) >= 0;
  }
}

export class WeakSet<T> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "WeakSet";
  private readonly weakItems: Handle = ts_weak_table_new(false);

  constructor(items?: Iterable<T> | null) {
    if (items === undefined || items === null) return;
    const add = checkedAdder(this.add);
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
