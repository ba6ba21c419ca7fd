/* From the kernel's entry to main, and out again. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "kernel.h"

/* Larger than any frame, so that none can step over it. */
#define GUARD_SIZE (16 * PAGE_SIZE)

int main(int count, char **arguments);

/* From link.ld. */
extern char __data_start[], __data_end[], __data_values[];

int errno;
long __second_result;
char **environ;

/* argc, then the arguments, a null pointer and the environment. */
static long *initial_stack;

static void run_main(void) {
  int count = (int)initial_stack[0];
  char **arguments = (char **)(initial_stack + 1);
  environ = arguments + count + 1;
  memcpy(__data_start, __data_values, (size_t)(__data_end - __data_start));
  exit(main(count, arguments));
}

/* The kernel's own stack is only 512 KiB before 10.3. */
void __start(long *stack) {
  static const char failure[] = "out of memory\n";
  char *base = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_READ | PROT_WRITE, MAP_ANON | MAP_PRIVATE, -1, 0);
  if (base == MAP_FAILED) {
    write(2, failure, sizeof failure - 1);
    _exit(1);
  }
  mprotect(base, GUARD_SIZE, PROT_NONE);
  initial_stack = stack;
  __switch_stack(run_main, base + GUARD_SIZE + STACK_SIZE);
}

/* What compiler/link/macho.ts added after the first values of the data. */
const unsigned char *__appendix(void) {
  return (const unsigned char *)__data_values + (__data_end - __data_start);
}

void _exit(int status) {
  for (;;) __kernel(SYS_exit, status);
}

void exit(int status) {
  _exit(status);
}

void abort(void) {
  kill(getpid(), SIGABRT);
  _exit(128 + SIGABRT);
}

char *getenv(const char *name) {
  size_t length = strlen(name);
  char **entry;
  for (entry = environ; *entry != NULL; entry++) {
    if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') return *entry + length + 1;
  }
  return NULL;
}
