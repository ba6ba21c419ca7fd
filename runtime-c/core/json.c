#include "json.h"

#include "copy.h"
#include "decimal.h"
#include "operators.h"
#include "utf8.h"
#include "words.h"

#define LONG_TEXT 65536

static void append_escape(ts_ref builder, ts_i32 unit) {
  int shift, letter = unit == '"' || unit == '\\' ? unit : unit >= '\b' && unit <= '\r' ? "btnufr"[unit - '\b'] : 'u';
  ts_builder_append_unit(builder, '\\');
  ts_builder_append_unit(builder, letter);
  for (shift = 12; letter == 'u' && shift >= 0; shift -= 4)
    ts_builder_append_unit(builder, "0123456789abcdef"[unit >> shift & 15]);
}

#define IS_PLAIN(unit) ((unit) >= ' ' && (unit) != '"' && (unit) != '\\')
/* Subtracting from a byte below 128 borrows into its top bit only if the byte is smaller. */
#define SPECIAL_BYTES(word)                                                                                            \
  ((((word) - TS_EACH_BYTE(' ')) | (((word) ^ TS_EACH_BYTE('"')) - TS_EACH_BYTE(1)) |                                  \
    (((word) ^ TS_EACH_BYTE('\\')) - TS_EACH_BYTE(1))) &                                                               \
   ~(word) & TS_EACH_BYTE(128))

TS_ALWAYS_INLINE ts_i32 end_of_narrow_run(const unsigned char *units, ts_i32 index, ts_i32 length) {
  size_t word;
  for (; length - index >= (ts_i32)sizeof word; index += sizeof word) {
    size_t found;
    memcpy(&word, units + index, sizeof word);
    found = SPECIAL_BYTES(word);
    if (found == 0) continue;
#if defined(TS_MODERN_GNUC) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return index + (__builtin_ctzl(found) >> 3);
#else
    break;
#endif
  }
  while (index < length && IS_PLAIN(units[index])) index++;
  return index;
}

TS_ALWAYS_INLINE ts_u32 special_bytes(const unsigned char *units) {
  ts_u32 word = ts_u32_at(units);
  return (ts_u32)SPECIAL_BYTES(word);
}

TS_ALWAYS_INLINE int is_plain(const unsigned char *units, size_t length) {
  size_t inset = TS_INSET(length);
  if (length < 4 || length > 16) return end_of_narrow_run(units, 0, (ts_i32)length) == (ts_i32)length;
  return (special_bytes(units) | special_bytes(units + inset) | special_bytes(units + length - 4 - inset) |
          special_bytes(units + length - 4)) == 0;
}

ts_i32 ts_json_plain_end(ts_string *text, ts_i32 index) {
  if (!TS_IS_WIDE(text)) return end_of_narrow_run(text->data, index, text->length);
  while (index < text->length && IS_PLAIN(TS_WIDE_UNITS(text)[index])) index++;
  return index;
}

/* The first surrogate in a range that is not part of a pair, or the range's end. */
static ts_i32 find_lone_surrogate(const unsigned short *units, ts_i32 index, ts_i32 end) {
  for (; index < end; index++) {
    if (!TS_IS_SURROGATE(units[index])) continue;
    if (!TS_IS_LEAD_SURROGATE(units[index]) || index + 1 == end || !TS_IS_TRAIL_SURROGATE(units[index + 1])) break;
    index++;
  }
  return index;
}

static TS_NOINLINE void append_escaped(ts_builder *builder, ts_string *text) {
  ts_i32 start, end, plain_end = -1;
  /* Growing by steps would leave as much garbage as a long text takes. An eighth more allows for its escapes. */
  if (text->length > LONG_TEXT && text->length > builder->capacity && text->length < TS_MAX_STRING_LENGTH / 4)
    ts_builder_reserve(builder, text->length + text->length / 8, TS_IS_WIDE(text));
  ts_builder_append_unit(builder, '"');
  for (start = 0; start < text->length; start = end + 1) {
    if (plain_end < start) plain_end = ts_json_plain_end(text, start);
    end = TS_IS_WIDE(text) ? find_lone_surrogate(text->data, start, plain_end) : plain_end;
    ts_builder_append_range(builder, text, start, end);
    if (end < text->length) append_escape(builder, ts_string_unit(text, end));
  }
  ts_builder_append_unit(builder, '"');
}

void ts_json_write_string(ts_ref handle, ts_string *text) {
  ts_builder *builder = handle;
  ts_i32 length = text->length;
  unsigned char *target;
  if (builder->wide | TS_IS_WIDE(text) || length + 2 > builder->capacity - builder->length ||
      !is_plain(text->data, (size_t)length)) {
    append_escaped(builder, text);
    return;
  }
  target = TS_BYTES_DATA(builder->buffer) + builder->length;
  builder->length += length + 2;
  target[0] = target[length + 1] = '"';
  ts_copy_bytes(target + 1, text->data, (size_t)length);
}

void ts_json_write_primitive(ts_ref builder, ts_value value) {
  if (ts_is_string(value)) {
    ts_json_write_string(builder, ts_unbox_ref(value));
    return;
  }
  if (ts_is_number(value) && !(ts_abs(ts_unbox_f64(value)) < TS_INFINITY)) value = TS_VALUE_NULL;
  ts_builder_append(builder, ts_to_string(value));
}

ts_ref ts_json_keys_of(ts_ref object, ts_i32 count) {
  ts_table *table = *TS_OVERFLOW_OF(object);
  if (table->size != count) return NULL;
  table = ts_table_copy(table);
  while (count-- > 0) ts_table_value(table, count) = TS_VALUE_UNDEFINED;
  return table;
}

void ts_json_fill(ts_ref object, ts_ref keys, ts_array *values, ts_i32 first) {
  ts_table *table = *TS_OVERFLOW_OF(object) = ts_table_copy(keys);
  const ts_value *value = (ts_value *)values->data + first;
  ts_value *entry, *end = table->entries + 2 * table->size;
  for (entry = table->entries; entry != end; entry += 2) entry[1] = *value++;
}
