#include "bignum.h"

const double ts_powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

#define LIMB(number, index) ((index) >= 0 && (index) < (number)->count ? (number)->limbs[index] : 0)

void ts_bignum_set(ts_bignum *number, ts_u64 value) {
  for (number->count = 0; value != 0; value >>= 32) number->limbs[number->count++] = (ts_u32)value;
}

void ts_bignum_multiply_add(ts_bignum *number, ts_u32 factor, ts_u32 addend) {
  int index;
  for (index = 0; index < number->count; index++) {
    ts_u64 product = (ts_u64)number->limbs[index] * factor + addend;
    number->limbs[index] = (ts_u32)product;
    addend = (ts_u32)(product >> 32);
  }
  if (addend != 0) number->limbs[number->count++] = addend;
}

void ts_bignum_scale(ts_bignum *number, int twos, int tens) {
  for (; twos > 0; twos -= 31) ts_bignum_multiply_add(number, (ts_u32)1 << (twos < 31 ? twos : 31), 0);
  for (; tens > 0; tens -= 9) ts_bignum_multiply_add(number, (ts_u32)(ts_i32)ts_powers_of_ten[tens < 9 ? tens : 9], 0);
}

int ts_bignum_bits(const ts_bignum *number) {
  int bits = (number->count - 1) * 32;
  ts_u32 top;
  for (top = LIMB(number, number->count - 1); top != 0; top >>= 1) bits++;
  return bits;
}

int ts_bignum_compare(const ts_bignum *a, const ts_bignum *b) {
  int index = a->count;
  if (a->count != b->count) return a->count - b->count;
  while (index-- > 0)
    if (a->limbs[index] != b->limbs[index]) return a->limbs[index] < b->limbs[index] ? -1 : 1;
  return 0;
}

int ts_bignum_compare_sum(const ts_bignum *a, const ts_bignum *b, const ts_bignum *c) {
  ts_bignum sum;
  ts_u64 carry = 0;
  for (sum.count = 0; sum.count < a->count || sum.count < b->count || carry != 0; sum.count++, carry >>= 32) {
    carry += (ts_u64)LIMB(a, sum.count) + LIMB(b, sum.count);
    sum.limbs[sum.count] = (ts_u32)carry;
  }
  return ts_bignum_compare(&sum, c);
}

static void subtract_multiple(ts_bignum *number, const ts_bignum *other, ts_u32 factor) {
  ts_u64 owed = 0;
  int index;
  for (index = 0; index < number->count; index++) {
    ts_u32 low = (ts_u32)(owed += (ts_u64)LIMB(other, index) * factor);
    owed = (owed >> 32) + (number->limbs[index] < low);
    number->limbs[index] -= low;
  }
  while (number->count > 0 && number->limbs[number->count - 1] == 0) number->count--;
}

static double leading_part(const ts_bignum *number, int top) {
  return (LIMB(number, top + 1) * 4294967296.0 + LIMB(number, top)) * 4294967296.0 + LIMB(number, top - 1);
}

ts_u32 ts_bignum_divide(ts_bignum *number, const ts_bignum *divisor) {
  int top = divisor->count - 1;
  /* The margin keeps the estimate from being too large. */
  ts_u32 quotient = (ts_u32)(ts_i32)(leading_part(number, top) / leading_part(divisor, top) * (1 - 1e-9));
  subtract_multiple(number, divisor, quotient);
  for (; ts_bignum_compare(number, divisor) >= 0; quotient++) subtract_multiple(number, divisor, 1);
  return quotient;
}
