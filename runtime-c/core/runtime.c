#include "runtime.h"

#include <sys/types.h>
#include <sys/time.h>
#include <sys/resource.h>

#define MAX_STACK ((size_t)8 << 20)
/* For the calls between two checks, and for making the RangeError. */
#define STACK_RESERVE ((size_t)128 << 10)

int ts_argc;
char **ts_argv;

static size_t usable_stack(void) {
  struct rlimit limit;
  size_t size =
      getrlimit(RLIMIT_STACK, &limit) == 0 && (ts_u64)limit.rlim_cur < MAX_STACK ? (size_t)limit.rlim_cur : MAX_STACK;
  /* The arguments and the environment lie above main's frame. */
  return size - size / 8 > STACK_RESERVE ? size - size / 8 - STACK_RESERVE : size / 2;
}

int ts_main(int argc, char **argv, void (*program)(void)) {
  /* Through a volatile pointer, the program cannot be inlined into a frame above the base. */
  void (*volatile run)(void) = program;
  ts_argc = argc;
  ts_argv = argv;
  ts_stack_base = (char *)&run;
  ts_stack_limit = (size_t)ts_stack_base - usable_stack();
  ts_heap_start();
  run();
  ts_exit(0);
}
