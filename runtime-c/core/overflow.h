/* The tables in which objects keep the properties that have no slot.
 *
 * A "name" is a key that is a literal or a static symbol. The collector leaves such a cell alone, so its mark is free
 * to remember the entry at which it was last found. Objects that are built alike have their keys in the same order, and
 * most reads and writes of a name thus take one comparison.
 *
 * A small table that has only ever been given names is a list: it has no index, and is searched by address. It gets
 * its index when it grows long, gains another kind of key or loses one. */
#ifndef TS_OVERFLOW_H
#define TS_OVERFLOW_H

#include "table.h"

#define TS_IS_SYMBOL(key) (TS_TYPE_OF(key) != TS_TYPE_STRING)

TS_INLINE int ts_is_same_key(ts_ref a, ts_ref b) {
  return a == b || (!TS_IS_SYMBOL(a) && !TS_IS_SYMBOL(b) && ts_string_equals(a, b));
}

/* The index of a key's entry, or -1. */
ts_i32 ts_overflow_find(ts_table *table_or_null, ts_ref key);
/* Gives undefined for an absent key, where ts_overflow_get gives the hole. */
ts_value ts_overflow_read(ts_table *table_or_null, ts_ref key);
ts_value ts_overflow_get(ts_table *table_or_null, ts_ref key);
void ts_overflow_set(ts_ref *slot, ts_ref key, ts_value value);
void ts_overflow_delete(ts_table *table, ts_ref key);

ts_value ts_overflow_seek_name(ts_table *table, ts_ref name);
void ts_overflow_put_name(ts_ref *slot, ts_ref name, ts_value value);

#define TS_LAST_ENTRY_OF(name) (((ts_header *)(name))->mark)

TS_ALWAYS_INLINE int ts_is_where_it_was(const ts_table *table, ts_ref name) {
  ts_i32 index = TS_LAST_ENTRY_OF(name);
  return TS_LIKELY(index < table->used && table->entries[2 * index] == ts_box_ref(name));
}

/* The same three operations, for a name. */
#ifdef __OPTIMIZE_SIZE__
#define ts_overflow_get_name ts_overflow_get
#define ts_overflow_read_name ts_overflow_read
#define ts_overflow_set_name ts_overflow_set
#else
TS_INLINE ts_value ts_overflow_get_name(ts_table *table, ts_ref name) {
  if (table == NULL) return TS_HOLE_VALUE;
  return ts_is_where_it_was(table, name) ? ts_table_value(table, TS_LAST_ENTRY_OF(name))
                                         : ts_overflow_seek_name(table, name);
}
#define ts_overflow_read_name(table, name) ts_or_undefined(ts_overflow_get_name(table, name))
TS_INLINE void ts_overflow_set_name(ts_ref *slot, ts_ref name, ts_value value) {
  if (*slot != NULL && ts_is_where_it_was(*slot, name))
    ts_table_value(*slot, TS_LAST_ENTRY_OF(name)) = value;
  else
    ts_overflow_put_name(slot, name, value);
}
#endif

/* The index of an array that a table's key stands for, or TS_NOT_INTEGER. */
#define TS_NOT_INTEGER 0xffffffffu
ts_u32 ts_integer_named_by(ts_value key);
/* Puts such keys in order, before the others. */
void ts_move_integer_keys_first(ts_table *table);

#endif
