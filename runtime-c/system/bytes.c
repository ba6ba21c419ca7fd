#include "system/posix.h"
#include "system/bytes.h"

#include "core/utf8.h"

ts_i32 ts_find_byte(ts_view *haystack, ts_i32 byte, ts_i32 from) {
  const unsigned char *found;
  if (from >= haystack->length) return -1;
  found = (const unsigned char *)memchr(TS_BYTES(haystack) + from, byte, (size_t)(haystack->length - from));
  return found == NULL ? -1 : (ts_i32)(found - TS_BYTES(haystack));
}

/* The position of the byte that is likely to be rarest in text, since each occurrence stops memchr. */
static ts_i32 rarest_position(const unsigned char *bytes, ts_i32 size) {
  static const char by_frequency[] = " etrnisoalcd\np_ufm(,)h;.gb=*vyx";
  static unsigned char commonness[256];
  ts_i32 i, best = 0;
  if (commonness[' '] == 0) {
    for (i = 0; by_frequency[i] != 0; i++) commonness[(int)by_frequency[i]] = (unsigned char)(sizeof by_frequency - i);
  }
  for (i = 1; i < size && commonness[bytes[best]] != 0; i++) {
    if (commonness[bytes[i]] < commonness[bytes[best]]) best = i;
  }
  return best;
}

ts_i32 ts_find_bytes(ts_view *haystack, ts_view *needle, ts_i32 from) {
  const unsigned char *text = TS_BYTES(haystack), *word = TS_BYTES(needle);
  ts_i32 last = haystack->length - needle->length, anchor;
  if (needle->length == 0) return from < last ? from : last;
  anchor = rarest_position(word, needle->length);
  while (from <= last) {
    const unsigned char *found =
        (const unsigned char *)memchr(text + from + anchor, word[anchor], (size_t)(last - from + 1));
    if (found == NULL) break;
    from = (ts_i32)(found - text) - anchor;
    if (text[from] == word[0] && memcmp(text + from, word, (size_t)needle->length) == 0) return from;
    from++;
  }
  return -1;
}

ts_i32 ts_count_byte(ts_view *bytes, ts_i32 byte) {
  ts_i32 count = 0, at = -1;
  while ((at = ts_find_byte(bytes, byte, at + 1)) >= 0) count++;
  return count;
}

ts_i32 ts_compare_bytes(ts_view *a, ts_view *b) {
  ts_i32 shared = a->length < b->length ? a->length : b->length;
  int order = shared == 0 ? 0 : memcmp(a->data, b->data, (size_t)shared);
  if (order == 0) order = a->length - b->length;
  return (order > 0) - (order < 0);
}

ts_i32 ts_text_size(ts_string *text) {
  return ts_utf8_length(text);
}

ts_i32 ts_text_to_utf8(ts_string *text, ts_view *bytes) {
  ts_i32 position = 0;
  return ts_utf8_encode(text, &position, TS_BYTES(bytes), bytes->length);
}

ts_string *ts_text_from_utf8(ts_view *bytes) {
  ts_string *text = ts_utf8_decode(TS_BYTES(bytes), bytes->length, 0);
  TS_KEEP_ALIVE(bytes);
  return text;
}

ts_string *ts_text_from_latin1(ts_view *bytes) {
  return ts_text_from_latin1_range(bytes, 0, bytes->length);
}

ts_string *ts_text_from_latin1_range(ts_view *bytes, ts_i32 start, ts_i32 end) {
  ts_string *text = ts_string_from_latin1(start == 0 ? TS_BYTES(bytes) : TS_BYTES(bytes) + start, end - start);
  TS_KEEP_ALIVE(bytes);
  return text;
}
