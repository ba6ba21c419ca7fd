#include "table.h"

#include <string.h>

#define OWN_CAPACITY 4
#define MAX_LINEAR_CAPACITY 8
/* A sparse index costs little beside the entries, and spares most collisions. */
#define SLOTS_PER_ENTRY 4
#define MAX_CAPACITY 0x4000000
#define NEGATIVE_ZERO (TS_U64(0x80000000u, 0) + TS_DOUBLE_OFFSET)

/* Each slot of the index holds one more than an entry's index, or 0. */
#define INDEX_OF(table) ((ts_i32 *)(void *)((table)->entries + (table)->capacity))
#define INDEX_MASK(table) ((ts_u32)(table)->capacity * SLOTS_PER_ENTRY - 1)

typedef struct new_table {
  ts_table table;
  ts_entry entries[OWN_CAPACITY];
} new_table;

static void use_own_entries(ts_table *table) {
  table->capacity = OWN_CAPACITY;
  table->offset = offsetof(new_table, entries);
  table->entries = ((new_table *)table)->entries;
}

ts_ref ts_table_new(void) {
  ts_table *table = ts_new(TS_TYPE_TABLE, sizeof(new_table));
  use_own_entries(table);
  return table;
}

TS_ALWAYS_INLINE ts_u32 hash_of_bits(ts_value key) {
  ts_u32 hash = ((ts_u32)key ^ (ts_u32)(key >> 32) * 31) * 0x9e3779b1u;
  /* Only a string's hash has the top bit, so an equal hash means that both keys are strings or neither is. */
  return (hash ^ hash >> 15) & 0x7fffffff;
}

TS_ALWAYS_INLINE int holds(const ts_entry *entry, ts_value key, ts_u32 hash, int is_string) {
  if (entry->hash != hash) return 0;
  return entry->key == key || (is_string && ts_string_equals(ts_unbox_ref(entry->key), ts_unbox_ref(key)));
}

TS_ALWAYS_INLINE ts_i32 find(const ts_table *table, ts_value key, ts_u32 hash, int is_string) {
  ts_i32 index;
  ts_u32 slot;
  if (table->capacity <= MAX_LINEAR_CAPACITY) {
    for (index = 0; index < table->used; index++)
      if (holds(&table->entries[index], key, hash, is_string)) return index;
    return -1;
  }
  for (slot = hash; (index = INDEX_OF(table)[slot & INDEX_MASK(table)] - 1) >= 0; slot++)
    if (holds(&table->entries[index], key, hash, is_string)) break;
  return index;
}

ts_i32 ts_table_find_string(ts_ref table, ts_string *key) {
  return find(table, ts_box_ref(key), ts_string_hash(key), 1);
}

static ts_value normalized(ts_value key) {
  return key == NEGATIVE_ZERO ? ts_box_i32(0) : ts_tighten(key);
}

ts_i32 ts_table_find(ts_ref table, ts_value key) {
  if (ts_is_string(key)) return ts_table_find_string(table, ts_unbox_ref(key));
  key = normalized(key);
  return find(table, key, hash_of_bits(key), 0);
}

TS_INLINE void add_to_index(ts_table *table, ts_i32 index) {
  ts_u32 slot = table->entries[index].hash;
  if (table->capacity <= MAX_LINEAR_CAPACITY) return;
  while (INDEX_OF(table)[slot & INDEX_MASK(table)] != 0) slot++;
  INDEX_OF(table)[slot & INDEX_MASK(table)] = index + 1;
}

void ts_table_rebuild(ts_table *table, ts_i32 capacity) {
  size_t index_size = capacity <= MAX_LINEAR_CAPACITY ? 0 : (size_t)capacity * SLOTS_PER_ENTRY * sizeof(ts_i32);
  ts_ref buffer;
  const ts_entry *entry, *end;
  if (capacity > MAX_CAPACITY) ts_out_of_memory();
  buffer = ts_allocate_raw(TS_TYPE_BYTES, sizeof(ts_bytes) + (size_t)capacity * sizeof(ts_entry) + index_size);
  entry = table->entries + table->first;
  end = table->entries + table->used;
  table->entries = (ts_entry *)(void *)TS_BYTES_DATA(buffer);
  table->offset = sizeof(ts_bytes);
  table->capacity = capacity;
  table->used = table->first = 0;
  memset(INDEX_OF(table), 0, index_size);
  for (; entry != end; entry++) {
    if (entry->key == TS_HOLE_VALUE) continue;
    table->entries[table->used] = *entry;
    add_to_index(table, table->used++);
  }
}

TS_ALWAYS_INLINE void set(ts_table *table, ts_value key, ts_value value, ts_u32 hash, int is_string) {
  ts_i32 index = find(table, key, hash, is_string);
  if (index < 0) {
    ts_entry *entry;
    if (table->used == table->capacity) {
      ts_i32 capacity = MAX_LINEAR_CAPACITY;
      while (capacity < table->size + table->size / 2) capacity *= 2;
      ts_table_rebuild(table, capacity);
    }
    entry = &table->entries[index = table->used++];
    entry->key = key;
    entry->hash = hash;
    entry->position = table->next_position++;
    table->size++;
    add_to_index(table, index);
  }
  table->entries[index].value = value;
}

void ts_table_set_string(ts_ref table, ts_string *key, ts_value value) {
  set(table, ts_box_ref(key), value, ts_string_hash(key), 1);
}

void ts_table_set(ts_ref table, ts_value key, ts_value value) {
  if (ts_is_string(key))
    ts_table_set_string(table, ts_unbox_ref(key), value);
  else
    set(table, normalized(key), value, hash_of_bits(normalized(key)), 0);
}

int ts_table_delete(ts_ref handle, ts_value key) {
  ts_table *table = handle;
  ts_i32 index = ts_table_find(table, key);
  if (index < 0) return 0;
  table->entries[index].key = table->entries[index].value = TS_HOLE_VALUE;
  table->entries[index].hash = 0;
  table->size--;
  while (table->first < table->used && table->entries[table->first].key == TS_HOLE_VALUE) table->first++;
  return 1;
}

void ts_table_clear(ts_ref handle) {
  ts_table *table = handle;
  table->size = table->used = table->first = 0;
  use_own_entries(table);
}

ts_i32 ts_table_seek(ts_ref handle, ts_i32 position) {
  ts_table *table = handle;
  ts_i32 low = table->hint + 1, high = table->used;
  if (low > high || table->entries[low - 1].position != position - 1) {
    for (low = table->first; low < high && table->entries[low].position < position;) {
      ts_i32 middle = low + (high - low) / 2;
      if (table->entries[middle].position < position)
        low = middle + 1;
      else
        high = middle;
    }
  }
  while (low < table->used && table->entries[low].key == TS_HOLE_VALUE) low++;
  return low < table->used ? table->hint = low : -1;
}
