#include "system/posix.h"
#include "system/events.h"

typedef struct {
  fd_set wanted[2]; /* reading, writing */
  int limit;
} descriptor_set;

static descriptor_set shared;

static ts_i32 add(descriptor_set *set, ts_i32 fd, int writing) {
  if (fd < 0) return -EBADF;
  if (fd >= FD_SETSIZE) return -EMFILE;
  FD_SET(fd, &set->wanted[writing != 0]);
  if (fd >= set->limit) set->limit = fd + 1;
  return 0;
}

static ts_i32 wait_for(descriptor_set *set, double milliseconds) {
  struct timeval time;
  int ready;
  /* 10.0 refuses very long waits. Callers look at the clock again anyway. */
  long microseconds = milliseconds < 0 ? 0 : milliseconds > 1e6 ? 1000000000L : (long)(milliseconds * 1e3);
  time.tv_sec = microseconds / 1000000;
  time.tv_usec = (int)(microseconds % 1000000);
  ready = select(set->limit, &set->wanted[0], &set->wanted[1], NULL, milliseconds < 0 ? NULL : &time);
  if (ready >= 0) return ready;
  memset(set, 0, sizeof *set);
  return errno == EINTR ? 0 : -errno;
}

void ts_select_clear(void) {
  memset(&shared, 0, sizeof shared);
}

ts_i32 ts_select_add(ts_i32 fd, int writing) {
  return add(&shared, fd, writing);
}

ts_i32 ts_select_wait(double milliseconds) {
  ts_flush_output();
  return wait_for(&shared, milliseconds);
}

int ts_select_take(ts_i32 fd, int writing) {
  fd_set *ready = &shared.wanted[writing != 0];
  if (fd >= shared.limit || !FD_ISSET(fd, ready)) return 0;
  FD_CLR(fd, ready);
  return 1;
}

ts_i32 ts_select_one(ts_i32 fd, int writing, double milliseconds) {
  descriptor_set set;
  ts_i32 result;
  memset(&set, 0, sizeof set);
  result = add(&set, fd, writing);
  return result < 0 ? result : wait_for(&set, milliseconds);
}

ts_i32 ts_set_nonblocking(ts_i32 fd) {
  TS_RETURN_CALL(fcntl(fd, F_SETFL, O_NONBLOCK));
}
