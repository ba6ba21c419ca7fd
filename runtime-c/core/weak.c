/* The collector takes a weak table for raw bytes, and calls `settle` once it has marked all that is strongly reachable.
 *
 * A value waits for its key, and a table's entries wait for the table. Each cell that is marked from then on is looked
 * up among the waiters, so a chain of entries takes linear time in whatever order it was stored. */
#include "weak.h"

#include "pages.h"

#include <stdlib.h>

typedef struct weak_table {
  ts_table table;
  struct weak_table *next;
} weak_table;

typedef struct waiter {
  ts_ref awaited;
  ts_ref value; /* NULL where the awaited cell is a weak table, whose entries wait. */
  struct waiter *next;
} waiter;

static weak_table *all_tables;
static ts_i32 generation;
static waiter *next_waiter, **buckets;
static size_t bucket_mask;

static waiter **bucket_of(ts_ref cell) {
  ts_u32 hash = (ts_u32)((size_t)cell >> 3) * 0x9e3779b1u;
  return &buckets[(hash ^ hash >> 15) & bucket_mask];
}

static void wait_for(ts_ref awaited, ts_ref value) {
  waiter **bucket = bucket_of(awaited);
  next_waiter->awaited = awaited;
  next_waiter->value = value;
  next_waiter->next = *bucket;
  *bucket = next_waiter++;
}

static void mark_entries(ts_table *table) {
  ts_i32 index;
  if (table->capacity != 0) ts_mark_ref((char *)table->entries - sizeof(ts_bytes));
  for (index = 0; TS_TABLE_SHIFT(table) && index < table->used; index++) {
    ts_ref key = ts_unbox_ref(ts_table_key(table, index));
    ts_value value = ts_table_value(table, index);
    if (!ts_is_cell(value)) continue;
    if (ts_survives(key))
      ts_mark_value(value);
    else
      wait_for(key, ts_unbox_ref(value));
  }
}

static void mark_through_tables(void) {
  weak_table *weak;
  const waiter *waiting;
  ts_ref cell;
  for (weak = all_tables; weak != NULL; weak = weak->next) {
    if (ts_survives(weak))
      mark_entries(&weak->table);
    else
      wait_for(weak, NULL);
  }
  while ((cell = ts_trace_next()) != NULL) {
    for (waiting = *bucket_of(cell); waiting != NULL; waiting = waiting->next) {
      if (waiting->awaited != cell) continue;
      if (waiting->value != NULL)
        ts_mark_ref(waiting->value);
      else
        mark_entries(cell);
    }
  }
}

static void delete_dead_entries(ts_table *table) {
  ts_i32 index;
  table->size = 0;
  for (index = 0; index < table->used; index++) {
    ts_value key = ts_table_key(table, index);
    if (key == TS_HOLE_VALUE) continue;
    if (ts_survives(ts_unbox_ref(key))) {
      table->size++;
      continue;
    }
    ts_table_key(table, index) = TS_HOLE_VALUE;
    if (TS_TABLE_SHIFT(table)) ts_table_value(table, index) = TS_HOLE_VALUE;
    generation = (generation + 1) & 0x3fffffff;
  }
}

static void settle(void) {
  weak_table *weak, **link;
  waiter *waiters;
  size_t count = 1;
  for (weak = all_tables; weak != NULL; weak = weak->next)
    count += 1 + (TS_TABLE_SHIFT(weak) ? (size_t)weak->table.used : 0);
  for (bucket_mask = 0; bucket_mask < count / 2;) bucket_mask = bucket_mask * 2 + 1;
  next_waiter = waiters = malloc(count * sizeof *waiters);
  buckets = calloc(bucket_mask + 1, sizeof *buckets);
  if (waiters == NULL || buckets == NULL) ts_out_of_memory();
  mark_through_tables();
  free(buckets);
  free(waiters);
  for (link = &all_tables; (weak = *link) != NULL;) {
    if (ts_survives(weak)) {
      delete_dead_entries(&weak->table);
      link = &weak->next;
    } else {
      *link = weak->next;
    }
  }
}

ts_ref ts_weak_table_new(int has_values) {
  weak_table *weak = ts_new(TS_TYPE_BYTES, sizeof *weak);
  weak->table.header.flags = has_values ? TS_TABLE_HAS_VALUES : 0;
  ts_table_clear(weak);
  weak->next = all_tables;
  ts_after_marking = settle;
  return all_tables = weak;
}

ts_i32 ts_weak_generation(void) {
  return generation;
}
