/* Whole numbers up to 2^53 that may also be NaN, as reading past the end of an array makes them.
 *
 * NaN's sentinel is below every such number and its low half is zero, so `min`, ToInt32 and a bounds check treat it
 * correctly with no test. */
#ifndef TS_WHOLE_H
#define TS_WHOLE_H

#include "value.h"

#define TS_NAN_I64 (-(ts_i64)TS_U64(0x40000000u, 0))

TS_ALWAYS_INLINE int ts_is_nan(ts_i64 whole) {
  return TS_BY_WORD(ts_high(whole) == 0xc0000000u, whole == TS_NAN_I64);
}

TS_INLINE ts_i64 ts_whole_add(ts_i64 a, ts_i64 b, int is_nan) {
  return TS_UNLIKELY(is_nan) ? TS_NAN_I64 : a + b;
}
TS_INLINE ts_i64 ts_whole_subtract(ts_i64 a, ts_i64 b, int is_nan) {
  return TS_UNLIKELY(is_nan) ? TS_NAN_I64 : a - b;
}
TS_INLINE ts_i64 ts_whole_multiply(ts_i64 a, ts_i64 b, int is_nan) {
  return TS_UNLIKELY(is_nan) ? TS_NAN_I64 : a * b;
}

TS_INLINE double ts_whole_to_f64(ts_i64 whole) {
  return TS_UNLIKELY(ts_is_nan(whole)) ? TS_NAN : ts_i64_to_f64(whole);
}
TS_INLINE ts_i64 ts_whole_from_f64(double number) {
  return number == number ? ts_f64_to_i64(number) : TS_NAN_I64;
}
/* From an int32, or something that converts to NaN. */
TS_INLINE ts_i64 ts_whole_from_small(ts_value value) {
  return TS_USUALLY(ts_is_i32(value)) ? ts_unbox_i32(value) : TS_NAN_I64;
}

TS_INLINE ts_i64 ts_whole_from_value(ts_value value) {
  if (TS_USUALLY(ts_is_i32(value))) return ts_unbox_i32(value);
  return ts_is_number(value) ? ts_whole_from_f64(ts_unbox_f64(value)) : TS_NAN_I64;
}

TS_INLINE ts_value ts_box_whole(ts_i64 whole) {
#ifndef __OPTIMIZE_SIZE__
  if (TS_LIKELY(whole == (ts_i32)whole)) return ts_box_i32((ts_i32)whole);
#endif
  return TS_UNLIKELY(ts_is_nan(whole)) ? TS_NAN_BITS + TS_DOUBLE_OFFSET : ts_box_i64(whole);
}

/* A remainder has its dividend's sign even when it is zero. */
TS_INLINE double ts_signed_remainder(ts_i64 remainder, int is_negative) {
  return TS_UNLIKELY(is_negative && remainder == 0) ? ts_f64_from_bits(TS_U64(0x80000000u, 0))
                                                    : ts_i64_to_f64(remainder);
}

#endif
