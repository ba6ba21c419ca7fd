#include "emitted.h"

ts_ref ts_new_packed(int biased) {
  unsigned type_and_size = (unsigned)(biased + TS_PACKING_BIAS);
  size_t size = (type_and_size % 16 + 1) * 8;
  char *cell = ts_new_raw(type_and_size >> 4, size);
  ((ts_u32 *)(void *)cell)[1] = 0;
  /* Being volatile keeps this short loop from becoming a call of memset. One instruction stores a double. */
  while ((size -= 8) != 0) *(volatile double *)(void *)(cell + size) = 0;
  return cell;
}

ts_i32 ts_find_type(const unsigned short *types, ts_i32 count, unsigned type) {
  ts_i32 low = 0, high = count;
  while (low < high) {
    ts_i32 middle = (low + high) >> 1;
    if (types[middle] == type) return middle;
    if (types[middle] < type)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

ts_ref ts_array_new_packed(unsigned type_and_rep, ts_i32 capacity) {
  return ts_array_new(type_and_rep >> 3, sizeof(ts_array), type_and_rep & 7, capacity);
}

void ts_fill_table(void *table, const void *rows, size_t row_size, const ts_string *numbers) {
  const unsigned char *next = TS_NARROW_UNITS(numbers), *end = next + numbers->length;
  char *entry;
  for (entry = table; next < end; entry += row_size)
    memcpy(entry, (const char *)rows + ts_read_packed(&next) * row_size, row_size);
}
