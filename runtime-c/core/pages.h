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
  unsigned char has_marks;
  unsigned short cell_size; /* 0 for a large cell. */
  /* For a size class, one more than the next page to sweep. For a large cell's first page, its number of pages;
   * for its others, the distance back to the first. */
  ts_u32 link;
} ts_page;

extern char *ts_heap_base;
extern ts_page *ts_pages;
/* No page from here on has been used. */
extern size_t ts_page_count;

/* Marks all that the roots reach, and returns the bytes in the marked cells of every size class. */
size_t ts_mark_from_roots(void);

#endif
