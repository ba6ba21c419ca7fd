/* The inner loops of JSON. compiler/lib/json has the rest. */
#ifndef TS_JSON_H
#define TS_JSON_H

#include "builder.h"
#include "object.h"

/* Where the run of units that JSON takes unescaped ends. */
ts_i32 ts_json_plain_end(ts_string *text, ts_i32 start);
/* Appends the text with its quotes and escapes. */
void ts_json_write_string(ts_ref builder, ts_string *text);
/* Appends a string, a number, a boolean or null. */
void ts_json_write_primitive(ts_ref builder, ts_value value);

/* Appends ASCII that is known when compiling. */
TS_INLINE void ts_json_write_ascii(ts_ref handle, const char *text, ts_i32 length) {
  ts_builder *builder = handle;
  ts_i32 at = builder->length;
  if (TS_LIKELY(!builder->wide && length <= builder->capacity - at)) {
    builder->length = at + length;
    memcpy(TS_BYTES_DATA(builder->buffer) + at, text, (size_t)length);
  } else {
    while (length-- > 0) ts_builder_append_any_unit(builder, *text++);
  }
}

/* The keys of an object that was just given `count` properties, or NULL if some were the same. */
ts_ref ts_json_keys_of(ts_ref object, ts_i32 count);
/* Gives an empty object those keys, and the tagged values from `first` on. */
void ts_json_fill(ts_ref object, ts_ref keys, ts_array *values, ts_i32 first);

#endif
