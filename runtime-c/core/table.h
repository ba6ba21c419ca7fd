/* The insertion-ordered hash table behind Map, Set and the extra properties of objects. Keys compare by
 * SameValueZero.
 *
 * Entries lie in an array in insertion order. Deleting one leaves a hole, and holes are squeezed out when the array
 * fills. An open-addressed index follows the entries, with slots of 16 bits while those are enough. A new table has
 * neither until its first entry.
 *
 * An entry's index holds until the table next changes. Its position is a serial number that never changes, so an
 * iterator that keeps a position survives any change. */
#ifndef TS_TABLE_H
#define TS_TABLE_H

#include "string.h"

typedef struct ts_entry {
  ts_value key; /* TS_HOLE_VALUE once deleted. */
  ts_value value;
  ts_u32 hash;
  ts_i32 position;
} ts_entry;

typedef struct ts_table {
  ts_header header;
  ts_i32 size;     /* Live entries. */
  ts_i32 used;     /* Live and deleted entries. */
  ts_i32 capacity; /* A power of two, or 0. */
  ts_i32 first;    /* No entry before this index is live. */
  ts_i32 hint;     /* Where the last seek ended. In an object's table, how many integer keys come first. */
  ts_i32 next_position;
  ts_u32 mask;       /* One less than the number of slots in the index. */
  ts_entry *entries; /* The data of a ts_bytes cell. */
} ts_table;

/* Each slot holds one more than an entry's index, or 0. */
#define TS_MAX_NARROW_CAPACITY 0x8000
#define TS_NARROW_SLOTS(table) ((unsigned short *)(void *)((table)->entries + (table)->capacity))
#define TS_WIDE_SLOTS(table) ((ts_i32 *)(void *)((table)->entries + (table)->capacity))

TS_ALWAYS_INLINE ts_i32 ts_table_slot(const ts_table *table, ts_u32 slot) {
  slot &= table->mask;
  return TS_LIKELY(table->capacity <= TS_MAX_NARROW_CAPACITY) ? TS_NARROW_SLOTS(table)[slot]
                                                              : TS_WIDE_SLOTS(table)[slot];
}

/* Small integers are their own hashes, so that a run of them never collides and stays together in the cache. Keys that
 * do collide go on by different strides. Only a string's hash has the top bit. */
#define TS_HASH_OF_I32(key) (((ts_u32)(key) + ((ts_u32)(key) >> 16) * 0x9e3779b1u) & 0x7fffffff)
#define TS_STRIDE_OF(hash) ((hash) * 0x9e3779b1u >> 15 | 1)

/* The tables are ts_ref here because TypeScript holds them as Handles. */
ts_ref ts_table_new(void);
/* The index of a key's entry, or -1. */
ts_i32 ts_table_find_any(ts_ref table, ts_value key);
TS_ALWAYS_INLINE ts_i32 ts_table_find_bits(const ts_table *table, ts_value key, ts_u32 hash) {
  ts_u32 slot = hash;
  ts_i32 index;
  while ((index = ts_table_slot(table, slot) - 1) >= 0 && table->entries[index].key != key) slot += TS_STRIDE_OF(hash);
  return index;
}
#ifdef __OPTIMIZE_SIZE__
#define ts_table_find ts_table_find_any
#else
TS_INLINE ts_i32 ts_table_find(ts_ref table, ts_value key) {
  return ts_is_i32(key) ? ts_table_find_bits(table, key, TS_HASH_OF_I32(key)) : ts_table_find_any(table, key);
}
#endif
ts_i32 ts_table_find_string(ts_ref table, ts_string *key);
void ts_table_set(ts_ref table, ts_value key, ts_value value);
void ts_table_set_string(ts_ref table, ts_string *key, ts_value value);
int ts_table_delete(ts_ref table, ts_value key);
void ts_table_clear(ts_ref table);
/* The index of the first entry at or after a position, or -1. Iteration starts at position 0. */
ts_i32 ts_table_search(ts_ref table, ts_i32 position);
TS_INLINE ts_i32 ts_table_seek(ts_ref handle, ts_i32 position) {
  ts_table *table = handle;
  /* Until holes are squeezed out, each position is its entry's index. */
  if (table->next_position == table->used) {
    if (position >= table->used) return -1;
    if (table->entries[position].key != TS_HOLE_VALUE) return position;
  }
  return ts_table_search(table, position);
}
/* Makes room for this many entries in all. */
void ts_table_reserve(ts_ref table, ts_i32 size);
/* A table with the same keys and values. */
ts_ref ts_table_copy(ts_ref table);
/* Squeezes out the holes and rebuilds the index, in a new array of the given capacity. */
void ts_table_rebuild(ts_table *table, ts_i32 capacity);

#define ts_table_size(table) (((ts_table *)(table))->size)
#define ts_table_key(table, index) (((ts_table *)(table))->entries[index].key)
#define ts_table_value(table, index) (((ts_table *)(table))->entries[index].value)
#define ts_table_position_after(table, index) (((ts_table *)(table))->entries[index].position + 1)

#endif
