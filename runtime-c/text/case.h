/* Unicode case mapping, for no language in particular. */
#ifndef TS_TEXT_CASE_H
#define TS_TEXT_CASE_H

#include "core/runtime.h"

/* A character whose other case is not one character maps to itself. */
ts_i32 ts_simple_upper(ts_i32 point);
ts_i32 ts_simple_lower(ts_i32 point);
/* The first character from `point` on that one of those changes, or -1. */
ts_i32 ts_next_with_case(ts_i32 point);

ts_string *ts_to_upper_case(ts_string *text);
ts_string *ts_to_lower_case(ts_string *text);

#endif
