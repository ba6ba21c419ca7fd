/* Runs a command, then prints its CPU seconds and its peak memory in KB on standard error. */
#define _DEFAULT_SOURCE 1
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define RSS_UNITS_PER_KB 1024
#else
#define RSS_UNITS_PER_KB 1
#endif

static double seconds(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv) {
  struct rusage usage;
  int status;
  pid_t child = argc > 1 ? fork() : -1;
  if (child == 0) _exit(execvp(argv[1], argv + 1));
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) return 1;
  fprintf(stderr, "\n%f %ld", seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss / RSS_UNITS_PER_KB);
  return status != 0;
}
