/* The local time zone's file, which compiler/lib/date/zone.ts interprets. */
#ifndef TS_TEXT_ZONE_H
#define TS_TEXT_ZONE_H

#include "core/runtime.h"

/* Reads the file that TZ names, or else the system's. Returns its size, or 0 if there is none. */
ts_i32 ts_read_zone_file(ts_view *bytes);

#endif
