/* Allocation, and what happens between collections. */
#include "pages.h"

#include "exception.h"
#include "output.h"

#include <string.h>
#include <sys/types.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#define TS_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TS_ASAN 1
#endif
#endif

#ifdef TS_ASAN
/* Fake stacks would hide locals from the collector. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
  return "detect_stack_use_after_return=0:detect_leaks=0";
}
#endif

/* AddressSanitizer sees one mapping here. For fuzzing, each cell gets a guarded tail until the next collection. Tails
 * of this size leave the fast classes empty, so that ts_new never allocates by itself. */
#ifdef TS_RED_ZONES
#include <sanitizer/asan_interface.h>
#define RED_ZONE TS_MAX_FAST_SIZE
#else
#define RED_ZONE 0
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif

#define FAST_CLASSES (TS_MAX_FAST_SIZE / 8)
/* Above the fast classes there are four for each doubling, up to half a page. */
#define CLASS_COUNT (FAST_CLASSES + 21)
#define MAX_SMALL_SIZE (TS_PAGE_SIZE / 2)
/* Between collections a small heap may triple, and a large one double. With --small, any heap about doubles. */
#ifdef TS_SMALL
#define MIN_BUDGET ((size_t)256 << 10)
#define MAX_EXTRA_BUDGET ((size_t)32 << 10)
#else
#define MIN_BUDGET ((size_t)512 << 10)
#define MAX_EXTRA_BUDGET ((size_t)4 << 20)
#endif
#define MAX_PAGES ((size_t)TS_BY_WORD(1, 32) << (30 - TS_PAGE_SHIFT))
/* The gaps in a fuller page are too far apart to be worth filling. */
#define MAX_REUSED_BYTES (TS_PAGE_SIZE * 7 / 8)
#define MAPPED_AT_ONCE 16
#define SMALL_HEAP_PAGES (((size_t)4 << 20) / TS_PAGE_SIZE)
#define DEAD_BYTE 0xdb
#define OUT_OF_MEMORY_STATUS 134

char *ts_heap_base;
ts_page *ts_pages;
size_t ts_page_count;
unsigned short ts_cell_sizes[256];
/* Class 0 is always empty. */
ts_free_cells ts_free_cells_by_class[CLASS_COUNT];

/* Where a class has got to in its pages. */
typedef struct supply {
  size_t *next_word; /* In the bits of the page in hand. */
  size_t cells_left; /* From that word to the end of the page. */
  ts_u32 waiting;    /* One more than the next page that has room. */
} supply;

static supply supplies[CLASS_COUNT];

#ifdef TS_GC_STRESS
/* Hidden from ts_new_raw, so that every allocation comes here. */
static ts_free_cells cells_in_hand[CLASS_COUNT];
#else
#define cells_in_hand ts_free_cells_by_class
#endif

static size_t page_limit;
static size_t first_free_page;
/* No span of `gap_size` free pages starts before `gap_start`. */
static size_t gap_size, gap_start;
static size_t live_bytes, allocated_bytes, budget = MIN_BUDGET;
static size_t ceiling;
static int is_exhausted;

void ts_out_of_memory(void) {
  ts_die("Fatal error: out of memory", OUT_OF_MEMORY_STATUS);
}

void ts_heap_start(void) {
  /* Untouched pages cost nothing, so the reservation is as large as the system allows. */
  for (page_limit = MAX_PAGES; page_limit * TS_PAGE_SIZE > MIN_BUDGET; page_limit /= 2) {
    size_t size = page_limit * (TS_PAGE_SIZE + sizeof(ts_page));
    ts_heap_base = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (ts_heap_base == (char *)-1) continue;
    ts_pages = (ts_page *)(void *)(ts_heap_base + page_limit * TS_PAGE_SIZE);
#if defined(MADV_HUGEPAGE) && !defined(TS_SMALL)
    /* Huge pages save faults and misses in address translation, but would swell a small program. */
    if (page_limit > SMALL_HEAP_PAGES)
      madvise(ts_heap_base + SMALL_HEAP_PAGES * TS_PAGE_SIZE, (page_limit - SMALL_HEAP_PAGES) * TS_PAGE_SIZE,
              MADV_HUGEPAGE);
#endif
    return;
  }
  ts_out_of_memory();
}

double ts_heap_bytes(void) {
  return (double)(live_bytes + allocated_bytes);
}

void ts_heap_limit(double bytes) {
  ceiling = (size_t)bytes;
  is_exhausted = 0;
}

int ts_heap_is_exhausted(void) {
  return is_exhausted;
}

/* Rounds a size up to its class's. */
static unsigned class_of(size_t *size) {
  unsigned shift = 3, first = 0;
  if (*size > TS_MAX_FAST_SIZE)
    for (shift = 5, first = FAST_CLASSES - 4; *size > (size_t)8 << shift; shift++) first += 4;
  *size = ((*size - 1) >> shift) + 1;
  first += (unsigned)*size;
  *size <<= shift;
  return first;
}

size_t ts_allocation_size(size_t size) {
  if (size > MAX_SMALL_SIZE) return (size + TS_PAGE_SIZE - 1) & ~(TS_PAGE_SIZE - 1);
  class_of(&size);
  return size;
}

/* The first page of a free span, or page_limit. */
static size_t find_pages(size_t count) {
  size_t start, end;
  while (first_free_page < ts_page_count && ts_pages[first_free_page].state != TS_PAGE_FREE) first_free_page++;
  start = count >= gap_size && gap_start > first_free_page ? gap_start : first_free_page;
  for (end = start; end < ts_page_count && end - start < count; end++)
    if (ts_pages[end].state != TS_PAGE_FREE) start = end + 1;
  if (count > 1) {
    gap_size = count;
    gap_start = start;
  }
  return count <= page_limit - start ? start : page_limit;
}

static size_t take_pages(size_t count) {
  size_t start = find_pages(count);
  if (start == page_limit) {
    ts_collect();
    if ((start = find_pages(count)) == page_limit) ts_out_of_memory();
  }
  if (start + count > ts_page_count) ts_page_count = start + count;
  return start;
}

#ifdef TS_GC_STRESS
static void overwrite_dead_cells(size_t index) {
  ts_page *page = &ts_pages[index];
  size_t size = page->state == TS_PAGE_LARGE ? page->link * TS_PAGE_SIZE : ts_cell_sizes[page->state], cell;
  for (cell = 0; cell == 0 || (cell + 1) * size <= TS_PAGE_SIZE; cell++)
    if (!(page->used[cell / TS_WORD_BITS] >> cell % TS_WORD_BITS & 1))
      memset(ts_heap_base + index * TS_PAGE_SIZE + cell * size, DEAD_BYTE, size);
}
#else
#define overwrite_dead_cells(index) ((void)0)
#endif

static unsigned short count_used_cells(const ts_page *page) {
  const size_t ones = (size_t)-1, *word = page->used;
  const size_t *end = word + ((TS_PAGE_SIZE - 1) * page->reciprocal >> TS_RECIPROCAL_SHIFT) / TS_WORD_BITS;
  size_t count = 0;
  do {
    /* Adds up the bits in pairs, then in fours, then in bytes. */
    size_t sums = *word - (*word >> 1 & ones / 3);
    sums = (sums & ones / 5) + (sums >> 2 & ones / 5);
    count += ((sums + (sums >> 4)) & ones / 17) * (ones / 255) >> (TS_WORD_BITS - 8);
  } while (word++ != end);
  return (unsigned short)count;
}

/* Frees the pages that hold nothing, and queues those that have room. */
static void sort_pages(void) {
  size_t index = ts_page_count;
  live_bytes = 0;
  while (index-- > 0) {
    ts_page *page = &ts_pages[index];
    size_t count = page->state == TS_PAGE_LARGE ? page->link : 1;
    size_t bytes;
    if (page->state == TS_PAGE_FREE || page->state == TS_PAGE_CONTINUED) continue;
    page->live_cells = count_used_cells(page);
    bytes = page->live_cells * (page->state == TS_PAGE_LARGE ? count * TS_PAGE_SIZE : ts_cell_sizes[page->state]);
    overwrite_dead_cells(index);
    if (page->live_cells == 0) {
      while (count-- > 0) page[count].state = TS_PAGE_FREE;
      continue;
    }
    live_bytes += bytes;
    if (bytes > MAX_REUSED_BYTES) continue;
    page->link = supplies[page->state].waiting;
    supplies[page->state].waiting = (ts_u32)index + 1;
  }
}

size_t ts_heap_epoch;

void ts_collect(void) {
  unsigned size_class;
  ts_heap_epoch++;
  ASAN_UNPOISON_MEMORY_REGION(ts_heap_base, ts_page_count * TS_PAGE_SIZE);
  /* The cells in hand count as used, and hold stale pointers. */
  for (size_class = 1; size_class < CLASS_COUNT; size_class++)
    if (cells_in_hand[size_class].bits != 0) supplies[size_class].next_word[-1] &= ~cells_in_hand[size_class].bits;
  memset(cells_in_hand, 0, sizeof cells_in_hand);
  memset(supplies, 0, sizeof supplies);
  ts_mark_from_roots();
  sort_pages();
  first_free_page = gap_start = allocated_bytes = 0;
  budget = live_bytes + (live_bytes < MAX_EXTRA_BUDGET ? live_bytes : MAX_EXTRA_BUDGET);
  if (budget < MIN_BUDGET) budget = MIN_BUDGET;
}

/* Garbage may pass the ceiling by an eighth, or a heap just below it would be collected without pause. */
static void enforce_ceiling(size_t size) {
  if (live_bytes + allocated_bytes + size <= ceiling + ceiling / 8) return;
  ts_collect();
  if (live_bytes + size <= ceiling) return;
  ceiling = 0;
  is_exhausted = 1;
  ts_raise(TS_RANGE_ERROR, "Out of memory");
}

static void before_more_pages(size_t size) {
  if (allocated_bytes >= budget) ts_collect();
  if (ceiling != 0) enforce_ceiling(size);
}

static char *take_large_cell(size_t size) {
  size_t count = (size >> TS_PAGE_SHIFT) + (size % TS_PAGE_SIZE != 0), start = take_pages(count), page;
  for (page = 0; page < count; page++) {
    ts_pages[start + page].state = page == 0 ? TS_PAGE_LARGE : TS_PAGE_CONTINUED;
    ts_pages[start + page].link = (ts_u32)(page == 0 ? count : page);
  }
  ts_pages[start].reciprocal = 0;
  ts_pages[start].used[0] = 1;
  allocated_bytes += count * TS_PAGE_SIZE;
  return ts_heap_base + start * TS_PAGE_SIZE;
}

/* Where the system can map several new pages in one call, that costs less than a fault for each. */
static void map_ahead(size_t index) {
#ifdef MADV_POPULATE_WRITE
  if (index % MAPPED_AT_ONCE == 0 && index > 0 && index + 1 == ts_page_count)
    madvise(ts_heap_base + index * TS_PAGE_SIZE, MAPPED_AT_ONCE * TS_PAGE_SIZE, MADV_POPULATE_WRITE);
#endif
  (void)index;
}

/* Puts a page that has room in a class's hand, and returns its first cell. */
static TS_NOINLINE char *turn_page(unsigned size_class, size_t size) {
  supply *source = &supplies[size_class];
  ts_page *page;
  before_more_pages(size);
  if (source->waiting != 0) {
    page = &ts_pages[source->waiting - 1];
    source->waiting = page->link;
  } else {
    page = &ts_pages[take_pages(1)];
    map_ahead((size_t)(page - ts_pages));
    page->state = (unsigned char)size_class;
    page->reciprocal = (unsigned short)(((1u << TS_RECIPROCAL_SHIFT) - 1) / (unsigned)size + 1);
    ts_cell_sizes[size_class] = (unsigned short)size;
  }
  source->next_word = page->used;
  source->cells_left = (unsigned)TS_PAGE_SIZE / (unsigned)size;
  allocated_bytes += TS_PAGE_SIZE - page->live_cells * size;
  return ts_heap_base + (size_t)(page - ts_pages) * TS_PAGE_SIZE;
}

static char *take_small_cell(size_t size) {
  unsigned size_class = class_of(&size);
  ts_free_cells *cells = &cells_in_hand[size_class];
  supply *source = &supplies[size_class];
  size_t bits = cells->bits;
  while (bits == 0) {
    size_t count;
    cells->first = source->cells_left == 0 ? turn_page(size_class, size) : cells->first + TS_WORD_BITS * size;
    count = source->cells_left < TS_WORD_BITS ? source->cells_left : TS_WORD_BITS;
    source->cells_left -= count;
    bits = ~*source->next_word & (size_t)-1 >> (TS_WORD_BITS - count);
    *source->next_word++ |= bits;
  }
  cells->bits = bits & (bits - 1);
  return cells->first + ts_lowest_bit(bits) * size;
}

TS_SELDOM ts_ref ts_take_cell(size_t size) {
  char *cell;
#ifdef TS_GC_STRESS
  /* A large heap is collected less often, or the cost would be quadratic. */
  static size_t skipped;
  if (skipped++ >= live_bytes >> 10) {
    skipped = 0;
    ts_collect();
  }
#endif
  size += RED_ZONE;
  if (size > MAX_SMALL_SIZE) before_more_pages(size);
  cell = size > MAX_SMALL_SIZE ? take_large_cell(size) : take_small_cell(size);
  ASAN_POISON_MEMORY_REGION(cell + TS_ALIGNED(size - RED_ZONE), RED_ZONE - 8);
  return cell;
}

ts_ref ts_allocate_raw(unsigned type, size_t size) {
  return ts_new_raw(type, size);
}

ts_ref ts_allocate(unsigned type, size_t size) {
  char *untouched = ts_heap_base + ts_page_count * TS_PAGE_SIZE, *cell = ts_allocate_raw(type, size);
  /* Pages that were never used are zero, and cost nothing while they are left alone. */
  if (cell >= untouched) return cell;
  return ts_renew(cell, type, size < (size_t)(untouched - cell) ? size : (size_t)(untouched - cell));
}
