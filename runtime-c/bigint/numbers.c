/* Conversions between BigInts and the machine's numbers, in registers and in typed arrays. */
#include "bigint.h"

#include "core/byte-order.h"
#include "core/object.h"

#define FRACTION_BITS 52
#define EXPONENT_BIAS 1023
#define SIGN_BIT TS_U64(0x80000000u, 0)

ts_bigint *ts_bigint_of_i32(ts_i32 whole) {
  return ts_bigint_of_limb(whole < 0 ? 0u - (ts_u32)whole : (ts_u32)whole, whole < 0);
}

ts_bigint *ts_bigint_of_u64(ts_u64 magnitude, int is_negative) {
#if TS_LIMB_BITS == 32
  if (magnitude >> 32 != 0) {
    ts_bigint *result = ts_bigint_new(2);
    ts_limbs_of(result)[0] = (ts_limb)magnitude;
    ts_limbs_of(result)[1] = (ts_limb)(magnitude >> 32);
    return ts_bigint_finish(result, is_negative);
  }
#endif
  return ts_bigint_of_limb((ts_limb)magnitude, is_negative);
}

/* The 64 bits of the magnitude from one on. */
static ts_u64 bits_from(ts_bigint *a, ts_i32 lowest) {
  ts_i32 at = lowest / TS_LIMB_BITS, filled = TS_LIMB_BITS - lowest % TS_LIMB_BITS;
  ts_u64 bits = ts_limbs_of(a)[at] >> lowest % TS_LIMB_BITS;
  for (; filled < 64 && ++at < a->length; filled += TS_LIMB_BITS) bits |= (ts_u64)ts_limbs_of(a)[at] << filled;
  return bits;
}

ts_u64 ts_bigint_low_bits(ts_bigint *a) {
  ts_u64 bits = bits_from(a, 0);
  return TS_IS_NEGATIVE(a) ? 0 - bits : bits;
}

ts_bigint *ts_bigint_of_f64(double whole) {
  ts_u64 bits = ts_f64_bits(whole), leading = (ts_u64)1 << FRACTION_BITS, digits = (bits & (leading - 1)) | leading;
  ts_i32 exponent = (ts_i32)(bits >> FRACTION_BITS & 0x7ff) - EXPONENT_BIAS - FRACTION_BITS;
  if (exponent <= 0) return ts_bigint_of_u64(whole == 0 ? 0 : digits >> -exponent, whole < 0);
  return ts_bigint_shift(ts_bigint_of_u64(digits, whole < 0), exponent);
}

static int has_bits_below(ts_bigint *a, ts_i32 limit) {
  ts_i32 at = limit / TS_LIMB_BITS;
  ts_limb found = ts_limbs_of(a)[at] & (((ts_limb)1 << limit % TS_LIMB_BITS) - 1);
  while (found == 0 && at-- > 0) found = ts_limbs_of(a)[at];
  return found != 0;
}

double ts_bigint_to_f64(ts_bigint *a) {
  ts_i32 bits = ts_bigint_bits(a), half = bits - FRACTION_BITS - 2;
  ts_u64 digits;
  if (half < 0) return ts_i64_to_f64((ts_i64)ts_bigint_low_bits(a));
  if (bits > EXPONENT_BIAS + 1) return TS_IS_NEGATIVE(a) ? -TS_INFINITY : TS_INFINITY;
  /* A tie goes to the even neighbour. The leading digit, and any carry out of it, add to the exponent. */
  digits = bits_from(a, half);
  digits = (digits >> 1) + (digits & 1 && (digits & 2 || has_bits_below(a, half)));
  digits += (ts_u64)(bits - 2 + EXPONENT_BIAS) << FRACTION_BITS;
  return ts_f64_from_bits(TS_IS_NEGATIVE(a) ? digits | SIGN_BIT : digits);
}

static ts_bigint *of_bits(ts_u64 bits, int is_signed) {
  return is_signed && bits & SIGN_BIT ? ts_bigint_of_u64(0 - bits, 1) : ts_bigint_of_u64(bits, 0);
}

ts_bigint *ts_bigint_read(ts_view *bytes, ts_i32 offset, int is_signed, int is_little_endian) {
  return of_bits(ts_load_bytes((unsigned char *)bytes->data + offset, 8, is_little_endian), is_signed);
}

void ts_bigint_write(ts_view *bytes, ts_i32 offset, int is_little_endian, ts_bigint *value) {
  ts_store_bytes((unsigned char *)bytes->data + offset, 8, is_little_endian, ts_bigint_low_bits(value));
}

ts_bigint *ts_bigint_load(ts_view *view, ts_i32 index) {
  unsigned char *element = (unsigned char *)view->data + (size_t)index * 8;
  ts_u64 bits;
  memcpy(&bits, element, 8);
  if (view->header.flags & TS_VIEW_LITTLE) bits = ts_load_bytes(element, 8, 1);
  return of_bits(bits, TS_VIEW_KIND(view) == TS_BIGINT64);
}

void ts_bigint_store(ts_view *view, ts_i32 index, ts_bigint *value) {
  unsigned char *element = (unsigned char *)view->data + (size_t)index * 8;
  ts_u64 bits = ts_bigint_low_bits(value);
  memcpy(element, &bits, 8);
  if (view->header.flags & TS_VIEW_LITTLE) ts_store_bytes(element, 8, 1, bits);
}
