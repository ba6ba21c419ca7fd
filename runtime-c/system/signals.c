#include "system/posix.h"
#include "system/signals.h"

#include <signal.h>

#define ENTRY(name) {name, #name}

static const struct {
  unsigned char number;
  char name[9];
} signals[] = {
    ENTRY(SIGHUP),  ENTRY(SIGINT),  ENTRY(SIGQUIT), ENTRY(SIGILL),   ENTRY(SIGTRAP), ENTRY(SIGABRT), ENTRY(SIGBUS),
    ENTRY(SIGFPE),  ENTRY(SIGKILL), ENTRY(SIGUSR1), ENTRY(SIGSEGV),  ENTRY(SIGUSR2), ENTRY(SIGPIPE), ENTRY(SIGALRM),
    ENTRY(SIGTERM), ENTRY(SIGCHLD), ENTRY(SIGCONT), ENTRY(SIGSTOP),  ENTRY(SIGTSTP), ENTRY(SIGTTIN), ENTRY(SIGTTOU),
    ENTRY(SIGXCPU), ENTRY(SIGXFSZ), ENTRY(SIGSYS),  ENTRY(SIGWINCH),
};

ts_i32 ts_signal_number(ts_string *name) {
  const char *text = ts_string_to_cstring(name);
  int i;
  for (i = 0; i < TS_COUNT(signals); i++) {
    if (strcmp(signals[i].name, text) == 0) return signals[i].number;
  }
  return 0;
}

ts_string *ts_signal_name(ts_i32 number) {
  int i;
  for (i = 0; i < TS_COUNT(signals); i++) {
    if (signals[i].number == number) return ts_string_from_cstring(signals[i].name);
  }
  return NULL;
}

static void set_ignored(int number, int ignored) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_handler = ignored ? SIG_IGN : SIG_DFL;
  sigaction(number, &action, NULL);
}

void ts_signal_watch(ts_i32 number, int watched) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  sigprocmask(watched ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
  /* A Mac drops a signal that the parent left ignored, even while it is blocked. */
  if (watched) set_ignored(number, 0);
}

ts_i32 ts_signal_take(void) {
  sigset_t pending;
  int number;
  if (sigpending(&pending) < 0) return 0;
  for (number = 1; number < 32; number++) {
    if (sigismember(&pending, number) != 1) continue;
    set_ignored(number, 1);
    set_ignored(number, 0);
    return number;
  }
  return 0;
}

ts_i32 ts_signal_send(ts_i32 pid, ts_i32 number) {
  ts_flush_output();
  TS_RETURN_CALL(kill(pid, number));
}

void ts_ignore_broken_pipes(void) {
  set_ignored(SIGPIPE, 1);
}

void ts_reset_signals(void) {
  sigset_t none;
  set_ignored(SIGPIPE, 0);
  set_ignored(SIGXFSZ, 0);
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
}
