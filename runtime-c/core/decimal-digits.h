/* Finds the decimal digits of a double. */
#ifndef TS_DECIMAL_DIGITS_H
#define TS_DECIMAL_DIGITS_H

#include "portable.h"

#include <string.h>

#define TS_MAX_DIGITS 128

/* The value 0.digits * 10^point. Digits past `count` are zeros. */
typedef struct ts_decimal {
  char *digits; /* In `room`. */
  int count;
  int point;
  char room[TS_MAX_DIGITS];
} ts_decimal;

extern const char ts_digit_pairs[201];

/* Writes a number so that it ends before `end`, and returns where it starts. */
TS_INLINE char *ts_put_digits(char *end, ts_u32 whole) {
  for (; whole >= 100; whole /= 100) memcpy(end -= 2, ts_digit_pairs + whole % 100 * 2, 2);
  end[-1] = ts_digit_pairs[whole * 2 + 1];
  end -= 1 + (whole >= 10);
  *end = ts_digit_pairs[whole * 2 + (whole < 10)];
  return end;
}

/* These take a finite number that is not negative. The first does not take 0. */
void ts_shortest_digits(ts_decimal *result, double number);
/* `wanted` counts from the first digit, or with `is_fixed` from the point. A tie rounds up. */
void ts_rounded_digits(ts_decimal *result, double number, int wanted, int is_fixed);

#endif
