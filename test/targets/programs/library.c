/* The parts of the C library that need no kernel. Volatile operands keep the compiler from doing the work itself. */
#include "check.h"

#include <math.h>
#include <setjmp.h>
#include <stdint.h>

static uint64_t state = 1;

static uint64_t random_bits(void) {
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

static void check_memory(void) {
  static unsigned char actual[160], expected[160], copy[160];
  int round;
  size_t i;
  for (round = 0; round < 3000; round++) {
    size_t from = random_bits() % 80, to = random_bits() % 80, size = random_bits() % 80;
    for (i = 0; i < sizeof actual; i++) actual[i] = expected[i] = copy[i] = (unsigned char)(i + round);
    for (i = 0; i < size; i++) expected[to + i] = round % 2 ? copy[from + i] : 0xa5;
    CHECK((round % 2 ? memmove(actual + to, actual + from, size) : memset(actual + to, 0xa5, size)) == actual + to);
    for (i = 0; i < sizeof actual; i++) CHECK(actual[i] == expected[i]);
    CHECK(memchr(copy + to, copy[to + from], size) == (from < size ? copy + to + from : NULL));
    expected[to + from] ^= 0x80;
    CHECK((memcmp(actual + to, expected + to, size) < 0) == (from < size && actual[to + from] < 0x80));
  }
}

static void check_strings(void) {
  const char *volatile text = "one, two";
  char *copy = strcat(strcpy(malloc(20), text), "\xe9");
  CHECK(strlen(copy) == 9 && strcmp(copy, "one, twoz") > 0 && strncmp(copy, text, 8) == 0);
  CHECK(strchr(text, 'o') == text && strrchr(text, 'o') == text + 7 && strchr(text, 0) == text + 8);
  CHECK(strstr(text, "two") == text + 5 && strstr(text, "twos") == NULL);
  CHECK(strspn(text, "eno") == 3 && strcspn(text, " w") == 4 && strcspn(text, "") == 8);
  CHECK(strcmp(getenv("TZ"), "UTC") == 0 && getenv("T") == NULL);
}

static void check_allocator(void) {
  static unsigned char *blocks[64];
  static size_t sizes[64];
  void *volatile impossible = malloc((size_t)-100);
  int round;
  size_t i;
  CHECK(impossible == NULL);
  for (round = 0; round < 2000; round++) {
    size_t slot = random_bits() % 64, size = 1 + random_bits() % ((size_t)4 << round % 16);
    if (round % 3 == 0) {
      free(blocks[slot]);
      blocks[slot] = calloc(size, 1);
      for (i = 0; i < size; i++) CHECK(blocks[slot][i] == 0);
    } else {
      blocks[slot] = realloc(blocks[slot], size);
      for (i = 0; i < size && i < sizes[slot]; i++) CHECK(blocks[slot][i] == slot + 1);
    }
    CHECK((size_t)blocks[slot] % 16 == 0);
    memset(blocks[slot], (int)slot + 1, sizes[slot] = size);
  }
}

static int compare(const void *left, const void *right) {
  return *(const int *)left - *(const int *)right;
}

static void check_sort(void) {
  int items[101], i;
  for (i = 0; i < 101; i++) items[i] = i * 37 % 101;
  qsort(items, 101, sizeof *items, compare);
  for (i = 0; i < 101; i++) CHECK(items[i] == i);
}

static jmp_buf place;

static __attribute__((noinline)) void spoil_registers(volatile double *values) {
  double a = values[0], b = values[1], c = values[2];
  say("");
  values[0] = a * b + c;
  _longjmp(place, 0);
}

static __attribute__((noinline)) int jump(void) {
  volatile double values[3] = {7, 8, 9};
  if (_setjmp(place) == 1) return 1;
  spoil_registers(values);
  return 0;
}

static void check_jumps(void) {
  volatile double source = 1.5;
  double a = source, b = source * 2, c = source * 3;
  CHECK(jump() == 1 && a + b + c == 9);
}

/* Prints a digest of 64-bit arithmetic and square roots, which must equal the host's. */
static void digest_arithmetic(void) {
  uint64_t digest = 0;
  char text[18] = "";
  int round;
  for (round = 0; round < 50000; round++) {
    uint64_t a = random_bits() >> round % 64, b = random_bits() >> round / 64 % 64 | 1;
    int64_t c = (int64_t)(round % 3 ? a / 2 : -(a / 2)), d = (int64_t)(round % 5 ? b : -b);
    union {
      double number;
      uint64_t bits;
    } root, whole;
    whole.number = (double)c + (double)a;
    root.bits = random_bits() % ((uint64_t)0x7ff << 52);
    root.number = sqrt(round % 2 ? root.number : (double)a * (double)a);
    digest = digest * 31 + a / b + a % b + (uint64_t)(c / d) + (uint64_t)(c % d) + whole.bits + root.bits;
    digest += (uint64_t)(int64_t)((double)c / 3) + (uint64_t)((double)a / 1.5);
  }
  for (round = 0; round < 16; round++) text[round] = "0123456789abcdef"[digest >> 4 * round & 15];
  say(text);
}

int main(void) {
  check_memory();
  check_strings();
  check_allocator();
  check_sort();
  check_jumps();
  digest_arithmetic();
  say(" ok\n");
  return 0;
}
