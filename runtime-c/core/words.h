/* Handling several bytes at once. */
#ifndef TS_WORDS_H
#define TS_WORDS_H

#include "portable.h"

#include <string.h>

/* A size_t that has this value in each of its bytes. */
#define TS_EACH_BYTE(value) ((size_t)-1 / 255 * (value))

/* Four groups of four, which may overlap, cover any size from 4 to 16 without a branch on it: the first, the last, and
 * the two that lie this far in from them. */
#define TS_INSET(size) ((size) >> 3 << 2)

/* Four bytes at any alignment, in the processor's order. */
TS_ALWAYS_INLINE ts_u32 ts_u32_at(const unsigned char *bytes) {
  ts_u32 word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

#endif
