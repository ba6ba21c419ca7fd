#include "decimal.h"

#include "decimal-digits.h"
#include "number.h"

ts_string *ts_string_from_i32(ts_i32 whole) {
  ts_u32 size = whole < 0 ? 0u - (ts_u32)whole : (ts_u32)whole;
  ts_i32 length = whole < 0;
  ts_string *string;
  char *units;
  if ((ts_u32)whole < 10) return &ts_unit_strings['0' + whole];
  length += size < 100000 ? 1 + (size >= 10) + (size >= 100) + (size >= 1000) + (size >= 10000)
                          : 6 + (size >= 1000000) + (size >= 10000000) + (size >= 100000000) + (size >= 1000000000);
  string = ts_string_new(length, 0);
  units = (char *)string->data;
  units[0] = '-';
  ts_put_digits(units + length, size);
  return string;
}

ts_string *ts_string_in_radix(ts_i32 bits, ts_i32 radix) {
  char digits[32], *first = digits + sizeof digits;
  ts_u32 rest = (ts_u32)bits;
  do {
    ts_u32 higher = radix == 16 ? rest >> 4 : radix == 2 ? rest >> 1 : rest / (ts_u32)radix;
    *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[rest - higher * (ts_u32)radix];
    rest = higher;
  } while (rest != 0);
  return ts_string_from_latin1(first, (ts_i32)(digits + sizeof digits - first));
}

/* Writes the digits from one index up to another. Either may lie among the zeros round the number's own. */
TS_ALWAYS_INLINE char *put_range(char *target, const ts_decimal *number, int index, int end) {
  int own_end = end < number->count ? end : number->count;
  for (; index < 0 && index < end; index++) *target++ = '0';
  for (; index < own_end; index++) *target++ = number->digits[index];
  for (; index < end; index++) *target++ = '0';
  return target;
}

static ts_string *format(const ts_decimal *number, int is_negative, int point, int decimals) {
  ts_string *string = ts_string_new(is_negative + (point > 0 ? point : 1) + (decimals > 0) + decimals, 0);
  char *end = (char *)string->data;
  *end = '-';
  end = put_range(end + is_negative, number, point > 0 ? 0 : point - 1, point);
  if (decimals > 0) *end++ = '.';
  put_range(end, number, point, point + decimals);
  return string;
}

static ts_string *format_significant(const ts_decimal *number, int is_negative, int count, int is_exponential) {
  int point = is_exponential ? 1 : number->point, exponent = number->point - 1;
  ts_string *parts[3];
  parts[0] = format(number, is_negative, point, count > point ? count - point : 0);
  if (!is_exponential) return parts[0];
  parts[1] = ts_string_from_latin1("e+", exponent < 0 ? 1 : 2);
  parts[2] = ts_string_from_i32(exponent);
  return ts_string_join(3, parts);
}

ts_string *ts_string_from_f64(double number) {
  ts_decimal digits;
  ts_value boxed = ts_box_f64(number + 0.0);
  if (ts_is_i32(boxed)) return ts_string_from_i32(ts_unbox_i32(boxed));
  if (number != number) return ts_string_from_latin1("NaN", 3);
  if (ts_abs(number) == TS_INFINITY)
    return number < 0 ? ts_string_from_latin1("-Infinity", 9) : ts_string_from_latin1("Infinity", 8);
  ts_shortest_digits(&digits, ts_abs(number));
  return format_significant(&digits, number < 0, digits.count, digits.point > 21 || digits.point <= -6);
}

ts_string *ts_number_to_fixed(double number, ts_i32 decimals) {
  ts_decimal digits;
  ts_rounded_digits(&digits, ts_abs(number), decimals, 1);
  return format(&digits, number < 0, digits.point, decimals);
}

ts_string *ts_number_to_precision(double number, ts_i32 significant, int is_exponential) {
  ts_decimal digits;
  if (significant == 0 && number != 0)
    ts_shortest_digits(&digits, ts_abs(number));
  else
    ts_rounded_digits(&digits, ts_abs(number), significant, 0);
  if (significant == 0) significant = digits.count;
  return format_significant(&digits, number < 0, significant,
                            is_exponential || digits.point > significant || digits.point <= -6);
}
