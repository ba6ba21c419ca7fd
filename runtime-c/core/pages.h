/* The heap's address space: one reservation, divided into pages that a table describes. Only the allocator and the
 * collector include this. */
#ifndef TS_PAGES_H
#define TS_PAGES_H

#include "heap.h"

#define TS_PAGE_SHIFT 13
#define TS_PAGE_SIZE ((size_t)1 << TS_PAGE_SHIFT)

/* A page's state is one of these or a size class. */
#define TS_PAGE_FREE 0
#define TS_PAGE_LARGE 254
#define TS_PAGE_CONTINUED 255

/* With this many bits, a rounded-up reciprocal is exact for the start of every cell. */
#define TS_RECIPROCAL_SHIFT 18

typedef struct ts_page {
  unsigned char state;
  unsigned short live_cells; /* How many the last collection found. */
  /* Turns an offset in the page into a cell's number, by a multiplication. 0 in a large cell. */
  unsigned short reciprocal;
  /* For a size class, one more than the next page that has room. For a large cell's first page, its number of pages;
   * for its others, the distance back to the first. */
  ts_u32 link;
  /* A bit for each cell that survived the last collection or has been handed out since. */
  size_t used[TS_PAGE_SIZE / 8 / TS_WORD_BITS];
} ts_page;

extern char *ts_heap_base;
extern ts_page *ts_pages;
/* No page from here on has been used. */
extern size_t ts_page_count;

/* By page state; 0 for a large cell. */
extern unsigned short ts_cell_sizes[256];

/* Leaves the pages' bits standing for the cells that can be reached. */
void ts_mark_from_roots(void);

/* If set, it runs once all that the roots reach has been marked. It may mark more, and use the two functions below. */
extern void (*ts_after_marking)(void);
/* Whether a cell is marked, or lies outside the heap. */
int ts_survives(ts_ref cell);
/* Marks what one more marked cell refers to, and returns that cell. NULL if none is left. */
ts_ref ts_trace_next(void);

#endif
