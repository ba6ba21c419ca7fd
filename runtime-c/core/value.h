/* References, tagged values and their representations.
 *
 * A cell is a block of memory that starts with a ts_header. A ts_ref is a pointer to a cell or one of five small
 * constants.
 *
 * A ts_value is 64 bits that hold any JavaScript value:
 *
 *   0000 pppp pppp pppp   a ts_ref, zero-extended, so that a conservative scan sees the pointer
 *   0002 .... .... ....
 *   ...                   a double, plus 2^49
 *   fffa .... .... ....
 *   fffe 0000 iiii iiii   an int32
 *
 * A number that an int32 can hold is in that form, unless emitted C boxed it where it might have had a fraction. Such a
 * value is tightened before it is an argument of a C function, but not before it is stored. */
#ifndef TS_VALUE_H
#define TS_VALUE_H

#include "constants.h"
#include "portable.h"

typedef struct ts_header {
  unsigned short type;
  unsigned char flags; /* The meaning depends on the type. */
  unsigned char mark;  /* The collector's. */
} ts_header;

/* Initialises the header of a cell in static storage. */
#define TS_STATIC_HEADER(type, flags) {(type), (flags), 0}

#define TS_TYPE_OF(ref) (((const ts_header *)(ref))->type)
#define TS_FLAGS_OF(ref) (((ts_header *)(ref))->flags)
/* A flag of objects and arrays. */
#define TS_FLAG_FROZEN 0x80

typedef void *ts_ref;
typedef ts_u64 ts_value;
typedef struct ts_string ts_string;

#define TS_UNDEFINED ((ts_ref)0)
#define TS_NULL ((ts_ref)1)
#define TS_FALSE ((ts_ref)2)
#define TS_TRUE ((ts_ref)3)
#define TS_HOLE ((ts_ref)4) /* An absent element or property. */
#define TS_IS_CELL(ref) ((size_t)(ref) > 4)
#define TS_IS_STRING(ref) (TS_IS_CELL(ref) && TS_TYPE_OF(ref) == TS_TYPE_STRING)

#define TS_VALUE_UNDEFINED ((ts_value)0)
#define TS_VALUE_NULL ((ts_value)1)
#define TS_VALUE_FALSE ((ts_value)2)
#define TS_VALUE_TRUE ((ts_value)3)

/* The pattern that marks a field or element absent, in each representation. TS_REP_FULL_I32 is never absent, so it may
 * hold any int32. */
#define TS_HOLE_BOOL 2
#define TS_HOLE_I32 TS_I32_MIN
#define TS_HOLE_I64 (-(ts_i64)TS_U64(0x7fffffffu, 0xffffffffu) - 1)
#define TS_HOLE_F64_BITS TS_U64(0x7ffc401eu, 0)
#define TS_HOLE_F64 ts_f64_from_bits(TS_HOLE_F64_BITS)
#define TS_HOLE_REF TS_HOLE
#define TS_HOLE_VALUE ((ts_value)4)

#define TS_NAN_BITS TS_U64(0x7ff80000u, 0)
#define TS_NAN ts_f64_from_bits(TS_NAN_BITS)
#define TS_INFINITY ts_f64_from_bits(TS_U64(0x7ff00000u, 0))

#define TS_DOUBLE_OFFSET TS_U64(0x00020000u, 0)
#define TS_I32_TAG 0xfffe0000u

typedef union ts_f64_pun {
  double number;
  ts_u64 bits;
} ts_f64_pun;

TS_ALWAYS_INLINE double ts_f64_from_bits(ts_u64 bits) {
  ts_f64_pun pun;
  pun.bits = bits;
  return pun.number;
}

TS_ALWAYS_INLINE ts_u64 ts_f64_bits(double number) {
  ts_f64_pun pun;
  pun.number = number;
  return pun.bits;
}

TS_INLINE int ts_is_hole_f64(double number) {
  /* A 32-bit processor reaches the bits through memory, so it asks the cheaper question first. */
  return TS_UNLIKELY((TS_WORD_BITS == 64 || number != number) && ts_f64_bits(number) == TS_HOLE_F64_BITS);
}

/* The upper half. clang would merge a test of it into a 64-bit comparison, which takes it a dozen PowerPC
 * instructions; the empty asm hides where the half came from. */
TS_ALWAYS_INLINE ts_u32 ts_high(ts_u64 bits) {
  ts_u32 high = (ts_u32)(bits >> 32);
#if TS_WORD_BITS == 32 && defined(__clang__)
  if (!__builtin_constant_p(high)) __asm__("" : "+r"(high));
#endif
  return high;
}

/* The difference of the operands of ts_is_less must not overflow. */
#if TS_WORD_BITS == 64
TS_ALWAYS_INLINE int ts_is_less(ts_i64 a, ts_i64 b) {
  return a < b;
}
TS_ALWAYS_INLINE int ts_is_below(ts_u64 bits, ts_u32 limit) {
  return bits < limit;
}
#else
TS_ALWAYS_INLINE int ts_is_less(ts_i64 a, ts_i64 b) {
  return (ts_i32)ts_high((ts_u64)a - (ts_u64)b) < 0;
}
TS_ALWAYS_INLINE int ts_is_below(ts_u64 bits, ts_u32 limit) {
  return ts_high(bits) == 0 && (ts_u32)bits < limit;
}
#endif

/* PowerPC does this through memory. */
TS_INLINE double ts_i32_to_f64(ts_i32 whole) {
  return whole;
}

/* Conversions of whole numbers up to 2^53. On 32-bit processors they avoid the C compiler's slow general helpers. */
#if TS_WORD_BITS == 64
TS_ALWAYS_INLINE double ts_i64_to_f64(ts_i64 whole) {
  return (double)whole;
}
TS_ALWAYS_INLINE ts_i64 ts_f64_to_i64(double whole) {
  return (ts_i64)whole;
}
#else
TS_INLINE double ts_i64_to_f64(ts_i64 whole) {
  return (double)(ts_i32)(whole >> 32) * 4294967296.0 + (double)(ts_u32)whole;
}
ts_i64 ts_f64_to_i64(double whole);
#endif

TS_ALWAYS_INLINE int ts_is_i32(ts_value value) {
  return TS_BY_WORD(ts_high(value) == TS_I32_TAG, value >= TS_U64(TS_I32_TAG, 0));
}
TS_ALWAYS_INLINE int ts_is_number(ts_value value) {
  return ts_high(value) >= 0x00020000u;
}
TS_ALWAYS_INLINE int ts_is_ref(ts_value value) {
  return ts_high(value) < 0x00020000u;
}

TS_ALWAYS_INLINE ts_value ts_box_ref(const void *ref) {
  return (ts_value)(size_t)ref;
}
TS_ALWAYS_INLINE ts_value ts_box_bool(int truth) {
  return truth ? TS_VALUE_TRUE : TS_VALUE_FALSE;
}
TS_ALWAYS_INLINE ts_value ts_box_i32(ts_i32 whole) {
  return TS_U64(TS_I32_TAG, (ts_u32)whole);
}

TS_INLINE ts_value ts_box_double(double number) {
  /* A NaN read from a typed array may have any payload, which could pass for a tag. */
  return (TS_LIKELY(number == number) ? ts_f64_bits(number) : TS_NAN_BITS) + TS_DOUBLE_OFFSET;
}

TS_INLINE ts_value ts_box_f64(double number) {
  /* Adding 1.5 * 2^52 leaves a whole number in the low bits, without a conversion that could overflow. */
  ts_i32 whole = (ts_i32)ts_f64_bits(number + 6755399441055744.0);
  return ts_f64_bits((double)whole) == ts_f64_bits(number) ? ts_box_i32(whole) : ts_box_double(number);
}

TS_INLINE ts_value ts_box_i64(ts_i64 whole) {
  if (TS_USUALLY(whole == (ts_i32)whole)) return ts_box_i32((ts_i32)whole);
  return ts_f64_bits(ts_i64_to_f64(whole)) + TS_DOUBLE_OFFSET;
}

TS_ALWAYS_INLINE ts_ref ts_unbox_ref(ts_value value) {
  return (ts_ref)(size_t)value;
}

TS_INLINE double ts_unbox_f64(ts_value value) {
  return ts_is_i32(value) ? (double)(ts_i32)value : ts_f64_from_bits(value - TS_DOUBLE_OFFSET);
}

TS_INLINE ts_value ts_tighten(ts_value value) {
  return ts_is_ref(value) || ts_is_i32(value) ? value : ts_box_f64(ts_f64_from_bits(value - TS_DOUBLE_OFFSET));
}

TS_ALWAYS_INLINE ts_i32 ts_unbox_i32(ts_value value) {
  return (ts_i32)value;
}

TS_INLINE ts_i64 ts_unbox_i64(ts_value value) {
  return TS_USUALLY(ts_is_i32(value)) ? (ts_i32)value : ts_f64_to_i64(ts_f64_from_bits(value - TS_DOUBLE_OFFSET));
}

TS_ALWAYS_INLINE int ts_is_cell(ts_value value) {
  return ts_is_ref(value) && TS_IS_CELL(ts_unbox_ref(value));
}
TS_INLINE int ts_is_string(ts_value value) {
  return ts_is_ref(value) && TS_IS_STRING(ts_unbox_ref(value));
}

TS_ALWAYS_INLINE ts_value ts_or_undefined(ts_value value) {
  return value == TS_HOLE_VALUE ? TS_VALUE_UNDEFINED : value;
}

/* Reads or writes a field or element of any representation. The hole is TS_HOLE_VALUE; a store is unchecked. */
ts_value ts_slot_load(const void *slot, int rep);
void ts_slot_store(void *slot, int rep, ts_value value);

#endif
