/* Searching and comparing bytes at the C library's speed, and turning them into text and back. */
#ifndef TS_SYSTEM_BYTES_H
#define TS_SYSTEM_BYTES_H

#include "core/runtime.h"

/* These return the first position from `from` on, which must not be negative, or -1. */
ts_i32 ts_find_byte(ts_view *haystack, ts_i32 byte, ts_i32 from);
ts_i32 ts_find_bytes(ts_view *haystack, ts_view *needle, ts_i32 from);

ts_i32 ts_count_byte(ts_view *bytes, ts_i32 byte);

/* -1, 0 or 1. A prefix comes first. */
ts_i32 ts_compare_bytes(ts_view *a, ts_view *b);

ts_i32 ts_text_size(ts_string *text);
/* Writes as many whole characters as fit, as UTF-8, and returns their size. */
ts_i32 ts_text_to_utf8(ts_string *text, ts_view *bytes);
ts_string *ts_text_from_utf8(ts_view *bytes);
ts_string *ts_text_from_latin1(ts_view *bytes);
/* The range must lie within the bytes. */
ts_string *ts_text_from_latin1_range(ts_view *bytes, ts_i32 start, ts_i32 end);

#endif
