/* Usage: simulator [LAUNCHER...] -- RELEASE FILE ARGV0 [ARGUMENT...] */
#include "simulator.h"

#include <signal.h>
#include <stdarg.h>
#include <sys/resource.h>

#define VIOLATION_STATUS 125

static const struct {
  const char *name, *kernel_version;
  int release;
} releases[] = {
    {"10.0", "1.3.7", OSX_10_0},    {"10.1", "5.5", OSX_10_1},    {"10.2", "6.8", OSX_10_2},
    {"10.3", "7.9.0", OSX_10_3},    {"10.4", "8.11.0", OSX_10_4}, {"10.5", "9.8.0", OSX_10_5},
    {"10.12", "16.7.0", OSX_10_12}, {"15", "24.5.0", MACOS_15},
};

int release;
const char *kernel_version;
struct timespec start_time;

static char **command;
static size_t launcher_size;
static char *own_path;

void violation(const char *format, ...) {
  va_list values;
  va_start(values, format);
  fputs("simulator: ", stderr);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  va_end(values);
  _exit(VIOLATION_STATUS);
}

void execute_simulated(const char *path, char **arguments, char **environment) {
  size_t count = 0;
  char **words;
  while (arguments[count] != NULL) count++;
  if ((words = calloc(2 * launcher_size + count + 5, sizeof *words)) == NULL) return;
  memcpy(words, command + 1, launcher_size * sizeof *words);
  memcpy(words + launcher_size, command, (launcher_size + 3) * sizeof *words);
  words[launcher_size] = own_path;
  words[2 * launcher_size + 3] = (char *)path;
  memcpy(words + 2 * launcher_size + 4, arguments, count * sizeof *words);
  execve(words[0], words, environment);
  free(words);
}

static void choose_release(const char *name) {
  size_t i;
  for (i = 0; i < COUNT(releases) && strcmp(releases[i].name, name) != 0; i++) continue;
  if (i == COUNT(releases)) violation("unknown release %s", name);
  release = releases[i].release;
  kernel_version = releases[i].kernel_version;
}

static void lower_limit(int resource, rlim_t value) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) < 0 || limit.rlim_cur <= value) return;
  limit.rlim_cur = value;
  setrlimit(resource, &limit);
}

int main(int count, char **words) {
  int dashes = 1;
  while (dashes < count && strcmp(words[dashes], "--") != 0) dashes++;
  if (dashes + 3 >= count) violation("usage: simulator [LAUNCHER...] -- RELEASE FILE ARGV0 [ARGUMENT...]");
  clock_gettime(CLOCK_REALTIME_COARSE, &start_time);
  command = words;
  launcher_size = (size_t)dashes - 1;
  own_path = realpath(words[0], NULL);
  choose_release(words[dashes + 1]);
  lower_limit(RLIMIT_NOFILE, DESCRIPTOR_LIMIT);
  lower_limit(RLIMIT_CORE, 0);
  read_fault_plan();
  run_program(words[dashes + 2], words + dashes + 3);
}
