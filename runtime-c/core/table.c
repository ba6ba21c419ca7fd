#include "table.h"

#include <string.h>

#define MIN_CAPACITY 4
/* A sparse index costs little beside the entries, and spares most collisions. */
#define SLOTS_PER_ENTRY 4
#define MAX_CAPACITY 0x4000000

/* With no capacity, its first bytes are an index of one empty slot. */
static ts_entry no_entries;

ts_ref ts_table_new(void) {
  ts_table *table = ts_new(TS_TYPE_TABLE, sizeof *table);
  table->entries = &no_entries;
  return table;
}

/* For a key that is not a string. One form stands for each number, and for both zeros. */
static ts_u32 normalize(ts_value *key) {
  ts_u32 hash;
  if (!ts_is_ref(*key) && !ts_is_i32(*key)) *key = ts_box_f64(ts_unbox_f64(*key) + 0.0);
  if (ts_is_i32(*key)) return TS_HASH_OF_I32(*key);
  hash = ((ts_u32)*key ^ (ts_u32)(*key >> 32) * 31) * 0x9e3779b1u;
  return (hash ^ hash >> 15) & 0x7fffffff;
}

TS_ALWAYS_INLINE ts_i32 find_string(const ts_table *table, ts_string *key, ts_u32 hash) {
  ts_u32 slot;
  ts_i32 index;
  for (slot = hash; (index = ts_table_slot(table, slot) - 1) >= 0; slot += TS_STRIDE_OF(hash)) {
    const ts_entry *entry = &table->entries[index];
    ts_string *other = ts_unbox_ref(entry->key);
    if (entry->hash == hash && (other == key || (other->length == key->length && ts_string_same_units(other, key))))
      break;
  }
  return index;
}

ts_i32 ts_table_find_string(ts_ref table, ts_string *key) {
  return find_string(table, key, ts_string_hash(key));
}

ts_i32 ts_table_find_any(ts_ref table, ts_value key) {
  ts_u32 hash;
  if (ts_is_string(key)) return ts_table_find_string(table, ts_unbox_ref(key));
  hash = normalize(&key);
  return ts_table_find_bits(table, key, hash);
}

TS_ALWAYS_INLINE void add_to_index(ts_table *table, ts_u32 hash, ts_i32 index) {
  ts_u32 slot = hash;
  while (ts_table_slot(table, slot) != 0) slot += TS_STRIDE_OF(hash);
  if (TS_LIKELY(table->capacity <= TS_MAX_NARROW_CAPACITY))
    TS_NARROW_SLOTS(table)[slot & table->mask] = (unsigned short)(index + 1);
  else
    TS_WIDE_SLOTS(table)[slot & table->mask] = index + 1;
}

static size_t index_size(ts_i32 capacity) {
  return (size_t)capacity * SLOTS_PER_ENTRY * (capacity <= TS_MAX_NARROW_CAPACITY ? 2 : 4);
}

static ts_entry *new_entries(ts_i32 capacity) {
  size_t size = sizeof(ts_bytes) + (size_t)capacity * sizeof(ts_entry) + index_size(capacity);
  return (ts_entry *)(void *)TS_BYTES_DATA(ts_new_raw(TS_TYPE_BYTES, size));
}

void ts_table_rebuild(ts_table *table, ts_i32 capacity) {
  /* A copy that the stores below cannot change stays in registers. */
  ts_table fresh;
  const ts_entry *entry, *end;
  if (capacity > MAX_CAPACITY) ts_out_of_memory();
  fresh.entries = new_entries(capacity);
  fresh.capacity = capacity;
  fresh.mask = (ts_u32)capacity * SLOTS_PER_ENTRY - 1;
  fresh.used = 0;
  memset(TS_NARROW_SLOTS(&fresh), 0, index_size(capacity));
  for (entry = table->entries + table->first, end = table->entries + table->used; entry != end; entry++) {
    if (entry->key == TS_HOLE_VALUE) continue;
    fresh.entries[fresh.used] = *entry;
    add_to_index(&fresh, entry->hash, fresh.used++);
  }
  table->entries = fresh.entries;
  table->capacity = capacity;
  table->mask = fresh.mask;
  table->used = fresh.used;
  table->first = 0;
}

static TS_NOINLINE void make_room(ts_table *table, ts_i32 size) {
  ts_i32 capacity = MIN_CAPACITY;
  while (capacity < size && capacity <= MAX_CAPACITY) capacity *= 2;
  ts_table_rebuild(table, capacity);
}

void ts_table_reserve(ts_ref table, ts_i32 size) {
  if (size > ((ts_table *)table)->capacity) make_room(table, size);
}

ts_ref ts_table_copy(ts_ref handle) {
  const ts_table *table = handle;
  ts_table *copy = ts_table_new();
  ts_entry *entries;
  if (table->capacity == 0) return copy;
  entries = new_entries(table->capacity);
  memcpy(entries, table->entries, (size_t)table->capacity * sizeof(ts_entry) + index_size(table->capacity));
  /* The header holds the collector's mark. */
  copy->header.flags = table->header.flags;
  memcpy(&copy->size, &table->size, sizeof *copy - offsetof(ts_table, size));
  copy->entries = entries;
  return copy;
}

TS_ALWAYS_INLINE void put(ts_table *table, ts_i32 index, ts_value key, ts_value value, ts_u32 hash) {
  if (index < 0) {
    ts_entry *entry;
    if (TS_UNLIKELY(table->used == table->capacity)) make_room(table, table->size + table->size / 2);
    entry = &table->entries[index = table->used++];
    entry->key = key;
    entry->hash = hash;
    entry->position = table->next_position++;
    table->size++;
    add_to_index(table, hash, index);
  }
  table->entries[index].value = value;
}

void ts_table_set_string(ts_ref table, ts_string *key, ts_value value) {
  ts_u32 hash = ts_string_hash(key);
  put(table, find_string(table, key, hash), ts_box_ref(key), value, hash);
}

void ts_table_set(ts_ref table, ts_value key, ts_value value) {
  ts_u32 hash;
  if (ts_is_string(key)) {
    ts_table_set_string(table, ts_unbox_ref(key), value);
    return;
  }
  hash = normalize(&key);
  put(table, ts_table_find_bits(table, key, hash), key, value, hash);
}

int ts_table_delete(ts_ref handle, ts_value key) {
  ts_table *table = handle;
  ts_i32 index = ts_table_find_any(table, key);
  if (index < 0) return 0;
  table->entries[index].key = table->entries[index].value = TS_HOLE_VALUE;
  table->entries[index].hash = 0;
  table->size--;
  while (table->first < table->used && table->entries[table->first].key == TS_HOLE_VALUE) table->first++;
  return 1;
}

void ts_table_clear(ts_ref handle) {
  ts_table *table = handle;
  table->size = table->used = table->first = table->capacity = 0;
  table->mask = 0;
  table->entries = &no_entries;
}

ts_i32 ts_table_search(ts_ref handle, ts_i32 position) {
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
