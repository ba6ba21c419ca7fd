/* Multiplication: row by row for short factors, by Karatsuba's method for longer ones, and by a transform for the rest.
 *
 * Karatsuba's method cuts each factor into a low half and a high one. The two cross products together are the product
 * of the sums of the halves, less the product of the low halves and that of the high ones. So three multiplications of
 * half the length do the work of four. */
#include "limbs.h"

#include <string.h>

#define MIN_KARATSUBA_LIMBS 36
#define MIN_TRANSFORM_LIMBS 1000

static void multiply_by_rows(ts_limb *product, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length) {
  ts_i32 row, at;
  product[a_length] = ts_limbs_scale(product, a, a_length, b[0], 0);
  for (row = 1; row < b_length; row++) {
    ts_limb *sums = product + row, factor = b[row], carry = 0;
    for (at = 0; at < a_length; at++) {
      ts_wide sum = (ts_wide)a[at] * factor + sums[at] + carry;
      sums[at] = (ts_limb)sum;
      carry = TS_HIGH_LIMB(sum);
    }
    sums[a_length] = carry;
  }
}

/* `a` is at least as long as `b`. */
static void multiply_by_halves(ts_limb *product, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length) {
  ts_i32 half = (a_length + 1) / 2, upper = a_length + b_length - half, length = upper;
  ts_scratch scratch;
  ts_limb *middle = ts_scratch_take(&scratch, (size_t)half * 4 + 4);
  if (b_length <= half) {
    ts_limbs_multiply(product, a, half, b, b_length);
    memset(product + half + b_length, 0, (size_t)(a_length - half) * sizeof *product);
    ts_limbs_multiply(middle, a + half, a_length - half, b, b_length);
  } else {
    ts_limb *a_sum = middle + half * 2 + 2, *b_sum = a_sum + half + 1;
    ts_limbs_multiply(product, a, half, b, half);
    ts_limbs_multiply(product + half * 2, a + half, a_length - half, b + half, b_length - half);
    a_sum[half] = ts_limbs_add(a_sum, a, half, a + half, a_length - half);
    b_sum[half] = ts_limbs_add(b_sum, b, half, b + half, b_length - half);
    ts_limbs_multiply(middle, a_sum, half + 1, b_sum, half + 1);
    ts_limbs_subtract(middle, middle, half * 2 + 2, product, half * 2);
    ts_limbs_subtract(middle, middle, half * 2 + 2, product + half * 2, upper - half);
    if (length > half * 2 + 2) length = half * 2 + 2;
  }
  ts_limbs_add(product + half, product + half, upper, middle, length);
  ts_scratch_release(&scratch);
}

void ts_limbs_multiply(ts_limb *product, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length) {
  if (a_length < b_length)
    ts_limbs_multiply(product, b, b_length, a, a_length);
  else if (b_length < MIN_KARATSUBA_LIMBS)
    multiply_by_rows(product, a, a_length, b, b_length);
  else if (b_length < MIN_TRANSFORM_LIMBS || b_length < a_length / 8)
    multiply_by_halves(product, a, a_length, b, b_length);
  else
    ts_limbs_convolve(product, a, a_length, b, b_length);
}
