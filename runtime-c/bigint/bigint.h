/* BigInt: a cell with a sign and a run of limbs, which never changes once it is finished.
 *
 * The top limb is not zero, so zero has no limbs, and no sign. Every cell has room for at least one limb, which is 0 in
 * a zero. Two cells may hold the same number. */
#ifndef TS_BIGINT_H
#define TS_BIGINT_H

#include "limbs.h"

#include "core/array.h"
#include "core/operators.h"

typedef struct ts_bigint {
  ts_header header; /* Its flags are 1 if it is negative, and else 0. */
  ts_i32 length;
  ts_u32 hash; /* Where a string has its own. It is only set in a table's key. */
  ts_limb limbs[1];
} ts_bigint;

#define TS_MAX_BIGINT_BITS 0x40000000
#define TS_IS_NEGATIVE(bigint) ((bigint)->header.flags)
/* Through a function, since an optimiser takes the declared length of the array at its word. */
TS_ALWAYS_INLINE ts_limb *ts_limbs_of(ts_bigint *bigint) {
  return (ts_limb *)(void *)((char *)bigint + offsetof(ts_bigint, limbs));
}

TS_INLINE int ts_is_bigint(ts_value value) {
  return ts_is_cell(value) && TS_TYPE_OF(ts_unbox_ref(value)) == TS_TYPE_BIGINT;
}

TS_NORETURN TS_COLD void ts_bigint_too_big(void);

/* A cell whose limbs the caller fills in, and then passes to ts_bigint_finish. */
TS_INLINE ts_bigint *ts_bigint_new(ts_i32 length) {
  ts_bigint *bigint;
  if (TS_UNLIKELY(length > TS_MAX_BIGINT_BITS / TS_LIMB_BITS + 1)) ts_bigint_too_big();
  bigint = ts_new_raw(TS_TYPE_BIGINT, sizeof *bigint + (size_t)(length - (length > 0)) * sizeof(ts_limb));
  bigint->length = length;
  bigint->limbs[0] = 0;
  return bigint;
}

TS_INLINE ts_bigint *ts_bigint_finish(ts_bigint *bigint, int is_negative) {
  ts_i32 length = bigint->length;
  while (length > 0 && ts_limbs_of(bigint)[length - 1] == 0) length--;
  if (TS_UNLIKELY(length > TS_MAX_BIGINT_BITS / TS_LIMB_BITS)) ts_bigint_too_big();
  bigint->length = length;
  bigint->header.flags = is_negative && length > 0;
  return bigint;
}

TS_INLINE ts_bigint *ts_bigint_of_limb(ts_limb limb, int is_negative) {
  ts_bigint *bigint = ts_new_raw(TS_TYPE_BIGINT, sizeof *bigint);
  bigint->header.flags = is_negative && limb != 0;
  bigint->length = limb != 0;
  bigint->limbs[0] = limb;
  return bigint;
}

/* Of its magnitude. */
TS_INLINE ts_i32 ts_bigint_bits(ts_bigint *bigint) {
  ts_i32 top = bigint->length - 1;
  return top < 0 ? 0 : top * TS_LIMB_BITS + ts_limb_bits(ts_limbs_of(bigint)[top]);
}

/* JavaScript's operators. */
ts_bigint *ts_bigint_add(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_subtract(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_multiply(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_divide(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_remainder(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_power(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_negate(ts_bigint *a);
ts_bigint *ts_bigint_and(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_or(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_xor(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_shift_left(ts_bigint *a, ts_bigint *b);
ts_bigint *ts_bigint_shift_right(ts_bigint *a, ts_bigint *b);
/* -1, 0 or 1. */
ts_i32 ts_bigint_compare(ts_bigint *a, ts_bigint *b);

/* A negative count shifts to the right. */
ts_bigint *ts_bigint_shift(ts_bigint *a, ts_i32 count);
/* BigInt.asIntN and BigInt.asUintN. */
ts_bigint *ts_bigint_wrap(ts_bigint *a, ts_i32 bits, int is_signed);

ts_bigint *ts_bigint_of_i32(ts_i32 whole);
ts_bigint *ts_bigint_of_u64(ts_u64 magnitude, int is_negative);
/* The low 64 bits of its two's complement. */
ts_u64 ts_bigint_low_bits(ts_bigint *a);
/* The number must be whole. */
ts_bigint *ts_bigint_of_f64(double whole);
double ts_bigint_to_f64(ts_bigint *a);

ts_string *ts_bigint_to_string(ts_bigint *a, ts_i32 radix);
/* NULL if the text is no BigInt. */
ts_bigint *ts_bigint_parse(ts_string *text);
/* The digits from `start` to `end` must be valid, in a radix that is a power of two. */
ts_bigint *ts_bigint_of_bit_digits(ts_string *text, ts_i32 start, ts_i32 end, ts_i32 bits_each);

/* The forms of the operations in core/operators.h for values that may be BigInts. */
ts_i32 ts_mixed_compare_any(ts_value a, ts_value b);
/* The same, where neither is a string. */
ts_i32 ts_mixed_compare_any_numbers(ts_value a, ts_value b);
double ts_mixed_reference_to_number(ts_value primitive);

TS_INLINE int ts_mixed_truthy(ts_value value) {
  return ts_is_bigint(value) ? ((ts_bigint *)ts_unbox_ref(value))->length != 0 : ts_truthy_value(value);
}
TS_INLINE int ts_mixed_equals(ts_value a, ts_value b) {
  if (TS_LIKELY(!ts_is_bigint(a) || !ts_is_bigint(b))) return ts_strict_equals(a, b);
  return ts_bigint_compare(ts_unbox_ref(a), ts_unbox_ref(b)) == 0;
}
TS_ALWAYS_INLINE ts_i32 ts_mixed_compare(ts_value a, ts_value b) {
  return TS_COMPARE_BY(ts_mixed_compare_any, a, b);
}
TS_ALWAYS_INLINE ts_i32 ts_mixed_compare_numbers(ts_value a, ts_value b) {
  return TS_COMPARE_BY(ts_mixed_compare_any_numbers, a, b);
}
TS_INLINE double ts_mixed_to_number(ts_value primitive) {
  return TS_LIKELY(ts_is_number(primitive)) ? ts_unbox_f64(primitive) : ts_mixed_reference_to_number(primitive);
}

ts_string *ts_mixed_to_string(ts_value primitive);
/* A BigInt as the number or string that names the same property. Any other key is itself. */
ts_value ts_mixed_key(ts_value key);
/* JavaScript's ToBigInt. */
ts_bigint *ts_to_bigint(ts_value primitive);

/* As in core/table.h. */
ts_i32 ts_table_find_bigint(ts_ref table, ts_bigint *key);
ts_i32 ts_table_add_bigint(ts_ref table, ts_bigint *key);
int ts_table_delete_bigint(ts_ref table, ts_bigint *key);

/* Elements of BigInt64Array and BigUint64Array. */
ts_bigint *ts_bigint_load(ts_view *view, ts_i32 index);
void ts_bigint_store(ts_view *view, ts_i32 index, ts_bigint *element);
/* Lets core/indexed.c reach such elements. */
void ts_bigint_views_start(void);
/* Eight bytes at any offset in a view of bytes. */
ts_bigint *ts_bigint_read(ts_view *bytes, ts_i32 offset, int is_signed, int is_little_endian);
void ts_bigint_write(ts_view *bytes, ts_i32 offset, int is_little_endian, ts_bigint *value);

#endif
