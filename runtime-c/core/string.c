/* Making strings. */
#include "string.h"

#include "copy.h"
#include "exception.h"
#include "utf8.h"

#include <string.h>

/* Shorter strings are cheaper to copy than to share or to leave room for. */
#define MIN_SHARED_BYTES 40
#define MIN_ROOMY_LENGTH 12
#define MIN_GROWN_LENGTH 1024
/* A slice is copied rather than keep alive a string this many times as long. */
#define MAX_SHARING_WASTE 16
#define BOTH_SIDES (TS_STRING_ROOM_AFTER | TS_STRING_ROOM_BEFORE)

ts_string ts_empty_string = TS_STRING_LATIN1("", 0);
ts_string ts_unit_strings[256];

static void make_static(ts_string *string, const void *units, ts_i32 length, int wide) {
  string->header = ts_empty_string.header;
  string->header.flags = (unsigned char)wide;
  string->length = length;
  string->data = units;
}

void ts_unpack_literals(ts_i32 count, const unsigned char *packed, ts_i32 length_bytes,
                        const unsigned short *wide_units) {
  static unsigned char units[256];
  const unsigned char *narrow_units = packed + length_bytes;
  ts_i32 index;
  for (index = 0; index < 256; index++) {
    units[index] = (unsigned char)index;
    make_static(&ts_unit_strings[index], &units[index], 1, 0);
  }
  for (index = 0; index < count; index++) {
    ts_i32 header = (ts_i32)ts_read_packed(&packed);
    make_static(&ts_literals[index], header & 1 ? (const void *)wide_units : narrow_units, header >> 1, header & 1);
    if (header & 1)
      wide_units += header >> 1;
    else
      narrow_units += header >> 1;
  }
}

static void check_length(ts_i32 length) {
  if (TS_UNLIKELY((ts_u32)length > TS_MAX_STRING_LENGTH)) ts_raise(TS_RANGE_ERROR, "Invalid string length");
}

TS_ALWAYS_INLINE ts_string *new_string(ts_i32 length, int wide) {
  size_t size = sizeof(ts_string) + ((size_t)length << wide);
  ts_string *string = ts_new_raw(TS_TYPE_STRING, size);
  string->header.flags = (unsigned char)wide;
  string->length = length;
  string->hash = 0;
  string->offset = sizeof *string;
  string->data = string + 1;
  return string;
}

ts_string *ts_string_new(ts_i32 length, int wide) {
  check_length(length);
  return new_string(length, wide);
}

ts_string *ts_string_from_latin1(const void *bytes, ts_i32 length) {
  ts_string *string;
  if (length < 2) return length == 0 ? &ts_empty_string : &ts_unit_strings[*(const unsigned char *)bytes];
  string = ts_string_new(length, 0);
  memcpy(string + 1, bytes, (size_t)length);
  return string;
}

ts_string *ts_string_of_wide_point(ts_i32 point) {
  ts_string *string = new_string(2, 1);
  unsigned short *units = (unsigned short *)(void *)(string + 1);
  units[0] = (unsigned short)(point > 0xffff ? TS_LEAD_SURROGATE(point) : point);
  units[1] = (unsigned short)TS_TRAIL_SURROGATE(point);
  string->length = point > 0xffff ? 2 : 1;
  return string;
}

void ts_string_copy_units(void *target, int wide, const ts_string *source, ts_i32 start, ts_i32 count) {
  ts_i32 index;
  if (wide == TS_IS_WIDE(source)) {
    ts_copy_bytes(target, TS_NARROW_UNITS(source) + ((size_t)start << wide), (size_t)count << wide);
  } else if (wide) {
    const unsigned char *units = TS_NARROW_UNITS(source) + start;
    for (index = 0; index < count; index++) ((unsigned short *)target)[index] = units[index];
  } else {
    const unsigned short *units = TS_WIDE_UNITS(source) + start;
    for (index = 0; index < count; index++) ((unsigned char *)target)[index] = (unsigned char)units[index];
  }
}

/* A string whose units start `shift` bytes from those of another, in the same cell. */
TS_ALWAYS_INLINE ts_string *share(ts_string *other, ts_i32 shift, ts_i32 length, int flags) {
  ts_string *string = ts_new(TS_TYPE_STRING, sizeof *string);
  string->header.flags = (unsigned char)flags;
  string->length = length;
  string->offset = other->offset == 0 ? 0 : other->offset + (ts_u32)shift;
  string->data = TS_NARROW_UNITS(other) + shift;
  return string;
}

TS_ALWAYS_INLINE void put(ts_string *target, ts_i32 at, const ts_string *source) {
  int wide = TS_IS_WIDE(target);
  unsigned char *units = (unsigned char *)target->data + ((size_t)at << wide);
  if (wide == TS_IS_WIDE(source))
    ts_copy_bytes(units, source->data, (size_t)source->length << wide);
  else
    ts_string_copy_units(units, wide, source, 0, source->length);
}

/* An uninitialised string in a buffer that is twice its size, with room on the given sides. */
static TS_NOINLINE ts_string *new_roomy_string(ts_i32 length, int wide, int sides) {
  size_t spare, used = (size_t)length << wide, size = ts_allocation_size(sizeof(ts_bytes) + 2 * used + 32);
  ts_bytes *buffer = ts_allocate_raw(TS_TYPE_BYTES, size);
  ts_string *string = ts_new(TS_TYPE_STRING, sizeof *string);
  buffer->size = (ts_i32)(size < TS_I32_MAX ? size - sizeof *buffer : 2 * used);
  string->header.flags = (unsigned char)(wide | sides);
  string->length = length;
  spare = buffer->size - used;
  string->offset = (ts_u32)(sizeof *buffer + (sides == TS_STRING_ROOM_AFTER ? 0
                                              : sides == BOTH_SIDES         ? spare / 4 * 2
                                                                            : spare));
  string->data = (char *)buffer + string->offset;
  return string;
}

/* The bytes from the start of a roomy string to the end of its buffer. */
TS_ALWAYS_INLINE size_t room_of(const ts_string *string) {
  const ts_bytes *buffer = (const void *)(TS_NARROW_UNITS(string) - string->offset);
  return sizeof *buffer + (size_t)buffer->size - string->offset;
}

TS_ALWAYS_INLINE int may_grow(const ts_string *string, int side, int wide) {
  return (string->header.flags & (side | TS_STRING_WIDE)) == (side | wide);
}

TS_ALWAYS_INLINE int has_room_after(const ts_string *string, ts_i32 length, int wide) {
  return may_grow(string, TS_STRING_ROOM_AFTER, wide) && (size_t)length << wide <= room_of(string);
}

static TS_NOINLINE ts_string *concat_elsewhere(ts_string *a, ts_string *b, ts_i32 length, int wide) {
  ts_string *string, *longer = a->length >= b->length ? a : b;
  int side = longer == a ? TS_STRING_ROOM_AFTER : TS_STRING_ROOM_BEFORE;
  ts_i32 shift = a->length << wide;
  check_length(length);
  if (may_grow(b, TS_STRING_ROOM_BEFORE, wide) && b->offset - sizeof(ts_bytes) >= (ts_u32)shift) {
    string = share(b, -shift, length, b->header.flags);
    b->header.flags = (unsigned char)wide;
    put(string, 0, a);
    return string;
  }
  if (longer->header.flags & (TS_STRING_JOINED | BOTH_SIDES) && length >= MIN_ROOMY_LENGTH) {
    string = new_roomy_string(length, wide, side | (longer->header.flags & BOTH_SIDES));
    longer->header.flags &= TS_STRING_WIDE;
  } else {
    string = new_string(length, wide);
    string->header.flags |= TS_STRING_JOINED;
  }
  put(string, 0, a);
  put(string, a->length, b);
  return string;
}

ts_string *ts_string_concat(ts_string *a, ts_string *b) {
  ts_i32 length = a->length + b->length;
  int wide = TS_IS_WIDE(a) | TS_IS_WIDE(b);
  ts_string *string;
  if (a->length == 0) return b;
  if (b->length == 0) return a;
  if (!has_room_after(a, length, wide) || length > TS_MAX_STRING_LENGTH) return concat_elsewhere(a, b, length, wide);
  string = share(a, 0, length, a->header.flags);
  a->header.flags = (unsigned char)wide;
  put(string, a->length, b);
  return string;
}

static TS_NOINLINE ts_string *unsealed_copy(ts_string *a, ts_i32 length, int wide) {
  size_t size = (size_t)length << wide;
  ts_string *string;
  check_length(length);
  if (sizeof *string + size < TS_MAX_FAST_SIZE) {
    ts_i32 capacity =
        (ts_i32)((sizeof *string + size < TS_MAX_FAST_SIZE / 2 ? TS_MAX_FAST_SIZE / 2 : TS_MAX_FAST_SIZE) -
                 sizeof *string) >>
        wide;
    string = new_string(capacity, wide);
    string->hash = (ts_u32)capacity;
    put(string, 0, a);
  } else {
    if (has_room_after(a, length, wide)) {
      string = share(a, 0, length, a->header.flags);
      a->header.flags = (unsigned char)wide;
    } else {
      put(string = new_roomy_string(length, wide, TS_STRING_ROOM_AFTER), 0, a);
    }
    string->hash = (ts_u32)(room_of(string) >> wide);
    if (string->hash > TS_MAX_STRING_LENGTH) string->hash = TS_MAX_STRING_LENGTH;
  }
  string->header.flags |= TS_STRING_UNSEALED;
  return string;
}

ts_string *ts_string_append_general(ts_string *a, ts_string *b) {
  ts_i32 at = a->length, length = at + b->length;
  if (at == 0) return b;
  if (!(a->header.flags & TS_STRING_UNSEALED) || (ts_u32)length > a->hash || TS_IS_WIDE(b) > TS_IS_WIDE(a))
    a = unsealed_copy(a, length, TS_IS_WIDE(a) | TS_IS_WIDE(b));
  put(a, at, b);
  a->length = length;
  return a;
}

ts_string *ts_string_append_any_point(ts_string *a, ts_i32 point) {
  if (point > 0xffff || !may_grow(a, TS_STRING_UNSEALED, 1) || (ts_u32)a->length == a->hash)
    return ts_string_append_general(a, ts_string_of_point(point));
  ((unsigned short *)a->data)[a->length++] = (unsigned short)point;
  return a;
}

ts_string *ts_string_join(ts_i32 count, ts_string **parts) {
  ts_i32 index, length = 0;
  int wide = 0;
  ts_string *string;
  for (index = 0; index < count; index++) {
    check_length(length += parts[index]->length);
    wide |= TS_IS_WIDE(parts[index]);
  }
  /* A template that adds a little to a long string must be as cheap as `+=`. */
  for (index = 0; length > MIN_GROWN_LENGTH && index < count; index++) {
    if (parts[index]->length <= length - length / 4) continue;
    string = ts_string_concat(ts_string_join(index, parts), parts[index]);
    return ts_string_concat(string, ts_string_join(count - index - 1, parts + index + 1));
  }
  string = new_string(length, wide);
  for (index = length = 0; index < count; length += parts[index++]->length) put(string, length, parts[index]);
  return string;
}

ts_string *(ts_string_slice)(ts_string *string, ts_i32 start, ts_i32 end) {
  ts_i32 length = end - start;
  int wide = TS_IS_WIDE(string);
  ts_string *slice;
  if (length < 2) return length == 0 ? &ts_empty_string : ts_string_at(string, start);
  if (sizeof *slice % 8 == 0 && length <= 16 && !wide && (ts_i32)TS_ALIGNED(length) <= string->length - start) {
    /* Copying the cell's padding too takes no branch on the length, which is hard to predict. */
    const unsigned char *units = TS_NARROW_UNITS(string) + start;
    size_t last = (size_t)(length - 1) & 8;
    slice = new_string(length, 0);
    memcpy(slice + 1, units, 8);
    memcpy((unsigned char *)(slice + 1) + last, units + last, 8);
    return slice;
  }
  if (length == string->length) return string;
  if (length << wide >= MIN_SHARED_BYTES && length >= string->length / MAX_SHARING_WASTE)
    return share(string, start << wide, length, wide);
  slice = new_string(length, wide);
  ts_copy_bytes((unsigned char *)(slice + 1), TS_NARROW_UNITS(string) + ((size_t)start << wide),
                (size_t)length << wide);
  return slice;
}
