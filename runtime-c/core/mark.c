/* Finds the live cells. */
#include "pages.h"

#include "exception.h"
#include "object.h"

#include <stdlib.h>

#ifdef TS_MODERN_GNUC
#define READS_WHOLE_STACK __attribute__((no_sanitize_address))
#else
#define READS_WHOLE_STACK
const void *volatile ts_kept_alive;
#endif

static ts_ref *pending, *pending_top, *pending_end;
static size_t marked_bytes;

static TS_NOINLINE void grow_pending(void) {
  size_t count = (size_t)(pending_top - pending), capacity = count == 0 ? 1024 : count * 2;
  if ((pending = realloc(pending, capacity * sizeof *pending)) == NULL) ts_out_of_memory();
  pending_top = pending + count;
  pending_end = pending + capacity;
}

TS_INLINE void mark(ts_ref ref) {
  ts_header *header = ref;
  ts_page *page;
  if (!TS_IS_CELL(ref) || header->gc) return;
  header->gc = 1;
  page = &ts_pages[(size_t)((char *)ref - ts_heap_base) >> TS_PAGE_SHIFT];
  page->has_marks = 1;
  marked_bytes += page->cell_size;
  if (pending_top == pending_end) grow_pending();
  *pending_top++ = ref;
}

void ts_mark_ref(ts_ref ref) {
  mark(ref);
}

void ts_mark_value(ts_value value) {
  if (ts_is_ref(value)) ts_mark_ref(ts_unbox_ref(value));
}

/* Marks the cell that holds a string's units or an array's elements. */
static void mark_holder(const void *data, ts_u32 offset) {
  if (offset != 0) mark((char *)data - offset);
}

static void trace_elements(ts_array *array) {
  ts_i32 index;
  mark_holder(array->data, array->offset);
  if (TS_ARRAY_REP(array) == TS_REP_REF)
    for (index = 0; index < array->length; index++) mark(((ts_ref *)array->data)[index]);
  else if (TS_ARRAY_REP(array) == TS_REP_VALUE)
    for (index = 0; index < array->length; index++) ts_mark_value(((ts_value *)array->data)[index]);
}

static void trace_object(char *cell) {
  const ts_type *type = TS_DESCRIPTION_OF(cell);
  const unsigned short *offset;
  for (offset = &ts_pointer_lists[type->pointers]; *offset != 0; offset++) {
    if (*offset & 1)
      ts_mark_value(*(ts_value *)(void *)(cell + *offset - 1));
    else
      mark(*(ts_ref *)(void *)(cell + *offset));
  }
  if (type->kind == TS_KIND_ARRAY)
    trace_elements((ts_array *)(void *)cell);
  else if (type->kind == TS_KIND_VIEW)
    ts_mark_ref(((ts_view *)(void *)cell)->owner);
}

static void trace(ts_ref cell) {
  unsigned type = TS_TYPE_OF(cell);
  ts_i32 index;
  if (type >= TS_FIRST_PROGRAM_TYPE) {
    trace_object(cell);
  } else if (type == TS_TYPE_STRING) {
    mark_holder(((ts_string *)cell)->data, ((ts_string *)cell)->offset);
  } else if (type == TS_TYPE_TABLE) {
    ts_table *table = cell;
    mark_holder(table->entries, table->offset);
    for (index = table->first; index < table->used; index++) {
      ts_mark_value(table->entries[index].key);
      ts_mark_value(table->entries[index].value);
    }
  } else if (type == TS_TYPE_HANDLE) {
    for (index = 0; index < TS_FLAGS_OF(cell); index++)
      ts_mark_ref(((ts_ref *)(void *)((char *)cell + TS_HANDLE_REFS_OFFSET))[index]);
  }
}

static void mark_if_inside_cell(size_t word) {
  size_t offset = word - (size_t)ts_heap_base, index = offset >> TS_PAGE_SHIFT, within = offset % TS_PAGE_SIZE;
  ts_page *page;
  char *cell;
  if (index >= ts_page_count || (page = &ts_pages[index])->state == TS_PAGE_FREE) return;
  if (page->state == TS_PAGE_CONTINUED) index -= page->link;
  cell = ts_heap_base + index * TS_PAGE_SIZE;
  if (page->cell_size != 0) {
    within -= within % page->cell_size;
    if (within + page->cell_size > TS_PAGE_SIZE) return;
    cell += within;
  }
  if (((ts_header *)(void *)cell)->type != 0) ts_mark_ref(cell);
}

static TS_NOINLINE READS_WHOLE_STACK void scan_stack(void) {
  volatile size_t top = 0;
  size_t at;
  for (at = (size_t)&top; at < (size_t)ts_stack_base; at += sizeof top) mark_if_inside_cell(*(volatile size_t *)at);
}

size_t ts_mark_from_roots(void) {
  /* Either puts the registers on the stack. glibc's jump buffer scrambles one, so the builtin comes first. */
#ifdef TS_MODERN_GNUC
  __builtin_unwind_init();
#else
  jmp_buf registers;
  _setjmp(registers);
#endif
  marked_bytes = 0;
  scan_stack();
  ts_mark_value(ts_thrown);
  ts_mark_globals();
  while (pending_top != pending) trace(*--pending_top);
  return marked_bytes;
}
