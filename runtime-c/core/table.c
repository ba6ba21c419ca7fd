#include "table.h"

#include "exception.h"

#include <string.h>

#define MIN_CAPACITY 4
/* A sparse index spares most collisions. */
#define SLOTS_PER_ENTRY 4
#define MAX_SMALL_CAPACITY 0x8000
#define MAX_CAPACITY 0x4000000
/* Past this, positions might overflow before the next rebuild. */
#define LAST_POSITION (TS_I32_MAX - 2 * MAX_CAPACITY)

#define ENTRIES_SIZE(table) ((size_t)(table)->capacity * sizeof(ts_value) << TS_TABLE_SHIFT(table))
#define SLOTS_SIZE(table)                                                                                              \
  ((size_t)(table)->capacity * SLOTS_PER_ENTRY * (TS_FLAGS_OF(table) & TS_TABLE_IS_LARGE ? 4 : 2))
#define HAS_POSITIONS(table) (TS_FLAGS_OF(table) & TS_TABLE_HAS_POSITIONS)
#define POSITIONS_OF(table) ((ts_i32 *)(void *)((char *)(table)->slots + SLOTS_SIZE(table)))
#define BUFFER_SIZE(table)                                                                                             \
  (ENTRIES_SIZE(table) + SLOTS_SIZE(table) + (HAS_POSITIONS(table) ? (size_t)(table)->capacity * 4 : 0))

/* Stands for the entries, and for an index of one empty slot, of a table with no buffer. */
static ts_value nothing;

ts_ref ts_table_new(int has_values) {
  ts_table *table = ts_new(TS_TYPE_TABLE, sizeof *table);
  table->header.flags = has_values ? TS_TABLE_HAS_VALUES : 0;
  table->slots = table->entries = &nothing;
  return table;
}

/* For a key that is not a string, and is in its one form. */
TS_ALWAYS_INLINE ts_u32 hash_of_bits(ts_value key) {
  ts_u32 hash = ((ts_u32)key ^ (ts_u32)(key >> 32) * 31) * 0x9e3779b1u;
  return ts_is_i32(key) ? TS_HASH_OF_I32(key) : hash ^ hash >> 15;
}

/* One form stands for each number, and for both zeros. */
TS_ALWAYS_INLINE ts_value normalized(ts_value key) {
  return ts_is_i32(key) || ts_is_ref(key) ? key : ts_box_f64(ts_unbox_f64(key) + 0.0);
}

/* A string that is a key has had its hash worked out. */
TS_ALWAYS_INLINE ts_i32 find_string(ts_table *table, ts_string *key, ts_u32 *slot) {
  ts_u32 hash = ts_string_hash(key);
  ts_i32 index;
  for (*slot = hash; (index = ts_table_slot(table, *slot) - 1) >= 0; *slot += TS_STRIDE_OF(hash)) {
    ts_value found = ts_table_key(table, index);
    ts_string *other = ts_unbox_ref(found);
    if (found == ts_box_ref(key)) break;
    if (ts_is_string(found) && other->hash == hash && other->length == key->length && ts_string_same_units(other, key))
      break;
  }
  return index;
}

static TS_NOINLINE ts_i32 search_for_string(ts_table *table, ts_string *key) {
  ts_u32 slot;
  return find_string(table, key, &slot);
}

/* The first slot mostly settles it, by being empty or by holding the very same cell. That needs no C frame. */
ts_i32 ts_table_find_string(ts_ref table, ts_string *key) {
  ts_i32 index = ts_table_slot(table, key->hash) - 1;
  if (key->hash != 0 && (index < 0 || ts_table_key(table, index) == ts_box_ref(key))) return index;
  return search_for_string(table, key);
}

ts_i32 ts_table_find_any(ts_ref table, ts_value key) {
  ts_u32 slot;
  if (ts_is_string(key)) return ts_table_find_string(table, ts_unbox_ref(key));
  key = normalized(key);
  return ts_table_find_bits(table, key, hash_of_bits(key), &slot);
}

TS_ALWAYS_INLINE ts_u32 empty_slot_for(const ts_table *table, ts_value key) {
  int keeps_hash = ts_is_cell(key) && TS_TYPE_OF(ts_unbox_ref(key)) <= TS_TYPE_STRING;
  ts_u32 hash = keeps_hash ? ((ts_string *)ts_unbox_ref(key))->hash : hash_of_bits(key), slot = hash;
  while (ts_table_slot(table, slot) != 0) slot += TS_STRIDE_OF(hash);
  return slot;
}

/* Returns the new entry's index. */
TS_ALWAYS_INLINE ts_i32 append(ts_table *table, ts_value key, ts_u32 slot, ts_i32 position) {
  ts_i32 index = table->used++;
  ts_table_key(table, index) = key;
  if (TS_UNLIKELY(HAS_POSITIONS(table))) POSITIONS_OF(table)[index] = position;
  if (TS_UNLIKELY(table->header.flags & TS_TABLE_IS_LARGE))
    ((ts_i32 *)table->slots)[slot & table->mask] = index + 1;
  else
    ((unsigned short *)table->slots)[slot & table->mask] = (unsigned short)(index + 1);
  return index;
}

ts_i32 ts_table_position(const ts_table *table, ts_i32 index) {
  return HAS_POSITIONS(table) ? POSITIONS_OF(table)[index] : table->next_position - table->used + index;
}

/* For a table outside the heap, whose flags and capacity are set. */
TS_ALWAYS_INLINE void give_buffer(ts_table *draft) {
  draft->entries = (ts_value *)(void *)TS_BYTES_DATA(ts_new_raw(TS_TYPE_BYTES, sizeof(ts_bytes) + BUFFER_SIZE(draft)));
  draft->slots = (char *)draft->entries + ENTRIES_SIZE(draft);
}

TS_ALWAYS_INLINE void adopt(ts_table *table, ts_table *draft) {
  draft->header.mark = table->header.mark;
  *table = *draft;
}

void ts_table_rebuild(ts_table *table, ts_i32 capacity) {
  ts_table draft = *table;
  ts_i32 index = table->first, end = table->used;
  int has_gaps = table->size > 0 && ts_table_position(table, index) + table->size != table->next_position;
  if (capacity > MAX_CAPACITY) ts_out_of_memory();
  if (table->next_position > LAST_POSITION) {
    /* From 1, so that ts_table_seek leaves a stale position to ts_table_search. */
    draft.next_position = table->size + 1;
    has_gaps = 0;
  }
  draft.header.flags &= TS_TABLE_HAS_VALUES | TS_TABLE_NEEDS_SORTING;
  draft.header.flags |=
      (has_gaps ? TS_TABLE_HAS_POSITIONS : 0) | (capacity > MAX_SMALL_CAPACITY ? TS_TABLE_IS_LARGE : 0);
  draft.capacity = capacity;
  draft.mask = (ts_u32)capacity * SLOTS_PER_ENTRY - 1;
  draft.used = draft.first = 0;
  give_buffer(&draft);
  memset(draft.slots, 0, SLOTS_SIZE(&draft));
  for (; index < end; index++) {
    ts_value key = ts_table_key(table, index);
    ts_i32 moved;
    if (key == TS_HOLE_VALUE) continue;
    moved = append(&draft, key, empty_slot_for(&draft, key), has_gaps ? ts_table_position(table, index) : 0);
    if (TS_TABLE_SHIFT(&draft)) ts_table_value(&draft, moved) = ts_table_value(table, index);
  }
  /* Allocating the buffer may have deleted entries of a weak table. */
  draft.size = draft.used;
  adopt(table, &draft);
}

ts_ref ts_table_copy(ts_ref handle) {
  ts_table *table = handle, *copy = ts_table_new(0), draft = *table;
  if (table->capacity != 0) {
    give_buffer(&draft);
    memcpy(draft.entries, table->entries, BUFFER_SIZE(table));
  }
  adopt(copy, &draft);
  return copy;
}

static TS_NOINLINE void make_room(ts_table *table, ts_i32 size) {
  ts_i32 capacity = MIN_CAPACITY;
  while (capacity < size && capacity <= MAX_CAPACITY) capacity *= 2;
  ts_table_rebuild(table, capacity);
}

void ts_table_reserve(ts_ref table, ts_i32 size) {
  if (size > ((ts_table *)table)->capacity) make_room(table, size);
}

ts_i32 ts_table_add_new(ts_table *table, ts_value key, ts_u32 slot) {
  if (TS_UNLIKELY(table->used == table->capacity)) {
    make_room(table, table->size + table->size / 2);
    slot = empty_slot_for(table, key);
  }
  table->size++;
  return append(table, key, slot, table->next_position++);
}

ts_i32 ts_table_add_string(ts_ref table, ts_string *key) {
  ts_u32 slot;
  ts_i32 index = find_string(table, key, &slot);
  return index >= 0 ? index : ts_table_add_new(table, ts_box_ref(key), slot);
}

ts_i32 ts_table_add(ts_ref table, ts_value key) {
  ts_u32 slot;
  ts_i32 index;
  if (ts_is_string(key)) return ts_table_add_string(table, ts_unbox_ref(key));
  key = normalized(key);
  index = ts_table_find_bits(table, key, hash_of_bits(key), &slot);
  return index >= 0 ? index : ts_table_add_new(table, key, slot);
}

int ts_table_delete_at(ts_table *table, ts_i32 index) {
  if (index < 0) return 0;
  ts_table_key(table, index) = TS_HOLE_VALUE;
  if (TS_TABLE_SHIFT(table)) ts_table_value(table, index) = TS_HOLE_VALUE;
  table->size--;
  while (table->first < table->used && ts_table_key(table, table->first) == TS_HOLE_VALUE) table->first++;
  return 1;
}

int ts_table_delete(ts_ref table, ts_value key) {
  return ts_table_delete_at(table, ts_table_find_any(table, key));
}

void ts_table_clear(ts_ref handle) {
  ts_table *table = handle;
  table->header.flags &= TS_TABLE_HAS_VALUES;
  table->size = table->used = table->first = table->capacity = 0;
  table->mask = 0;
  table->slots = table->entries = &nothing;
}

/* The first index, live or not, whose stored position is at least the given one. */
static ts_i32 bisect(const ts_table *table, ts_i32 position) {
  const ts_i32 *positions = POSITIONS_OF(table);
  ts_i32 low = table->hint + 1, high = table->used;
  if (low <= high && positions[low - 1] == position - 1) return low;
  for (low = table->first; low < high && positions[low] < position;) {
    ts_i32 middle = low + (high - low) / 2;
    if (positions[middle] < position)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

ts_i32 ts_table_search(ts_table *table, ts_i32 position) {
  ts_i32 index = HAS_POSITIONS(table) ? bisect(table, position) : position - ts_table_position(table, 0);
  if (position > table->next_position && position != TS_I32_MAX)
    ts_raise(TS_RANGE_ERROR, "A Map or Set had too many insertions while it was iterated");
  if (index < table->first) index = table->first;
  while (index < table->used && ts_table_key(table, index) == TS_HOLE_VALUE) index++;
  return index < table->used ? table->hint = index : -1;
}
