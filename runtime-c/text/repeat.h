#ifndef TS_REPEAT_H
#define TS_REPEAT_H

#include "core/runtime.h"

/* `text` with as much of a repeated filler before or after it as makes up `length`, which is greater than its own.
 * The filler is not empty. */
ts_string *ts_string_pad(ts_string *text, ts_i32 length, ts_string *filler, int is_before);

#endif
