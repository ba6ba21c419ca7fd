/* Division.
 *
 * The divisor is first shifted until its top bit is set, so that its leading limbs give a good guess at the quotient.
 * A short quotient is found a limb at a time, as in Knuth's algorithm D. A long one is found in halves, as Burnikel and
 * Ziegler do: dividing by only as many leading limbs as the half has gives a guess that is at most two too great, and
 * one multiplication by the other limbs shows by how much. So division gains from every faster way to multiply.
 *
 * C cannot divide two limbs by one without a slow helper. That step multiplies by the divisor's reciprocal instead,
 * after Moller and Granlund. */
#include "limbs.h"

#define MIN_HALVED_LIMBS 48
#define HALF_BITS (TS_LIMB_BITS / 2)
#define HALF_MASK (((ts_limb)1 << HALF_BITS) - 1)

/* The greatest number of two limbs, divided by a limb whose top bit is set, without the top bit of that quotient. */
static ts_limb reciprocal_of(ts_limb divisor) {
  ts_limb high = divisor >> HALF_BITS, rest = ~divisor, reciprocal = 0;
  int turn;
  for (turn = 0; turn < 2; turn++) {
    ts_limb digit = rest / high, left = rest - digit * high;
    for (; left <= HALF_MASK; digit--, left += high)
      if (digit <= HALF_MASK && digit * (divisor & HALF_MASK) <= (left << HALF_BITS | HALF_MASK)) break;
    rest = (rest << HALF_BITS | HALF_MASK) - digit * divisor;
    reciprocal = reciprocal << HALF_BITS | digit;
  }
  return reciprocal;
}

/* Divides `*high` and `low` by a limb above `*high`, and leaves the remainder there. */
TS_ALWAYS_INLINE ts_limb divide_pair(ts_limb *high, ts_limb low, ts_limb divisor, ts_limb reciprocal) {
  ts_wide estimate = (ts_wide)*high * reciprocal + ((ts_wide)*high << TS_LIMB_BITS | low);
  ts_limb quotient = TS_HIGH_LIMB(estimate) + 1, rest = low - quotient * divisor;
  ts_limb excess = (ts_limb)0 - (rest > (ts_limb)estimate);
  quotient += excess;
  rest += excess & divisor;
  if (TS_UNLIKELY(rest >= divisor)) quotient++, rest -= divisor;
  *high = rest;
  return quotient;
}

ts_limb ts_limbs_divide_by_limb(ts_limb *quotient, const ts_limb *a, ts_i32 length, ts_limb divisor) {
  int shift = TS_LIMB_BITS - ts_limb_bits(divisor), back = TS_LIMB_BITS - 1 - shift;
  ts_limb reciprocal = reciprocal_of(divisor <<= shift), rest = a[length - 1] >> 1 >> back;
  while (length-- > 0) {
    ts_limb limb = a[length] << shift | (length > 0 ? a[length - 1] >> 1 >> back : 0);
    limb = divide_pair(&rest, limb, divisor, reciprocal);
    if (quotient != NULL) quotient[length] = limb;
  }
  return rest >> shift;
}

/* Gives the limb that is borrowed. */
static ts_limb subtract_product(ts_limb *rest, const ts_limb *divisor, ts_i32 length, ts_limb factor) {
  ts_limb borrow = 0;
  ts_i32 at;
  for (at = 0; at < length; at++) {
    ts_wide product = (ts_wide)divisor[at] * factor + borrow;
    borrow = TS_HIGH_LIMB(product) + (rest[at] < (ts_limb)product);
    rest[at] -= (ts_limb)product;
  }
  return borrow;
}

/* These three divide `length + count` limbs by a divisor of at least two limbs. They leave the remainder in the lowest
 * limbs of `rest`, store `count` limbs of the quotient, and give the one bit that it may have above those. */

static ts_limb divide_by_limbs(ts_limb *quotient, ts_i32 count, ts_limb *rest, const ts_limb *divisor, ts_i32 length) {
  ts_limb first = divisor[length - 1], second = divisor[length - 2], reciprocal = reciprocal_of(first);
  ts_limb top = ts_limbs_compare(rest + count, divisor, length) >= 0;
  if (top) ts_limbs_subtract(rest + count, rest + count, length, divisor, length);
  while (count-- > 0) {
    ts_limb *part = rest + count, left = part[length], guess = ~(ts_limb)0, debt;
    if (left != first) {
      guess = divide_pair(&left, part[length - 1], first, reciprocal);
      guess -= (ts_wide)guess * second > ((ts_wide)left << TS_LIMB_BITS | part[length - 2]);
    }
    for (debt = subtract_product(part, divisor, length, guess) - part[length]; debt != 0; guess--)
      debt -= ts_limbs_add(part, part, length, divisor, length);
    quotient[count] = guess;
  }
  return top;
}

static ts_limb divide_part(ts_limb *quotient, ts_i32 count, ts_limb *rest, const ts_limb *divisor, ts_i32 length);

static ts_limb divide_by_guess(ts_limb *quotient, ts_i32 count, ts_limb *rest, const ts_limb *divisor, ts_i32 length) {
  static const ts_limb one = 1;
  ts_i32 ignored = length - count;
  ts_scratch scratch;
  ts_limb top = divide_part(quotient, count, rest + ignored, divisor + ignored, count), debt;
  ts_limb *product = ts_scratch_take(&scratch, (size_t)length);
  ts_limbs_multiply(product, quotient, count, divisor, ignored);
  debt = ts_limbs_subtract(rest, rest, length, product, length);
  if (top) debt += ts_limbs_subtract(rest + count, rest + count, ignored, divisor, ignored);
  for (; debt != 0; debt -= ts_limbs_add(rest, rest, length, divisor, length))
    top -= ts_limbs_subtract(quotient, quotient, count, &one, 1);
  ts_scratch_release(&scratch);
  return top;
}

static ts_limb divide_part(ts_limb *quotient, ts_i32 count, ts_limb *rest, const ts_limb *divisor, ts_i32 length) {
  ts_i32 low = count / 2;
  ts_limb top;
  if (count < MIN_HALVED_LIMBS || length < MIN_HALVED_LIMBS)
    return divide_by_limbs(quotient, count, rest, divisor, length);
  if (count < length) return divide_by_guess(quotient, count, rest, divisor, length);
  top = divide_part(quotient + low, count - low, rest + low, divisor, length);
  divide_part(quotient, low, rest, divisor, length);
  return top;
}

void ts_limbs_divide(ts_limb *quotient, ts_limb *remainder, const ts_limb *a, ts_i32 a_length, const ts_limb *divisor,
                     ts_i32 length) {
  int shift = TS_LIMB_BITS - ts_limb_bits(divisor[length - 1]);
  ts_i32 count = a_length - length + 1;
  ts_scratch scratch;
  ts_limb *rest = ts_scratch_take(&scratch, (size_t)a_length * 2 + 2), *shifted = rest + a_length + 1;
  if (length == 1) {
    rest[0] = ts_limbs_divide_by_limb(quotient, a, a_length, divisor[0]) << shift;
  } else {
    ts_limbs_shift_left(shifted, divisor, length, shift);
    rest[a_length] = ts_limbs_shift_left(rest, a, a_length, shift);
    divide_part(quotient != NULL ? quotient : shifted + length, count, rest, shifted, length);
  }
  if (remainder != NULL) ts_limbs_shift_right(remainder, rest, length, shift);
  ts_scratch_release(&scratch);
}
