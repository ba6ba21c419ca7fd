/* Processes and their limits. */
#include "image.h"
#include "names.h"
#include "shell.h"

#include <sys/resource.h>
#include <sys/wait.h>

#define DARWIN_INFINITY (((uint64_t)1 << 63) - 1)
#define DARWIN_DATA_LIMIT 2
#define WORD sizeof(long)

#define SIMPLE_CALL(name, call)                                                                                        \
  long sys_##name(const long *argument) {                                                                              \
    (void)argument;                                                                                                    \
    return (long)call;                                                                                                 \
  }

SIMPLE_CALL(getpid, getpid())
SIMPLE_CALL(getppid, getppid())
SIMPLE_CALL(getuid, getuid())
SIMPLE_CALL(geteuid, geteuid())
SIMPLE_CALL(getgid, getgid())
SIMPLE_CALL(setsid, setsid())
SIMPLE_CALL(setpgid, setpgid((pid_t)argument[0], (pid_t)argument[1]))

long sys_exit(const long *argument) {
  _exit((int)argument[0]);
}

long sys_fork(const long *argument) {
  pid_t child = fork();
  (void)argument;
  release_socket(-1);
  second_result = child == 0;
  return child == 0 ? getpid() : child;
}

long sys_wait4(const long *argument) {
  int status;
  pid_t child = waitpid((pid_t)argument[0], &status, (int)argument[2] & (WNOHANG | WUNTRACED));
  if (argument[3] != 0) violation("a child's resource usage is not simulated");
  if (child <= 0 || argument[1] == 0) return child;
  if (WIFSIGNALED(status)) status = darwin_signal(WTERMSIG(status));
  if (WIFSTOPPED(status)) status = darwin_signal(WSTOPSIG(status)) << 8 | 0x7f;
  set_field(argument[1], 0, 4, (uint64_t)status);
  return child;
}

static size_t size_of_words(char **words) {
  size_t size = WORD;
  for (; words != NULL && *words != NULL; words++) size += WORD + strlen(*words) + 1;
  return size;
}

/* Anything but a Mach-O file is left to Linux, whose shell and tools stand in for the Mac's. */
long sys_execve(const long *argument) {
  char path[PATH_SIZE], **arguments = (char **)argument[1], **environment = (char **)argument[2];
  if (!resolve_path(argument[0], path, TO_FIND)) return -1;
  if (size_of_words(arguments) + size_of_words(environment) > ARGUMENT_BYTES) return fail(E2BIG);
  if (!is_mach_o(path)) return execute_native(path, arguments, environment);
  if (access(path, X_OK) == 0) execute_simulated(path, arguments, environment);
  return -1;
}

static int resource_of(long darwin) {
  static const translation resources[] = {
      {0, RLIMIT_CPU},  {1, RLIMIT_FSIZE}, {2, RLIMIT_DATA},   {3, RLIMIT_STACK},
      {4, RLIMIT_CORE}, {7, RLIMIT_NPROC}, {8, RLIMIT_NOFILE},
  };
  return (int)value_to_native(resources, COUNT(resources), (int)darwin, "resource");
}

long sys_getrlimit(const long *argument) {
  struct rlimit limit;
  if (getrlimit(resource_of(argument[0]), &limit) < 0) return -1;
  set_field(argument[1], 0, 8, limit.rlim_cur < DARWIN_INFINITY ? limit.rlim_cur : DARWIN_INFINITY);
  set_field(argument[1], 8, 8, limit.rlim_max < DARWIN_INFINITY ? limit.rlim_max : DARWIN_INFINITY);
  return 0;
}

static rlim_t native_limit(uint64_t value) {
  return value >= DARWIN_INFINITY ? (rlim_t)-1 : value;
}

long sys_setrlimit(const long *argument) {
  struct rlimit limit;
  /* A Mac stores this limit and never enforces it. */
  if ((int)argument[0] == DARWIN_DATA_LIMIT) return 0;
  limit.rlim_cur = native_limit(get_field(argument[1], 0, 8));
  limit.rlim_max = native_limit(get_field(argument[1], 8, 8));
  return setrlimit(resource_of(argument[0]), &limit);
}

long sys_getrusage(const long *argument) {
  struct rusage usage;
  if (getrusage((int)argument[0] == 0 ? RUSAGE_SELF : RUSAGE_CHILDREN, &usage) < 0) return -1;
  memset((void *)argument[1], 0, 18 * WORD);
  set_field(argument[1], 0, WORD, (uint64_t)usage.ru_utime.tv_sec);
  set_field(argument[1], WORD, 4, (uint64_t)usage.ru_utime.tv_usec);
  set_field(argument[1], 2 * WORD, WORD, (uint64_t)usage.ru_stime.tv_sec);
  set_field(argument[1], 3 * WORD, 4, (uint64_t)usage.ru_stime.tv_usec);
  return 0;
}
