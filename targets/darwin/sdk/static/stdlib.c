#include <ctype.h>
#include <stdlib.h>

int abs(int value) {
  return value < 0 ? -value : value;
}

long labs(long value) {
  return value < 0 ? -value : value;
}

int atoi(const char *text) {
  unsigned value = 0;
  int negative;
  while (isspace(*text)) text++;
  negative = *text == '-';
  if (negative || *text == '+') text++;
  for (; isdigit(*text); text++) value = 10 * value + (unsigned)(*text - '0');
  return (int)(negative ? -value : value);
}

static void swap(char *one, char *other, size_t size) {
  while (size-- > 0) {
    char kept = *one;
    *one++ = *other;
    *other++ = kept;
  }
}

/* A heap sort: small, and never quadratic. */
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  char *base = items;
  size_t unordered = count / 2, parent, child;
  while (count > 1) {
    if (unordered > 0) {
      unordered--;
    } else {
      swap(base, base + --count * size, size);
    }
    for (parent = unordered; (child = 2 * parent + 1) < count; parent = child) {
      if (child + 1 < count && compare(base + child * size, base + (child + 1) * size) < 0) child++;
      if (compare(base + parent * size, base + child * size) >= 0) break;
      swap(base + parent * size, base + child * size, size);
    }
  }
}
