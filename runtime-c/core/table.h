/* The insertion-ordered hash table behind Map, Set and the extra properties of objects. Keys compare by
 * SameValueZero.
 *
 * Entries lie in an array in insertion order. Deleting one leaves a hole, and holes are squeezed out when the array
 * fills. A small table is searched linearly, and its first entries are in its own cell. A larger one has an
 * open-addressed index after its entries.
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
  ts_i32 capacity; /* A power of two. */
  ts_i32 first;    /* No entry before this index is live. */
  ts_i32 hint;     /* Where the last seek ended. In an object's table, how many integer keys come first. */
  ts_i32 next_position;
  ts_u32 offset; /* From the cell that holds the entries to the first of them. */
  ts_entry *entries;
} ts_table;

/* The tables are ts_ref here because TypeScript holds them as Handles. */
ts_ref ts_table_new(void);
/* The index of a key's entry, or -1. */
ts_i32 ts_table_find(ts_ref table, ts_value key);
ts_i32 ts_table_find_string(ts_ref table, ts_string *key);
void ts_table_set(ts_ref table, ts_value key, ts_value value);
void ts_table_set_string(ts_ref table, ts_string *key, ts_value value);
int ts_table_delete(ts_ref table, ts_value key);
void ts_table_clear(ts_ref table);
/* The index of the first entry at or after a position, or -1. Iteration starts at position 0. */
ts_i32 ts_table_seek(ts_ref table, ts_i32 position);
/* Squeezes out the holes and rebuilds the index, in a new array of the given capacity. */
void ts_table_rebuild(ts_table *table, ts_i32 capacity);

#define ts_table_size(table) (((ts_table *)(table))->size)
#define ts_table_key(table, index) (((ts_table *)(table))->entries[index].key)
#define ts_table_value(table, index) (((ts_table *)(table))->entries[index].value)
#define ts_table_position_after(table, index) (((ts_table *)(table))->entries[index].position + 1)

#endif
