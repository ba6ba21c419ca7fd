/* A string under construction. Its buffer is narrow until the first wide unit arrives. The arguments are ts_ref
 * because TypeScript holds a builder as a Handle. */
#ifndef TS_BUILDER_H
#define TS_BUILDER_H

#include "string.h"

typedef struct ts_builder {
  ts_header header;
  ts_i32 length;
  ts_bytes *buffer;
  ts_i32 capacity; /* In units. */
  int wide;
} ts_builder;

/* Makes room for more units, and widens the buffer if asked to. */
void ts_builder_reserve(ts_builder *builder, ts_i32 more, int wide);

ts_ref ts_builder_new(void);
void ts_builder_append(ts_ref builder, ts_string *text);
void ts_builder_append_range(ts_ref builder, ts_string *text, ts_i32 start, ts_i32 end);
void ts_builder_append_any_unit(ts_ref builder, ts_i32 unit);

TS_INLINE void ts_builder_append_unit(ts_ref handle, ts_i32 unit) {
  ts_builder *builder = handle;
  if (builder->length == builder->capacity || builder->wide || unit > 255)
    ts_builder_append_any_unit(builder, unit);
  else
    TS_BYTES_DATA(builder->buffer)[builder->length++] = (unsigned char)unit;
}

void ts_builder_append_code_point(ts_ref builder, ts_i32 point);
TS_ALWAYS_INLINE ts_i32 ts_builder_length(ts_ref builder) {
  return ((ts_builder *)builder)->length;
}
/* Drops the units past a length. */
TS_ALWAYS_INLINE void ts_builder_truncate(ts_ref builder, ts_i32 length) {
  ((ts_builder *)builder)->length = length;
}
/* Returns the string and leaves the builder empty. */
ts_string *ts_builder_finish(ts_ref builder);

#endif
