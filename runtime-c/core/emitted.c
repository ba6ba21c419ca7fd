#include "emitted.h"

ts_ref ts_new_packed(unsigned type_and_size) {
  return ts_new(type_and_size >> 4, (type_and_size % 16 + 1) * 8);
}

ts_array *ts_array_new_packed(unsigned type_and_rep, ts_i32 capacity) {
  return ts_array_new(type_and_rep >> 3, sizeof(ts_array), type_and_rep & 7, capacity);
}
