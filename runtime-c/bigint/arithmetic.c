/* The operators that work on signs and magnitudes. Each has a short way for operands of one limb. */
#include "bigint.h"

#include "core/exception.h"

#define ARE_SHORT(a, b) TS_LIKELY(((a)->length | (b)->length) <= 1)

void ts_bigint_too_big(void) {
  ts_raise(TS_RANGE_ERROR, "Maximum BigInt size exceeded");
}

TS_ALWAYS_INLINE ts_bigint *of_wide(ts_wide magnitude, int is_negative) {
  ts_bigint *result;
  if (TS_HIGH_LIMB(magnitude) == 0) return ts_bigint_of_limb((ts_limb)magnitude, is_negative);
  result = ts_bigint_new(2);
  ts_limbs_of(result)[0] = (ts_limb)magnitude;
  ts_limbs_of(result)[1] = TS_HIGH_LIMB(magnitude);
  result->header.flags = (unsigned char)is_negative;
  return result;
}

static int compare_magnitudes(ts_bigint *a, ts_bigint *b) {
  if (a->length != b->length) return a->length < b->length ? -1 : 1;
  return ts_limbs_compare(ts_limbs_of(a), ts_limbs_of(b), a->length);
}

ts_i32 ts_bigint_compare(ts_bigint *a, ts_bigint *b) {
  int order = 1;
  if (TS_IS_NEGATIVE(a) == TS_IS_NEGATIVE(b))
    order = ARE_SHORT(a, b) ? (a->limbs[0] > b->limbs[0]) - (a->limbs[0] < b->limbs[0]) : compare_magnitudes(a, b);
  return TS_IS_NEGATIVE(a) ? -order : order;
}

static ts_bigint *add_long(ts_bigint *a, ts_bigint *b, int is_b_negative) {
  int is_sum = TS_IS_NEGATIVE(a) == is_b_negative;
  int is_b_greater = is_sum ? a->length < b->length : compare_magnitudes(a, b) < 0;
  ts_bigint *greater = is_b_greater ? b : a, *less = is_b_greater ? a : b, *result = ts_bigint_new(greater->length + 1);
  ts_limbs_of(result)[greater->length] = (is_sum ? ts_limbs_add : ts_limbs_subtract)(
      ts_limbs_of(result), ts_limbs_of(greater), greater->length, ts_limbs_of(less), less->length);
  return ts_bigint_finish(result, is_b_greater ? is_b_negative : TS_IS_NEGATIVE(a));
}

TS_ALWAYS_INLINE ts_bigint *add_signed(ts_bigint *a, ts_bigint *b, int is_b_negative) {
  ts_limb x = a->limbs[0], y = b->limbs[0];
  if (!ARE_SHORT(a, b)) return add_long(a, b, is_b_negative);
  if (TS_IS_NEGATIVE(a) == is_b_negative) return of_wide((ts_wide)x + y, is_b_negative);
  return ts_bigint_of_limb(x < y ? y - x : x - y, x < y ? is_b_negative : !is_b_negative);
}

ts_bigint *ts_bigint_add(ts_bigint *a, ts_bigint *b) {
  return add_signed(a, b, TS_IS_NEGATIVE(b));
}

ts_bigint *ts_bigint_subtract(ts_bigint *a, ts_bigint *b) {
  return add_signed(a, b, !TS_IS_NEGATIVE(b));
}

ts_bigint *ts_bigint_negate(ts_bigint *a) {
  ts_bigint *result = ts_bigint_new(a->length);
  memcpy(ts_limbs_of(result), ts_limbs_of(a), (size_t)a->length * sizeof(ts_limb));
  return ts_bigint_finish(result, !TS_IS_NEGATIVE(a));
}

ts_bigint *ts_bigint_multiply(ts_bigint *a, ts_bigint *b) {
  int is_negative = TS_IS_NEGATIVE(a) != TS_IS_NEGATIVE(b);
  ts_bigint *result;
  if (ARE_SHORT(a, b)) return of_wide((ts_wide)a->limbs[0] * b->limbs[0], is_negative);
  if (a->length == 0 || b->length == 0) return a->length == 0 ? a : b;
  /* A transform has no room for one limb more. */
  if (a->length + b->length > TS_MAX_BIGINT_BITS / TS_LIMB_BITS) ts_bigint_too_big();
  result = ts_bigint_new(a->length + b->length);
  ts_limbs_multiply(ts_limbs_of(result), ts_limbs_of(a), a->length, ts_limbs_of(b), b->length);
  return ts_bigint_finish(result, is_negative);
}

TS_ALWAYS_INLINE ts_bigint *divide(ts_bigint *a, ts_bigint *b, int wants_remainder) {
  int is_negative = TS_IS_NEGATIVE(a) != (!wants_remainder && TS_IS_NEGATIVE(b));
  ts_bigint *result;
  if (b->length == 0) ts_raise(TS_RANGE_ERROR, "Division by zero");
  if (ARE_SHORT(a, b))
    return ts_bigint_of_limb(wants_remainder ? a->limbs[0] % b->limbs[0] : a->limbs[0] / b->limbs[0], is_negative);
  if (a->length < b->length) return wants_remainder ? a : ts_bigint_of_limb(0, 0);
  result = ts_bigint_new(wants_remainder ? b->length : a->length - b->length + 1);
  ts_limbs_divide(wants_remainder ? NULL : ts_limbs_of(result), wants_remainder ? ts_limbs_of(result) : NULL,
                  ts_limbs_of(a), a->length, ts_limbs_of(b), b->length);
  return ts_bigint_finish(result, is_negative);
}

ts_bigint *ts_bigint_divide(ts_bigint *a, ts_bigint *b) {
  return divide(a, b, 0);
}

ts_bigint *ts_bigint_remainder(ts_bigint *a, ts_bigint *b) {
  return divide(a, b, 1);
}

/* At most the base-2 logarithm of a number above 1, and short of it by under a millionth. Squaring a number between 1
 * and 2 doubles its logarithm, which brings the next binary digit of that before the point. */
static double logarithm_of(ts_bigint *a) {
  ts_i32 whole = ts_bigint_bits(a) - 1;
  ts_bigint *leading = ts_bigint_shift(TS_IS_NEGATIVE(a) ? ts_bigint_negate(a) : a, 30 - whole);
  double rest = (ts_i32)leading->limbs[0] / 1073741824.0, logarithm = whole, digit;
  for (digit = 0.5; digit > 1e-7; digit /= 2)
    if ((rest *= rest) >= 2) rest /= 2, logarithm += digit;
  return logarithm;
}

/* The base's factors of two are taken out, and put back by one shift. */
ts_bigint *ts_bigint_power(ts_bigint *a, ts_bigint *b) {
  ts_i32 bits = ts_bigint_bits(a), twos = 0, exponent = (ts_i32)(b->limbs[0] & TS_I32_MAX), at;
  ts_bigint *result;
  if (TS_IS_NEGATIVE(b)) ts_raise(TS_RANGE_ERROR, "Exponent must be non-negative");
  if (b->length == 0 || bits <= 1)
    return ts_bigint_of_limb(b->length == 0 || bits == 1, TS_IS_NEGATIVE(a) && exponent & 1);
  if (ts_bigint_bits(b) > 30 ||
      ((double)bits * exponent > TS_MAX_BIGINT_BITS && logarithm_of(a) * exponent >= TS_MAX_BIGINT_BITS))
    ts_bigint_too_big();
  while ((ts_limbs_of(a)[twos / TS_LIMB_BITS] >> twos % TS_LIMB_BITS & 1) == 0) twos++;
  result = a = ts_bigint_shift(a, -twos);
  for (at = ts_bigint_bits(b) - 2; at >= 0; at--) {
    result = ts_bigint_multiply(result, result);
    if (exponent >> at & 1) result = ts_bigint_multiply(result, a);
  }
  return ts_bigint_shift(result, twos * exponent);
}
