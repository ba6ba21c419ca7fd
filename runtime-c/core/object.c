/* Properties, found by name. */
#include "object.h"

#include "exception.h"
#include "operators.h"

#define PROPERTIES_OF(object) (&ts_property_lists[TS_DESCRIPTION_OF(object)->properties])
#define SLOT_OF(object, offset) ((void *)((char *)(object) + (offset)))

/* The strings of recent integer keys, which keep their hashes. A collection may free them, and so ends their use. */
#define NUMERAL_COUNT 1024
static struct numeral {
  ts_string *text;
  ts_i32 whole;
  size_t epoch;
} numerals[NUMERAL_COUNT];

ts_ref ts_to_key(ts_value key) {
  struct numeral *numeral = &numerals[(ts_u32)ts_unbox_i32(key) % NUMERAL_COUNT];
  if (!ts_is_i32(key)) return ts_is_cell(key) ? ts_unbox_ref(key) : ts_to_string(key);
  if (numeral->whole != ts_unbox_i32(key) || numeral->epoch != ts_heap_epoch || numeral->text == NULL) {
    numeral->text = ts_string_from_i32(ts_unbox_i32(key));
    numeral->whole = ts_unbox_i32(key);
    numeral->epoch = ts_heap_epoch;
  }
  return numeral->text;
}

/* A prototype may have a hundred properties, so the last that was found is kept for each of a few groups of keys. */
#define RECENT_COUNT 128
static struct recent_property {
  const ts_property *list, *property;
} recent_properties[RECENT_COUNT];

const ts_property *ts_fixed_property(ts_ref object, ts_ref key) {
  const ts_property *list = PROPERTIES_OF(object), *property;
  struct recent_property *recent = &recent_properties[((size_t)key / 8 + TS_TYPE_OF(object)) % RECENT_COUNT];
  if (recent->list == list && recent->property->key == key) return recent->property;
  for (property = list; property->key != NULL; property++) {
    if (!ts_is_same_key(property->key, key)) continue;
    recent->list = list;
    return recent->property = property;
  }
  return NULL;
}

void ts_require_unfrozen(ts_value target, ts_u32 site) {
  ts_ref object = ts_unbox_ref(target);
  if (ts_is_cell(target) && TS_FLAGS_OF(object) & TS_FLAG_FROZEN)
    ts_fail(TS_TYPE_ERROR, "Cannot change a frozen object", site);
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
    ts_overflow_delete(ts_table_of(object), key);
  }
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
