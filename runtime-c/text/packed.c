#include "packed.h"

ts_i32 ts_unpack_number(const ts_string *table, ts_i32 *position) {
  ts_i32 value = 0;
  for (;;) {
    ts_i32 digit = TS_NARROW_UNITS(table)[(*position)++];
    if (digit >= 'a')
      value = value * 30 + digit - 'a';
    else if (digit >= '(')
      return value * 52 + digit - '(';
  }
}

ts_i32 ts_unpack_numbers(ts_string *table, ts_view *numbers) {
  ts_i32 position = 0, count = 0;
  while (position < table->length) ((ts_i32 *)numbers->data)[count++] = ts_unpack_number(table, &position);
  return count;
}
