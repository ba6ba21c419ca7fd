/* The machine's network interfaces. The kernel describes one in an entry: 16 bytes of name, then an address. */
#ifndef TS_SYSTEM_INTERFACES_H
#define TS_SYSTEM_INTERFACES_H

#include "core/runtime.h"

/* Fills `entries`, and returns how many bytes it took. */
ts_i32 ts_interface_list(ts_view *entries);
/* On a Mac, an entry is longer than this if its address is. */
ts_i32 ts_interface_entry_size(void);

/* These take a copy of an entry, which they overwrite. The last is for Linux only, since a Mac lists such addresses. */
ts_i32 ts_interface_flags(ts_view *entry);
ts_i32 ts_interface_mask(ts_view *entry);
ts_i32 ts_interface_hardware(ts_view *entry);

#endif
