/* Signals, without handlers: a program may block, poll, ignore and send them. */
#include "simulator.h"

#include <dirent.h>
#include <signal.h>

#define BIT(number) (1u << ((number) - 1))
/* SIGURG, SIGCHLD, SIGIO, SIGWINCH and SIGINFO, which a Mac drops even while they are blocked. */
#define IGNORED_BY_DEFAULT (BIT(16) | BIT(20) | BIT(23) | BIT(28) | BIT(29))

/* By Darwin's number. Linux has no SIGEMT or SIGINFO. */
static const int native_signals[32] = {
    0,       SIGHUP, SIGINT,  SIGQUIT, SIGILL,    SIGTRAP, SIGABRT,  0,       SIGFPE,  SIGKILL, SIGBUS,
    SIGSEGV, SIGSYS, SIGPIPE, SIGALRM, SIGTERM,   SIGURG,  SIGSTOP,  SIGTSTP, SIGCONT, SIGCHLD, SIGTTIN,
    SIGTTOU, SIGIO,  SIGXCPU, SIGXFSZ, SIGVTALRM, SIGPROF, SIGWINCH, 0,       SIGUSR1, SIGUSR2,
};

static int uses_old_signal_calls(void) {
  return release < OSX_10_2;
}

int darwin_signal(int native) {
  int number = 31;
  while (number > 0 && native_signals[number] != native) number--;
  return number != 0 ? number : 9;
}

static uint32_t darwin_set(const sigset_t *set) {
  uint32_t mask = 0;
  int number;
  for (number = 1; number < 32; number++) {
    if (native_signals[number] != 0 && sigismember(set, native_signals[number])) mask |= BIT(number);
  }
  return mask;
}

/* Returns the mask that was blocked before. */
static long change_signal_mask(int how, const uint32_t *mask) {
  static const int ways[] = {SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK};
  sigset_t set, old;
  int number;
  if (how < 1 || how > 3) return fail(EINVAL);
  sigemptyset(&set);
  for (number = 1; number < 32 && mask != NULL; number++) {
    if (native_signals[number] != 0 && (*mask & BIT(number))) sigaddset(&set, native_signals[number]);
  }
  return sigprocmask(ways[how - 1], mask != NULL ? &set : NULL, &old) < 0 ? -1 : (long)darwin_set(&old);
}

long sys_sigprocmask(const long *argument) {
  uint32_t by_value = (uint32_t)argument[1];
  long old = change_signal_mask((int)argument[0], uses_old_signal_calls() ? &by_value : (uint32_t *)argument[1]);
  if (old == -1 || uses_old_signal_calls()) return old;
  if (argument[2] != 0) set_field(argument[2], 0, 4, (uint64_t)old);
  return 0;
}

long sys_sigpending(const long *argument) {
  sigset_t pending;
  uint32_t mask;
  sigpending(&pending);
  mask = darwin_set(&pending) & ~IGNORED_BY_DEFAULT;
  if (uses_old_signal_calls()) return (long)mask;
  set_field(argument[0], 0, 4, mask);
  return 0;
}

long sys_sigaction(const long *argument) {
  struct sigaction action, old;
  int number = (int)argument[0];
  if (number < 1 || number > 31 || native_signals[number] == 0) return fail(EINVAL);
  memset(&action, 0, sizeof action);
  if (argument[1] != 0) {
    uint64_t handler = get_field(argument[1], 0, sizeof(long));
    if (handler > 1) violation("the program set a handler for signal %d, which no two releases call alike", number);
    action.sa_handler = handler == 1 ? SIG_IGN : SIG_DFL;
  }
  if (sigaction(native_signals[number], argument[1] != 0 ? &action : NULL, &old) < 0) return -1;
  if (argument[2] != 0) {
    set_field(argument[2], 0, sizeof(long), old.sa_handler == SIG_IGN);
    set_field(argument[2], sizeof(long), 8, 0);
  }
  return 0;
}

/* The group of a process that has not exited, or 0. It is -1 if there is no telling. */
static long group_if_running(long pid) {
  char text[256] = "", *after_name, state = 'Z';
  long group = 0;
  int fd;
  /* qemu makes up the file about its own process. */
  if (pid == getpid()) return getpgrp();
  sprintf(text, "/proc/%ld/stat", pid);
  if ((fd = open(text, O_RDONLY)) < 0) return errno == ENOENT ? 0 : -1;
  if (read(fd, text, sizeof text - 1) > 0 && (after_name = strrchr(text, ')')) != NULL) {
    sscanf(after_name, ") %c %*d %ld", &state, &group);
  }
  close(fd);
  return state == 'Z' ? 0 : group;
}

static int has_running_member(long group) {
  struct dirent *entry;
  DIR *processes;
  if (group_if_running(group) == group || (processes = opendir("/proc")) == NULL) return 1;
  while ((entry = readdir(processes)) != NULL && group_if_running(atol(entry->d_name)) != group) continue;
  closedir(processes);
  return entry != NULL;
}

/* A child that has exited, and has not been waited for, is in no group. Before 10.3 its own id is unknown as well. */
static int reaches_only_zombies(pid_t target) {
  if (kill(target, 0) < 0) return 0;
  return target < -1 ? !has_running_member(-target) : target > 0 && release < OSX_10_3 && group_if_running(target) == 0;
}

long sys_kill(const long *argument) {
  unsigned number = (unsigned)argument[1];
  if (number > 31 || (number != 0 && native_signals[number] == 0)) return fail(EINVAL);
  return reaches_only_zombies((pid_t)argument[0]) ? fail(ESRCH) : kill((pid_t)argument[0], native_signals[number]);
}
