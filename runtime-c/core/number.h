/* Arithmetic with JavaScript's meaning, where C's differs or is slow. */
#ifndef TS_NUMBER_H
#define TS_NUMBER_H

#include "value.h"

#include <math.h>

#define TS_TWO_TO_31 2147483648.0
#define TS_TWO_TO_52 4503599627370496.0
#define TS_TWO_TO_53 9007199254740992.0

#ifdef TS_MODERN_GNUC
#define ts_abs(number) __builtin_fabs(number)
#define ts_sqrt(number) __builtin_sqrt(number)
#else
#define ts_abs(number) fabs(number)
#define ts_sqrt(number) sqrt(number)
#endif

ts_i32 ts_f64_to_i32_wrapping(double number);

/* ToInt32. */
TS_INLINE ts_i32 ts_f64_to_i32(double number) {
#if TS_WORD_BITS == 64
  if (TS_LIKELY(ts_abs(number) < 9e18)) return (ts_i32)(ts_i64)number;
#else
  if (TS_LIKELY(ts_abs(number) < TS_TWO_TO_31)) return (ts_i32)number;
#endif
  return ts_f64_to_i32_wrapping(number);
}

/* The number as an index, or -1 if it is not a non-negative int32. */
TS_INLINE ts_i32 ts_f64_index(double number) {
  /* Adding 2^52 leaves a whole number in the low bits, without a conversion that could overflow. */
  ts_i32 index = (ts_i32)ts_f64_bits(number + TS_TWO_TO_52);
  return index >= 0 && (double)index == number ? index : -1;
}

/* The same for any value. A negative int32 gives itself. */
TS_INLINE ts_i32 ts_value_index(ts_value value) {
  if (ts_is_i32(value)) return ts_unbox_i32(value);
  return ts_is_number(value) ? ts_f64_index(ts_unbox_f64(value)) : -1;
}

/* For a number without a fraction. One that is no index gives something negative, or above every length. */
TS_INLINE ts_i64 ts_whole_index(double number) {
  return (ts_i64)(ts_f64_bits(number + TS_TWO_TO_52) - ts_f64_bits(TS_TWO_TO_52));
}

/* The remainder of whole numbers up to 2^53, with the dividend's sign. The divisor is not 0. ts_mod_u64 is for
 * numbers that are not negative. */
#if TS_WORD_BITS == 64
TS_ALWAYS_INLINE ts_i64 ts_mod_i64(ts_i64 dividend, ts_i64 divisor) {
  return dividend % divisor;
}
TS_ALWAYS_INLINE ts_i64 ts_mod_u64(ts_i64 dividend, ts_i64 divisor) {
  return (ts_u64)dividend % (ts_u64)divisor;
}
#else
#define ts_mod_u64 ts_mod_i64
ts_i64 ts_mod_i64_wide(ts_i64 dividend, ts_i64 divisor);
TS_INLINE ts_i64 ts_mod_i64(ts_i64 dividend, ts_i64 divisor) {
  if (ts_high(dividend | divisor) == 0) return (ts_u32)dividend % (ts_u32)divisor;
  return ts_mod_i64_wide(dividend, divisor);
}
#endif

/* Rounded quotients of whole numbers up to 2^53. The divisor is positive, and for ts_divide_u64 the dividend is not
 * negative. */
#if TS_WORD_BITS == 64
TS_ALWAYS_INLINE ts_i64 ts_divide_u64(ts_i64 dividend, ts_i64 divisor) {
  return (ts_u64)dividend / (ts_u64)divisor;
}
#else
ts_i64 ts_divide_u64_wide(ts_i64 dividend, ts_i64 divisor);
TS_INLINE ts_i64 ts_divide_u64(ts_i64 dividend, ts_i64 divisor) {
  if (ts_high(dividend | divisor) == 0) return (ts_u32)dividend / (ts_u32)divisor;
  return ts_divide_u64_wide(dividend, divisor);
}
#endif
TS_INLINE ts_i64 ts_trunc_divide_i64(ts_i64 dividend, ts_i64 divisor) {
  return ts_is_less(dividend, 0) ? -ts_divide_u64(-dividend, divisor) : ts_divide_u64(dividend, divisor);
}
TS_INLINE ts_i64 ts_floor_divide_i64(ts_i64 dividend, ts_i64 divisor) {
  ts_i64 sign = -(ts_i64)ts_is_less(dividend, 0);
  return ts_divide_u64(dividend ^ sign, divisor) ^ sign;
}
TS_ALWAYS_INLINE ts_i32 ts_trunc_divide_i32(ts_i32 dividend, ts_i32 divisor) {
  return dividend / divisor;
}
TS_INLINE ts_i32 ts_floor_divide_i32(ts_i32 dividend, ts_i32 divisor) {
  ts_i32 sign = -(dividend < 0);
  return (ts_i32)((ts_u32)(dividend ^ sign) / (ts_u32)divisor) ^ sign;
}

double ts_mod_f64_general(double dividend, double divisor);

TS_INLINE double ts_mod_f64(double dividend, double divisor) {
#if TS_WORD_BITS == 64
  if (TS_LIKELY(dividend > 0 && dividend < 9e18 && divisor >= 1 && divisor < 9e18)) {
    ts_i64 a = (ts_i64)dividend, b = (ts_i64)divisor;
    if (TS_LIKELY((double)a == dividend && (double)b == divisor)) return (double)(ts_i64)((ts_u64)a % (ts_u64)b);
  }
#endif
  return ts_mod_f64_general(dividend, divisor);
}

TS_ALWAYS_INLINE double ts_fround(double number) {
  return (float)number;
}
TS_ALWAYS_INLINE ts_i32 ts_leading_zeros(ts_i32 bits) {
#ifdef TS_MODERN_GNUC
  return bits == 0 ? 32 : __builtin_clz((ts_u32)bits);
#else
  ts_i32 count = 32;
  for (; bits != 0; bits = (ts_i32)((ts_u32)bits >> 1)) count--;
  return count;
#endif
}
double ts_pow(double base, double exponent);

#if TS_WORD_BITS == 64
TS_ALWAYS_INLINE double ts_with_sign_of(double whole, double number) {
  return ts_f64_from_bits(ts_f64_bits(whole) | (ts_f64_bits(number) & TS_U64(0x80000000u, 0)));
}
TS_INLINE double ts_floor(double number) {
  ts_i64 whole;
  if (TS_UNLIKELY(!(ts_abs(number) < TS_TWO_TO_52))) return number;
  whole = (ts_i64)number;
  return ts_with_sign_of((double)(whole - ((double)whole > number)), number);
}
TS_INLINE double ts_round(double number) {
  double below = ts_floor(number);
  return ts_with_sign_of(below + (number - below >= 0.5), number);
}
#else
double ts_floor(double number);
double ts_round(double number);
#endif

TS_INLINE double ts_ceil(double number) {
  return -ts_floor(-number);
}
TS_INLINE double ts_trunc(double number) {
  return number < 0 ? ts_ceil(number) : ts_floor(number);
}

/* Equal operands may be zeros of different signs, which merging their bits puts in order. */
TS_INLINE double ts_min_f64(double a, double b) {
  if (a < b) return a;
  if (b < a) return b;
  return a == b ? ts_f64_from_bits(ts_f64_bits(a) | ts_f64_bits(b)) : TS_NAN;
}

TS_INLINE double ts_max_f64(double a, double b) {
  if (a > b) return a;
  if (b > a) return b;
  return a == b ? ts_f64_from_bits(ts_f64_bits(a) & ts_f64_bits(b)) : TS_NAN;
}

/* The conversion that Uint8ClampedArray applies: ties go to the even neighbour. */
TS_INLINE ts_i32 ts_clamp_u8(double number) {
  if (!(number > 0)) return 0;
  return number >= 255 ? 255 : (ts_i32)ts_f64_bits(number + TS_TWO_TO_52);
}

#endif
