/* Fault injection and tracing, as docs/targets.md describes them. Both cover the first process only.
 *
 *   TSC2C_SIM_FAULT=CALLS:N[+]:FAULT     TSC2C_SIM_TRACE=FILE */
#include "simulator.h"

#include <signal.h>

#define FAULT_KILL (-2)
#define TRACE_DESCRIPTOR 250

static char targets[256] = ",";
static long countdown;
static int fault, is_lasting, trace = -1;
static pid_t first_process;

static void open_trace(const char *path) {
  int fd = open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (fd < 0) violation("cannot write the trace to %s: %s", path, strerror(errno));
  trace = fcntl(fd, F_DUPFD_CLOEXEC, TRACE_DESCRIPTOR);
  close(fd);
}

static void parse_plan(const char *plan) {
  char name[32];
  int used = 0;
  if (sscanf(plan, "%250[^:]:%ld%n", targets + 1, &countdown, &used) == 2) {
    is_lasting = plan[used] == '+';
    if (countdown > 0 && sscanf(plan + used + is_lasting, ":%31s", name) == 1) {
      fault = strcmp(name, "short") == 0 ? FAULT_SHORT : strcmp(name, "kill") == 0 ? FAULT_KILL : error_named(name);
    }
  }
  if (fault == FAULT_NONE) violation("TSC2C_SIM_FAULT must be like write,fsync:3:ENOSPC, not %s", plan);
  strcat(targets, ",");
}

void read_fault_plan(void) {
  if (getenv("TSC2C_SIM_FAULT") != NULL) parse_plan(getenv("TSC2C_SIM_FAULT"));
  if (getenv("TSC2C_SIM_TRACE") != NULL) open_trace(getenv("TSC2C_SIM_TRACE"));
  unsetenv("TSC2C_SIM_FAULT");
  unsetenv("TSC2C_SIM_TRACE");
  first_process = getpid();
}

static int is_target(const char *call) {
  char word[40];
  sprintf(word, ",%s,", call);
  if (fault == FAULT_SHORT && strstr(",read,write,", word) == NULL) return 0;
  return strcmp(call, "exit") != 0 && (strcmp(targets, ",*,") == 0 || strstr(targets, word) != NULL);
}

int planned_fault(const char *call) {
  if (fault == FAULT_NONE || getpid() != first_process || !is_target(call)) return FAULT_NONE;
  if (--countdown > 0 || (countdown < 0 && !is_lasting)) return FAULT_NONE;
  if (fault == FAULT_KILL) raise(SIGKILL);
  return fault;
}

void trace_call(const char *call, const long *argument, long result) {
  const char *error;
  if (trace < 0) return;
  error = result == -1 ? error_name(errno) : "ok";
  if (getpid() != first_process) return;
  dprintf(trace, "%s %#lx %#lx %#lx = %ld %s\n", call, (unsigned long)argument[0], (unsigned long)argument[1],
          (unsigned long)argument[2], result, error);
}
