/* Operations on tagged values that may be BigInts. The compiler calls these only where one can arrive, so that the
 * common forms in core/ need not know of them. */
#include "bigint.h"

#include "core/exception.h"
#include "core/object.h"

static ts_i32 compare_with_number(ts_bigint *a, double number) {
  double rounded = ts_bigint_to_f64(a);
  if (rounded != number) return rounded < number ? -1 : rounded > number ? 1 : TS_UNORDERED;
  if (number == TS_INFINITY || number == -TS_INFINITY) return number > 0 ? -1 : 1;
  return ts_bigint_compare(a, ts_bigint_of_f64(number));
}

ts_i32 ts_mixed_compare_any_numbers(ts_value a, ts_value b) {
  ts_i32 order;
  if (ts_is_bigint(a))
    return ts_is_bigint(b) ? ts_bigint_compare(ts_unbox_ref(a), ts_unbox_ref(b))
                           : compare_with_number(ts_unbox_ref(a), ts_to_number(b));
  if (!ts_is_bigint(b)) return ts_compare_any(a, b);
  order = compare_with_number(ts_unbox_ref(b), ts_to_number(a));
  return order == TS_UNORDERED ? order : -order;
}

ts_i32 ts_mixed_compare_any(ts_value a, ts_value b) {
  /* Text that is no BigInt becomes undefined, which has no order either. */
  if (ts_is_bigint(a) && ts_is_string(b)) b = ts_box_ref(ts_bigint_parse(ts_unbox_ref(b)));
  if (ts_is_bigint(b) && ts_is_string(a)) a = ts_box_ref(ts_bigint_parse(ts_unbox_ref(a)));
  return ts_mixed_compare_any_numbers(a, b);
}

double ts_mixed_reference_to_number(ts_value primitive) {
  if (ts_is_bigint(primitive)) ts_raise(TS_TYPE_ERROR, "Cannot convert a BigInt value to a number");
  return ts_to_number(primitive);
}

ts_string *ts_mixed_to_string(ts_value primitive) {
  return ts_is_bigint(primitive) ? ts_bigint_to_string(ts_unbox_ref(primitive), 10) : ts_to_string(primitive);
}

ts_value ts_mixed_key(ts_value key) {
  ts_bigint *bigint = ts_unbox_ref(key);
  if (!ts_is_bigint(key)) return key;
  return ts_bigint_bits(bigint) <= 53 ? ts_box_f64(ts_bigint_to_f64(bigint))
                                      : ts_box_ref(ts_bigint_to_string(bigint, 10));
}

ts_bigint *ts_to_bigint(ts_value primitive) {
  ts_bigint *parsed;
  if (ts_is_bigint(primitive)) return ts_unbox_ref(primitive);
  if (primitive == TS_VALUE_FALSE || primitive == TS_VALUE_TRUE)
    return ts_bigint_of_limb(primitive == TS_VALUE_TRUE, 0);
  if (!ts_is_string(primitive)) ts_raise(TS_TYPE_ERROR, "Cannot convert this value to a BigInt");
  if ((parsed = ts_bigint_parse(ts_unbox_ref(primitive))) == NULL)
    ts_raise(TS_SYNTAX_ERROR, "Cannot convert this text to a BigInt");
  return parsed;
}

static ts_value load_element(ts_view *view, ts_i32 index) {
  return ts_box_ref(ts_bigint_load(view, index));
}

static void store_element(ts_view *view, ts_i32 index, ts_value value) {
  ts_bigint_store(view, index, ts_to_bigint(value));
}

void ts_bigint_views_start(void) {
  ts_bigint_elements.load = load_element;
  ts_bigint_elements.store = store_element;
}
