/* Text that the compiler has deflated. */
#ifndef TS_TEXT_DEFLATED_H
#define TS_TEXT_DEFLATED_H

#include "core/runtime.h"

/* Each unit of `packed` is a byte: four give the size of the text's UTF-8, highest first, and the stream follows. */
ts_string *ts_inflate_text(ts_string *packed);

#endif
