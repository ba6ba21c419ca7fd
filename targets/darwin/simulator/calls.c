/* Hands each system call to its handler, and has the helpers that they share. */
#include "simulator.h"

#include <signal.h>

#define ARGUMENT_LIMIT BY_WORD(8, 6)

long second_result;

static const struct {
  const char *name;
  call_handler *handler;
  int number, since;
} calls[] = {
#define CALL(number, name, since) {#name, sys_##name, number, since},
#include "calls.def"
};

static void raise_bad_call(long number) {
  fprintf(stderr, "simulator: Darwin %s has no system call %ld\n", kernel_version, number);
  signal(SIGSYS, SIG_DFL);
  raise(SIGSYS);
  violation("SIGSYS was blocked");
}

int system_call(long number, const long *argument, long *result) {
  long words[8] = {0};
  size_t i = 0;
  int fault, error;
  while (i < COUNT(calls) && calls[i].number != number) i++;
  if (i == COUNT(calls) || release < calls[i].since) raise_bad_call(number);
  memcpy(words, argument, ARGUMENT_LIMIT * sizeof *words);
  fault = planned_fault(calls[i].name);
  if (fault == FAULT_SHORT && words[2] > 1) words[2] = (words[2] + 1) / 2;
  second_result = 0;
  /* The kernel gives up a descriptor before anything about closing it can fail. */
  if (fault > 0 && calls[i].handler == sys_close) sys_close(words);
  *result = fault > 0 ? fail(fault) : calls[i].handler(words);
  error = *result == -1 ? darwin_error(errno) : 0;
  trace_call(calls[i].name, words, *result);
  return error;
}

long fail(int linux_error) {
  errno = linux_error;
  return -1;
}

unsigned long flags_to_native(const translation *table, size_t count, unsigned long flags) {
  unsigned long result = 0;
  for (; count > 0; count--, table++) {
    if ((flags & table->darwin) == table->darwin) result |= table->native;
  }
  return result;
}

unsigned long flags_to_darwin(const translation *table, size_t count, unsigned long flags) {
  unsigned long result = 0;
  for (; count > 0; count--, table++) {
    if ((flags & table->native) == table->native) result |= table->darwin;
  }
  return result;
}

long value_to_native(const translation *table, size_t count, long value, const char *what) {
  for (; count > 0; count--, table++) {
    if ((long)table->darwin == value) return (long)table->native;
  }
  violation("%s %#lx is not simulated", what, (unsigned long)value);
}

/* Where the low `size` bytes of a 64-bit number are. */
static char *low_bytes(uint64_t *value, size_t size) {
  return (char *)value + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 - size : 0);
}

uint64_t get_field(long structure, size_t offset, size_t size) {
  uint64_t value = 0;
  memcpy(low_bytes(&value, size), (char *)structure + offset, size);
  return value;
}

void set_field(long structure, size_t offset, size_t size, uint64_t value) {
  memcpy((char *)structure + offset, low_bytes(&value, size), size);
}

/* On all processors, the argument's words are in the order that they have in memory. */
int64_t wide_argument(const long *argument) {
  return (int64_t)get_field((long)argument, 0, 8);
}

long wide_result(int64_t value) {
  long words[2] = {0, 0};
  memcpy(words, &value, sizeof value);
  second_result = words[1];
  if (value >= 0 && words[0] == -1) violation("an offset that ends in 32 one bits is not simulated");
  return words[0];
}
