/* The collected heap: non-moving mark and sweep.
 *
 * Cells of up to half a page share pages by size class. Each class allocates by advancing a pointer through a run
 * of free cells, and sweeps only to find its next run. Larger cells take whole pages.
 *
 * The roots are the program's globals, and any word in the C stack or registers that points into a cell. Cells are
 * traced precisely. An array's elements are traced through the array, so code that holds a pointer to the elements
 * across an allocation must hold the array too (see TS_KEEP_ALIVE). A static C variable is not a root.
 *
 * With TS_GC_STRESS, each allocation collects first and dead cells are overwritten. */
#ifndef TS_HEAP_H
#define TS_HEAP_H

#include "value.h"

/* Sizes up to this have a class for each multiple of 8. */
#define TS_MAX_FAST_SIZE 128

#define TS_ALIGNED(size) (((size_t)(size) + 7) & ~(size_t)7)

typedef struct ts_free_run {
  char *next;
  char *end;
} ts_free_run;

extern ts_free_run ts_free_runs[];

/* ts_new, for a size that is not a constant. */
ts_ref ts_allocate(unsigned type, size_t size);
/* As ts_allocate, but only the header is sure to be zeroed. */
ts_ref ts_allocate_raw(unsigned type, size_t size);
/* The room that a cell of this size really gets. */
size_t ts_allocation_size(size_t size);

/* A zeroed, 8-aligned cell. The size includes the header. */
TS_INLINE ts_ref ts_new(unsigned type, size_t size) {
  if (size <= TS_MAX_FAST_SIZE) {
    ts_free_run *run = &ts_free_runs[(size + 7) >> 3];
    char *cell = run->next;
    if (TS_LIKELY(cell != run->end)) {
      run->next = cell + TS_ALIGNED(size);
      ((ts_header *)(void *)cell)->type = (unsigned short)type;
      return cell;
    }
  }
  return ts_allocate(type, size);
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

void ts_heap_start(void);
void ts_collect(void);
/* The bytes that survived the last collection, plus those handed out since. */
double ts_heap_bytes(void);
/* From now on, an allocation that leaves more than this many live bytes throws a RangeError, once. 0 is no limit. */
void ts_heap_limit(double bytes);
/* Whether the last limit was hit. */
int ts_heap_is_exhausted(void);
TS_NORETURN TS_COLD void ts_out_of_memory(void);

/* The program defines ts_mark_globals, which calls the other two for each global. */
void ts_mark_globals(void);
void ts_mark_ref(ts_ref ref);
void ts_mark_value(ts_value value);

#endif
