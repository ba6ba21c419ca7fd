/* Strings, arrays and views, reached through a key of any type. */
#include "byte-order.h"
#include "exception.h"
#include "object.h"
#include "operators.h"

static ts_string length_name = TS_STRING_LATIN1("length", 6);

ts_element_access ts_bigint_elements, ts_half_elements;
#define ACCESS_TO(view) (TS_VIEW_KIND((ts_view *)(view)) == TS_FLOAT16 ? &ts_half_elements : &ts_bigint_elements)

static ts_i32 index_named_by(ts_value key) {
  if (ts_is_number(key)) return ts_f64_index(ts_unbox_f64(key));
  return ts_is_string(key) ? ts_string_to_index(ts_unbox_ref(key)) : -1;
}

static double load_native(const ts_view *view, ts_i32 index) {
  switch (TS_VIEW_KIND(view)) {
  case TS_INT8:
    return ((signed char *)view->data)[index];
  case TS_INT16:
    return ((short *)view->data)[index];
  case TS_UINT16:
    return ((unsigned short *)view->data)[index];
  case TS_INT32:
    return ((ts_i32 *)view->data)[index];
  case TS_UINT32:
    return ((ts_u32 *)view->data)[index];
  case TS_FLOAT32:
    return ((float *)view->data)[index];
  case TS_FLOAT64:
    return ((double *)view->data)[index];
  default:
    return ((unsigned char *)view->data)[index];
  }
}

static void turn_if_little(const ts_view *view, ts_i32 index) {
  if (view->header.flags & TS_VIEW_LITTLE) ts_view_turn(view, index, 1);
}

static double load_from_view(const ts_view *view, ts_i32 index) {
  double number;
  turn_if_little(view, index);
  number = load_native(view, index);
  turn_if_little(view, index);
  return number;
}

static void store_in_view(ts_view *view, ts_i32 index, double number) {
  ts_i32 whole = TS_VIEW_KIND(view) == TS_CLAMPED ? ts_clamp_u8(number) : ts_f64_to_i32(number);
  if (TS_VIEW_KIND(view) == TS_FLOAT64)
    ((double *)view->data)[index] = number;
  else if (TS_VIEW_KIND(view) == TS_FLOAT32)
    ((float *)view->data)[index] = (float)number;
  else if (TS_VIEW_SHIFT(view) == 2)
    ((ts_i32 *)view->data)[index] = whole;
  else if (TS_VIEW_SHIFT(view) == 1)
    ((unsigned short *)view->data)[index] = (unsigned short)whole;
  else
    ((unsigned char *)view->data)[index] = (unsigned char)whole;
  turn_if_little(view, index);
}

ts_value ts_indexed_get(ts_ref indexed, ts_value key) {
  ts_i32 index = index_named_by(key), length = ((ts_array *)indexed)->length;
  int is_string = TS_TYPE_OF(indexed) == TS_TYPE_STRING;
  if (index >= length) return TS_HOLE_VALUE;
  if (index >= 0 && is_string) return ts_box_ref(ts_string_at(indexed, index));
  if (index >= 0 && TS_DESCRIPTION_OF(indexed)->kind == TS_KIND_ARRAY) return ts_array_load(indexed, index);
  if (index >= 0 && TS_VIEW_KIND((ts_view *)indexed) > TS_FLOAT64) return ACCESS_TO(indexed)->load(indexed, index);
  if (index >= 0) return ts_box_f64(load_from_view(indexed, index));
  if (!ts_is_cell(key)) return TS_HOLE_VALUE;
  if (ts_is_same_key(ts_unbox_ref(key), &length_name) &&
      (is_string || TS_DESCRIPTION_OF(indexed)->kind == TS_KIND_ARRAY))
    return ts_box_i32(length);
  return is_string ? TS_HOLE_VALUE : ts_object_get(indexed, ts_unbox_ref(key));
}

void ts_indexed_set(ts_ref indexed, ts_value key, ts_value value) {
  ts_i32 index = index_named_by(key), length = ((ts_array *)indexed)->length;
  int is_array = TS_DESCRIPTION_OF(indexed)->kind == TS_KIND_ARRAY;
  if (index < 0 && ts_is_cell(key)) {
    if (is_array && ts_is_same_key(ts_unbox_ref(key), &length_name))
      ts_array_set_length(indexed, index_named_by(value));
    else
      ts_object_set(indexed, ts_unbox_ref(key), value);
  } else if (is_array) {
    if (index < 0 || index >= length) ts_array_extend(indexed, index, 0);
    ts_array_store(indexed, index, value);
  } else if (index >= 0 && index < length) {
    if (TS_VIEW_KIND((ts_view *)indexed) > TS_FLOAT64)
      ACCESS_TO(indexed)->store(indexed, index, value);
    else
      store_in_view(indexed, index, ts_to_number(value));
  }
}

int ts_has_elements(ts_ref cell) {
  return TS_TYPE_OF(cell) == TS_TYPE_STRING || TS_DESCRIPTION_OF(cell)->kind >= TS_KIND_ARRAY;
}

static void assign(ts_ref target, ts_ref key, ts_value value) {
  if (key == NULL || value == TS_HOLE_VALUE) return;
  ts_require_unfrozen(ts_box_ref(target), 0);
  if (ts_has_elements(target))
    ts_indexed_set(target, ts_box_ref(key), value);
  else
    ts_object_set(target, key, value);
}

void ts_object_assign(ts_ref target, ts_value source) {
  ts_ref cell = ts_unbox_ref(source);
  ts_i32 position, count;
  if (!ts_is_cell(source) || TS_TYPE_OF(cell) == TS_TYPE_BIGINT) return;
  for (position = 0; ts_has_elements(cell) && position < ((ts_array *)cell)->length; position++) {
    if (TS_TYPE_OF(cell) != TS_TYPE_STRING && TS_DESCRIPTION_OF(cell)->may_be_sparse && TS_IS_SPARSE(cell))
      position = ts_sparse_arrays.next(cell, position);
    assign(target, ts_string_from_i32(position), ts_indexed_get(cell, ts_box_i32(position)));
  }
  count = TS_TYPE_OF(cell) == TS_TYPE_STRING ? 0 : ts_property_count(cell);
  for (position = 0; position < count; position++)
    assign(target, ts_enumerable_key(cell, position), ts_property_value(cell, position));
}
