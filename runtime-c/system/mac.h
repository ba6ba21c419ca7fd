/* What only a Mac's file systems have. These fail with ENOTSUP on other systems and on volumes without the feature. */
#ifndef TS_SYSTEM_MAC_H
#define TS_SYSTEM_MAC_H

#include "core/runtime.h"

ts_i32 ts_mac_exchange(ts_string *first, ts_string *second);

/* Reads or writes the 32 bytes that hold a file's type, creator and Finder flags. */
ts_i32 ts_mac_finder_info(ts_string *path, ts_view *info, int writing);

#endif
