#include "overflow.h"

/* The first fills the largest cell that is quick to make. The second is a power of two, as a table's capacity is. */
#define SHORT_LIST 7
#define LONG_LIST 16

#define IS_LIST(table) ((table)->header.flags & TS_TABLE_IS_LIST)

static ts_u32 integer_named_by(ts_ref key) {
  ts_string *text = key;
  ts_i32 position;
  ts_u32 value = 0;
  if (TS_IS_SYMBOL(key) || text->length == 0 || (text->length > 1 && ts_string_unit(text, 0) == '0'))
    return TS_NOT_INTEGER;
  for (position = 0; position < text->length; position++) {
    ts_u32 digit = ts_string_unit(text, position) - '0';
    if (digit > 9 || value > (TS_NOT_INTEGER - digit) / 10) return TS_NOT_INTEGER;
    value = value * 10 + digit;
  }
  return value;
}

ts_u32 ts_integer_named_by(ts_value key) {
  return ts_is_i32(key)         ? (ts_u32)ts_unbox_i32(key)
         : key == TS_HOLE_VALUE ? TS_NOT_INTEGER
                                : integer_named_by(ts_unbox_ref(key));
}

ts_i32 ts_overflow_find(ts_table *table, ts_ref key) {
  ts_i32 index;
  if (table == NULL) return -1;
  if (!IS_LIST(table))
    return TS_IS_SYMBOL(key) ? ts_table_find_any(table, ts_box_ref(key)) : ts_table_find_string(table, key);
  for (index = table->used; --index >= 0 && !ts_is_same_key(ts_unbox_ref(table->entries[2 * index]), key);) continue;
  return index;
}

ts_value ts_overflow_get(ts_table *table, ts_ref key) {
  ts_i32 index = ts_overflow_find(table, key);
  return index < 0 ? TS_HOLE_VALUE : ts_table_value(table, index);
}

ts_value ts_overflow_read(ts_table *table, ts_ref key) {
  return ts_or_undefined(ts_overflow_get(table, key));
}

static ts_table *indexed(ts_table *table) {
  if (IS_LIST(table)) ts_table_rebuild(table, LONG_LIST);
  return table;
}

void ts_overflow_set(ts_ref *slot, ts_ref key, ts_value value) {
  ts_table *table = *slot != NULL ? *slot : (*slot = ts_table_new(1));
  ts_i32 size = table->size, index = IS_LIST(table) ? ts_overflow_find(table, key) : -1;
  if (index < 0)
    index =
        TS_IS_SYMBOL(key) ? ts_table_add(indexed(table), ts_box_ref(key)) : ts_table_add_string(indexed(table), key);
  ts_table_set_value(table, index, value);
  if (table->size == size) return;
  if (table->hint > 0 || integer_named_by(key) != TS_NOT_INTEGER) table->header.flags |= TS_TABLE_NEEDS_SORTING;
}

void ts_overflow_delete(ts_table *table, ts_ref key) {
  ts_table_delete(indexed(table), ts_box_ref(key));
}

/* An entry that is found by its text takes the name itself for its key, so that the address will do next time. */
TS_ALWAYS_INLINE ts_i32 find_name(ts_table *table, ts_ref name) {
  ts_i32 index = table->used;
  if (IS_LIST(table))
    while (--index >= 0 && table->entries[2 * index] != ts_box_ref(name)) continue;
  else if ((index = ts_overflow_find(table, name)) >= 0)
    table->entries[2 * index] = ts_box_ref(name);
  if (index >= 0) TS_LAST_ENTRY_OF(name) = (unsigned char)index;
  return index;
}

ts_value ts_overflow_seek_name(ts_table *table, ts_ref name) {
  ts_i32 index = find_name(table, name);
  return index < 0 ? TS_HOLE_VALUE : ts_table_value(table, index);
}

TS_ALWAYS_INLINE void give_room(ts_table *list, ts_i32 capacity) {
  ts_ref buffer = ts_new_raw(TS_TYPE_BYTES, sizeof(ts_bytes) + (size_t)capacity * 2 * sizeof(ts_value));
  if (capacity == LONG_LIST) memcpy(TS_BYTES_DATA(buffer), list->entries, SHORT_LIST * 2 * sizeof(ts_value));
  list->entries = (ts_value *)(void *)TS_BYTES_DATA(buffer);
  list->capacity = capacity;
}

void ts_overflow_put_name(ts_ref *slot, ts_ref name, ts_value value) {
  ts_table *table = *slot;
  ts_i32 index = table == NULL ? -1 : find_name(table, name);
  if (index < 0) {
    if ((table != NULL && (!IS_LIST(table) || table->used == LONG_LIST)) || integer_named_by(name) != TS_NOT_INTEGER) {
      ts_overflow_set(slot, name, value);
      return;
    }
    if (table == NULL) {
      give_room(table = ts_table_new(1), SHORT_LIST);
      table->header.flags |= TS_TABLE_IS_LIST;
      *slot = table;
    } else if (table->used == SHORT_LIST) {
      give_room(table, LONG_LIST);
    }
    /* The index, if the list ever gets one, takes the hash for granted. */
    if (!TS_IS_SYMBOL(name)) ts_string_hash(name);
    index = table->used;
    table->entries[2 * index] = ts_box_ref(name);
    table->size = table->used = table->next_position = index + 1;
    TS_LAST_ENTRY_OF(name) = (unsigned char)index;
  }
  ts_table_value(table, index) = value;
}

typedef struct ranked_entry {
  ts_i64 rank;
  ts_value key, value;
} ranked_entry;

static void sift_down(ranked_entry *entries, ts_i32 at, ts_i32 count) {
  ranked_entry moving = entries[at];
  ts_i32 child;
  for (; (child = 2 * at + 1) < count; at = child) {
    child += child + 1 < count && entries[child + 1].rank > entries[child].rank;
    if (entries[child].rank < moving.rank) break;
    entries[at] = entries[child];
  }
  entries[at] = moving;
}

void ts_move_integer_keys_first(ts_table *table) {
  ts_ref scratch = ts_allocate_raw(TS_TYPE_BYTES, sizeof(ts_bytes) + (size_t)table->used * sizeof(ranked_entry));
  ranked_entry *entries = (ranked_entry *)(void *)TS_BYTES_DATA(scratch);
  ts_i32 at;
  table->header.flags &= ~TS_TABLE_NEEDS_SORTING;
  table->hint = table->first = 0;
  for (at = 0; at < table->used; at++) {
    ts_value key = entries[at].key = ts_table_key(table, at);
    ts_u32 integer = ts_integer_named_by(key);
    entries[at].value = ts_table_value(table, at);
    entries[at].rank = integer == TS_NOT_INTEGER ? (ts_i64)TS_NOT_INTEGER + at : (ts_i64)integer;
    table->hint += integer != TS_NOT_INTEGER;
  }
  /* A heap sort, which takes the greatest rank out first. */
  for (at = table->used / 2; at-- > 0;) sift_down(entries, at, table->used);
  for (at = table->used; at-- > 0;) {
    ts_table_key(table, at) = entries[0].key;
    ts_table_value(table, at) = entries[0].value;
    entries[0] = entries[at];
    sift_down(entries, 0, at);
  }
  ts_table_rebuild(table, table->capacity);
}
