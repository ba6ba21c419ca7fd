#include "number.h"

#include "libm.h"

#if TS_WORD_BITS == 32
ts_i64 ts_f64_to_i64(double whole) {
  ts_u64 bits = ts_f64_bits(whole), magnitude = (bits & TS_U64(0xfffff, 0xffffffffu)) | TS_U64(0x100000, 0);
  int exponent = (int)(bits >> 52 & 0x7ff) - 1075;
  if (exponent < -52) return 0;
  magnitude = exponent < 0 ? magnitude >> -exponent : magnitude << exponent;
  return whole < 0 ? -(ts_i64)magnitude : (ts_i64)magnitude;
}

ts_i64 ts_divide_u64_wide(ts_i64 dividend, ts_i64 divisor) {
  return ts_f64_to_i64(ts_i64_to_f64(dividend) / ts_i64_to_f64(divisor));
}

/* The quotient of two exact doubles is at most one too large, which is cheaper to mend than to divide in integers. */
ts_i64 ts_mod_i64_wide(ts_i64 dividend, ts_i64 divisor) {
  int is_negative = ts_is_less(dividend, 0);
  ts_i64 a = is_negative ? -dividend : dividend, b = ts_is_less(divisor, 0) ? -divisor : divisor, rest;
  double quotient = ts_i64_to_f64(a) / ts_i64_to_f64(b);
  rest = a - b * (quotient < TS_TWO_TO_31 ? (ts_i32)quotient : ts_f64_to_i64(quotient));
  if (ts_is_less(rest, 0)) rest += b;
  return is_negative ? -rest : rest;
}
#endif

ts_i32 ts_f64_to_i32_wrapping(double number) {
  ts_u64 bits = ts_f64_bits(number), fraction = (bits & TS_U64(0xfffff, 0xffffffffu)) | TS_U64(0x100000, 0);
  int exponent = (int)(bits >> 52 & 0x7ff) - 1075;
  ts_u32 low =
      exponent < -52 || exponent > 31 ? 0 : (ts_u32)(exponent < 0 ? fraction >> -exponent : fraction << exponent);
  return (ts_i32)(number < 0 ? 0u - low : low);
}

#if TS_WORD_BITS == 32
double ts_floor(double number) {
  double shift = number < 0 ? -TS_TWO_TO_52 : TS_TWO_TO_52, nearest;
  if (!(ts_abs(number) < TS_TWO_TO_52) || number == 0) return number;
  nearest = number + shift - shift;
  return nearest > number ? nearest - 1 : nearest;
}

double ts_round(double number) {
  double below = ts_floor(number);
  if (!(number - below >= 0.5)) return below;
  return below == -1 ? below * 0 : below + 1;
}
#endif

#define NEAREST_WHOLE(number) ((number) + TS_TWO_TO_52 - TS_TWO_TO_52)

double ts_mod_f64_general(double dividend, double divisor) {
  double a = ts_abs(dividend), b = ts_abs(divisor), rest;
  if (!(a < TS_TWO_TO_52 && b < TS_TWO_TO_52 && b >= 1 && NEAREST_WHOLE(a) == a && NEAREST_WHOLE(b) == b))
    return fmod(dividend, divisor);
  /* Among such whole numbers, every step is exact. */
  rest = a - NEAREST_WHOLE(a / b) * b;
  if (rest < 0) rest += b;
  return dividend > 0 ? rest : dividend < 0 ? -rest : dividend;
}

double ts_pow(double base, double exponent) {
  if (exponent != exponent || (ts_abs(base) == 1 && ts_abs(exponent) == TS_INFINITY)) return TS_NAN;
  return pow(base, exponent);
}
