/* Properties, found by name. */
#include "object.h"

#include "exception.h"
#include "operators.h"

#define PROPERTIES_OF(object) (&ts_property_lists[TS_DESCRIPTION_OF(object)->properties])
#define SLOT_OF(object, offset) ((void *)((char *)(object) + (offset)))

ts_ref ts_to_key(ts_value key) {
  return ts_is_cell(key) ? ts_unbox_ref(key) : ts_to_string(key);
}

const ts_property *ts_fixed_property(ts_ref object, ts_ref key) {
  const ts_property *property;
  for (property = PROPERTIES_OF(object); property->key != NULL; property++)
    if (ts_is_same_key(property->key, key)) return property;
  return NULL;
}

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

void ts_require_unfrozen(ts_value target, ts_u32 site) {
  ts_ref object = ts_unbox_ref(target);
  if (ts_is_cell(target) && TS_FLAGS_OF(object) & TS_FLAG_FROZEN)
    ts_fail(TS_TYPE_ERROR, "Cannot change a frozen object", site);
}

ts_value ts_overflow_get(ts_table *table, ts_ref key) {
  ts_i32 index = table == NULL       ? -1
                 : TS_IS_SYMBOL(key) ? ts_table_find_any(table, ts_box_ref(key))
                                     : ts_table_find_string(table, key);
  return index < 0 ? TS_HOLE_VALUE : ts_table_value(table, index);
}

ts_value ts_overflow_read(ts_table *table, ts_ref key) {
  ts_value value = ts_overflow_get(table, key);
  return value == TS_HOLE_VALUE ? TS_VALUE_UNDEFINED : value;
}

void ts_overflow_set(ts_ref *slot, ts_ref key, ts_value value) {
  ts_table *table = *slot != NULL ? *slot : (*slot = ts_table_new(1));
  ts_i32 size = table->size;
  ts_table_set_value(table, TS_IS_SYMBOL(key) ? ts_table_add(table, ts_box_ref(key)) : ts_table_add_string(table, key),
                     value);
  if (table->size == size) return;
  if (table->hint > 0 || integer_named_by(key) != TS_NOT_INTEGER) table->header.flags |= TS_TABLE_NEEDS_SORTING;
}

ts_value ts_object_get(ts_ref object, ts_ref key) {
  const ts_property *property = ts_fixed_property(object, key);
  ts_value value = property ? ts_slot_load(SLOT_OF(object, property->offset), property->rep) : TS_HOLE_VALUE;
  return value == TS_HOLE_VALUE ? ts_overflow_get(ts_table_of(object), key) : value;
}

/* A dynamic object's empty slot is passed over if filling it would put the keys out of order. */
static const ts_property *slot_to_fill(ts_ref object, ts_ref key) {
  const ts_property *property = ts_fixed_property(object, key), *before = property;
  if (property == NULL || !TS_DESCRIPTION_OF(object)->is_dynamic || property->attributes != 0) return property;
  if (*(ts_value *)SLOT_OF(object, property->offset) != TS_HOLE_VALUE) return property;
  while (before-- != PROPERTIES_OF(object))
    if (before->attributes == 0 && *(ts_value *)SLOT_OF(object, before->offset) == TS_HOLE_VALUE) return NULL;
  return ts_table_of(object) == NULL ? property : NULL;
}

void ts_object_set(ts_ref object, ts_ref key, ts_value value) {
  const ts_property *property = slot_to_fill(object, key);
  if (property)
    ts_slot_store(SLOT_OF(object, property->offset), property->rep, value);
  else if (TS_DESCRIPTION_OF(object)->overflow != 0)
    ts_overflow_set(TS_OVERFLOW_OF(object), key, value);
  else
    ts_raise(TS_TYPE_ERROR, "Cannot add a property to this object");
}

void ts_delete(ts_value target, ts_ref key) {
  ts_ref object = ts_unbox_ref(target);
  const ts_property *property;
  ts_i32 index = TS_IS_SYMBOL(key) ? -1 : ts_string_to_index(key);
  if (!ts_is_cell(target) || TS_TYPE_OF(object) < TS_FIRST_PROGRAM_TYPE) return;
  if (index >= 0 && TS_DESCRIPTION_OF(object)->kind == TS_KIND_ARRAY) {
    if (index >= ((ts_array *)object)->length) return;
    ts_require_unfrozen(target, 0);
    ts_array_store(object, index, TS_HOLE_VALUE);
  } else if ((property = ts_fixed_property(object, key)) != NULL &&
             ts_slot_load(SLOT_OF(object, property->offset), property->rep) != TS_HOLE_VALUE) {
    ts_require_unfrozen(target, 0);
    if (!property->is_optional) ts_raise(TS_TYPE_ERROR, "Cannot delete this property");
    ts_slot_store(SLOT_OF(object, property->offset), property->rep, TS_HOLE_VALUE);
  } else if (ts_overflow_get(ts_table_of(object), key) != TS_HOLE_VALUE) {
    ts_require_unfrozen(target, 0);
    ts_table_delete(ts_table_of(object), ts_box_ref(key));
  }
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

static ts_i32 fixed_count(ts_ref object) {
  const ts_property *first = PROPERTIES_OF(object), *end = first;
  while (end->key != NULL) end++;
  return (ts_i32)(end - first);
}

ts_i32 ts_property_count(ts_ref object) {
  ts_table *table = ts_table_of(object);
  if (table != NULL && table->header.flags & TS_TABLE_NEEDS_SORTING) ts_move_integer_keys_first(table);
  return fixed_count(object) + (table == NULL ? 0 : table->used);
}

/* The positions run through the table's integer keys, the fixed properties, and the rest of the table. */
TS_INLINE ts_value property_at(ts_ref object, ts_i32 position, ts_ref *key, int *attributes) {
  ts_table *table = ts_table_of(object);
  const ts_property *property;
  if (table != NULL) {
    ts_i32 fixed = position < table->hint ? 0 : fixed_count(object);
    if (position < table->hint || position >= table->hint + fixed) {
      if (position - fixed >= table->used) return TS_HOLE_VALUE;
      *key = ts_unbox_ref(ts_table_key(table, position - fixed));
      return ts_table_value(table, position - fixed);
    }
    position -= table->hint;
  }
  property = &PROPERTIES_OF(object)[position];
  *key = property->key;
  *attributes = property->attributes;
  return ts_slot_load(SLOT_OF(object, property->offset), property->rep);
}

ts_ref ts_stored_key(ts_ref object, ts_i32 position) {
  ts_ref key = NULL;
  int attributes = 0;
  return property_at(object, position, &key, &attributes) == TS_HOLE_VALUE ? NULL : key;
}

ts_ref ts_enumerable_key(ts_ref object, ts_i32 position) {
  ts_ref key = NULL;
  int attributes = 0;
  if (TS_DESCRIPTION_OF(object)->overflow == 0 && !PROPERTIES_OF(object)[position].is_optional)
    return PROPERTIES_OF(object)[position].attributes != 0 ? NULL : PROPERTIES_OF(object)[position].key;
  return property_at(object, position, &key, &attributes) == TS_HOLE_VALUE || attributes != 0 ? NULL : key;
}

ts_string *ts_property_key(ts_ref object, ts_i32 position) {
  ts_ref key = ts_enumerable_key(object, position);
  return key == NULL || TS_IS_SYMBOL(key) ? NULL : key;
}

ts_value ts_property_value(ts_ref object, ts_i32 position) {
  ts_ref key;
  int attributes;
  return property_at(object, position, &key, &attributes);
}

ts_string *ts_type_name(ts_ref object) {
  return ts_type_names[TS_DESCRIPTION_OF(object)->name];
}
