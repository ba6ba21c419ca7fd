/* Shorthands that only emitted C uses. */
#ifndef TS_EMITTED_H
#define TS_EMITTED_H

#include "array.h"
#include "string.h"

#define TS_SLOT(type, cell, offset) (*(type *)((char *)(cell) + (offset)))
/* Strings, arrays and views all keep their length here. */
#define TS_LENGTH(cell) (((ts_array *)(cell))->length)
#define TS_ELEMENTS(type, array) ((type *)((ts_array *)(array))->data)
#define TS_OWN_ELEMENTS(type, array, size) ((type *)((char *)(array) + TS_ALIGNED(size)))
#define TS_VIEW_ELEMENTS(type, view) ((type *)((ts_view *)(view))->data)
#define TS_HAS_INDEX(cell, index) TS_LIKELY((ts_u32)(index) < (ts_u32)TS_LENGTH(cell))
#define TS_HAS_WIDE_INDEX(cell, index) TS_LIKELY((ts_u64)(index) < (ts_u32)TS_LENGTH(cell))
#define TS_MAKE_ROOM(array)                                                                                            \
  if (TS_UNLIKELY(TS_LENGTH(array) == ((ts_array *)(array))->capacity)) ts_array_grow(array)

#define TS_IS_NULLISH(ref) ((size_t)(ref) <= 1)
#define TS_TYPE_BETWEEN(cell, low, high) ((unsigned)(TS_TYPE_OF(cell) - (low)) <= (high) - (low))

#define TS_EMPTY ((ts_ref)(&ts_empty_string))
#define TS_UNIT(unit) ((ts_ref)(&ts_unit_strings[unit]))
#define TS_TEXT(number) ((ts_ref)(&ts_literals[number]))

TS_INLINE ts_value ts_or_undefined(ts_value value) {
  return value == TS_HOLE_VALUE ? TS_VALUE_UNDEFINED : value;
}

#endif
