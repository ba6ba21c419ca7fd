#include "system/posix.h"

#include "core/utf8.h"

#define ESCAPE_BASE 0xdc00

static ts_string *decode_with_escapes(const unsigned char *bytes, ts_i32 size) {
  ts_string *name = &ts_empty_string;
  while (size > 0) {
    ts_i32 length = bytes[0] < 0xc0 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    ts_string *character = length <= size ? ts_utf8_decode(bytes, length, 1) : NULL;
    if (character == NULL) {
      character = ts_string_of_wide_point(ESCAPE_BASE + bytes[0]);
      length = 1;
    }
    name = ts_string_concat(name, character);
    bytes += length;
    size -= length;
  }
  return name;
}

ts_string *ts_name_from_bytes(const char *bytes) {
  ts_i32 size = (ts_i32)strlen(bytes);
  ts_string *name = ts_utf8_decode((const unsigned char *)bytes, size, 1);
  return name != NULL ? name : decode_with_escapes((const unsigned char *)bytes, size);
}

static int is_escape(ts_string *name, ts_i32 index) {
  return (ts_string_unit(name, index) & ~0x7f) == ESCAPE_BASE + 0x80 &&
         !(index > 0 && TS_IS_LEAD_SURROGATE(ts_string_unit(name, index - 1)));
}

ts_i32 ts_name_to_bytes(ts_string *name, char *bytes, ts_i32 size) {
  ts_i32 start = 0, used = 0;
  for (;;) {
    ts_i32 end = TS_IS_WIDE(name) ? start : name->length, position = 0;
    ts_string *run;
    while (end < name->length && !is_escape(name, end)) end++;
    run = end - start == name->length ? name : ts_string_slice(name, start, end);
    used += ts_utf8_encode(run, &position, (unsigned char *)bytes + used, size - 1 - used);
    if (position < run->length) return -1;
    if (end == name->length) break;
    if (used == size - 1) return -1;
    bytes[used++] = (char)(ts_string_unit(name, end) - ESCAPE_BASE);
    start = end + 1;
  }
  bytes[used] = 0;
  return used;
}

int ts_path_to_bytes(ts_string *path, char *bytes) {
  ts_i32 length = ts_name_to_bytes(path, bytes, TS_NAME_SIZE);
  if (length >= 0 && strlen(bytes) == (size_t)length) return 1;
  errno = length < 0 ? ENAMETOOLONG : EINVAL;
  return 0;
}
