#include "encoding.h"

#include "core/utf8.h"

ts_string *ts_decode_utf8(ts_view *bytes, int fatal) {
  ts_string *text = ts_utf8_decode(bytes->data, bytes->length, fatal);
  TS_KEEP_ALIVE(bytes);
  return text;
}

ts_i32 ts_encode_utf8_into(ts_string *text, ts_view *bytes) {
  ts_i32 position = 0;
  ts_utf8_encode(text, &position, bytes->data, bytes->length);
  return position;
}
