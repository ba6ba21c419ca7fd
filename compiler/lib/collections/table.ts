/** @header "core/table.h" */
// The insertion-ordered hash table behind Map and Set. An index names an entry until the table next changes; a
// position, which iterators keep, survives any change:
//
//   const index = ts_table_seek(table, position); // starting from 0
//   if (index >= 0) position = ts_table_position_after(table, index);
import type { Boxed, Handle, int, Length } from "../intrinsics.ts";

export declare function ts_table_new(hasValues: boolean): Handle;
/** @inline */
export declare function ts_table_size(table: Handle): Length;
/**
 * The index of the key's entry, or -1.
 * @inline
 */
export declare function ts_table_find(table: Handle, key: unknown): int;
export declare function ts_table_find_string(table: Handle, key: string): int;
/** The index of the key's entry, which is added if need be. Its value must then be set before anything is allocated. */
export declare function ts_table_add(table: Handle, key: Boxed): int;
export declare function ts_table_add_string(table: Handle, key: string): int;
/** @inline */
export declare function ts_table_set_value(table: Handle, index: int, value: Boxed): void;
export declare function ts_table_delete(table: Handle, key: unknown): boolean;
export declare function ts_table_clear(table: Handle): void;
export declare function ts_table_reserve(table: Handle, size: int): void;
/**
 * The index of the first entry at or after a position, or -1.
 * @inline
 */
export declare function ts_table_seek(table: Handle, position: int): int;
/** @inline */
export declare function ts_table_position_after(table: Handle, index: int): Length;
/** @inline */
export declare function ts_table_key(table: Handle, index: int): Boxed;
/** @inline */
export declare function ts_table_value(table: Handle, index: int): Boxed;
