/* BigInts to and from digits.
 *
 * In a radix that is a power of two, each digit is a few bits. In any other, as many digits as a limb can hold make a
 * group, and a short number is divided or multiplied by one group at a time. That takes quadratic time, so a long
 * number is first cut in two at a power of the radix. The powers come from squaring, and serve every cut of that size.
 */
#include "bigint.h"

#define MAX_UNCUT_LIMBS 32
/* Enough for the longest string. */
#define MAX_POWERS 32

typedef struct numeral {
  ts_i32 radix, group_digits;
  ts_limb group;
  /* Each has twice the zeros of the one before, and the first has those of a group. NULL until it is needed. */
  ts_bigint *powers[MAX_POWERS];
} numeral;

static const char digit_letters[] = "0123456789abcdefghijklmnopqrstuvwxyz";

static void start_numeral(numeral *system, ts_i32 radix) {
  system->radix = radix;
  system->group = (ts_limb)radix;
  for (system->group_digits = 1; TS_HIGH_LIMB((ts_wide)system->group * (ts_limb)radix) == 0; system->group_digits++)
    system->group *= (ts_limb)radix;
  memset(system->powers, 0, sizeof system->powers);
}

static ts_bigint *power_at(numeral *system, int level) {
  if (system->powers[level] == NULL) {
    ts_bigint *root = level == 0 ? NULL : power_at(system, level - 1);
    system->powers[level] = level == 0 ? ts_bigint_of_limb(system->group, 0) : ts_bigint_multiply(root, root);
  }
  return system->powers[level];
}

/* The greatest power whose zeros are at most two thirds of so many digits. */
static int level_to_cut(const numeral *system, ts_i32 digits) {
  int level = 0;
  while (system->group_digits << level <= digits / 3) level++;
  return level;
}

/* Writes backwards from `end`. Division by a constant is much the faster. */
static void write_limb(char *end, ts_limb limb, ts_i32 radix) {
  for (; radix == 10 && limb != 0; limb /= 10) *--end = (char)('0' + limb % 10);
  for (; limb != 0; limb /= (ts_limb)radix) *--end = digit_letters[limb % (ts_limb)radix];
}

/* The digits before `end` are zeros so far. */
static void write_digits(numeral *system, char *end, ts_bigint *a) {
  ts_i32 length = a->length;
  if (length <= MAX_UNCUT_LIMBS) {
    ts_limb rest[MAX_UNCUT_LIMBS];
    memcpy(rest, ts_limbs_of(a), (size_t)length * sizeof *rest);
    for (; length > 0; length -= rest[length - 1] == 0, end -= system->group_digits)
      write_limb(end, ts_limbs_divide_by_limb(rest, rest, length, system->group), system->radix);
  } else {
    int level = level_to_cut(system, length * system->group_digits);
    ts_bigint *power = power_at(system, level);
    ts_bigint *high = ts_bigint_new(length - power->length + 1), *low = ts_bigint_new(power->length);
    ts_limbs_divide(ts_limbs_of(high), ts_limbs_of(low), ts_limbs_of(a), length, ts_limbs_of(power), power->length);
    write_digits(system, end, ts_bigint_finish(low, 0));
    write_digits(system, end - (system->group_digits << level), ts_bigint_finish(high, 0));
  }
}

static void write_bit_digits(char *end, ts_bigint *a, int bits_each) {
  ts_i32 bits = ts_bigint_bits(a), bit;
  for (bit = 0; bit < bits; bit += bits_each) {
    ts_i32 at = bit / TS_LIMB_BITS, within = bit % TS_LIMB_BITS;
    ts_limb digit = ts_limbs_of(a)[at] >> within;
    if (within + bits_each > TS_LIMB_BITS && at + 1 < a->length)
      digit |= ts_limbs_of(a)[at + 1] << (TS_LIMB_BITS - within);
    *--end = digit_letters[digit & ((1u << bits_each) - 1)];
  }
}

ts_string *ts_bigint_to_string(ts_bigint *a, ts_i32 radix) {
  int least_bits = ts_limb_bits((ts_limb)radix) - 1;
  /* With room for a sign, and for the zeros that fill the first group. */
  ts_i32 room = ts_bigint_bits(a) / least_bits + 2 + (a->length > 1 ? TS_LIMB_BITS : 0);
  ts_string *text = ts_string_new(room, 0);
  char *units = (char *)text->data, *first = units, *end = units + room;
  numeral system;
  memset(units, '0', (size_t)room);
  if (radix == 1 << least_bits) {
    write_bit_digits(end, a, least_bits);
  } else if (a->length <= 1) {
    write_limb(end, a->limbs[0], radix);
  } else {
    start_numeral(&system, radix);
    write_digits(&system, end, a);
  }
  while (first < end - 1 && *first == '0') first++;
  if (TS_IS_NEGATIVE(a)) *--first = '-';
  text->length = (ts_i32)(end - first);
  memmove(units, first, (size_t)text->length);
  return text;
}

/* At least 36 for what is no digit. */
static ts_u32 digit_at(ts_string *text, ts_i32 at) {
  ts_u32 unit = (ts_u32)ts_string_unit(text, at);
  return unit - '0' < 10 ? unit - '0' : (unit | 32) - 'a' < 26 ? (unit | 32) - 'a' + 10 : 36;
}

ts_bigint *ts_bigint_of_bit_digits(ts_string *text, ts_i32 start, ts_i32 end, ts_i32 bits_each) {
  ts_bigint *result = ts_bigint_new((end - start) * bits_each / TS_LIMB_BITS + 1);
  ts_limb *next = ts_limbs_of(result), limb = 0;
  int filled = 0;
  while (end-- > start) {
    ts_limb digit = digit_at(text, end);
    limb |= digit << filled;
    if ((filled += bits_each) < TS_LIMB_BITS) continue;
    *next++ = limb;
    filled -= TS_LIMB_BITS;
    limb = digit >> (bits_each - filled);
  }
  *next = limb;
  return ts_bigint_finish(result, 0);
}

static ts_bigint *read_decimal(numeral *system, ts_string *text, ts_i32 start, ts_i32 end) {
  ts_i32 groups = (end - start + system->group_digits - 1) / system->group_digits, done;
  ts_bigint *result;
  if (groups > MAX_UNCUT_LIMBS) {
    int level = level_to_cut(system, end - start);
    ts_i32 cut = end - (system->group_digits << level);
    result = ts_bigint_multiply(read_decimal(system, text, start, cut), power_at(system, level));
    return ts_bigint_add(result, read_decimal(system, text, cut, end));
  }
  result = ts_bigint_new(groups);
  for (done = 0; done < groups; done++) {
    ts_limb group = 0, *limbs = ts_limbs_of(result);
    for (; start < end - (groups - 1 - done) * system->group_digits; start++)
      group = group * 10 + digit_at(text, start);
    limbs[done] = ts_limbs_scale(limbs, limbs, done, system->group, group);
  }
  return ts_bigint_finish(result, 0);
}

/* The digits of 2 to the power of TS_MAX_BIGINT_BITS. */
#define MAX_DECIMAL_DIGITS 323228497

ts_bigint *ts_bigint_parse(ts_string *text) {
  ts_i32 start = 0, end = text->length, bits_each = 0, first, at;
  ts_bigint *result;
  numeral system;
  while (start < end && ts_is_space(ts_string_unit(text, start))) start++;
  while (start < end && ts_is_space(ts_string_unit(text, end - 1))) end--;
  first = end - start > 1 ? ts_string_unit(text, start) : 0;
  if (first == '0' && end - start > 2) {
    ts_i32 letter = ts_string_unit(text, start + 1) | 32;
    bits_each = letter == 'x' ? 4 : letter == 'o' ? 3 : letter == 'b';
  }
  start += bits_each != 0 ? 2 : first == '-' || first == '+';
  for (at = start; at < end; at++)
    if (digit_at(text, at) >= (bits_each != 0 ? 1u << bits_each : 10)) return NULL;
  while (start < end && ts_string_unit(text, start) == '0') start++;
  if (bits_each != 0) return ts_bigint_of_bit_digits(text, start, end, bits_each);
  if (end - start > MAX_DECIMAL_DIGITS) ts_bigint_too_big();
  start_numeral(&system, 10);
  result = read_decimal(&system, text, start, end);
  return first == '-' ? ts_bigint_negate(result) : result;
}
