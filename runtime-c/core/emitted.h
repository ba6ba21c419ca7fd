/* Shorthands that only emitted C uses. */
#ifndef TS_EMITTED_H
#define TS_EMITTED_H

#include "array.h"
#include "byte-order.h"
#include "string.h"

/* Each field offset and each kind of element is reached through a C type of its own. Where strict aliasing is on, the
 * C compiler then knows that a store to one leaves the others alone. */
#define TS_PLACES(name, type)                                                                                          \
  typedef type ts_##name##_slot;                                                                                       \
  struct ts_##name##_fields {                                                                                          \
    type TS_FIELD_NAMES;                                                                                               \
  };                                                                                                                   \
  struct ts_##name##_element {                                                                                         \
    type value;                                                                                                        \
  }
TS_PLACES(bool, unsigned char);
TS_PLACES(i32, ts_i32);
TS_PLACES(i64, ts_i64);
TS_PLACES(f64, double);
TS_PLACES(ref, ts_ref);
TS_PLACES(value, ts_value);

/* A field, by its offsets in units of its own size. TS_SLOT takes any offset, in bytes. */
#if TS_WORD_BITS == 64
#define TS_FIELD(rep, cell, on32, on64) (((struct ts_##rep##_fields *)(cell))->s##on64)
#else
#define TS_FIELD(rep, cell, on32, on64) (((struct ts_##rep##_fields *)(cell))->s##on32)
#endif
#define TS_SLOT(rep, cell, offset) (*(ts_##rep##_slot *)((char *)(cell) + (offset)))

/* Strings, arrays and views all keep their length here. */
#define TS_LENGTH(cell) (((ts_array *)(cell))->length)
#define TS_ELEMENT(rep, array, index) (((struct ts_##rep##_element *)((ts_array *)(array))->data)[index].value)
#define TS_OWN_ELEMENT(rep, array, size, index)                                                                        \
  (((struct ts_##rep##_element *)((char *)(array) + TS_ALIGNED(size)))[index].value)

/* Views of different types may share their bytes. TS_SOLE_VIEW_ELEMENT is for a type that never does. */
#ifdef TS_MODERN_GNUC
#define TS_SHARED __attribute__((may_alias))
#else
#define TS_SHARED
#endif
#define TS_VIEW_TYPE(name, type)                                                                                       \
  typedef type TS_SHARED ts_shared_##name;                                                                             \
  struct ts_sole_##name {                                                                                              \
    type value;                                                                                                        \
  }
TS_VIEW_TYPE(int8, signed char);
TS_VIEW_TYPE(uint8, unsigned char);
TS_VIEW_TYPE(clamped, unsigned char);
TS_VIEW_TYPE(int16, short);
TS_VIEW_TYPE(uint16, unsigned short);
TS_VIEW_TYPE(int32, ts_i32);
TS_VIEW_TYPE(uint32, ts_u32);
TS_VIEW_TYPE(float32, float);
TS_VIEW_TYPE(float64, double);
#define TS_VIEW_ELEMENT(name, view, index) (((ts_shared_##name *)((ts_view *)(view))->data)[index])
#define TS_SOLE_VIEW_ELEMENT(name, view, index) (((struct ts_sole_##name *)((ts_view *)(view))->data)[index].value)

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

/* The address of a function of any type. */
typedef void (*ts_code)(void);
/* The position of a type number in an ascending list, or -1. */
ts_i32 ts_find_type(const unsigned short *types, ts_i32 count, unsigned type);

/* Declares room for an object that does not outlive its function's call. */
#define TS_STACK_CELL(name, size) double name[(size) / 8]

/* When size matters, the constants of an allocation travel as one argument. The bias lets one instruction load it. */
#define TS_PACKING_BIAS 0x8000
ts_ref ts_new_packed(int type_and_size);
ts_ref ts_array_new_packed(unsigned type_and_rep, ts_i32 capacity);
#define TS_COMPACT_NEW(type, size)                                                                                     \
  ((size) <= TS_MAX_FAST_SIZE ? ts_new_packed(((type) << 4 | (int)((size) - 1) >> 3) - TS_PACKING_BIAS)                \
                              : ts_allocate(type, size))
#define TS_COMPACT_NEW_ARRAY(type, size, rep, capacity)                                                                \
  ((size) == sizeof(ts_array) ? ts_array_new_packed((type) << 3 | (rep), capacity)                                     \
                              : ts_array_new(type, size, rep, capacity))

/* Gives each entry of a table the row that the next of `numbers` names. See compiler/emit/repeated-rows.ts. */
void ts_fill_table(void *table, const void *rows, size_t row_size, const ts_string *numbers);
#define TS_FILL_TABLE(table, rows, numbers) ts_fill_table(table, rows, sizeof *(rows), numbers)

#ifdef __OPTIMIZE_SIZE__
#define TS_NEW TS_COMPACT_NEW
#define TS_RESERVE ts_array_reserve
#define TS_NEW_ARRAY TS_COMPACT_NEW_ARRAY
#else
#define TS_NEW ts_new
#define TS_RESERVE(array, count) ((count) > ((ts_array *)(array))->capacity ? ts_array_reserve(array, count) : (void)0)
#define TS_NEW_ARRAY ts_array_new
#endif

#endif
