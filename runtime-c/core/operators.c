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

ts_value ts_add_any(ts_value a, ts_value b) {
  if (ts_is_string(a) || ts_is_string(b)) return ts_box_ref(ts_string_concat(ts_to_string(a), ts_to_string(b)));
  return ts_box_f64(ts_to_number(a) + ts_to_number(b));
}

ts_i32 ts_compare_any(ts_value a, ts_value b) {
  if (ts_is_string(a) && ts_is_string(b)) return ts_string_compare(ts_unbox_ref(a), ts_unbox_ref(b));
  return ts_order_of(ts_to_number(a), ts_to_number(b));
}
