/* Tables of numbers, packed into printable strings by scripts/unicode-tables.ts.
 *
 * A number is any count of leading digits in base 30, written from 'a' on, and a last digit in base 52, written
 * from '(' on. Line breaks before a number mean nothing. */
#ifndef TS_TEXT_PACKED_H
#define TS_TEXT_PACKED_H

#include "core/runtime.h"

/* Reads the number at *position, and advances past it. */
ts_i32 ts_unpack_number(const ts_string *table, ts_i32 *position);
/* Writes all the table's numbers to a view of int32 elements that has room for them. Returns their count. */
ts_i32 ts_unpack_numbers(ts_string *table, ts_view *numbers);

#endif
