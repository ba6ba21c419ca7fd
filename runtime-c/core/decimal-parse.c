#include "decimal.h"

#include "bignum.h"
#include "number.h"

/* Later digits can only break a tie. */
#define MAX_SIGNIFICANT_DIGITS 780
#define MAX_EXACT_DIGITS 15
#define MAX_BITS 1100

static ts_string infinity_name = TS_STRING_LATIN1("Infinity", 8);

TS_ALWAYS_INLINE ts_i32 unit_at(const ts_string *string, ts_i32 position) {
  return position < string->length ? ts_string_unit(string, position) : 0;
}

static ts_i32 digit_value(ts_i32 unit) {
  if (unit >= '0' && unit <= '9') return unit - '0';
  return (unit | 32) >= 'a' && (unit | 32) <= 'z' ? (unit | 32) - 'a' + 10 : 36;
}

/* The double nearest to value * 10^exponent. */
static double nearest(ts_bignum *value, int exponent) {
  ts_bignum scale;
  ts_u64 mantissa, half;
  int twos, dropped;
  if (value->count == 0) return 0;
  ts_bignum_set(&scale, 1);
  ts_bignum_scale(value, 0, exponent);
  ts_bignum_scale(&scale, 0, -exponent);
  /* Scaled so that the quotient has 27 or 28 bits; a second division gives 28 more. */
  twos = ts_bignum_bits(value) - ts_bignum_bits(&scale) - 27;
  ts_bignum_scale(value, -twos, 0);
  ts_bignum_scale(&scale, twos, 0);
  mantissa = (ts_u64)ts_bignum_divide(value, &scale) << 28;
  ts_bignum_scale(value, 28, 0);
  mantissa |= ts_bignum_divide(value, &scale);
  mantissa |= value->count != 0;
  dropped = mantissa >> 55 ? 3 : 2;
  twos += dropped - 28;
  if (twos < -1074) {
    dropped += -1074 - twos;
    twos = -1074;
  }
  if (dropped > 57 || twos > 971) return twos > 971 ? TS_INFINITY : 0;
  half = (ts_u64)1 << (dropped - 1);
  mantissa = (mantissa + half - 1 + (mantissa >> dropped & 1)) >> dropped;
  /* Adding lets the leading bit, and a carry out of it, raise the exponent. */
  return ts_f64_from_bits(((ts_u64)(twos + 1074) << 52) + mantissa);
}

/* Adds the decimal digits at a position to `*whole`, and returns the position after them. Many digits wrap round. */
TS_ALWAYS_INLINE ts_i32 take_digits(const ts_string *string, ts_i32 at, ts_u64 *whole) {
  ts_u32 digit;
  for (; at < string->length && (digit = (ts_u32)ts_string_unit(string, at) - '0') <= 9; at++)
    *whole = *whole * 10 + digit;
  return at;
}

static TS_NOINLINE double parse_digits(const ts_string *string, ts_i32 *position, ts_i32 radix) {
  ts_i32 start = *position, digit;
  ts_bignum value;
  double small = 0;
  for (; (digit = digit_value(unit_at(string, *position))) < radix; ++*position) small = small * radix + digit;
  if (*position == start) return TS_NAN;
  if (small < TS_TWO_TO_53) return small;
  ts_bignum_set(&value, 0);
  for (; start < *position; start++) {
    if (value.count * 32 > MAX_BITS) return TS_INFINITY;
    ts_bignum_multiply_add(&value, (ts_u32)radix, (ts_u32)digit_value(ts_string_unit(string, start)));
  }
  return nearest(&value, 0);
}

/* Reads an exponent, if one is there. A huge one stays huge. */
static ts_i32 parse_exponent(const ts_string *string, ts_i32 *position) {
  ts_i32 at = *position + 1, sign = unit_at(string, at), exponent = 0;
  at += sign == '+' || sign == '-';
  if ((unit_at(string, *position) | 32) != 'e' || digit_value(unit_at(string, at)) > 9) return 0;
  for (; digit_value(unit_at(string, at)) < 10; at++)
    if (exponent < 100000000) exponent = exponent * 10 + digit_value(unit_at(string, at));
  *position = at;
  return sign == '-' ? -exponent : exponent;
}

static double parse_unsigned(ts_string *string, ts_i32 *position) {
  ts_i32 start = *position, at, end, count = 0, exponent = 0, kept = 0;
  int has_point = 0, has_dropped = 0;
  double small = 0;
  ts_bignum value;
  for (at = start;; at++) {
    ts_i32 unit = unit_at(string, at);
    if (unit == '.' && !has_point) {
      has_point = 1;
      continue;
    }
    if (unit < '0' || unit > '9') break;
    small = small * 10 + (unit - '0');
    count += small != 0;
    exponent -= has_point;
  }
  if (at - start == has_point) return TS_NAN;
  end = *position = at;
  exponent += parse_exponent(string, position);
  if (count == 0 || exponent + count < -330) return 0;
  if (exponent + count > 310) return TS_INFINITY;
  if (count <= MAX_EXACT_DIGITS && exponent >= -TS_MAX_EXACT_POWER && exponent <= TS_MAX_EXACT_POWER)
    return exponent < 0 ? small / ts_powers_of_ten[-exponent] : small * ts_powers_of_ten[exponent];
  ts_bignum_set(&value, 0);
  for (at = start; at < end; at++) {
    ts_i32 digit = ts_string_unit(string, at) - '0';
    if (digit < 0 || (digit == 0 && kept == 0)) continue;
    if (kept == MAX_SIGNIFICANT_DIGITS) {
      has_dropped |= digit != 0;
    } else {
      ts_bignum_multiply_add(&value, 10, (ts_u32)digit);
      kept++;
    }
  }
  ts_bignum_multiply_add(&value, 10, (ts_u32)has_dropped);
  return nearest(&value, exponent + count - kept - 1);
}

static TS_NOINLINE double parse_any_float(ts_string *string, ts_i32 *position) {
  ts_i32 sign = unit_at(string, *position);
  double magnitude = TS_INFINITY;
  *position += sign == '+' || sign == '-';
  if (unit_at(string, *position) != 'I')
    magnitude = parse_unsigned(string, position);
  else if (string->length - *position >= 8 && ts_string_matches_at(string, &infinity_name, *position))
    *position += 8;
  else
    return TS_NAN;
  return sign == '-' ? -magnitude : magnitude;
}

/* Most numbers have few digits and no exponent, so that one exact division gives the nearest double. */
TS_ALWAYS_INLINE double parse_float(ts_string *string, ts_i32 *position) {
  int is_negative = unit_at(string, *position) == '-';
  ts_u64 whole = 0;
  ts_i32 start = *position + is_negative, point = take_digits(string, start, &whole);
  ts_i32 end = unit_at(string, point) == '.' ? take_digits(string, point + 1, &whole) : point;
  double magnitude;
  if (point == start || end - start > MAX_EXACT_DIGITS || (unit_at(string, end) | 32) == 'e')
    return parse_any_float(string, position);
  magnitude = ts_i64_to_f64((ts_i64)whole);
  if (end > point) magnitude /= ts_powers_of_ten[end - point - 1];
  *position = end;
  return is_negative ? -magnitude : magnitude;
}

double ts_string_parse_float(ts_string *string, ts_i32 start) {
  return parse_float(string, &start);
}

double ts_string_parse_digits(ts_string *string, ts_i32 start, ts_i32 radix) {
  ts_u64 whole = 0;
  ts_i32 count = radix == 10 ? take_digits(string, start, &whole) - start : 0;
  return count > 0 && count <= MAX_EXACT_DIGITS ? ts_i64_to_f64((ts_i64)whole) : parse_digits(string, &start, radix);
}

TS_ALWAYS_INLINE ts_i32 skip_spaces(const ts_string *string, ts_i32 position) {
  while (position < string->length && ts_is_space(ts_string_unit(string, position))) position++;
  return position;
}

static TS_NOINLINE double any_number(ts_string *string) {
  ts_i32 position = skip_spaces(string, 0),
         letter = unit_at(string, position) == '0' ? unit_at(string, position + 1) | 32 : 0;
  ts_i32 radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  double number;
  if (position == string->length) return 0;
  if (radix != 10) position += 2;
  number = radix == 10 ? parse_float(string, &position) : parse_digits(string, &position, radix);
  return skip_spaces(string, position) == string->length ? number : TS_NAN;
}

double ts_string_to_number(ts_string *string) {
  const unsigned char *unit = TS_NARROW_UNITS(string), *end = unit + string->length;
  ts_i32 whole = 0;
  /* Most are a few digits, which an int32 holds. */
  if (TS_IS_WIDE(string) || string->length > 9) return any_number(string);
  for (; unit != end && (unsigned)(*unit - '0') < 10; unit++) whole = whole * 10 + (*unit - '0');
  return unit == end ? whole : any_number(string);
}
