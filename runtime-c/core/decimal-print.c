#include "decimal.h"

#include "bignum.h"
#include "number.h"

#define MAX_DIGITS 128
/* Two decimals of this many digits never share a double. */
#define UNIQUE_DIGITS 15
#define FEW_DECIMALS 3

/* The value 0.digits * 10^point. Digits past `count` are zeros. */
typedef struct decimal {
  char digits[MAX_DIGITS];
  int count;
  int point;
} decimal;

/* A double as the fraction value / scale, below 1, with the distances to the midpoints between it and its neighbours.
 */
typedef struct fraction {
  ts_bignum value, scale, below, above;
} fraction;

static int expand(fraction *exact, double number) {
  ts_u64 bits = ts_f64_bits(number), mantissa = bits & TS_U64(0xfffff, 0xffffffffu);
  int biased = (int)(bits >> 52), exponent = (biased == 0 ? 1 : biased) - 1077, point;
  ts_bignum_set(&exact->value, (biased == 0 ? mantissa : mantissa | TS_U64(0x100000, 0)) * 4);
  ts_bignum_set(&exact->scale, 1);
  ts_bignum_set(&exact->below, mantissa == 0 && biased > 1 ? 1 : 2);
  ts_bignum_set(&exact->above, 2);
  /* This estimate is never too high. */
  point = (int)ts_floor((ts_bignum_bits(&exact->value) + exponent - 1) * 0.30102999566398) + 1;
  ts_bignum_scale(&exact->value, exponent, -point);
  ts_bignum_scale(&exact->below, exponent, -point);
  ts_bignum_scale(&exact->above, exponent, -point);
  ts_bignum_scale(&exact->scale, -exponent, point);
  for (; ts_bignum_compare(&exact->value, &exact->scale) >= 0; point++) ts_bignum_scale(&exact->scale, 0, 1);
  return point;
}

static void next_digit(fraction *exact, decimal *result) {
  ts_bignum_multiply_add(&exact->value, 10, 0);
  result->digits[result->count++] = (char)('0' + ts_bignum_divide(&exact->value, &exact->scale));
}

static void round_up(decimal *result) {
  while (result->count > 0 && result->digits[result->count - 1] == '9') result->count--;
  if (result->count > 0) {
    result->digits[result->count - 1]++;
  } else {
    result->digits[result->count++] = '1';
    result->point++;
  }
}

/* Writes a whole number up to 2^53, divided by a power of ten. */
static void set_digits(decimal *result, double whole, int decimals) {
  ts_u32 high = (ts_u32)(ts_i32)(whole / 1e8), low;
  char text[16], *first = text + 16, *end = first;
  if (high * 1e8 > whole) high--;
  for (low = (ts_u32)(ts_i32)(whole - high * 1e8); low != 0; low /= 10) *--first = (char)('0' + low % 10);
  if (high != 0 && first == end) first = end = text + 8;
  while (high != 0 && first > text + 8) *--first = '0';
  for (; high != 0; high /= 10) *--first = (char)('0' + high % 10);
  result->point = (int)(text + 16 - first) - decimals;
  while (end > first && end[-1] == '0') end--;
  for (result->count = 0; first < end;) result->digits[result->count++] = *first++;
}

/* Most numbers that programs print have few digits, which one exact division confirms. */
static int find_short_digits(decimal *result, double number) {
  int decimals = 0;
  double whole = ts_floor(number);
  if (number >= TS_TWO_TO_53) return 0;
  while (whole / ts_powers_of_ten[decimals] != number) {
    /* A few decimals are the usual case; after those, only the most that fit are worth trying. */
    int tried = decimals;
    while (decimals < (tried < FEW_DECIMALS ? FEW_DECIMALS : TS_MAX_EXACT_POWER) &&
           number * ts_powers_of_ten[decimals + 1] < ts_powers_of_ten[UNIQUE_DIGITS])
      decimals++;
    if (decimals == tried) return 0;
    whole = ts_floor(number * ts_powers_of_ten[decimals] + 0.5);
  }
  set_digits(result, whole, decimals);
  return 1;
}

static void find_shortest_digits(decimal *result, double number) {
  fraction exact;
  /* A midpoint reads back as the neighbour whose last bit is zero. */
  int is_odd = (int)(ts_f64_bits(number) & 1), can_stop, can_round_up, side;
  if (find_short_digits(result, number)) return;
  result->point = expand(&exact, number);
  result->count = 0;
  do {
    next_digit(&exact, result);
    ts_bignum_multiply_add(&exact.below, 10, 0);
    ts_bignum_multiply_add(&exact.above, 10, 0);
    can_stop = ts_bignum_compare(&exact.below, &exact.value) >= is_odd;
    can_round_up = ts_bignum_compare_sum(&exact.value, &exact.above, &exact.scale) >= is_odd;
  } while (!can_stop && !can_round_up);
  side = ts_bignum_compare_sum(&exact.value, &exact.value, &exact.scale);
  if (can_round_up && (!can_stop || side > 0 || (side == 0 && result->digits[result->count - 1] & 1))) round_up(result);
}

/* `wanted` counts from the first digit, or with `is_fixed` from the point. A tie rounds up. */
static void find_rounded_digits(decimal *result, double number, int wanted, int is_fixed) {
  fraction exact;
  result->count = 0;
  result->point = 1;
  if (number == 0) return;
  result->point = expand(&exact, number);
  if (is_fixed) wanted += result->point;
  while (result->count < wanted) next_digit(&exact, result);
  if (wanted >= 0 && ts_bignum_compare_sum(&exact.value, &exact.value, &exact.scale) >= 0) round_up(result);
}

static ts_string *format(const decimal *number, int is_negative, int point, int decimals, int has_exponent) {
  char text[MAX_DIGITS + 16], *end = text;
  int index, exponent = number->point - 1;
  if (is_negative) *end++ = '-';
  if (point <= 0) *end++ = '0';
  for (index = point < 0 ? point : 0; index < point + decimals; index++) {
    if (index == point) *end++ = '.';
    *end++ = index >= 0 && index < number->count ? number->digits[index] : '0';
  }
  if (has_exponent) {
    *end++ = 'e';
    *end++ = exponent < 0 ? '-' : '+';
    if (exponent < 0) exponent = -exponent;
    for (index = 100; index > 0; index /= 10)
      if (exponent >= index || index == 1) *end++ = (char)('0' + exponent / index % 10);
  }
  return ts_string_from_latin1(text, (ts_i32)(end - text));
}

static ts_string *format_significant(const decimal *number, int is_negative, int count, int is_exponential) {
  int point = is_exponential ? 1 : number->point;
  return format(number, is_negative, point, count > point ? count - point : 0, is_exponential);
}

ts_string *ts_string_from_f64(double number) {
  decimal digits;
  ts_value boxed = ts_box_f64(number + 0.0);
  if (ts_is_i32(boxed)) return ts_string_from_i32(ts_unbox_i32(boxed));
  if (number != number) return ts_string_from_latin1("NaN", 3);
  if (ts_abs(number) == TS_INFINITY)
    return number < 0 ? ts_string_from_latin1("-Infinity", 9) : ts_string_from_latin1("Infinity", 8);
  find_shortest_digits(&digits, ts_abs(number));
  return format_significant(&digits, number < 0, digits.count, digits.point > 21 || digits.point <= -6);
}

ts_string *ts_number_to_fixed(double number, ts_i32 decimals) {
  decimal digits;
  double scaled = decimals <= TS_MAX_EXACT_POWER ? ts_abs(number) * ts_powers_of_ten[decimals] : TS_INFINITY;
  double whole = ts_floor(scaled + 0.5);
  /* The product's own rounding cannot matter unless it is close to a tie. */
  if (scaled < 1e12 && ts_abs(scaled - whole) < 0.499)
    set_digits(&digits, whole, decimals);
  else
    find_rounded_digits(&digits, ts_abs(number), decimals, 1);
  return format(&digits, number < 0, digits.point, decimals, 0);
}

ts_string *ts_number_to_precision(double number, ts_i32 significant, int is_exponential) {
  decimal digits;
  if (significant == 0 && number != 0)
    find_shortest_digits(&digits, ts_abs(number));
  else
    find_rounded_digits(&digits, ts_abs(number), significant, 0);
  if (significant == 0) significant = digits.count;
  return format_significant(&digits, number < 0, significant,
                            is_exponential || digits.point > significant || digits.point <= -6);
}
