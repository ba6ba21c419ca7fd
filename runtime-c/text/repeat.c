#include "repeat.h"

#include "core/copy.h"

ts_string *ts_string_pad(ts_string *text, ts_i32 length, ts_string *filler, int is_before) {
  int wide = TS_IS_WIDE(text) | TS_IS_WIDE(filler);
  ts_string *result = ts_string_new(length, wide);
  ts_i32 count = length - text->length;
  size_t size = (size_t)count << wide, filled = (size_t)filler->length << wide;
  unsigned char *units = (unsigned char *)result->data;
  unsigned char *padding = is_before ? units : units + ((size_t)text->length << wide);
  if (filled == 1) {
    memset(padding, TS_NARROW_UNITS(filler)[0], size);
  } else {
    ts_string_copy_units(padding, wide, filler, 0, count < filler->length ? count : filler->length);
    for (; filled < size; filled *= 2)
      ts_copy_bytes(padding + filled, padding, filled < size - filled ? filled : size - filled);
  }
  ts_string_copy_units(is_before ? units + size : units, wide, text, 0, text->length);
  return result;
}
