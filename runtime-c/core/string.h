/* Strings: immutable, flat sequences of UTF-16 code units.
 *
 * A narrow string stores a byte per unit (Latin-1) and a wide one two. A wide string may hold only small units, so
 * equality and hashing ignore the width. The units are not terminated.
 *
 * The units are in static storage, or follow the string in its own cell, or lie in another cell that slices share.
 * `offset` leads from the units back to that cell.
 *
 * A string built by repeated concatenation gets a buffer with room to spare. The one string that borders on the
 * room is flagged, and adding to it fills the room and passes the flag to the result. */
#ifndef TS_STRING_H
#define TS_STRING_H

#include "heap.h"

struct ts_string {
  ts_header header;
  ts_i32 length;
  ts_u32 hash;   /* 0 until first needed. */
  ts_u32 offset; /* 0 for static units. */
  const void *data;
};

#define TS_STRING_WIDE 1
#define TS_STRING_JOINED 2      /* Made by concatenation, and not yet extended. */
#define TS_STRING_ROOM_AFTER 4  /* May be extended in place at its end. */
#define TS_STRING_ROOM_BEFORE 8 /* May be extended in place at its start. */

#define TS_STRING_UNSEALED 16 /* Held by one local variable alone. `hash` holds its capacity. */

/* Initialises a `static ts_string`, which must not be const. */
#define TS_STRING_LATIN1(bytes, length) {TS_STATIC_HEADER(TS_TYPE_STRING, 0), (length), 0, 0, (bytes)}

/* 0 or 1, which is also the shift from units to bytes. */
#define TS_IS_WIDE(string) ((string)->header.flags & TS_STRING_WIDE)
#define TS_NARROW_UNITS(string) ((const unsigned char *)(string)->data)
#define TS_WIDE_UNITS(string) ((const unsigned short *)(string)->data)

extern ts_string ts_empty_string;
/* Each string of one Latin-1 unit. ts_unpack_literals fills it in. */
extern ts_string ts_unit_strings[256];

/* Defined by the program, and filled in from the packed form that compiler/emit/literals.ts describes. */
extern ts_string ts_literals[];
extern const ts_i32 ts_literal_count;
void ts_unpack_literals(ts_i32 count, const unsigned char *packed, ts_i32 length_bytes,
                        const unsigned short *wide_units);

/* Reads a number that compiler/low/packing.ts wrote, and advances past it. */
TS_ALWAYS_INLINE ts_u32 ts_read_packed(const unsigned char **next) {
  ts_u32 number = 0;
  int shift = 0;
  do {
    number |= (ts_u32)(**next & 127) << shift;
    shift += 7;
  } while (*(*next)++ & 128);
  return number;
}

/* Returns `target`. */
const unsigned char *ts_inflate(unsigned char *target, const unsigned char *stream);

/* A string whose units the caller fills in through `data` before anyone else sees it. It may lower `length`. */
ts_string *ts_string_new(ts_i32 length, int wide);
ts_string *ts_string_from_latin1(const void *bytes, ts_i32 length);
ts_string *ts_string_of_wide_point(ts_i32 point);

TS_ALWAYS_INLINE ts_i32 ts_string_unit(const ts_string *string, ts_i32 index) {
  return TS_IS_WIDE(string) ? TS_WIDE_UNITS(string)[index] : TS_NARROW_UNITS(string)[index];
}

TS_INLINE ts_string *ts_string_of_point(ts_i32 point) {
  return TS_LIKELY(point < 256) ? &ts_unit_strings[point] : ts_string_of_wide_point(point);
}

TS_INLINE ts_string *ts_string_at(const ts_string *string, ts_i32 index) {
  return TS_IS_WIDE(string) ? ts_string_of_point(TS_WIDE_UNITS(string)[index])
                            : &ts_unit_strings[TS_NARROW_UNITS(string)[index]];
}

TS_INLINE int ts_string_is_unit(const ts_string *string, ts_i32 unit) {
  return string->length == 1 && ts_string_unit(string, 0) == unit;
}

/* Compares two strings of the same length. */
int ts_string_same_units(ts_string *a, ts_string *b);

TS_INLINE int ts_string_equals(ts_string *a, ts_string *b) {
  if (a == b) return 1;
  /* Every hash has its top bit set, so two that are both known share it. */
  if (a->length != b->length || ((ts_i32)(a->hash & b->hash) < 0 && a->hash != b->hash)) return 0;
  return ts_string_same_units(a, b);
}

/* -1, 0 or 1, by code units. */
ts_i32 ts_string_compare(ts_string *a, ts_string *b);

ts_u32 ts_string_compute_hash(ts_string *string);
TS_INLINE ts_u32 ts_string_hash(ts_string *string) {
  return TS_LIKELY(string->hash != 0) ? string->hash : ts_string_compute_hash(string);
}

ts_string *ts_string_concat(ts_string *a, ts_string *b);
ts_string *ts_string_append_general(ts_string *a, ts_string *b);
ts_string *ts_string_append_any_point(ts_string *a, ts_i32 point);

/* Concatenation for a variable that is sealed whenever anything else reads it. It may change `a` itself. */
TS_INLINE ts_string *ts_string_append_point(ts_string *a, ts_i32 point) {
  /* Through a plain pointer, since emitted C reads the length as an array's. */
  ts_i32 *length = &a->length;
  if (TS_UNLIKELY(point > 255 || (a->header.flags & (TS_STRING_UNSEALED | TS_STRING_WIDE)) != TS_STRING_UNSEALED ||
                  (ts_u32)a->length == a->hash))
    return ts_string_append_any_point(a, point);
  ((unsigned char *)a->data)[(*length)++] = (unsigned char)point;
  return a;
}

TS_INLINE ts_string *ts_string_append(ts_string *a, ts_string *b) {
  size_t distance = (size_t)b - (size_t)ts_unit_strings;
  if (distance >= sizeof ts_unit_strings) return ts_string_append_general(a, b);
  return ts_string_append_point(a, (ts_i32)((ts_u32)distance / sizeof *b));
}

TS_INLINE void ts_string_seal(ts_string *string) {
  if (!(string->header.flags & TS_STRING_UNSEALED)) return;
  string->header.flags ^= TS_STRING_UNSEALED;
  string->hash = 0;
}

ts_string *ts_string_join(ts_i32 count, ts_string **parts);
/* Requires 0 <= start <= end <= length. */
ts_string *ts_string_slice(ts_string *string, ts_i32 start, ts_i32 end);
#if TS_WORD_BITS == 64 && !defined(__OPTIMIZE_SIZE__)
/* Scanners often slice one unit at a time. A 32-bit program has no room for the test. */
TS_INLINE ts_string *ts_string_slice_or_unit(ts_string *string, ts_i32 start, ts_i32 end) {
  return end - start == 1 ? ts_string_at(string, start) : ts_string_slice(string, start, end);
}
#define ts_string_slice(string, start, end) ts_string_slice_or_unit(string, start, end)
#endif
/* Whether `part` occurs at a position, where it must fit. */
int ts_string_matches_at(ts_string *string, ts_string *part, ts_i32 position);
/* The first position from `from` on at which `part` occurs, or -1. */
ts_i32 ts_string_find(ts_string *string, ts_string *part, ts_i32 from);
/* Whether JavaScript's `trim` removes a unit. */
int ts_is_wide_space(ts_i32 unit);
TS_INLINE int ts_is_space(ts_i32 unit) {
  return unit <= ' ' ? unit == ' ' || (unit >= '\t' && unit <= '\r') : unit >= 0xa0 && ts_is_wide_space(unit);
}
/* Copies units to a buffer of the given width. A narrow target keeps each unit's low byte. */
void ts_string_copy_units(void *target, int wide, const ts_string *source, ts_i32 start, ts_i32 count);

ts_string *ts_string_from_i32(ts_i32 whole);
/* The int32 of which the string is the canonical non-negative form, or -1. */
ts_i32 ts_string_to_index(ts_string *string);

/* UTF-8 with a terminator, in a collected cell that lives while the C stack points into it. */
const char *ts_string_to_cstring(ts_string *string);
ts_string *ts_string_from_cstring(const char *text);

#endif
