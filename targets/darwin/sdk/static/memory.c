/* The mem functions, a word at a time. All three processors load and store unaligned words in hardware. */
#include <string.h>

typedef unsigned long word __attribute__((aligned(1), may_alias));
typedef unsigned char byte;

#define WORD sizeof(word)
#define EACH_BYTE(value) ((unsigned long)-1 / 0xff * (value))
#define HAS_ZERO_BYTE(value) (((value) - EACH_BYTE(1)) & ~(value) & EACH_BYTE(0x80))
#define IS_ALIGNED(pointer) ((size_t)(pointer) % WORD == 0)

/* Safe for memmove when `to` is the lower. */
void *memcpy(void *to, const void *from, size_t size) {
  byte *target = to;
  const byte *source = from;
  for (; size >= 4 * WORD; size -= 4 * WORD, source += 4 * WORD, target += 4 * WORD) {
    word a = ((const word *)source)[0], b = ((const word *)source)[1];
    word c = ((const word *)source)[2], d = ((const word *)source)[3];
    ((word *)target)[0] = a;
    ((word *)target)[1] = b;
    ((word *)target)[2] = c;
    ((word *)target)[3] = d;
  }
  for (; size >= WORD; size -= WORD, source += WORD, target += WORD) *(word *)target = *(const word *)source;
  while (size-- > 0) *target++ = *source++;
  return to;
}

void *memmove(void *to, const void *from, size_t size) {
  byte *target = (byte *)to + size;
  const byte *source = (const byte *)from + size;
  if ((size_t)to - (size_t)from >= size) return memcpy(to, from, size);
  for (; size >= WORD; size -= WORD) *(word *)(target -= WORD) = *(const word *)(source -= WORD);
  while (size-- > 0) *--target = *--source;
  return to;
}

void *memset(void *bytes, int value, size_t size) {
  byte *target = bytes;
  word pattern = EACH_BYTE((byte)value);
  for (; size >= 4 * WORD; size -= 4 * WORD, target += 4 * WORD) {
    ((word *)target)[0] = ((word *)target)[1] = ((word *)target)[2] = ((word *)target)[3] = pattern;
  }
  for (; size >= WORD; size -= WORD, target += WORD) *(word *)target = pattern;
  while (size-- > 0) *target++ = (byte)value;
  return bytes;
}

int memcmp(const void *left, const void *right, size_t size) {
  const byte *a = left, *b = right;
  for (; size >= WORD && *(const word *)a == *(const word *)b; size -= WORD) a += WORD, b += WORD;
  for (; size > 0; size--, a++, b++) {
    if (*a != *b) return *a - *b;
  }
  return 0;
}

/* Reads only aligned words, so it never touches a page past the match. */
void *memchr(const void *bytes, int value, size_t size) {
  const byte *next = bytes;
  word pattern = EACH_BYTE((byte)value);
  for (; size > 0 && !IS_ALIGNED(next); size--, next++) {
    if (*next == (byte)value) return (void *)next;
  }
  for (; size >= WORD && !HAS_ZERO_BYTE(*(const word *)next ^ pattern); size -= WORD) next += WORD;
  for (; size > 0; size--, next++) {
    if (*next == (byte)value) return (void *)next;
  }
  return NULL;
}
