/* Finds the live cells. */
#include "pages.h"

#include "exception.h"
#include "object.h"

#include <stdlib.h>
#include <string.h>

#ifdef TS_MODERN_GNUC
#define READS_WHOLE_STACK __attribute__((no_sanitize_address))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define READS_WHOLE_STACK
#define PREFETCH(address) ((void)0)
const void *volatile ts_kept_alive;
#endif

/* Marking waits mostly for headers to arrive from memory, so a long run asks for them this many elements early. */
#define LOOK_AHEAD 16

/* The cells that are marked but not yet traced. The collector works on a local copy, which stays in registers. */
typedef struct work {
  ts_ref *top, *end;
  size_t heap, heap_size;
  ts_page *pages;
  /* 1 and 2 in turn, which unmarks every survivor at once. A new cell has 0. */
  unsigned char mark;
} work;

static ts_ref *pending;
static work shared;
void (*ts_after_marking)(void);

static TS_NOINLINE void grow_pending(void) {
  size_t count = pending == NULL ? 0 : (size_t)(shared.end - pending), capacity = count == 0 ? 1024 : count * 2;
  if ((pending = realloc(pending, capacity * sizeof *pending)) == NULL) ts_out_of_memory();
  shared.top = pending + count;
  shared.end = pending + capacity;
}

/* Returns whether it is a cell of the heap, and was unmarked. */
TS_ALWAYS_INLINE int mark_only(const work *state, const void *ref) {
  size_t offset = (size_t)ref - state->heap, cell;
  ts_header *header = (ts_header *)ref;
  ts_page *page;
  /* The page's bit says the same, but a test of it would wait for the last store to its neighbours. */
  if (offset >= state->heap_size || header->mark == state->mark) return 0;
  header->mark = state->mark;
  page = &state->pages[offset >> TS_PAGE_SHIFT];
  cell = offset % TS_PAGE_SIZE * page->reciprocal >> TS_RECIPROCAL_SHIFT;
  page->used[cell / TS_WORD_BITS] |= (size_t)1 << cell % TS_WORD_BITS;
  return 1;
}

TS_ALWAYS_INLINE void add_pending(work *state, ts_ref cell) {
  if (TS_UNLIKELY(state->top == state->end)) {
    grow_pending();
    state->top = shared.top;
    state->end = shared.end;
  }
  *state->top++ = cell;
}

/* Marks the cell that holds a string's units or an array's elements. It needs no tracing of its own. */
TS_ALWAYS_INLINE void mark_holder(const work *state, const void *owner, const void *data, ts_u32 offset) {
  const char *holder = (const char *)data - offset;
  if (holder != owner) mark_only(state, holder);
}

TS_ALWAYS_INLINE void mark(work *state, ts_ref ref) {
  if (!mark_only(state, ref)) return;
  if (TS_TYPE_OF(ref) == TS_TYPE_STRING)
    mark_holder(state, ref, ((ts_string *)ref)->data, ((ts_string *)ref)->offset);
  else
    add_pending(state, ref);
}

TS_NOINLINE void ts_mark_ref(ts_ref ref) {
  mark(&shared, ref);
}
void ts_mark_variables(const ts_ref *addresses) {
  for (; *addresses != NULL; addresses++) ts_mark_ref(*(ts_ref *)*addresses);
}
void ts_mark_value(ts_value value) {
  if (ts_is_ref(value)) ts_mark_ref(ts_unbox_ref(value));
}

TS_ALWAYS_INLINE void trace_fields(work *state, char *cell, const ts_type *type) {
  const unsigned short *offset;
  for (offset = &ts_pointer_lists[type->pointers]; *offset != 0; offset++) {
    const void *field = cell + (*offset & ~1);
    if (*offset & 1 && !ts_is_ref(*(const ts_value *)field)) continue;
    mark(state, *offset & 1 ? ts_unbox_ref(*(const ts_value *)field) : *(const ts_ref *)field);
  }
}

TS_ALWAYS_INLINE void trace(work *state, char *cell) {
  unsigned type = TS_TYPE_OF(cell);
  /* Beside its fields, a cell may have one run of references or of tagged values. */
  const void *run;
  ts_i32 count, index;
  int rep = TS_REP_REF;
  if (type >= TS_FIRST_PROGRAM_TYPE) {
    const ts_type *description = TS_DESCRIPTION_OF(cell);
    const ts_array *array = (ts_array *)(void *)cell;
    trace_fields(state, cell, description);
    if (description->kind == TS_KIND_VIEW) {
      run = &((ts_view *)(void *)cell)->owner;
      count = 1;
    } else if (description->kind == TS_KIND_ARRAY && TS_IS_SPARSE(array)) {
      run = &array->data;
      count = 1;
    } else if (description->kind == TS_KIND_ARRAY) {
      mark_holder(state, array, array->data, array->offset);
      run = array->data;
      count = array->length;
      rep = TS_ARRAY_REP(array);
    } else {
      return;
    }
  } else if (type == TS_TYPE_TABLE) {
    const ts_table *table = (ts_table *)(void *)cell;
    mark_holder(state, table, table->entries, sizeof(ts_bytes));
    run = table->entries;
    count = table->used << TS_TABLE_SHIFT(table);
    rep = TS_REP_VALUE;
  } else {
    run = cell + TS_HANDLE_REFS_OFFSET;
    count = type == TS_TYPE_HANDLE ? TS_FLAGS_OF(cell) : 0;
  }
  if (rep == TS_REP_REF) {
    for (index = 0; index < count; index++) {
      if (index + LOOK_AHEAD < count) PREFETCH(((const ts_ref *)run)[index + LOOK_AHEAD]);
      mark(state, ((const ts_ref *)run)[index]);
    }
  } else if (rep == TS_REP_VALUE) {
    for (index = 0; index < count; index++)
      if (ts_is_ref(((const ts_value *)run)[index])) mark(state, ts_unbox_ref(((const ts_value *)run)[index]));
  }
}

static void trace_pending(void) {
  work state = shared;
  while (state.top != pending) trace(&state, *--state.top);
  shared.top = pending;
}

int ts_survives(ts_ref cell) {
  return (size_t)cell - shared.heap >= shared.heap_size || ((ts_header *)cell)->mark == shared.mark;
}

ts_ref ts_trace_next(void) {
  ts_ref cell = shared.top == pending ? NULL : *--shared.top;
  if (cell != NULL) trace(&shared, cell);
  return cell;
}

static void note_if_inside_cell(size_t word) {
  size_t offset = word - (size_t)ts_heap_base, index = offset >> TS_PAGE_SHIFT, within = offset % TS_PAGE_SIZE;
  size_t size, cell = 0;
  ts_page *page;
  if (index >= ts_page_count || (page = &ts_pages[index])->state == TS_PAGE_FREE) return;
  if (page->state == TS_PAGE_CONTINUED) index -= page->link;
  if ((size = ts_cell_sizes[page->state]) != 0) cell = within / size;
  if (ts_pages[index].used[cell / TS_WORD_BITS] >> cell % TS_WORD_BITS & 1)
    add_pending(&shared, ts_heap_base + index * TS_PAGE_SIZE + cell * size);
}

static TS_NOINLINE READS_WHOLE_STACK void scan_stack(void) {
  volatile size_t top = 0;
  size_t at;
  for (at = (size_t)&top; at < (size_t)ts_stack_base; at += sizeof top) note_if_inside_cell(*(volatile size_t *)at);
}

static void clear_marks(void) {
  ts_page *page, *end = ts_pages + ts_page_count;
  for (page = ts_pages; page != end; page++)
    if (page->state != TS_PAGE_FREE && page->state != TS_PAGE_CONTINUED) memset(page->used, 0, sizeof page->used);
}

static void mark_noted(void) {
  ts_ref *noted, *end = shared.top;
  /* Each adds at most one cell, over one that is done with. */
  for (shared.top = noted = pending; noted != end; noted++) ts_mark_ref(*noted);
}

void ts_mark_from_roots(void) {
  /* Either puts the registers on the stack. glibc's jump buffer scrambles one, so the builtin comes first. */
#ifdef TS_MODERN_GNUC
  __builtin_unwind_init();
#else
  jmp_buf registers;
  _setjmp(registers);
#endif
  shared.heap = (size_t)ts_heap_base;
  shared.heap_size = ts_page_count * TS_PAGE_SIZE;
  shared.pages = ts_pages;
  shared.mark = shared.mark == 1 ? 2 : 1;
  /* Until they are cleared, the bits tell a real cell from a stale pointer's. */
  scan_stack();
  clear_marks();
  mark_noted();
  ts_mark_value(ts_thrown);
  ts_mark_globals();
  trace_pending();
  if (ts_after_marking != NULL) ts_after_marking();
}
