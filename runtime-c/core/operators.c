#include "operators.h"

#include "decimal.h"

static ts_string small_names[] = {TS_STRING_LATIN1("undefined", 9), TS_STRING_LATIN1("null", 4),
                                  TS_STRING_LATIN1("false", 5), TS_STRING_LATIN1("true", 4)};
static ts_string object_name = TS_STRING_LATIN1("[object Object]", 15);

double ts_reference_to_number(ts_ref primitive) {
  if (TS_IS_STRING(primitive)) return ts_string_to_number(primitive);
  return primitive == TS_UNDEFINED || TS_IS_CELL(primitive) ? TS_NAN : primitive == TS_TRUE;
}

ts_string *ts_to_string(ts_value primitive) {
  ts_ref ref = ts_unbox_ref(primitive);
  if (ts_is_i32(primitive)) return ts_string_from_i32(ts_unbox_i32(primitive));
  return ts_is_number(primitive) ? ts_string_from_f64(ts_unbox_f64(primitive)) : ts_reference_to_string(ref);
}

ts_string *ts_name_of_reference(ts_ref primitive) {
  if (!TS_IS_CELL(primitive)) return &small_names[(size_t)primitive];
  return TS_TYPE_OF(primitive) == TS_TYPE_STRING ? primitive : &object_name;
}

ts_value ts_add(ts_value a, ts_value b) {
  ts_i32 x = ts_unbox_i32(a), y = ts_unbox_i32(b), sum = (ts_i32)((ts_u32)x + (ts_u32)y);
  if (ts_is_i32(a) && ts_is_i32(b) && ((sum ^ x) & (sum ^ y)) >= 0) return ts_box_i32(sum);
  if (ts_is_string(a) || ts_is_string(b)) return ts_box_ref(ts_string_concat(ts_to_string(a), ts_to_string(b)));
  return ts_box_f64(ts_to_number(a) + ts_to_number(b));
}

ts_i32 ts_compare_values(ts_value a, ts_value b) {
  double x, y;
  if (ts_is_i32(a) && ts_is_i32(b)) return (ts_unbox_i32(a) > ts_unbox_i32(b)) - (ts_unbox_i32(a) < ts_unbox_i32(b));
  if (ts_is_string(a) && ts_is_string(b)) return ts_string_compare(ts_unbox_ref(a), ts_unbox_ref(b));
  x = ts_to_number(a);
  y = ts_to_number(b);
  return x < y ? -1 : x > y ? 1 : x == y ? 0 : TS_UNORDERED;
}
