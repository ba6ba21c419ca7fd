/* Numbers of everyday size are scaled by a power of ten in 128 bits, which is exact. Others need bignums. */
#include "decimal-digits.h"

#include "bignum.h"
#include "number.h"

#define HIDDEN_BIT TS_U64(0x100000, 0)
/* The most by which `scale` multiplies, as a power of ten. */
#define MAX_TENS 26
/* So many digits, times four, fit in 64 bits. */
#define MAX_SCALED_DIGITS 18
/* The floor of twos * log10(2), for twos from -1100 to 1100. The bias keeps the shifted number positive. */
#define TENS_IN(twos) ((((twos) * 315653 + (512 << 20)) >> 20) - 512)

const char ts_digit_pairs[201] =
    "0001020304050607080910111213141516171819202122232425262728293031323334353637383940414243444546474849"
    "5051525354555657585960616263646566676869707172737475767778798081828384858687888990919293949596979899";

/* The number mantissa * 2^twos. */
typedef struct binary {
  ts_u64 mantissa;
  int twos;
  int is_lopsided; /* Whether the double below is nearer than the one above. */
} binary;

/* A double as the fraction value / scale, below 1, with the distances to the midpoints between it and its neighbours.
 */
typedef struct fraction {
  ts_bignum value, scale, below, above;
} fraction;

TS_ALWAYS_INLINE binary take_apart(double number) {
  ts_u64 bits = ts_f64_bits(number);
  int biased = (int)(bits >> 52);
  binary parts;
  parts.mantissa = (bits & (HIDDEN_BIT - 1)) | (biased == 0 ? 0 : HIDDEN_BIT);
  parts.twos = (biased == 0 ? 1 : biased) - 1075;
  parts.is_lopsided = parts.mantissa == HIDDEN_BIT && biased > 1;
  return parts;
}

/* The upper 64 bits of a product. */
TS_INLINE ts_u64 multiply_high(ts_u64 a, ts_u64 b) {
#if defined(__SIZEOF_INT128__) && TS_WORD_BITS == 64
  return (ts_u64)(__extension__(unsigned __int128) a * b >> 64);
#else
  ts_u64 first = (a >> 32) * (ts_u32)b + ((ts_u64)(ts_u32)a * (ts_u32)b >> 32);
  ts_u64 second = (ts_u32)a * (b >> 32) + (ts_u32)first;
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
#endif
}

/* A 32-bit processor would divide in a slow loop. */
#define DIVIDE_BY_10(whole) (multiply_high(whole, TS_U64(0xccccccccu, 0xcccccccdu)) >> 3)
#define DIVIDE_BY_1E8(whole) (multiply_high(whole, TS_U64(0xabcc7711u, 0x8461cefdu)) >> 26)

TS_INLINE ts_u64 power_of_five(int power) {
  static const ts_u32 fives[] = {1,     5,      25,      125,     625,      3125,      15625,
                                 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};
  return (ts_u64)fives[power >> 1] * fives[(power + 1) >> 1];
}

/* The floor of whole * 2^twos * 10^tens, made odd if anything was dropped. Requires twos + tens <= 0. */
TS_INLINE ts_u64 scale(ts_u64 whole, int twos, int tens) {
  ts_u64 factor = power_of_five(tens), high = multiply_high(whole, factor), low = whole * factor;
  int shift = -(twos + tens);
  for (; shift >= 64; shift -= 64) {
    low = high | (low != 0);
    high = 0;
  }
  return shift == 0 ? low : high << (64 - shift) | low >> shift | (low << (64 - shift) != 0);
}

/* Sets the digits to those of whole / 10^decimals. */
static void set_digits(ts_decimal *result, ts_u64 whole, int decimals) {
  char *const units_end = result->room + 24, *first = units_end, *end = first;
  while (whole >> 32 != 0) {
    ts_u64 rest = DIVIDE_BY_1E8(whole);
    ts_u32 eight = (ts_u32)whole - (ts_u32)rest * 100000000;
    if (eight == 0 && end == first) {
      end -= 8;
    } else {
      memcpy(first - 8, ts_digit_pairs + eight / 1000000 * 2, 2);
      memcpy(first - 6, ts_digit_pairs + eight / 10000 % 100 * 2, 2);
      memcpy(first - 4, ts_digit_pairs + eight % 10000 / 100 * 2, 2);
      memcpy(first - 2, ts_digit_pairs + eight % 100 * 2, 2);
    }
    first -= 8;
    whole = rest;
  }
  result->digits = first = ts_put_digits(first, (ts_u32)whole);
  result->count = (int)(end - first);
  result->point = (int)(units_end - first) - decimals;
}

/* Scaled by 10^tens, the numbers that read back as this one span from 1 to 10. So they include at most one multiple of
 * ten, which is the shortest; failing that, the nearest whole number among them is. This is the idea of Giulietti's
 * Schubfach. All is counted in quarters. */
static ts_u64 shortest_scaled(const binary *parts, int tens) {
  ts_u64 quarters = parts->mantissa * 4, middle = scale(quarters, parts->twos, tens);
  /* A midpoint reads back as the neighbour whose last bit is zero. */
  ts_u64 least = scale(quarters - 2, parts->twos, tens) + (parts->mantissa & 1);
  ts_u64 most = scale(quarters + 2, parts->twos, tens) - (parts->mantissa & 1);
  ts_u64 below = middle >> 2, round = DIVIDE_BY_10(below) * 10;
  if (round * 4 >= least) return round;
  if ((round + 10) * 4 <= most) return round + 10;
  return (middle + 1 + (below & 1)) >> 2;
}

static int expand(fraction *exact, const binary *parts) {
  int exponent = parts->twos - 2, point;
  ts_bignum_set(&exact->value, parts->mantissa * 4);
  ts_bignum_set(&exact->scale, 1);
  ts_bignum_set(&exact->below, parts->is_lopsided ? 1 : 2);
  ts_bignum_set(&exact->above, 2);
  /* This estimate is never too high. */
  point = TENS_IN(ts_bignum_bits(&exact->value) + exponent - 1) + 1;
  ts_bignum_scale(&exact->value, exponent, -point);
  ts_bignum_scale(&exact->below, exponent, -point);
  ts_bignum_scale(&exact->above, exponent, -point);
  ts_bignum_scale(&exact->scale, -exponent, point);
  for (; ts_bignum_compare(&exact->value, &exact->scale) >= 0; point++) ts_bignum_scale(&exact->scale, 0, 1);
  return point;
}

static void next_digit(fraction *exact, ts_decimal *result) {
  ts_bignum_multiply_add(&exact->value, 10, 0);
  result->digits[result->count++] = (char)('0' + ts_bignum_divide(&exact->value, &exact->scale));
}

static void round_up(ts_decimal *result) {
  while (result->count > 0 && result->digits[result->count - 1] == '9') result->count--;
  if (result->count > 0) {
    result->digits[result->count - 1]++;
  } else {
    result->digits[result->count++] = '1';
    result->point++;
  }
}

static TS_NOINLINE void find_shortest_exactly(ts_decimal *result, double number) {
  binary parts = take_apart(number);
  fraction exact;
  int is_odd = (int)(parts.mantissa & 1), can_stop, can_round_up, side;
  result->point = expand(&exact, &parts);
  result->digits = result->room;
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

void ts_shortest_digits(ts_decimal *result, double number) {
  binary parts = take_apart(number);
  int tens = -TENS_IN(parts.twos);
  ts_i32 thousandths;
  if (parts.twos > 0 || tens > MAX_TENS) {
    find_shortest_exactly(result, number);
    return;
  }
  if (parts.twos >= -52 && parts.mantissa << (63 + parts.twos) << 1 == 0) {
    set_digits(result, parts.mantissa >> -parts.twos, 0);
  } else if (number < 2e6 && (thousandths = (ts_i32)(number * 1000 + 0.5)) / 1000.0 == number) {
    /* Two decimals of so few digits never share a double. */
    set_digits(result, (ts_u32)thousandths, 3);
  } else if (!parts.is_lopsided || parts.twos >= -52 - 22) {
    /* A power of two as large as this has an exact form of at most 16 digits, so that its narrower gap is of no
     * account. */
    set_digits(result, shortest_scaled(&parts, tens), tens);
  } else {
    find_shortest_exactly(result, number);
  }
  while (result->digits[result->count - 1] == '0') result->count--;
}

static TS_NOINLINE void round_exactly(ts_decimal *result, double number, int wanted, int is_fixed) {
  binary parts = take_apart(number);
  fraction exact;
  result->digits = result->room;
  result->count = 0;
  result->point = 1;
  if (number == 0) return;
  result->point = expand(&exact, &parts);
  if (is_fixed) wanted += result->point;
  while (result->count < wanted) next_digit(&exact, result);
  if (wanted >= 0 && ts_bignum_compare_sum(&exact.value, &exact.value, &exact.scale) >= 0) round_up(result);
}

void ts_rounded_digits(ts_decimal *result, double number, int wanted, int is_fixed) {
  binary parts = take_apart(number);
  /* The number has this many digits before its point, or one more. */
  int point = TENS_IN(parts.twos + 52) + 1, tens = is_fixed ? wanted : wanted - point;
  ts_u64 quarters;
  if (number == 0 || tens < !is_fixed || tens > MAX_TENS || point + tens >= MAX_SCALED_DIGITS ||
      parts.twos + tens > 0) {
    round_exactly(result, number, wanted, is_fixed);
    return;
  }
  quarters = scale(parts.mantissa * 4, parts.twos, tens);
  if (!is_fixed && quarters >> 2 >= power_of_five(wanted) << wanted)
    quarters = scale(parts.mantissa * 4, parts.twos, --tens);
  set_digits(result, (quarters + 2) >> 2, tens);
}
