/* Arrays and typed-array views. Each is a prefix that the fields of a subclass may follow.
 *
 * An array's elements are dense and all of one representation, which the header's flags hold. A small array's
 * elements lie in its own cell until it outgrows them. `offset` leads from `data` back to the cell that holds them.
 * Slots past the length hold garbage.
 *
 * A view is a window on a ts_bytes cell. Its length counts elements. */
#ifndef TS_ARRAY_H
#define TS_ARRAY_H

#include "heap.h"

typedef struct ts_array {
  ts_header header;
  ts_i32 length;
  ts_i32 capacity;
  ts_u32 offset;
  void *data;
} ts_array;

typedef struct ts_view {
  ts_header header;
  ts_i32 length;
  void *data;
  ts_ref owner;
} ts_view;

/* These fail to compile if the compiler would put fields in the wrong place. */
typedef char ts_check_plain_prefix[sizeof(ts_header) == TS_PLAIN_PREFIX ? 1 : -1];
typedef char ts_check_array_prefix[sizeof(ts_array) == TS_ARRAY_PREFIX ? 1 : -1];
typedef char ts_check_view_prefix[sizeof(ts_view) == TS_VIEW_PREFIX ? 1 : -1];

/* A view's flags hold the type of its elements, and their byte order. */
#define TS_VIEW_KIND(view) ((view)->header.flags & 15)
#define TS_VIEW_SHIFT(view) (TS_VIEW_SHIFTS >> TS_VIEW_KIND(view) * 2 & 3)

#define TS_ARRAY_REP(array) ((array)->header.flags & 7)
/* The base-2 logarithm of a representation's size, from a table of a hexadecimal digit each. */
#define TS_REP_SHIFT(rep) (TS_REP_SHIFTS >> (rep) * 4 & 3)

/* The bytes that an empty array has in its own cell. None has more than TS_MAX_OWN_ROOM there. */
#define TS_FIRST_ROOM 32

/* sparse.h explains such arrays. It fills in these, through which the functions of the same names reach them. */
#define TS_IS_SPARSE(array) TS_UNLIKELY(((ts_array *)(array))->capacity < 0)
typedef struct ts_sparse_access {
  ts_value (*load)(ts_array *array, ts_i32 index);
  void (*store)(ts_array *array, ts_i32 index, ts_value value);
  void (*set_length)(ts_array *array, ts_i32 length);
  ts_i32 (*next)(ts_array *array, ts_i32 index);
} ts_sparse_access;
extern ts_sparse_access ts_sparse_arrays;

void ts_array_reserve(ts_array *array, ts_i32 capacity);

/* Makes an empty array of memory that has room for its elements. `size` covers the prefix and the fields. */
TS_ALWAYS_INLINE ts_ref ts_array_renew(void *cell, unsigned type, size_t size, int rep, ts_i32 capacity) {
  ts_array *array = ts_renew(cell, type, size);
  array->header.flags = (unsigned char)rep;
  array->capacity = capacity;
  array->offset = (ts_u32)TS_ALIGNED(size);
  array->data = (char *)array + TS_ALIGNED(size);
  return array;
}

/* The same on the heap. */
TS_INLINE ts_ref ts_array_new(unsigned type, size_t size, int rep, ts_i32 capacity) {
  size_t room = TS_ALIGNED((size_t)capacity << TS_REP_SHIFT(rep));
  ts_array *array;
  if (room == 0 || room > TS_MAX_OWN_ROOM) room = TS_FIRST_ROOM;
  array =
      ts_array_renew(ts_new_raw(type, TS_ALIGNED(size) + room), type, size, rep, (ts_i32)(room >> TS_REP_SHIFT(rep)));
  if (capacity > array->capacity) ts_array_reserve(array, capacity);
  return array;
}

/* The same with room for a number of elements that may be wrong, if they fit in its own cell. */
TS_ALWAYS_INLINE ts_ref ts_array_new_for(unsigned type, size_t size, int rep, ts_u32 count) {
  ts_u32 least = TS_FIRST_ROOM >> TS_REP_SHIFT(rep), most = TS_MAX_OWN_ROOM >> TS_REP_SHIFT(rep);
  size_t room = TS_ALIGNED((count > least && count <= most ? count : least) << TS_REP_SHIFT(rep));
  return ts_array_renew(ts_new_raw(type, TS_ALIGNED(size) + room), type, size, rep,
                        (ts_i32)(room >> TS_REP_SHIFT(rep)));
}

/* Lengthens a new array with holes, and returns whether it had room. Filling all of that saves a branch. */
TS_ALWAYS_INLINE int ts_array_start_holes(ts_array *array, int rep, ts_i32 length) {
  ts_u32 half = rep == TS_REP_BOOL  ? TS_HOLE_BOOL * 0x01010101u
                : rep == TS_REP_I32 ? (ts_u32)TS_HOLE_I32
                                    : (ts_u32)TS_HOLE_VALUE;
  ts_u64 holes = rep == TS_REP_F64 ? TS_HOLE_F64_BITS : rep == TS_REP_I64 ? (ts_u64)TS_HOLE_I64 : TS_HOLE_VALUE;
  char *at = array->data, *end = at + ((size_t)array->capacity << TS_REP_SHIFT(rep));
  if ((ts_u32)length > (ts_u32)array->capacity) return 0;
  if (TS_REP_SHIFT(rep) < 3) holes = TS_U64(half, half);
  for (; at < end; at += sizeof holes) memcpy(at, &holes, sizeof holes);
  array->length = length;
  return 1;
}

/* Makes room for at least one more element. */
TS_SELDOM void ts_array_grow(ts_array *array);
/* New elements are holes. A length that is negative or too great is a RangeError. */
void ts_array_set_length(ts_array *array, ts_i32 length);
void ts_array_drop_first(ts_array *array);
/* Copies elements and holes, converting between representations. `at` is at most the target's length. */
void ts_array_copy(ts_array *target, ts_i32 at, ts_array *source, ts_i32 from, ts_i32 count);
/* Lengthens an array to hold an index past its end. A negative one is a RangeError. */
TS_SELDOM void ts_array_extend(ts_array *array, ts_i64 index, ts_u32 site);
/* Gives an empty array its first elements, for which it has room. */
void ts_array_fill(ts_array *array, const void *elements, ts_i32 count);
/* These two serve a call with spread arguments. */
ts_value ts_array_argument(ts_array *arguments, ts_i32 position);
void ts_array_append_from(ts_array *target, ts_array *source, ts_i32 from);
/* These two take an index below the length. The hole is TS_HOLE_VALUE. */
ts_value ts_array_load(ts_array *array, ts_i32 index);
void ts_array_store(ts_array *array, ts_i32 index, ts_value value);

void ts_view_init(ts_view *view, ts_ref bytes, ts_i32 byte_offset, ts_i32 length);
/* Copies elements between views of one element size, which may overlap. */
void ts_view_copy(ts_view *target, ts_i32 at, ts_view *source, ts_i32 from, ts_i32 count);
/* Numbers of `size` bytes at any offset in a view of bytes, in either byte order. A size of 4 or 8 may be a float. */
double ts_bytes_read(ts_view *bytes, ts_i32 offset, ts_i32 size, int is_float, int is_little_endian);
void ts_bytes_write(ts_view *bytes, ts_i32 offset, ts_i32 size, int is_float, int is_little_endian, double number);
/* Bytes of which `used` count become `wanted` long, with zeros. They move only to grow, and to at most `limit`. */
ts_ref ts_bytes_resize(ts_ref bytes, ts_i32 used, ts_i32 wanted, ts_i32 limit);

/* Numbers of half precision, as their 16 bits and as the elements of a Float16Array. */
double ts_half_to_f64(ts_i32 half);
ts_i32 ts_f64_to_half(double number);
double ts_half_load(ts_view *view, ts_i32 index);
void ts_half_store(ts_view *view, ts_i32 index, double number);
/* Lets indexed.c reach such elements. */
void ts_half_views_start(void);

#endif
