/* Exact conversion between doubles and decimal text, with JavaScript's formats. */
#ifndef TS_DECIMAL_H
#define TS_DECIMAL_H

#include "string.h"

/* `bits` is taken as unsigned. The radix is from 2 to 36. */
ts_string *ts_string_in_radix(ts_i32 bits, ts_i32 radix);
/* The shortest text that reads back as the number. */
ts_string *ts_string_from_f64(double number);
/* These take a finite number, below 1e21 for the first, and up to 101 digits. 0 significant digits means as many
 * as ts_string_from_f64 gives. */
ts_string *ts_number_to_fixed(double number, ts_i32 decimals);
ts_string *ts_number_to_precision(double number, ts_i32 significant, int is_exponential);

/* The number that `Number(string)` gives. */
double ts_string_to_number(ts_string *string);
/* The longest decimal number that starts at a position, or NaN. */
double ts_string_parse_float(ts_string *string, ts_i32 start);
/* The whole number in the longest run of digits that starts at a position, or NaN. The radix is from 2 to 36. */
double ts_string_parse_digits(ts_string *string, ts_i32 start, ts_i32 radix);

#endif
