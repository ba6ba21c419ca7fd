#ifndef TS_COPY_H
#define TS_COPY_H

#include "words.h"

#include <string.h>

/* Most pieces are a few bytes long, for which a call to memcpy costs more than the copy. */
TS_INLINE void ts_copy_bytes(unsigned char *target, const unsigned char *source, size_t size) {
  if (size > 16) {
    memcpy(target, source, size);
  } else if (size >= 4) {
    size_t inset = TS_INSET(size);
    size -= 4;
    memcpy(target, source, 4);
    memcpy(target + inset, source + inset, 4);
    memcpy(target + size - inset, source + size - inset, 4);
    memcpy(target + size, source + size, 4);
  } else if (size > 0) {
    target[0] = source[0];
    target[size >> 1] = source[size >> 1];
    target[size - 1] = source[size - 1];
  }
}

#endif
