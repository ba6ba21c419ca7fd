/* From host names to IPv4 addresses, which are integers as in sockets.h. */
#ifndef TS_SYSTEM_LOOKUP_H
#define TS_SYSTEM_LOOKUP_H

#include "core/runtime.h"

/* Fills integers with a host's addresses and returns how many. This blocks. */
ts_i32 ts_host_addresses(ts_string *name, ts_view *addresses);

/* Starts a helper that writes up to `limit` of those integers to `fd` and then closes it. The descriptor is no longer
 * the caller's, even on failure. Returns the helper's process id, or 0 if there is no process to end. */
ts_i32 ts_lookup_start(ts_string *name, ts_i32 limit, ts_i32 fd);
/* Ends that process if it still runs, and reaps it. */
void ts_lookup_end(ts_i32 pid);

#endif
