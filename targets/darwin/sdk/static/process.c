/* Processes, signals and time, where the kernel's convention differs from C's or from one release to the next. */
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/sysctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernel.h"

/* Both sides get the child's id; the second result tells them apart. */
pid_t fork(void) {
  long child = __kernel(SYS_fork);
  return child > 0 && (int)__second_result != 0 ? 0 : (pid_t)child;
}

pid_t waitpid(pid_t pid, int *status, int options) {
  return (pid_t)__kernel(SYS_wait4, pid, status, options, NULL);
}

/* The stack that matters is the one that start.c made. */
int getrlimit(int resource, struct rlimit *limit) {
  if (resource != RLIMIT_STACK) return (int)__kernel(SYS_getrlimit, resource, limit);
  limit->rlim_cur = limit->rlim_max = STACK_SIZE;
  return 0;
}

int gethostname(char *name, size_t size) {
  int query[2] = {CTL_KERN, KERN_HOSTNAME};
  return sysctl(query, 2, name, &size, NULL, 0);
}

/* The structure grew in 10.2. Both forms start with the handler, and zero suits every other field. */
int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  long fields[4] = {0, 0, 0, 0};
  if (action != NULL) fields[0] = (long)action->sa_handler;
  if (fields[0] == (long)SIG_DFL || fields[0] == (long)SIG_IGN) {
    return (int)__kernel(SYS_sigaction, number, action != NULL ? fields : NULL, old);
  }
  errno = ENOTSUP;
  return -1;
}

/* 10.0 and 10.1 take and return masks by value. Blocking nothing is harmless either way, and shows which this is. */
static int takes_pointers(void) {
  sigset_t probe = ~0u;
  __kernel(SYS_sigprocmask, SIG_BLOCK, NULL, &probe);
  return probe != ~0u;
}

int sigprocmask(int how, const sigset_t *set, sigset_t *old) {
  long previous;
  if (takes_pointers()) return (int)__kernel(SYS_sigprocmask, how, set, old);
  previous = set != NULL ? __kernel(SYS_sigprocmask, how, *set) : __kernel(SYS_sigprocmask, SIG_BLOCK, 0);
  if (previous == -1) return -1;
  if (old != NULL) *old = (sigset_t)previous;
  return 0;
}

int sigpending(sigset_t *set) {
  long returned;
  *set = 0;
  returned = __kernel(SYS_sigpending, set);
  if (returned == -1) return -1;
  *set |= (sigset_t)returned;
  return 0;
}

/* From 10.2 to 10.11 the time comes back in registers. From 10.12 a third argument is written through. */
int gettimeofday(struct timeval *now, void *zone) {
  long seconds = __kernel(SYS_gettimeofday, now, zone, NULL);
  if (seconds == -1) return -1;
  if (seconds != 0) {
    now->tv_sec = seconds;
    now->tv_usec = (int32_t)__second_result;
  }
  return 0;
}

time_t time(time_t *result) {
  struct timeval now;
  if (gettimeofday(&now, NULL) < 0) now.tv_sec = -1;
  if (result != NULL) *result = now.tv_sec;
  return now.tv_sec;
}

int usleep(unsigned microseconds) {
  struct timeval delay;
  delay.tv_sec = (time_t)(microseconds / 1000000);
  delay.tv_usec = (int32_t)(microseconds % 1000000);
  return select(0, NULL, NULL, NULL, &delay);
}

unsigned sleep(unsigned seconds) {
  struct timeval delay = {0, 0};
  delay.tv_sec = (time_t)seconds;
  return select(0, NULL, NULL, NULL, &delay) < 0 ? seconds : 0;
}
