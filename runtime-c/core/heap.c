/* Allocation and sweeping. */
#include "pages.h"

#include "exception.h"
#include "output.h"

#include <string.h>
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
/* Between collections a small heap may triple, and a large one double. */
#define MIN_BUDGET ((size_t)512 << 10)
#define MAX_EXTRA_BUDGET ((size_t)4 << 20)
#define MAX_PAGES ((size_t)TS_BY_WORD(1, 32) << (30 - TS_PAGE_SHIFT))
/* The gaps in a fuller page are too short to be worth finding. */
#define MAX_REUSED_BYTES (TS_PAGE_SIZE * 3 / 4)
#define DEAD_BYTE 0xdb
#define OUT_OF_MEMORY_STATUS 134

#ifdef TS_GC_STRESS
#define LAST_EPOCH 2
#else
#define LAST_EPOCH (TS_GC_STATIC - 1)
#endif

char *ts_heap_base;
ts_page *ts_pages;
size_t ts_page_count;
unsigned short ts_cell_sizes[256];
unsigned char ts_epoch = 1;
ts_free_run ts_free_runs[CLASS_COUNT];

typedef struct sweeper {
  char *next; /* The unswept part of the page in hand. */
  char *end;
  ts_u32 waiting; /* One more than the next page to sweep. */
} sweeper;

static sweeper sweepers[CLASS_COUNT];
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

/* Clears a multiple of 8 bytes. A 32-bit processor stores a double in one instruction, which its memset may not. */
static void clear(char *start, size_t size) {
  double *at = (double *)(void *)start, *end = at + size / sizeof *at;
  if (TS_WORD_BITS == 64) {
    memset(start, 0, size);
    return;
  }
  /* Being volatile keeps these stores from being turned back into memset, or into pairs of integer stores. */
  for (; end - at >= 8; at += 8) {
    volatile double *slots = at;
    slots[0] = 0, slots[1] = 0, slots[2] = 0, slots[3] = 0, slots[4] = 0, slots[5] = 0, slots[6] = 0, slots[7] = 0;
  }
  while (at < end) *(volatile double *)at++ = 0;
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

static size_t take_pages(size_t count, int must_zero) {
  size_t start = find_pages(count), used;
  if (start == page_limit) {
    ts_collect();
    if ((start = find_pages(count)) == page_limit) ts_out_of_memory();
  }
  used = ts_page_count - start < count ? ts_page_count - start : count;
  clear(ts_heap_base + start * TS_PAGE_SIZE, must_zero ? used * TS_PAGE_SIZE : sizeof(ts_value));
  ts_page_count += count - used;
  allocated_bytes += count * TS_PAGE_SIZE;
  return start;
}

#define HEADER_AT(cell) ((ts_header *)(void *)(cell))

/* Finds the next run of dead cells in a class's pages. */
static int sweep(sweeper *state, size_t size, ts_free_run *run) {
  unsigned char epoch = ts_epoch;
  for (;;) {
    char *cell = state->next, *end = state->end;
    if (cell == end) {
      size_t page = state->waiting;
      if (page-- == 0) return 0;
      state->waiting = ts_pages[page].link;
      ts_pages[page].is_unswept = 0;
      cell = ts_heap_base + page * TS_PAGE_SIZE;
      end = state->end = cell + TS_PAGE_SIZE - TS_PAGE_SIZE % size;
    }
    while (cell != end && HEADER_AT(cell)->gc == epoch) cell += size;
    run->next = cell;
    while (cell != end && HEADER_AT(cell)->gc != epoch) cell += size;
    run->end = state->next = cell;
    if (run->next == cell) continue;
    clear(run->next, (size_t)(cell - run->next));
    allocated_bytes += (size_t)(cell - run->next);
    return 1;
  }
}

static void finish_pages_in_hand(void) {
  unsigned size_class;
  for (size_class = 1; size_class < CLASS_COUNT; size_class++) {
    sweepers[size_class].waiting = 0;
    while (sweep(&sweepers[size_class], ts_cell_sizes[size_class], &ts_free_runs[size_class])) continue;
  }
  memset(ts_free_runs, 0, sizeof ts_free_runs);
}

static void release_unmarked_pages(void) {
  size_t index = ts_page_count;
  live_bytes = 0;
  while (index-- > 0) {
    ts_page *page = &ts_pages[index];
    size_t count = page->state == TS_PAGE_LARGE ? page->link : 1;
    size_t bytes =
        page->state == TS_PAGE_LARGE ? count * TS_PAGE_SIZE : (size_t)page->marks * ts_cell_sizes[page->state];
    if (page->state == TS_PAGE_FREE || page->state == TS_PAGE_CONTINUED) continue;
    if (page->marks == 0) {
#ifdef TS_GC_STRESS
      memset(ts_heap_base + index * TS_PAGE_SIZE, DEAD_BYTE, count * TS_PAGE_SIZE);
#endif
      memset(page, 0, count * sizeof *page);
      continue;
    }
    live_bytes += bytes;
    page->marks = 0;
    page->is_unswept = 1;
    if (bytes > MAX_REUSED_BYTES) continue;
    page->link = sweepers[page->state].waiting;
    sweepers[page->state].waiting = (ts_u32)index + 1;
  }
}

/* Before the count of collections overflows, gives the live cells the first number and erases the dead. */
static void restart_epochs(void) {
  size_t page, at;
  for (page = 0; page < ts_page_count; page++) {
    char *cells = ts_heap_base + page * TS_PAGE_SIZE;
    size_t size = ts_cell_sizes[ts_pages[page].state];
    if (ts_pages[page].state == TS_PAGE_LARGE) HEADER_AT(cells)->gc = 1;
    for (at = 0; size != 0 && at + size <= TS_PAGE_SIZE; at += size) {
      int is_live = HEADER_AT(cells + at)->gc == ts_epoch;
      if (!is_live) memset(cells + at, DEAD_BYTE, size);
      HEADER_AT(cells + at)->gc = (unsigned char)is_live;
    }
  }
  ts_epoch = 1;
}

void ts_collect(void) {
  ASAN_UNPOISON_MEMORY_REGION(ts_heap_base, ts_page_count * TS_PAGE_SIZE);
  finish_pages_in_hand();
  ts_epoch++;
  ts_mark_from_roots();
  release_unmarked_pages();
  if (ts_epoch == LAST_EPOCH) restart_epochs();
  first_free_page = gap_start = allocated_bytes = 0;
  budget = live_bytes + (live_bytes < MAX_EXTRA_BUDGET ? live_bytes : MAX_EXTRA_BUDGET);
  if (budget < MIN_BUDGET) budget = MIN_BUDGET;
}

static char *allocate_large(size_t size, int must_zero) {
  size_t count = (size >> TS_PAGE_SHIFT) + (size % TS_PAGE_SIZE != 0), start = take_pages(count, must_zero), page;
  for (page = 0; page < count; page++) {
    ts_pages[start + page].state = page == 0 ? TS_PAGE_LARGE : TS_PAGE_CONTINUED;
    ts_pages[start + page].link = (ts_u32)(page == 0 ? count : page);
  }
  return ts_heap_base + start * TS_PAGE_SIZE;
}

static char *allocate_small(size_t size) {
  unsigned size_class = class_of(&size);
  ts_free_run *run = &ts_free_runs[size_class];
  char *cell;
  if (run->next == run->end && !sweep(&sweepers[size_class], size, run)) {
    size_t page = take_pages(1, 1);
    ts_pages[page].state = (unsigned char)size_class;
    ts_cell_sizes[size_class] = (unsigned short)size;
    run->next = ts_heap_base + page * TS_PAGE_SIZE;
    run->end = run->next + TS_PAGE_SIZE - TS_PAGE_SIZE % size;
  }
  cell = run->next;
  run->next += size;
#ifdef TS_GC_STRESS
  run->end = run->next;
#endif
  return cell;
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

static ts_ref allocate(unsigned type, size_t size, int must_zero) {
  void *cell;
#ifdef TS_GC_STRESS
  /* A large heap is collected less often, or the cost would be quadratic. */
  static size_t skipped;
  if (skipped++ >= live_bytes >> 10) {
    skipped = 0;
    ts_collect();
  }
#else
  if (allocated_bytes >= budget) ts_collect();
#endif
  if (ceiling != 0) enforce_ceiling(size);
  size += RED_ZONE;
  cell = size > MAX_SMALL_SIZE ? allocate_large(size, must_zero) : allocate_small(size);
  ASAN_POISON_MEMORY_REGION((char *)cell + size - RED_ZONE, RED_ZONE);
  ((ts_header *)cell)->type = (unsigned short)type;
  return cell;
}

ts_ref ts_allocate(unsigned type, size_t size) {
  return allocate(type, size, 1);
}
ts_ref ts_allocate_raw(unsigned type, size_t size) {
  return allocate(type, size, 0);
}
