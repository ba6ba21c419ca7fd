/* The operations on limbs that take linear time. */
#include "limbs.h"

#include "core/heap.h"

#include <stdlib.h>

ts_limb *ts_scratch_take(ts_scratch *scratch, size_t count) {
  scratch->limbs = count <= sizeof scratch->own / sizeof(ts_limb) ? scratch->own : malloc(count * sizeof(ts_limb));
  if (scratch->limbs == NULL) ts_out_of_memory();
  return scratch->limbs;
}

void ts_scratch_release(ts_scratch *scratch) {
  if (scratch->limbs != scratch->own) free(scratch->limbs);
}

ts_limb ts_limbs_add(ts_limb *result, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length) {
  ts_limb carry = 0;
  ts_i32 at;
  for (at = 0; at < b_length; at++) {
    ts_wide sum = (ts_wide)a[at] + b[at] + carry;
    result[at] = (ts_limb)sum;
    carry = TS_HIGH_LIMB(sum);
  }
  for (; at < a_length && (carry != 0 || result != a); at++) carry = (result[at] = a[at] + carry) < carry;
  return carry;
}

ts_limb ts_limbs_subtract(ts_limb *result, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length) {
  ts_limb borrow = 0;
  ts_i32 at;
  for (at = 0; at < b_length; at++) {
    ts_wide difference = (ts_wide)a[at] - b[at] - borrow;
    result[at] = (ts_limb)difference;
    borrow = TS_HIGH_LIMB(difference) & 1;
  }
  for (; at < a_length && (borrow != 0 || result != a); at++) {
    ts_limb limb = a[at];
    result[at] = limb - borrow;
    borrow = limb < borrow;
  }
  return borrow;
}

ts_limb ts_limbs_scale(ts_limb *result, const ts_limb *a, ts_i32 length, ts_limb factor, ts_limb addend) {
  ts_i32 at;
  for (at = 0; at < length; at++) {
    ts_wide product = (ts_wide)a[at] * factor + addend;
    result[at] = (ts_limb)product;
    addend = TS_HIGH_LIMB(product);
  }
  return addend;
}

/* Each shift is made in two steps, since C leaves one by a whole limb undefined. */
ts_limb ts_limbs_shift_left(ts_limb *result, const ts_limb *a, ts_i32 length, int bits) {
  ts_limb carry = 0;
  ts_i32 at;
  for (at = 0; at < length; at++) {
    ts_limb limb = a[at];
    result[at] = limb << bits | carry;
    carry = limb >> 1 >> (TS_LIMB_BITS - 1 - bits);
  }
  return carry;
}

void ts_limbs_shift_right(ts_limb *result, const ts_limb *a, ts_i32 length, int bits) {
  ts_i32 at;
  for (at = 0; at < length - 1; at++) result[at] = a[at] >> bits | a[at + 1] << 1 << (TS_LIMB_BITS - 1 - bits);
  result[at] = a[at] >> bits;
}

int ts_limbs_compare(const ts_limb *a, const ts_limb *b, ts_i32 length) {
  while (length-- > 0)
    if (a[length] != b[length]) return a[length] < b[length] ? -1 : 1;
  return 0;
}
