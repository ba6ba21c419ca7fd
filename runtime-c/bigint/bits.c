/* The operators that see a BigInt as an endless two's complement. */
#include "bigint.h"

/* Turns a magnitude into its two's complement, or back, a limb at a time from the lowest. */
typedef struct complement {
  ts_limb mask, carry;
} complement;

TS_ALWAYS_INLINE complement complement_if(int is_negative) {
  complement state;
  state.carry = (ts_limb)is_negative;
  state.mask = 0 - state.carry;
  return state;
}

TS_ALWAYS_INLINE ts_limb turn(complement *state, ts_limb limb) {
  limb = (limb ^ state->mask) + state->carry;
  state->carry &= limb == 0;
  return limb;
}

TS_ALWAYS_INLINE ts_limb limb_at(ts_bigint *a, ts_i32 at) {
  return at < a->length ? ts_limbs_of(a)[at] : 0;
}

TS_ALWAYS_INLINE ts_limb combine(ts_limb x, int operation, ts_limb y) {
  return operation == '&' ? x & y : operation == '|' ? x | y : x ^ y;
}

TS_ALWAYS_INLINE ts_bigint *bitwise(ts_bigint *a, int operation, ts_bigint *b) {
  int is_negative = (int)combine(TS_IS_NEGATIVE(a), operation, TS_IS_NEGATIVE(b));
  complement x = complement_if(TS_IS_NEGATIVE(a)), y = complement_if(TS_IS_NEGATIVE(b)), z = complement_if(is_negative);
  ts_i32 length = (a->length > b->length ? a->length : b->length) + is_negative, at;
  ts_bigint *result;
  if (operation == '&' && !TS_IS_NEGATIVE(a)) length = a->length;
  if (operation == '&' && !TS_IS_NEGATIVE(b) && b->length < length) length = b->length;
  if (length == 1 && !is_negative)
    return ts_bigint_of_limb(combine(turn(&x, a->limbs[0]), operation, turn(&y, b->limbs[0])), 0);
  result = ts_bigint_new(length);
  for (at = 0; at < length; at++)
    ts_limbs_of(result)[at] = turn(&z, combine(turn(&x, limb_at(a, at)), operation, turn(&y, limb_at(b, at))));
  return ts_bigint_finish(result, is_negative);
}

ts_bigint *ts_bigint_and(ts_bigint *a, ts_bigint *b) {
  return bitwise(a, '&', b);
}

ts_bigint *ts_bigint_or(ts_bigint *a, ts_bigint *b) {
  return bitwise(a, '|', b);
}

ts_bigint *ts_bigint_xor(ts_bigint *a, ts_bigint *b) {
  return bitwise(a, '^', b);
}

static ts_bigint *shift_left(ts_bigint *a, ts_u32 count) {
  ts_i32 skipped = (ts_i32)(count / TS_LIMB_BITS);
  ts_bigint *result = ts_bigint_new(skipped + a->length + 1);
  ts_limb *limbs = ts_limbs_of(result);
  if (skipped > 1) memset(limbs, 0, (size_t)skipped * sizeof *limbs);
  limbs[skipped + a->length] = ts_limbs_shift_left(limbs + skipped, ts_limbs_of(a), a->length, count % TS_LIMB_BITS);
  return ts_bigint_finish(result, TS_IS_NEGATIVE(a));
}

/* It rounds down, so the magnitude of a negative number grows if a set bit is lost. */
static ts_bigint *shift_right(ts_bigint *a, ts_u32 count) {
  ts_i32 skipped = (ts_i32)(count / TS_LIMB_BITS), length = a->length - skipped, at;
  int bits = count % TS_LIMB_BITS;
  ts_bigint *result;
  if (length <= 0) return ts_bigint_of_limb(TS_IS_NEGATIVE(a), 1);
  if (length == 1 && !TS_IS_NEGATIVE(a)) return ts_bigint_of_limb(ts_limbs_of(a)[skipped] >> bits, 0);
  result = ts_bigint_new(length + TS_IS_NEGATIVE(a));
  ts_limbs_shift_right(ts_limbs_of(result), ts_limbs_of(a) + skipped, length, bits);
  if (TS_IS_NEGATIVE(a)) {
    ts_limb is_inexact = (ts_limbs_of(a)[skipped] & (((ts_limb)1 << bits) - 1)) != 0;
    for (at = 0; at < skipped && !is_inexact; at++) is_inexact = ts_limbs_of(a)[at] != 0;
    ts_limbs_of(result)[length] = ts_limbs_add(ts_limbs_of(result), ts_limbs_of(result), length, &is_inexact, 1);
  }
  return ts_bigint_finish(result, TS_IS_NEGATIVE(a));
}

ts_bigint *ts_bigint_shift(ts_bigint *a, ts_i32 count) {
  if (count == 0 || a->length == 0) return a;
  return count > 0 ? shift_left(a, (ts_u32)count) : shift_right(a, (ts_u32)-count);
}

/* Every count past the greatest size has the same effect. */
TS_ALWAYS_INLINE ts_i32 count_of(ts_bigint *b) {
  ts_i32 count = b->length > 1 || b->limbs[0] > TS_I32_MAX ? TS_I32_MAX : (ts_i32)b->limbs[0];
  return TS_IS_NEGATIVE(b) ? -count : count;
}

ts_bigint *ts_bigint_shift_left(ts_bigint *a, ts_bigint *b) {
  return ts_bigint_shift(a, count_of(b));
}

ts_bigint *ts_bigint_shift_right(ts_bigint *a, ts_bigint *b) {
  return ts_bigint_shift(a, -count_of(b));
}

ts_bigint *ts_bigint_wrap(ts_bigint *a, ts_i32 bits, int is_signed) {
  ts_i32 top = (bits - 1) / TS_LIMB_BITS, at;
  ts_limb sign = (ts_limb)1 << ((ts_u32)bits - 1) % TS_LIMB_BITS, *limbs;
  complement state = complement_if(TS_IS_NEGATIVE(a));
  ts_bigint *result;
  int is_negative;
  if (bits == 0) return ts_bigint_of_limb(0, 0);
  if (is_signed ? ts_bigint_bits(a) < bits : !TS_IS_NEGATIVE(a) && ts_bigint_bits(a) <= bits) return a;
  result = ts_bigint_new(top + 1);
  limbs = ts_limbs_of(result);
  for (at = 0; at <= top; at++) limbs[at] = turn(&state, limb_at(a, at));
  is_negative = is_signed && (limbs[top] & sign) != 0;
  state = complement_if(is_negative);
  for (at = 0; is_negative && at <= top; at++) limbs[at] = turn(&state, limbs[at]);
  limbs[top] &= sign * 2 - 1;
  return ts_bigint_finish(result, is_negative);
}
