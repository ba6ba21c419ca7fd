/* Natural numbers as runs of limbs, the lowest first. Nothing here uses the collected heap, so no cell can be freed
 * while a loop holds only a pointer that was derived from it. */
#ifndef TS_LIMBS_H
#define TS_LIMBS_H

#include "core/portable.h"

/* A limb is the widest integer whose square the C compiler can hold. */
#if TS_WORD_BITS == 64 && defined(__SIZEOF_INT128__)
#define TS_LIMB_BITS 64
typedef ts_u64 ts_limb;
__extension__ typedef unsigned __int128 ts_wide;
#else
#define TS_LIMB_BITS 32
typedef ts_u32 ts_limb;
typedef ts_u64 ts_wide;
#endif

#define TS_HIGH_LIMB(wide) ((ts_limb)((wide) >> TS_LIMB_BITS))

/* The number of bits of a limb that is not zero. */
TS_INLINE int ts_limb_bits(ts_limb limb) {
#ifdef TS_MODERN_GNUC
  return (int)sizeof(long) * 8 - __builtin_clzl(limb);
#else
  int bits = 1, half;
  for (half = TS_LIMB_BITS / 2; half != 0; half /= 2)
    if (limb >> (bits - 1) >> half != 0) bits += half;
  return bits;
#endif
}

/* Room for a calculation, which is on the stack if it is small. */
typedef struct ts_scratch {
  ts_limb *limbs;
  ts_limb own[160];
} ts_scratch;

ts_limb *ts_scratch_take(ts_scratch *scratch, size_t count);
void ts_scratch_release(ts_scratch *scratch);

/* Each of these gives the limb that is carried out or borrowed. `result` may be an operand, and is as long as `a`,
 * which is at least as long as `b`. */
ts_limb ts_limbs_add(ts_limb *result, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length);
ts_limb ts_limbs_subtract(ts_limb *result, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length);
/* a * factor + addend. */
ts_limb ts_limbs_scale(ts_limb *result, const ts_limb *a, ts_i32 length, ts_limb factor, ts_limb addend);
/* By fewer bits than a limb has. */
ts_limb ts_limbs_shift_left(ts_limb *result, const ts_limb *a, ts_i32 length, int bits);
void ts_limbs_shift_right(ts_limb *result, const ts_limb *a, ts_i32 length, int bits);

/* -1, 0 or 1. */
int ts_limbs_compare(const ts_limb *a, const ts_limb *b, ts_i32 length);

/* The product has as many limbs as both factors, and overlaps neither. Neither is empty. */
void ts_limbs_multiply(ts_limb *product, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length);
void ts_limbs_convolve(ts_limb *product, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length);

/* Gives the remainder. The quotient is as long as `a`, and may be `a` itself or NULL. */
ts_limb ts_limbs_divide_by_limb(ts_limb *quotient, const ts_limb *a, ts_i32 length, ts_limb divisor);
/* The divisor is no longer than `a`, and its top limb is not zero. The quotient has a_length - length + 1 limbs and the
 * remainder `length`. Either may be NULL. */
void ts_limbs_divide(ts_limb *quotient, ts_limb *remainder, const ts_limb *a, ts_i32 a_length, const ts_limb *divisor,
                     ts_i32 length);

#endif
