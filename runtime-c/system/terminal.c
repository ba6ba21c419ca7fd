#include "system/posix.h"
#include "system/terminal.h"

#include <sys/ioctl.h>
#include <termios.h>

static struct termios original;
static int is_raw;
static char farewell[64];

int ts_is_terminal(ts_i32 fd) {
  return isatty(fd) == 1;
}

ts_i32 ts_terminal_size(ts_i32 fd) {
  struct winsize size;
  if (ioctl(fd, TIOCGWINSZ, &size) < 0 || size.ws_col == 0) return 0;
  return (ts_i32)(size.ws_row & 0x7fff) << 16 | size.ws_col;
}

static ts_i32 apply(const struct termios *settings) {
  TS_RETURN_CALL(tcsetattr(0, TCSANOW, settings));
}

void ts_terminal_set_farewell(ts_string *text) {
  if (ts_name_to_bytes(text, farewell, sizeof farewell) < 0) farewell[0] = 0;
}

void ts_terminal_abandon(void) {
  if (!is_raw) return;
  is_raw = 0;
  ts_flush_output();
  /* A failure means that the terminal is gone, and then there is nothing to restore. */
  apply(&original);
  while (write(1, farewell, strlen(farewell)) < 0 && errno == EINTR) continue;
}

ts_i32 ts_terminal_set_raw(int raw) {
  struct termios settings;
  ts_flush_output();
  is_raw = 0;
  if (!raw) return apply(&original);
  while (tcgetattr(0, &original) < 0)
    if (errno != EINTR) return -errno;
  is_raw = 1;
  ts_before_dying = ts_terminal_abandon;
  settings = original;
  settings.c_iflag &= ~(tcflag_t)(BRKINT | ICRNL | INLCR | IGNCR | ISTRIP | IXON);
  settings.c_lflag &= ~(tcflag_t)(ECHO | ICANON | IEXTEN | ISIG);
  settings.c_cc[VMIN] = 1;
  settings.c_cc[VTIME] = 0;
  return apply(&settings);
}
