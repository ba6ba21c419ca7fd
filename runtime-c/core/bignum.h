/* Natural numbers large enough to convert any double to or from decimal exactly. */
#ifndef TS_BIGNUM_H
#define TS_BIGNUM_H

#include "portable.h"

#define TS_BIGNUM_LIMBS 130

typedef struct ts_bignum {
  int count; /* The top limb is not zero. */
  ts_u32 limbs[TS_BIGNUM_LIMBS];
} ts_bignum;

/* The powers of ten that a double holds exactly. */
#define TS_MAX_EXACT_POWER 22
extern const double ts_powers_of_ten[TS_MAX_EXACT_POWER + 1];

void ts_bignum_set(ts_bignum *number, ts_u64 value);
void ts_bignum_multiply_add(ts_bignum *number, ts_u32 factor, ts_u32 addend);
/* Multiplies by 2^twos * 10^tens, where a negative power counts as 0. */
void ts_bignum_scale(ts_bignum *number, int twos, int tens);
int ts_bignum_bits(const ts_bignum *number);
int ts_bignum_compare(const ts_bignum *a, const ts_bignum *b);
/* Compares a + b with c. */
int ts_bignum_compare_sum(const ts_bignum *a, const ts_bignum *b, const ts_bignum *c);
/* Leaves the remainder in `number` and returns the quotient, which must be below 2^28. */
ts_u32 ts_bignum_divide(ts_bignum *number, const ts_bignum *divisor);

#endif
