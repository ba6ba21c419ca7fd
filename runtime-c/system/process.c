#include "system/posix.h"
#include "system/process.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

extern char **environ;

ts_string *ts_process_argument(ts_i32 index) {
  return index < ts_argc ? ts_name_from_bytes(ts_argv[index]) : NULL;
}

ts_string *ts_process_variable(ts_i32 index) {
  return environ[index] != NULL ? ts_name_from_bytes(environ[index]) : NULL;
}

ts_string *ts_process_setting(const char *name) {
  const char *value = getenv(name);
  return value != NULL ? ts_name_from_bytes(value) : NULL;
}

ts_i32 ts_process_id(int of_parent) {
  return of_parent ? getppid() : getpid();
}

double ts_process_user(void) {
  return getuid();
}

double ts_process_effective_user(void) {
  return geteuid();
}

double ts_process_gid(void) {
  return getgid();
}

ts_i32 ts_process_umask(ts_i32 mask) {
  return (ts_i32)umask((mode_t)mask);
}

double ts_process_peak_memory(void) {
  struct rusage usage;
  return getrusage(RUSAGE_SELF, &usage) < 0 ? 0 : (double)usage.ru_maxrss;
}
