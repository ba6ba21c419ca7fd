/* Waiting for descriptors, with `select`: 10.0 has no `poll`, and 10.6's refuses terminals.
 *
 * Descriptors are added to a set one at a time. A wait leaves only the ready ones in the set. */
#ifndef TS_SYSTEM_EVENTS_H
#define TS_SYSTEM_EVENTS_H

#include "core/runtime.h"

void ts_select_clear(void);
ts_i32 ts_select_add(ts_i32 fd, int writing);
/* Returns how many are ready. A negative time waits without limit. */
ts_i32 ts_select_wait(double milliseconds);
/* Whether a descriptor is ready. It is reported once, since a second read might block. */
int ts_select_take(ts_i32 fd, int writing);

/* Waits for one descriptor without touching the set. Returns 1 if it is ready. */
ts_i32 ts_select_one(ts_i32 fd, int writing, double milliseconds);

ts_i32 ts_set_nonblocking(ts_i32 fd);

#endif
