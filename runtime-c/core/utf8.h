/* Conversion between strings and UTF-8. Lone surrogates and malformed bytes become U+FFFD, by the rules of the
 * Encoding Standard. */
#ifndef TS_UTF8_H
#define TS_UTF8_H

#include "string.h"

#define TS_REPLACEMENT_CHARACTER 0xfffd
#define TS_IS_SURROGATE(unit) (((unit) & ~0x7ff) == 0xd800)
#define TS_IS_LEAD_SURROGATE(unit) (((unit) & ~0x3ff) == 0xd800)
#define TS_IS_TRAIL_SURROGATE(unit) (((unit) & ~0x3ff) == 0xdc00)
#define TS_JOIN_SURROGATES(lead, trail) (0x10000 + (((lead) - 0xd800) << 10) + ((trail) - 0xdc00))
#define TS_LEAD_SURROGATE(point) (0xd7c0 + ((point) >> 10))
#define TS_TRAIL_SURROGATE(point) (0xdc00 + ((point) & 0x3ff))

/* How many bytes at the start are ASCII. */
ts_i32 ts_ascii_prefix(const unsigned char *bytes, ts_i32 size);
ts_i32 ts_utf8_length(ts_string *string);
/* Encodes whole characters from unit *position on, as many as fit. Advances *position; returns the bytes written. */
ts_i32 ts_utf8_encode(const ts_string *string, ts_i32 *position, unsigned char *target, ts_i32 room);
/* With `fatal`, malformed input gives NULL. */
ts_string *ts_utf8_decode(const unsigned char *bytes, ts_i32 size, int fatal);

#endif
