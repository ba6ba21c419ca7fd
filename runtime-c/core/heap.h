/* The collected heap: non-moving mark and sweep.
 *
 * Cells of up to half a page share pages by size class, and larger ones take whole pages. Each page has a bit for each
 * of its cells, which the collector sets for the live ones. A class allocates from one word of clear bits at a time, so
 * there is no separate sweep and dead cells are never touched.
 *
 * The roots are the program's globals, and any word in the C stack or registers that points into a cell. Cells are
 * traced precisely. An array's elements are traced through the array, so code that holds a pointer to the elements
 * across an allocation must hold the array too (see TS_KEEP_ALIVE). A static C variable is not a root.
 *
 * A cell outside the heap is neither freed nor traced. One on the C stack is scanned with the rest of the stack.
 *
 * With TS_GC_STRESS, each allocation collects first and dead cells are overwritten. */
#ifndef TS_HEAP_H
#define TS_HEAP_H

#include "value.h"

#include <string.h>

/* Sizes up to this have a class for each multiple of 8. */
#define TS_MAX_FAST_SIZE 128

#define TS_ALIGNED(size) (((size_t)(size) + 7) & ~(size_t)7)

/* Bit `n` stands for the free cell `n` sizes on from `first`. */
typedef struct ts_free_cells {
  size_t bits;
  char *first;
} ts_free_cells;

extern ts_free_cells ts_free_cells_by_class[];

/* The room that a cell of this size really gets. */
size_t ts_allocation_size(size_t size);
/* A cell of any size with nothing in it, not even a header. */
TS_SELDOM TS_NOINLINE ts_ref ts_take_cell(size_t size);

TS_ALWAYS_INLINE ts_ref ts_with_header(void *cell, unsigned type) {
  /* As a whole, so that it is one store. */
  ts_header header;
  header.type = (unsigned short)type;
  header.flags = header.mark = 0;
  return memcpy(cell, &header, sizeof header);
}

/* An 8-aligned cell of which only the header is filled in. The size includes the header. */
TS_INLINE ts_ref ts_new_raw(unsigned type, size_t size) {
  ts_free_cells *cells = &ts_free_cells_by_class[size <= TS_MAX_FAST_SIZE ? (size + 7) >> 3 : 0];
  size_t bits = cells->bits;
  char *cell;
  if (TS_LIKELY(bits != 0)) {
    cells->bits = bits & (bits - 1);
    cell = cells->first + ts_lowest_bit(bits) * TS_ALIGNED(size);
    TS_HIDE_ORIGIN(cell);
  } else {
    cell = ts_take_cell(size);
  }
  return ts_with_header(cell, type);
}

/* A zeroed cell, for a size that is not a constant. */
ts_ref ts_allocate(unsigned type, size_t size);
/* ts_new_raw, out of line. */
ts_ref ts_allocate_raw(unsigned type, size_t size);

/* Makes a zeroed cell of memory that may hold anything. */
TS_ALWAYS_INLINE ts_ref ts_renew(void *cell, unsigned type, size_t size) {
  memset((ts_header *)cell + 1, 0, TS_ALIGNED(size) - sizeof(ts_header));
  return ts_with_header(cell, type);
}

/* A zeroed cell. Where the size is a constant, the C compiler leaves out the zeros that the caller overwrites. */
TS_ALWAYS_INLINE ts_ref ts_new(unsigned type, size_t size) {
  return size <= TS_MAX_FAST_SIZE ? ts_renew(ts_new_raw(type, size), type, size) : ts_allocate(type, size);
}

/* A cell of raw bytes, which follow this prefix. It is also the simplest Handle. */
typedef struct ts_bytes {
  ts_header header;
  ts_i32 size;
} ts_bytes;

#define TS_BYTES_DATA(bytes) ((unsigned char *)(bytes) + sizeof(ts_bytes))

/* Zeroed bytes. A negative size is a RangeError. */
ts_ref ts_bytes_new(ts_i32 size);

/* A TS_TYPE_HANDLE cell has as many ts_ref fields as its header's flags say, from this offset on. */
#define TS_HANDLE_REFS_OFFSET 8

/* Changes at each collection, after which an address may stand for another cell. */
extern size_t ts_heap_epoch;

void ts_heap_start(void);
void ts_collect(void);
/* The bytes that survived the last collection, plus those handed out since. */
double ts_heap_bytes(void);
/* From now on, an allocation that leaves more than this many live bytes throws a RangeError, once. 0 is no limit. */
void ts_heap_limit(double bytes);
/* Whether the last limit was hit. */
int ts_heap_is_exhausted(void);
TS_NORETURN TS_COLD void ts_out_of_memory(void);

/* The program defines ts_mark_globals, which calls the others for each global. */
void ts_mark_globals(void);
void ts_mark_ref(ts_ref ref);
void ts_mark_value(ts_value value);
/* Takes the addresses of variables that hold references, and then NULL. */
void ts_mark_variables(const ts_ref *addresses);

#endif
