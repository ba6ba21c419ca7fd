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
#define TS_HAS_WIDE_INDEX(cell, index) TS_LIKELY(ts_is_below(index, TS_LENGTH(cell)))
#define TS_MAKE_ROOM(array)                                                                                            \
  if (TS_UNLIKELY(TS_LENGTH(array) == ((ts_array *)(array))->capacity)) ts_array_grow(array)

#define TS_IS_NULLISH(ref) ((size_t)(ref) <= 1)
#define TS_IS_NULLISH_VALUE(value) ts_is_below(value, 2)
#define TS_TYPE_BETWEEN(cell, low, high) ((unsigned)(TS_TYPE_OF(cell) - (low)) <= (high) - (low))

#if defined(__OPTIMIZE_SIZE__) && defined(__clang__) && defined(__ppc__) && defined(__ELF__)
/* clang would add an offset to the array's address. Linking shortens this form to one instruction. */
#define TS_ADDRESS(cell)                                                                                               \
  __extension__({                                                                                                      \
    ts_ref ts_address;                                                                                                 \
    __asm__("lis %0, %1@ha\n\taddi %0, %0, %1@l" : "=b"(ts_address) : "i"(&(cell)));                                   \
    ts_address;                                                                                                        \
  })
#else
#define TS_ADDRESS(cell) ((ts_ref)(&(cell)))
#endif

#define TS_EMPTY ((ts_ref)(&ts_empty_string))
#define TS_UNIT(unit) TS_ADDRESS(ts_unit_strings[unit])
#define TS_TEXT(number) TS_ADDRESS(ts_literals[number])

/* When size matters, the constants of an allocation travel as one argument. */
ts_ref ts_new_packed(unsigned type_and_size);
ts_array *ts_array_new_packed(unsigned type_and_rep, ts_i32 capacity);
#define TS_COMPACT_NEW(type, size)                                                                                     \
  ((size) <= TS_MAX_FAST_SIZE ? ts_new_packed((type) << 4 | ((size) - 1) >> 3) : ts_allocate(type, size))
#define TS_COMPACT_NEW_ARRAY(type, size, rep, capacity)                                                                \
  ((size) == sizeof(ts_array) ? ts_array_new_packed((type) << 3 | (rep), capacity)                                     \
                              : ts_array_new(type, size, rep, capacity))

#ifdef __OPTIMIZE_SIZE__
#define TS_NEW TS_COMPACT_NEW
#define TS_NEW_ARRAY TS_COMPACT_NEW_ARRAY
#else
#define TS_NEW ts_new
#define TS_NEW_ARRAY ts_array_new
#endif

TS_INLINE ts_value ts_or_undefined(ts_value value) {
  return value == TS_HOLE_VALUE ? TS_VALUE_UNDEFINED : value;
}

#endif
