#ifndef TS_COPY_H
#define TS_COPY_H

#include "portable.h"

#include <string.h>

/* Most pieces are a few bytes long, for which a call to memcpy costs more than the copy. */
TS_INLINE void ts_copy_bytes(unsigned char *target, const unsigned char *source, size_t size) {
  if (size > 16) {
    memcpy(target, source, size);
  } else if (size >= 8) {
    memcpy(target, source, 8);
    memcpy(target + size - 8, source + size - 8, 8);
  } else if (size >= 4) {
    memcpy(target, source, 4);
    memcpy(target + size - 4, source + size - 4, 4);
  } else if (size > 0) {
    target[0] = source[0];
    target[size >> 1] = source[size >> 1];
    target[size - 1] = source[size - 1];
  }
}

#endif
