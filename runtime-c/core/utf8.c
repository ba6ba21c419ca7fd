#include "utf8.h"

#include <string.h>

ts_i32 ts_ascii_prefix(const unsigned char *bytes, ts_i32 size) {
  ts_i32 count = 0;
  size_t word;
  for (; count + (ts_i32)sizeof word <= size; count += sizeof word) {
    memcpy(&word, bytes + count, sizeof word);
    if (word & (size_t)-1 / 255 * 128) break;
  }
  while (count < size && bytes[count] < 128) count++;
  return count;
}

/* Reads the code point at *position, and moves past it. */
static ts_i32 next_point(const ts_string *string, ts_i32 *position) {
  ts_i32 unit = ts_string_unit(string, (*position)++);
  if (!TS_IS_SURROGATE(unit)) return unit;
  if (!TS_IS_LEAD_SURROGATE(unit) || *position == string->length ||
      !TS_IS_TRAIL_SURROGATE(TS_WIDE_UNITS(string)[*position]))
    return TS_REPLACEMENT_CHARACTER;
  return TS_JOIN_SURROGATES(unit, TS_WIDE_UNITS(string)[(*position)++]);
}

static ts_i32 encoded_size(ts_i32 point) {
  return point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
}

ts_i32 ts_utf8_length(ts_string *string) {
  ts_i32 position = TS_IS_WIDE(string) ? 0 : ts_ascii_prefix(string->data, string->length), size = position;
  while (position < string->length) size += encoded_size(next_point(string, &position));
  return size;
}

ts_i32 ts_utf8_encode(const ts_string *string, ts_i32 *position, unsigned char *target, ts_i32 room) {
  ts_i32 at = *position, written = 0;
  if (!TS_IS_WIDE(string)) {
    written = ts_ascii_prefix(TS_NARROW_UNITS(string) + at, string->length - at < room ? string->length - at : room);
    memcpy(target, TS_NARROW_UNITS(string) + at, (size_t)written);
    at += written;
  }
  while (at < string->length) {
    ts_i32 after = at, point = next_point(string, &after), size = encoded_size(point), index;
    if (size > room - written) break;
    for (index = size - 1; index > 0; index--, point >>= 6)
      target[written + index] = (unsigned char)(0x80 | (point & 63));
    target[written] = (unsigned char)(size == 1 ? point : 0xff00 >> size | point);
    written += size;
    at = after;
  }
  *position = at;
  return written;
}

/* Reads a sequence that starts with a byte above 127. A malformed one gives -1, having used its longest valid start. */
static ts_i32 decode_sequence(const unsigned char **cursor, const unsigned char *end) {
  ts_i32 lead = *(*cursor)++, missing = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3, point = lead & 0x3f >> missing;
  ts_i32 low = lead == 0xe0   ? 0xa0
               : lead == 0xf0 ? 0x90
                              : 0x80,
         high = lead == 0xed   ? 0x9f
                : lead == 0xf4 ? 0x8f
                               : 0xbf;
  if (lead < 0xc2 || lead > 0xf4) return -1;
  for (; missing > 0; missing--, low = 0x80, high = 0xbf) {
    if (*cursor == end || **cursor < low || **cursor > high) return -1;
    point = point << 6 | (*(*cursor)++ & 63);
  }
  return point;
}

ts_string *ts_utf8_decode(const unsigned char *bytes, ts_i32 size, int fatal) {
  const unsigned char *cursor = bytes + ts_ascii_prefix(bytes, size), *end = bytes + size;
  ts_i32 length = (ts_i32)(cursor - bytes), point;
  int wide = 0;
  ts_string *string;
  if (cursor == end) return ts_string_from_latin1(bytes, size);
  while (cursor != end) {
    point = *cursor < 128 ? *cursor++ : decode_sequence(&cursor, end);
    if (point < 0 && fatal) return NULL;
    wide |= (ts_u32)point > 255;
    length += 1 + (point > 0xffff);
  }
  string = ts_string_new(length, wide);
  for (cursor = bytes, length = 0; cursor != end; length++) {
    unsigned short *units = (unsigned short *)string->data;
    point = *cursor < 128 ? *cursor++ : decode_sequence(&cursor, end);
    if (!wide) {
      ((unsigned char *)units)[length] = (unsigned char)point;
    } else if (point > 0xffff) {
      units[length++] = (unsigned short)TS_LEAD_SURROGATE(point);
      units[length] = (unsigned short)TS_TRAIL_SURROGATE(point);
    } else {
      units[length] = (unsigned short)(point < 0 ? TS_REPLACEMENT_CHARACTER : point);
    }
  }
  return string;
}

const char *ts_string_to_cstring(ts_string *string) {
  ts_i32 position = 0, size = ts_utf8_length(string);
  unsigned char *text = TS_BYTES_DATA(ts_bytes_new(size + 1));
  ts_utf8_encode(string, &position, text, size);
  return (const char *)text;
}

ts_string *ts_string_from_cstring(const char *text) {
  return text == NULL ? &ts_empty_string : ts_utf8_decode((const unsigned char *)text, (ts_i32)strlen(text), 0);
}
