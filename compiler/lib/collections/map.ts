import { ts_table_add_bigint, ts_table_delete_bigint, ts_table_find_bigint } from "../bigint/native.ts";
import { anObject, callable } from "../core/checks.ts";
import { BuiltinIterator } from "../core/cursor.ts";
import { callFunction, type Handle, isAltered, min, recall, remember } from "../intrinsics.ts";
import { grouped } from "./grouping.ts";
import {
  ts_table_add,
  ts_table_add_string,
  ts_table_clear,
  ts_table_delete,
  ts_table_find,
  ts_table_find_string,
  ts_table_key,
  ts_table_new,
  ts_table_position_after,
  ts_table_reserve,
  ts_table_seek,
  ts_table_set_value,
  ts_table_size,
  ts_table_value,
} from "./table.ts";

const DONE = 0x7fffffff;
/** A longer array may be mostly duplicates. */
const MAX_EXPECTED = 256;

/**
 * What Map and Set share.
 * @branded
 */
export abstract class Keyed<K, V> {
  /** @internal */
  readonly table: Handle;

  constructor(hasValues: boolean) {
    this.table = ts_table_new(hasValues);
  }

  get size(): number {
    return ts_table_size(this.table);
  }

  has(key: K): boolean {
    return this.indexOf(key) >= 0;
  }

  delete(key: K): boolean {
    return typeof key === "bigint" ? ts_table_delete_bigint(this.table, key) : ts_table_delete(this.table, key);
  }

  clear(): void {
    ts_table_clear(this.table);
  }

  forEach(visit: (value: V, key: K, owner: this) => void, receiver?: unknown): void {
    const { table } = this;
    callable(visit);
    for (let index = ts_table_seek(table, 0); index >= 0; ) {
      const next = ts_table_position_after(table, index);
      callFunction(visit, receiver, this.valueAt(index), this.keyAt(index), this);
      index = ts_table_seek(table, next);
    }
  }

  /** @internal */
  keyAt(index: number): K {
    const key = recall<K>(this, "key", ts_table_key(this.table, index));
    // The table stores -0 as 0, which the analysis must be told.
    return typeof key === "number" && key === 0 ? (0 as K) : key;
  }

  /** @internal */
  abstract valueAt(index: number): V;

  protected count$(): number {
    return ts_table_size(this.table);
  }

  protected holds$(key: K): boolean {
    return this.indexOf(key) >= 0;
  }

  protected remove$(key: K): void {
    ts_table_delete(this.table, key);
  }

  protected enter$(key: K): number {
    const boxed = remember(this, "key", key);
    if (typeof key === "bigint") return ts_table_add_bigint(this.table, key);
    return typeof key === "string" ? ts_table_add_string(this.table, key) : ts_table_add(this.table, boxed);
  }

  protected expect$(items: Iterable<unknown>): void {
    if (Array.isArray(items)) ts_table_reserve(this.table, min(items.length, MAX_EXPECTED));
  }

  protected indexOf(key: K): number {
    if (typeof key === "bigint") return ts_table_find_bigint(this.table, key);
    return typeof key === "string" ? ts_table_find_string(this.table, key) : ts_table_find(this.table, key);
  }
}

export abstract class TableIterator<K, V, Item> extends BuiltinIterator<Item> {
  /** @internal */
  readonly owner: Keyed<K, V>;
  protected index = 0;
  private position = 0;

  constructor(owner: Keyed<K, V>) {
    super();
    this.owner = owner;
  }

  advance(): boolean {
    const { table } = this.owner;
    const index = ts_table_seek(table, this.position);
    if (index < 0) {
      this.position = DONE;
      return false;
    }
    this.position = ts_table_position_after(table, index);
    this.index = index;
    return true;
  }

  /**
   * The items that are yet to come, without using them up.
   * @internal
   */
  remaining(): Item[] {
    const { index, position } = this;
    const items: Item[] = [];
    while (this.advance()) items.push(this.current);
    this.index = index;
    this.position = position;
    return items;
  }
}

/**
 * @name Map Iterator
 * @anonymous
 */
abstract class MapIterator<K, V, Item> extends TableIterator<K, V, Item> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Map Iterator";
}

/** @name Map Iterator */
class KeyIterator<K, V> extends MapIterator<K, V, K> {
  get current(): K {
    return this.owner.keyAt(this.index);
  }
}

/** @name Map Iterator */
class ValueIterator<K, V> extends MapIterator<K, V, V> {
  get current(): V {
    return this.owner.valueAt(this.index);
  }
}

/** @name Map Iterator */
export class EntryIterator<K, V> extends MapIterator<K, V, [K, V]> {
  get current(): [K, V] {
    return [this.owner.keyAt(this.index), this.owner.valueAt(this.index)];
  }
}

/** @branded */
export class Map<K, V> extends Keyed<K, V> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Map";
  constructor(entries?: Iterable<readonly [K, V]> | null) {
    super(true);
    if (entries === undefined || entries === null) return;
    if (isAltered(this)) {
      const set = callable(this.set);
      for (const entry of entries) callFunction(set, this, anObject(entry)[0], entry[1]);
    } else {
      this.expect$(entries);
      for (const entry of entries) this.set(anObject(entry)[0], entry[1]);
    }
  }

  static get [Symbol.species](): unknown {
    return this;
  }

  static groupBy<T, G>(items: Iterable<T>, keyOf: (item: T, index: number) => G): unknown {
    return grouped(items, keyOf, (key) => key);
  }

  getOrInsert(key: K, value: V): V {
    return this.getOrCompute$(key, () => value);
  }

  getOrInsertComputed(key: K, compute: (key: K) => V): V {
    return this.getOrCompute$(key === 0 ? (0 as K) : key, callable(compute));
  }

  private getOrCompute$(key: K, compute: (key: K) => V): V {
    const index = this.indexOf(key);
    if (index >= 0) return this.valueAt(index);
    const value = compute(key);
    ts_table_set_value(this.table, this.enter$(key), remember(this, "value", value));
    return value;
  }

  get(key: K): V | undefined {
    const index = this.indexOf(key);
    return index < 0 ? undefined : this.valueAt(index);
  }

  set(key: K, value: V): this {
    ts_table_set_value(this.table, this.enter$(key), remember(this, "value", value));
    return this;
  }

  valueAt(index: number): V {
    return recall<V>(this, "value", ts_table_value(this.table, index));
  }

  /** @alias Symbol.iterator */
  entries(): EntryIterator<K, V> {
    return new EntryIterator(this);
  }

  keys(): KeyIterator<K, V> {
    return new KeyIterator(this);
  }

  values(): ValueIterator<K, V> {
    return new ValueIterator(this);
  }
}
