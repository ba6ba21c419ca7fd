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

typedef struct ts_page {
  unsigned char state;
  /* Whether it may hold cells that the last collection found dead. They look like new ones, but their pointers dangle.
   */
  unsigned char is_unswept;
  unsigned short marks; /* How many of its cells are marked, during a collection. */
  /* For a size class, one more than the next page to sweep. For a large cell's first page, its number of pages;
   * for its others, the distance back to the first. */
  ts_u32 link;
} ts_page;

extern char *ts_heap_base;
extern ts_page *ts_pages;
/* No page from here on has been used. */
extern size_t ts_page_count;

/* By page state; 0 for a large cell. */
extern unsigned short ts_cell_sizes[256];
/* The number of the latest collection. A cell is marked if its header has this number or is static, so counting up
 * unmarks every cell at once. */
extern unsigned char ts_epoch;

void ts_mark_from_roots(void);

#endif
