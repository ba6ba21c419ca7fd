/* JavaScript's operators on references and tagged values. Those that convert take primitives only: the caller has
 * already turned an object into one. */
#ifndef TS_OPERATORS_H
#define TS_OPERATORS_H

#include "number.h"
#include "string.h"

#define TS_UNORDERED 2

TS_INLINE int ts_truthy_f64(double number) {
  return number < 0 || number > 0;
}

TS_INLINE int ts_truthy_ref(const void *ref) {
  if (!TS_IS_CELL(ref)) return ref == TS_TRUE;
  return TS_TYPE_OF(ref) != TS_TYPE_STRING || ((const ts_string *)ref)->length != 0;
}

TS_INLINE int ts_truthy_value(ts_value value) {
  return ts_is_ref(value) ? ts_truthy_ref(ts_unbox_ref(value)) : ts_truthy_f64(ts_unbox_f64(value));
}

TS_INLINE int ts_ref_equals(ts_ref a, ts_ref b) {
  return a == b || (TS_IS_STRING(a) && TS_IS_STRING(b) && ts_string_equals((ts_string *)a, (ts_string *)b));
}

TS_INLINE int ts_strict_equals(ts_value a, ts_value b) {
  if (ts_is_ref(a)) return ts_is_ref(b) && ts_ref_equals(ts_unbox_ref(a), ts_unbox_ref(b));
  return ts_is_number(b) && ts_unbox_f64(a) == ts_unbox_f64(b);
}

/* The same for values that are not both strings. */
TS_INLINE int ts_textless_equals(ts_value a, ts_value b) {
  if (ts_is_i32(a) && ts_is_i32(b)) return ts_unbox_i32(a) == ts_unbox_i32(b);
  return ts_is_ref(a) || ts_is_ref(b) ? a == b : ts_unbox_f64(a) == ts_unbox_f64(b);
}

double ts_reference_to_number(ts_ref primitive);

TS_INLINE double ts_to_number(ts_value primitive) {
  return TS_LIKELY(ts_is_number(primitive)) ? ts_unbox_f64(primitive) : ts_reference_to_number(ts_unbox_ref(primitive));
}

TS_INLINE ts_i32 ts_value_to_i32(ts_value primitive) {
  return TS_LIKELY(ts_is_i32(primitive)) ? ts_unbox_i32(primitive) : ts_f64_to_i32(ts_to_number(primitive));
}

ts_string *ts_to_string(ts_value primitive);
ts_string *ts_name_of_reference(ts_ref primitive);
#ifdef __OPTIMIZE_SIZE__
#define ts_reference_to_string ts_name_of_reference
#else
TS_INLINE ts_string *ts_reference_to_string(ts_ref primitive) {
  return TS_LIKELY(TS_IS_STRING(primitive)) ? primitive : ts_name_of_reference(primitive);
}
#endif
ts_value ts_add_any(ts_value a, ts_value b);
/* -1, 0, 1 or TS_UNORDERED. */
ts_i32 ts_compare_any(ts_value a, ts_value b);

TS_ALWAYS_INLINE ts_i32 ts_order_of(double x, double y) {
  return x < y ? -1 : x > y ? 1 : x == y ? 0 : TS_UNORDERED;
}

/* Values that might be anything are mostly numbers where they are added or compared, so code for speed asks that first.
 */
#ifdef __OPTIMIZE_SIZE__
#define ts_add ts_add_any
#define TS_COMPARE_BY(general, a, b) general(a, b)
#else
TS_INLINE ts_value ts_add(ts_value a, ts_value b) {
  ts_i32 x = ts_unbox_i32(a), y = ts_unbox_i32(b), sum = (ts_i32)((ts_u32)x + (ts_u32)y);
  if (TS_LIKELY(ts_is_i32(a) && ts_is_i32(b) && ((sum ^ x) & (sum ^ y)) >= 0)) return ts_box_i32(sum);
  return ts_add_any(a, b);
}
#define TS_COMPARE_BY(general, a, b)                                                                                   \
  (TS_LIKELY(ts_is_number(a) && ts_is_number(b)) ? ts_order_of(ts_unbox_f64(a), ts_unbox_f64(b)) : general(a, b))
#endif

TS_ALWAYS_INLINE ts_i32 ts_compare_values(ts_value a, ts_value b) {
  return TS_COMPARE_BY(ts_compare_any, a, b);
}

#endif
