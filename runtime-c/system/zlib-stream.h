/* zlib's streams. A stream and all of zlib's memory for it are one collected cell, so nothing needs to be closed. */
#ifndef TS_SYSTEM_ZLIB_STREAM_H
#define TS_SYSTEM_ZLIB_STREAM_H

#include "core/runtime.h"

/* The arguments are those of deflateInit2 and inflateInit2. The caller has checked their ranges. */
ts_ref ts_deflater_new(ts_i32 level, ts_i32 window_bits, ts_i32 memory_level, ts_i32 strategy);
ts_ref ts_inflater_new(ts_i32 window_bits);

/* Each calls zlib once and returns its result. */
ts_i32 ts_deflater_run(ts_ref stream, ts_view *input, ts_view *output, ts_i32 flush);
ts_i32 ts_inflater_run(ts_ref stream, ts_view *input, ts_view *output);
ts_i32 ts_deflater_dictionary(ts_ref stream, ts_view *dictionary);
ts_i32 ts_inflater_dictionary(ts_ref stream, ts_view *dictionary);
void ts_deflater_reset(ts_ref stream);
void ts_inflater_reset(ts_ref stream);
/* The last run must have flushed, and left room in an output that is still there. */
void ts_deflater_effort(ts_ref stream, ts_i32 level, ts_i32 strategy);

/* What the last call left of its input and its output, and why it failed. */
ts_i32 ts_zlib_unread(ts_ref stream);
ts_i32 ts_zlib_unfilled(ts_ref stream);
ts_string *ts_zlib_message(ts_ref stream);

double ts_crc32(double initial, ts_view *data);

#endif
