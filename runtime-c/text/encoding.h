/* What TextDecoder and TextEncoder need beyond plain conversion. */
#ifndef TS_TEXT_ENCODING_H
#define TS_TEXT_ENCODING_H

#include "core/runtime.h"

/* With `fatal`, malformed input gives NULL. */
ts_string *ts_decode_utf8(ts_view *bytes, int fatal);
/* Writes as many whole characters as fit, and returns how many units of the text they are. */
ts_i32 ts_encode_utf8_into(ts_string *text, ts_view *bytes);

#endif
