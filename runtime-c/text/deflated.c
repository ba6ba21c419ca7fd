#include "deflated.h"

#include "core/utf8.h"

ts_string *ts_inflate_text(ts_string *packed) {
  const unsigned char *bytes = TS_NARROW_UNITS(packed);
  ts_i32 size = (ts_i32)bytes[0] << 24 | (ts_i32)bytes[1] << 16 | bytes[2] << 8 | bytes[3];
  ts_string *room = ts_string_new(size, 0), *text;
  text = ts_utf8_decode(ts_inflate((unsigned char *)room->data, bytes + 4), size, 0);
  TS_KEEP_ALIVE(room);
  return text;
}
