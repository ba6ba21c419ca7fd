#include "sparse.h"

#include "exception.h"
#include "number.h"

/* An array turns sparse only if it gets so many times longer at once. */
#define GREAT_LEAP 16
/* An entry takes about the room of so many elements. */
#define ENTRY_COST 8

#define TABLE_OF(array) ((ts_table *)(array)->data)

static ts_string length_key = TS_STRING_LATIN1("length", 6);

static ts_value load(ts_array *array, ts_i32 index) {
  ts_i32 entry = ts_table_find(TABLE_OF(array), ts_box_i32(index));
  return entry < 0 ? TS_HOLE_VALUE : ts_table_value(TABLE_OF(array), entry);
}

static void store(ts_array *array, ts_i32 index, ts_value value) {
  ts_table *table = TABLE_OF(array);
  if (value == TS_HOLE_VALUE)
    ts_table_delete(table, ts_box_i32(index));
  else
    ts_table_set_value(table, ts_table_add(table, ts_box_i32(index)), value);
  table->header.flags |= TS_TABLE_NEEDS_SORTING;
}

/* Goes through the indexes that are cut off, or through the entries if those are fewer. */
static void set_length(ts_array *array, ts_i32 length) {
  ts_table *table = TABLE_OF(array);
  int is_short_cut = array->length - length < table->used;
  ts_i32 at;
  for (at = is_short_cut ? length : 0; at < (is_short_cut ? array->length : table->used); at++) {
    ts_value key = is_short_cut ? ts_box_i32(at) : ts_table_key(table, at);
    if (key != TS_HOLE_VALUE && ts_unbox_i32(key) >= length) store(array, ts_unbox_i32(key), TS_HOLE_VALUE);
  }
  array->length = length;
}

static void make_sparse(ts_array *array) {
  ts_table *table = ts_table_new(1);
  ts_i32 index;
  for (index = 0; index < array->length; index++) {
    ts_value value = ts_array_load(array, index);
    if (value != TS_HOLE_VALUE) ts_table_set_value(table, ts_table_add(table, ts_box_i32(index)), value);
  }
  table->header.flags |= TS_TABLE_NEEDS_SORTING;
  array->data = table;
  array->capacity = -1;
  ts_sparse_arrays.load = load;
  ts_sparse_arrays.store = store;
  ts_sparse_arrays.set_length = set_length;
  ts_sparse_arrays.next = ts_sparse_next;
}

static void make_dense(ts_array *array) {
  ts_table *table = TABLE_OF(array);
  ts_array draft = *array;
  ts_i32 entry;
  /* The array stays as it is in case there is no memory. */
  draft.length = draft.capacity = 0;
  ts_array_set_length(&draft, array->length);
  array->data = draft.data;
  array->offset = draft.offset;
  array->capacity = draft.capacity;
  for (entry = 0; entry < table->used; entry++)
    if (ts_table_key(table, entry) != TS_HOLE_VALUE)
      ts_array_store(array, ts_unbox_i32(ts_table_key(table, entry)), ts_table_value(table, entry));
}

TS_SELDOM ts_value ts_sparse_get(ts_array *array, ts_value key) {
  if (ts_is_i32(key) && ts_unbox_i32(key) >= 0)
    return ts_unbox_i32(key) < array->length ? ts_array_load(array, ts_unbox_i32(key)) : TS_HOLE_VALUE;
  return ts_indexed_get(array, ts_is_cell(key) || *TS_OVERFLOW_OF(array) == NULL ? key : ts_box_ref(ts_to_key(key)));
}

TS_SELDOM void ts_sparse_set(ts_array *array, ts_value key, ts_value value) {
  ts_u32 index = (ts_u32)ts_unbox_i32(key);
  if (!ts_is_i32(key) || ts_unbox_i32(key) < 0) {
    ts_ref name = ts_to_key(key);
    if ((index = ts_integer_named_by(ts_box_ref(name))) == TS_NOT_INTEGER) {
      if (ts_is_number(value) && ts_is_same_key(name, &length_key))
        ts_sparse_set_length(array, ts_f64_index(ts_unbox_f64(value)));
      else
        ts_indexed_set(array, ts_box_ref(name), value);
      return;
    }
  }
  if (index >= (ts_u32)array->length) {
    if (index >= TS_MIN_SPARSE_INDEX && index / GREAT_LEAP > (ts_u32)array->length && !TS_IS_SPARSE(array))
      make_sparse(array);
    ts_array_extend(array, index, 0);
  }
  ts_array_store(array, (ts_i32)index, value);
  if (TS_IS_SPARSE(array) && TABLE_OF(array)->size > array->length / ENTRY_COST) make_dense(array);
}

void ts_sparse_set_length(ts_array *array, ts_i32 length) {
  if (length > TS_MAX_DENSE_LENGTH && length / GREAT_LEAP > array->length && !TS_IS_SPARSE(array)) make_sparse(array);
  ts_array_set_length(array, length);
}

ts_i32 ts_sparse_next(ts_array *array, ts_i32 index) {
  ts_table *table = TABLE_OF(array);
  ts_i32 low = 0, high = table->size;
  if (high > 0 && table->header.flags & TS_TABLE_NEEDS_SORTING) ts_move_integer_keys_first(table);
  while (low < high) {
    ts_i32 middle = low + (high - low) / 2;
    if (ts_unbox_i32(ts_table_key(table, middle)) < index)
      low = middle + 1;
    else
      high = middle;
  }
  return low < table->size ? ts_unbox_i32(ts_table_key(table, low)) : index > array->length ? index : array->length;
}

static ts_i32 next_element(ts_array *array, ts_i32 index) {
  while (!TS_IS_SPARSE(array) && index < array->length && ts_array_load(array, index) == TS_HOLE_VALUE) index++;
  return TS_IS_SPARSE(array) ? ts_sparse_next(array, index) : index;
}

/* The elements in a range, under their distances from its start. */
static ts_table *elements_in(ts_array *array, ts_i32 start, ts_i32 count) {
  ts_table *found = ts_table_new(1);
  ts_i32 index, end = count < array->length - start ? start + count : array->length;
  for (index = next_element(array, start); index < end; index = next_element(array, index + 1))
    ts_table_set_value(found, ts_table_add(found, ts_box_i32(index - start)), ts_array_load(array, index));
  return found;
}

/* Takes time for the elements, and not for the holes. */
void ts_sparse_copy(ts_array *target, ts_i32 at, ts_array *source, ts_i32 from, ts_i32 count) {
  ts_table *copied, *covered;
  ts_i32 entry;
  if (!TS_IS_SPARSE(target) && !TS_IS_SPARSE(source)) {
    ts_array_copy(target, at, source, from, count);
    return;
  }
  if (count > source->length - from) count = source->length - from;
  if (at > target->length) at = target->length;
  if (count <= 0) return;
  copied = elements_in(source, from, count);
  covered = at < target->length ? elements_in(target, at, count) : NULL;
  if (count > target->length - at) {
    if (TS_DESCRIPTION_OF(target)->may_be_sparse && count >= TS_MIN_SPARSE_INDEX && !TS_IS_SPARSE(target))
      make_sparse(target);
    ts_array_set_length(target, count > TS_MAX_LENGTH - at ? -1 : at + count);
  }
  for (entry = 0; covered != NULL && entry < covered->used; entry++)
    ts_array_store(target, at + ts_unbox_i32(ts_table_key(covered, entry)), TS_HOLE_VALUE);
  for (entry = 0; entry < copied->used; entry++)
    ts_array_store(target, at + ts_unbox_i32(ts_table_key(copied, entry)), ts_table_value(copied, entry));
}

void ts_sparse_drop_first(ts_array *array) {
  if (TS_IS_SPARSE(array)) {
    ts_sparse_copy(array, 0, array, 1, array->length - 1);
    set_length(array, array->length - 1);
  } else {
    ts_array_drop_first(array);
  }
}
