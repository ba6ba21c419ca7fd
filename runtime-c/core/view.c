/* Raw bytes, and the typed arrays that look at them. */
#include "array.h"

#include "byte-order.h"
#include "exception.h"
#include "number.h"

#include <string.h>

ts_ref ts_bytes_new(ts_i32 size) {
  ts_bytes *bytes;
  if (size < 0) ts_raise(TS_RANGE_ERROR, "Array buffer allocation failed");
  bytes = ts_allocate(TS_TYPE_BYTES, sizeof *bytes + (size_t)size + (size == 0));
  bytes->size = size;
  return bytes;
}

ts_ref ts_bytes_resize(ts_ref bytes, ts_i32 used, ts_i32 wanted, ts_i32 limit) {
  ts_i32 room = ((ts_bytes *)bytes)->size;
  ts_ref larger;
  if (wanted <= room) {
    if (wanted > used) memset(TS_BYTES_DATA(bytes) + used, 0, (size_t)(wanted - used));
    return bytes;
  }
  larger = ts_bytes_new(room > limit / 2 ? limit : wanted > room * 2 ? wanted : room * 2);
  memcpy(TS_BYTES_DATA(larger), TS_BYTES_DATA(bytes), (size_t)used);
  return larger;
}

void ts_view_init(ts_view *view, ts_ref bytes, ts_i32 byte_offset, ts_i32 length) {
  view->length = length;
  view->data = TS_BYTES_DATA(bytes) + byte_offset;
  view->owner = bytes;
}

void ts_view_copy(ts_view *target, ts_i32 at, ts_view *source, ts_i32 from, ts_i32 count) {
  unsigned shift = TS_VIEW_SHIFT(target);
  memmove((char *)target->data + ((size_t)at << shift), (char *)source->data + ((size_t)from << shift),
          (size_t)count << shift);
  if ((target->header.flags ^ source->header.flags) & TS_VIEW_LITTLE) ts_view_turn(target, at, count);
}

double ts_bytes_read(ts_view *bytes, ts_i32 offset, ts_i32 size, int is_float, int is_little_endian) {
  ts_u64 bits = ts_load_bytes((unsigned char *)bytes->data + offset, size, is_little_endian);
  ts_single single;
  single.bits = (ts_u32)bits;
  if (!is_float) return single.bits;
  return size == 4 ? single.number : ts_f64_from_bits(bits);
}

void ts_bytes_write(ts_view *bytes, ts_i32 offset, ts_i32 size, int is_float, int is_little_endian, double number) {
  ts_single single;
  ts_u64 bits;
  single.number = (float)number;
  bits = !is_float ? (ts_u32)ts_f64_to_i32(number) : size == 4 ? single.bits : ts_f64_bits(number);
  ts_store_bytes((unsigned char *)bytes->data + offset, size, is_little_endian, bits);
}
