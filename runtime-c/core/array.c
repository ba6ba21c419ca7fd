#include "array.h"

#include "exception.h"
#include "whole.h"

#include <string.h>

ts_value ts_slot_load(const void *slot, int rep) {
  switch (rep) {
  case TS_REP_BOOL:
    return TS_VALUE_FALSE + *(const unsigned char *)slot;
  case TS_REP_I32:
  case TS_REP_FULL_I32:
    return rep == TS_REP_I32 && *(const ts_i32 *)slot == TS_HOLE_I32 ? TS_HOLE_VALUE
                                                                     : ts_box_i32(*(const ts_i32 *)slot);
  case TS_REP_I64:
    return *(const ts_i64 *)slot == TS_HOLE_I64 ? TS_HOLE_VALUE : ts_box_whole(*(const ts_i64 *)slot);
  case TS_REP_F64:
    return ts_is_hole_f64(*(const double *)slot) ? TS_HOLE_VALUE : ts_box_f64(*(const double *)slot);
  case TS_REP_REF:
    return ts_box_ref(*(const ts_ref *)slot);
  default:
    return *(const ts_value *)slot;
  }
}

void ts_slot_store(void *slot, int rep, ts_value value) {
  int is_hole = value == TS_HOLE_VALUE;
  switch (rep) {
  case TS_REP_BOOL:
    *(unsigned char *)slot = (unsigned char)(value - TS_VALUE_FALSE);
    break;
  case TS_REP_I32:
  case TS_REP_FULL_I32:
    *(ts_i32 *)slot = is_hole ? TS_HOLE_I32 : ts_unbox_i32(value);
    break;
  case TS_REP_I64:
    *(ts_i64 *)slot = is_hole ? TS_HOLE_I64 : ts_whole_from_f64(ts_unbox_f64(value));
    break;
  case TS_REP_F64:
    *(double *)slot = is_hole ? TS_HOLE_F64 : ts_unbox_f64(value);
    break;
  case TS_REP_REF:
    *(ts_ref *)slot = ts_unbox_ref(value);
    break;
  default:
    *(ts_value *)slot = value;
  }
}

ts_sparse_access ts_sparse_arrays;

#define SHIFT_OF(array) TS_REP_SHIFT(TS_ARRAY_REP(array))
#define SLOT_OF(array, index) ((char *)(array)->data + ((size_t)(index) << SHIFT_OF(array)))

static TS_NORETURN void fail_length(void) {
  ts_raise(TS_RANGE_ERROR, "Invalid array length");
}

void ts_array_reserve(ts_array *array, ts_i32 capacity) {
  unsigned shift = SHIFT_OF(array);
  size_t size;
  ts_ref buffer;
  if (capacity <= array->capacity || TS_IS_SPARSE(array)) return;
  if (capacity > TS_MAX_LENGTH) fail_length();
  /* `offset` must be able to reach the last element. */
  if ((ts_u32)capacity > 0xfff00000u >> shift) ts_out_of_memory();
  size = TS_ALIGNED(sizeof(ts_bytes) + ((size_t)capacity << shift));
  if (size > TS_MAX_FAST_SIZE) size = ts_allocation_size(size);
  buffer = ts_new_raw(TS_TYPE_BYTES, size);
  if (array->length > 0) memcpy(TS_BYTES_DATA(buffer), array->data, (size_t)array->length << shift);
  array->data = TS_BYTES_DATA(buffer);
  array->offset = sizeof(ts_bytes);
  size = (size - sizeof(ts_bytes)) >> shift;
  array->capacity = size < TS_MAX_LENGTH ? (ts_i32)size : TS_MAX_LENGTH;
}

static void make_room(ts_array *array, ts_i32 length) {
  ts_i32 doubled = array->length < TS_MAX_LENGTH / 2 - 4 ? array->length * 2 + 7 : TS_MAX_LENGTH;
  if (length > array->capacity) ts_array_reserve(array, length > doubled || array->length == 0 ? length : doubled);
}

TS_SELDOM void ts_array_grow(ts_array *array) {
  make_room(array, array->length + 1);
}

ts_value ts_array_load(ts_array *array, ts_i32 index) {
  if (TS_IS_SPARSE(array)) return ts_sparse_arrays.load(array, index);
  return ts_slot_load(SLOT_OF(array, index), TS_ARRAY_REP(array));
}

void ts_array_store(ts_array *array, ts_i32 index, ts_value value) {
  if (TS_IS_SPARSE(array))
    ts_sparse_arrays.store(array, index, value);
  else
    ts_slot_store(SLOT_OF(array, index), TS_ARRAY_REP(array), value);
}

static void add_holes(ts_array *array, ts_i32 count) {
  void *first = SLOT_OF(array, array->length);
  ts_slot_store(first, TS_ARRAY_REP(array), TS_HOLE_VALUE);
  if (SHIFT_OF(array) == 3) {
    ts_u64 *slot = first, hole = *slot;
    while (--count > 0) *++slot = hole;
  } else if (SHIFT_OF(array) == 2) {
    ts_u32 *slot = first, hole = *slot;
    while (--count > 0) *++slot = hole;
  } else {
    memset(first, TS_HOLE_BOOL, (size_t)count);
  }
}

void ts_array_set_length(ts_array *array, ts_i32 length) {
  if ((ts_u32)length > TS_MAX_LENGTH) fail_length();
  if (TS_IS_SPARSE(array)) {
    ts_sparse_arrays.set_length(array, length);
    return;
  }
  make_room(array, length);
  if (array->length < length) add_holes(array, length - array->length);
  array->length = length;
}

TS_SELDOM void ts_array_extend(ts_array *array, ts_i64 index, ts_u32 site) {
  if (index < 0 || index >= TS_MAX_LENGTH) ts_fail(TS_RANGE_ERROR, "Invalid array index", site);
  ts_array_set_length(array, (ts_i32)index + 1);
}

void ts_array_fill(ts_array *array, const void *elements, ts_i32 count) {
  memcpy(array->data, elements, (size_t)count << SHIFT_OF(array));
  array->length = count;
}

void ts_array_drop_first(ts_array *array) {
  array->data = SLOT_OF(array, 1);
  array->offset += 1u << SHIFT_OF(array);
  array->length--;
  array->capacity--;
}

void ts_array_copy(ts_array *target, ts_i32 at, ts_array *source, ts_i32 from, ts_i32 count) {
  ts_i32 index;
  /* A callback may have shortened either array since the library measured it. */
  if (count > source->length - from) count = source->length - from;
  if (at > target->length) at = target->length;
  if (count <= 0) return;
  if (count > TS_MAX_LENGTH - at) fail_length();
  if (at + count > target->capacity) make_room(target, at + count);
  if (TS_ARRAY_REP(target) == TS_ARRAY_REP(source))
    memmove(SLOT_OF(target, at), SLOT_OF(source, from), (size_t)count << SHIFT_OF(target));
  else
    for (index = 0; index < count; index++) ts_array_store(target, at + index, ts_array_load(source, from + index));
  if (at + count > target->length) target->length = at + count;
}

ts_value ts_array_argument(ts_array *arguments, ts_i32 position) {
  ts_value value = position < arguments->length ? ts_array_load(arguments, position) : TS_HOLE_VALUE;
  return value == TS_HOLE_VALUE ? TS_VALUE_UNDEFINED : value;
}

void ts_array_append_from(ts_array *target, ts_array *source, ts_i32 from) {
  ts_array_copy(target, target->length, source, from, source->length - from);
}
