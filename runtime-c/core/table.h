/* The insertion-ordered hash table behind Map, Set and the extra properties of objects. Keys compare by
 * SameValueZero.
 *
 * One buffer holds the entries in insertion order, and then an open-addressed index of them. An entry is a key, and a
 * value unless the table is a set. Deleting one leaves a hole, and holes are squeezed out when the entries fill. A new
 * table has no buffer until its first entry.
 *
 * An entry's index holds until the table next changes. Its position is a serial number that never changes, so an
 * iterator that keeps a position survives any change. Positions are stored, after the index, only once squeezing has
 * left gaps in them. */
#ifndef TS_TABLE_H
#define TS_TABLE_H

#include "string.h"

typedef struct ts_table {
  ts_header header;
  ts_i32 size;     /* Live entries. */
  ts_i32 used;     /* Live and deleted entries. */
  ts_i32 capacity; /* A power of two, or 0. */
  ts_i32 first;    /* No entry before this index is live. */
  ts_i32 hint; /* Where the last search by position ended. In an object's table, how many integer keys come first. */
  ts_i32 next_position;
  ts_u32 mask;       /* One less than the number of slots. */
  ts_value *entries; /* The data of a ts_bytes cell. A deleted entry's key is TS_HOLE_VALUE. */
  void *slots;       /* Each holds one more than an entry's index, or 0. */
} ts_table;

#define TS_TABLE_HAS_VALUES 1
#define TS_TABLE_HAS_POSITIONS 2
/* In an object's table: its integer keys may not be at the front, in order. */
#define TS_TABLE_NEEDS_SORTING 4
/* Its slots have 32 bits instead of 16. */
#define TS_TABLE_IS_LARGE 8
/* An object's table that has no index yet. overflow.h explains it. */
#define TS_TABLE_IS_LIST 16

/* 0 or 1, which is also the shift from entries to tagged values. */
#define TS_TABLE_SHIFT(table) (TS_FLAGS_OF(table) & TS_TABLE_HAS_VALUES)

/* The tables are ts_ref here because TypeScript holds them as Handles. */
#define ts_table_size(table) (((ts_table *)(table))->size)
#define ts_table_key(table, index) (((ts_table *)(table))->entries[(size_t)(index) << TS_TABLE_SHIFT(table)])
#define ts_table_value(table, index) (((ts_table *)(table))->entries[(size_t)(index) * 2 + 1])

ts_ref ts_table_new(int has_values);
/* A table with the same entries. */
ts_ref ts_table_copy(ts_ref table);
/* Makes room for this many entries in all. */
void ts_table_reserve(ts_ref table, ts_i32 size);
/* Squeezes out the holes and rebuilds the index, in a new buffer of the given capacity. */
void ts_table_rebuild(ts_table *table, ts_i32 capacity);

/* The index of a key's entry, or -1. */
ts_i32 ts_table_find_any(ts_ref table, ts_value key);
ts_i32 ts_table_find_string(ts_ref table, ts_string *key);
/* The index of a key's entry, which is added if need be. Its value is then for the caller to set. */
ts_i32 ts_table_add(ts_ref table, ts_value key);
ts_i32 ts_table_add_string(ts_ref table, ts_string *key);
int ts_table_delete(ts_ref table, ts_value key);
void ts_table_clear(ts_ref table);
/* For a caller that has searched by itself: where that ended, or the index that it found, which may be -1. */
ts_i32 ts_table_add_new(ts_table *table, ts_value key, ts_u32 slot);
int ts_table_delete_at(ts_table *table, ts_i32 index);

TS_INLINE void ts_table_set_value(ts_ref table, ts_i32 index, ts_value value) {
  ts_table_value(table, index) = value;
}

/* Small integers are their own hashes, so that a run of them never collides and stays together in the cache. Keys that
 * do collide go on by different strides. */
#define TS_HASH_OF_I32(key) ((ts_u32)(key) + ((ts_u32)(key) >> 16) * 0x9e3779b1u)
#define TS_STRIDE_OF(hash) ((hash) * 0x9e3779b1u >> 15 | 1)

TS_ALWAYS_INLINE ts_i32 ts_table_slot(const ts_table *table, ts_u32 slot) {
  slot &= table->mask;
  return TS_UNLIKELY(table->header.flags & TS_TABLE_IS_LARGE) ? ((ts_i32 *)table->slots)[slot]
                                                              : ((unsigned short *)table->slots)[slot];
}

/* For a key that has only one form. Leaves `slot` where the search ended. */
TS_ALWAYS_INLINE ts_i32 ts_table_find_bits(ts_table *table, ts_value key, ts_u32 hash, ts_u32 *slot) {
  ts_i32 index;
  *slot = hash;
  while ((index = ts_table_slot(table, *slot) - 1) >= 0 && ts_table_key(table, index) != key)
    *slot += TS_STRIDE_OF(hash);
  return index;
}

#ifdef __OPTIMIZE_SIZE__
#define ts_table_find ts_table_find_any
#else
TS_INLINE ts_i32 ts_table_find(ts_ref table, ts_value key) {
  ts_u32 slot;
  return ts_is_i32(key) ? ts_table_find_bits(table, key, TS_HASH_OF_I32(key), &slot) : ts_table_find_any(table, key);
}
#endif

/* These two also serve a table with holes or stored positions. */
ts_i32 ts_table_search(ts_table *table, ts_i32 position);
ts_i32 ts_table_position(const ts_table *table, ts_i32 index);

/* The index of the first entry at or after a position, or -1. Iteration starts at position 0, and
 * TS_I32_MAX is past every entry. */
TS_INLINE ts_i32 ts_table_seek(ts_ref handle, ts_i32 position) {
  ts_table *table = handle;
  if (TS_LIKELY(table->next_position == table->size)) return position < table->size ? position : -1;
  return ts_table_search(table, position);
}

TS_INLINE ts_i32 ts_table_position_after(ts_ref handle, ts_i32 index) {
  ts_table *table = handle;
  return (TS_LIKELY(table->next_position == table->size) ? index : ts_table_position(table, index)) + 1;
}

#endif
