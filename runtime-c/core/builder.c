#include "builder.h"

#include "copy.h"
#include "exception.h"
#include "utf8.h"

#define MIN_CAPACITY 100
/* Up to this length, a finished string is copied out and the buffer is kept for the next one. */
#define MAX_COPIED_LENGTH 256

ts_ref ts_builder_new(void) {
  ts_builder *builder = ts_new(TS_TYPE_HANDLE, sizeof *builder);
  builder->header.flags = 1;
  return builder;
}

/* The text so far, for the string functions. It does not keep the buffer alive. */
static ts_string contents(const ts_builder *builder) {
  ts_string text = ts_empty_string;
  text.header.flags = (unsigned char)builder->wide;
  text.length = builder->length;
  if (builder->buffer != NULL) text.data = TS_BYTES_DATA(builder->buffer);
  return text;
}

void ts_builder_reserve(ts_builder *builder, ts_i32 more, int wide) {
  ts_i32 needed = builder->length + more;
  ts_bytes *buffer;
  ts_string text;
  size_t size;
  if (needed > TS_MAX_STRING_LENGTH) ts_raise(TS_RANGE_ERROR, "Invalid string length");
  wide |= builder->wide;
  size = ts_allocation_size(sizeof *buffer + ((size_t)(needed + builder->length + MIN_CAPACITY) << wide));
  buffer = ts_allocate_raw(TS_TYPE_BYTES, size);
  text = contents(builder);
  ts_string_copy_units(TS_BYTES_DATA(buffer), wide, &text, 0, text.length);
  builder->buffer = buffer;
  builder->capacity = (ts_i32)((size - sizeof *buffer) >> wide);
  if (builder->capacity > TS_MAX_STRING_LENGTH) builder->capacity = TS_MAX_STRING_LENGTH;
  builder->wide = wide;
}

void ts_builder_append_range(ts_ref handle, ts_string *text, ts_i32 start, ts_i32 end) {
  ts_builder *builder = handle;
  unsigned char *target;
  if (start == end) return;
  if (end - start > builder->capacity - builder->length || TS_IS_WIDE(text) > builder->wide)
    ts_builder_reserve(builder, end - start, TS_IS_WIDE(text));
  target = TS_BYTES_DATA(builder->buffer) + ((size_t)builder->length << builder->wide);
  if (builder->wide | TS_IS_WIDE(text))
    ts_string_copy_units(target, builder->wide, text, start, end - start);
  else
    ts_copy_bytes(target, TS_NARROW_UNITS(text) + start, (size_t)(end - start));
  builder->length += end - start;
}

void ts_builder_append(ts_ref builder, ts_string *text) {
  ts_builder_append_range(builder, text, 0, text->length);
}

void ts_builder_append_any_unit(ts_ref handle, ts_i32 unit) {
  ts_builder *builder = handle;
  if (builder->length == builder->capacity || (unit > 255) > builder->wide) ts_builder_reserve(builder, 1, unit > 255);
  if (builder->wide)
    ((unsigned short *)(void *)TS_BYTES_DATA(builder->buffer))[builder->length++] = (unsigned short)unit;
  else
    TS_BYTES_DATA(builder->buffer)[builder->length++] = (unsigned char)unit;
}

void ts_builder_append_code_point(ts_ref builder, ts_i32 point) {
  if (point > 0xffff) ts_builder_append_unit(builder, TS_LEAD_SURROGATE(point));
  ts_builder_append_unit(builder, point > 0xffff ? TS_TRAIL_SURROGATE(point) : point);
}

ts_string *ts_builder_finish(ts_ref handle) {
  ts_builder *builder = handle;
  ts_string *string = ts_string_new(builder->length <= MAX_COPIED_LENGTH ? builder->length : 0, builder->wide);
  ts_string text = contents(builder);
  if (builder->length <= MAX_COPIED_LENGTH) {
    ts_string_copy_units(string + 1, builder->wide, &text, 0, text.length);
  } else {
    string->length = text.length;
    string->data = text.data;
    string->offset = sizeof(ts_bytes);
  }
  if (builder->length > MAX_COPIED_LENGTH || builder->wide) {
    builder->buffer = NULL;
    builder->capacity = builder->wide = 0;
  }
  builder->length = 0;
  return string;
}
