#include "system/posix.h"
#include "system/notices.h"

static ts_i32 subject, kind;

ts_i32 ts_notice_subject(void) {
  return subject;
}

ts_i32 ts_notice_kind(void) {
  return kind;
}

#ifdef __linux__

#include <sys/inotify.h>

#define CHANGES (IN_ATTRIB | IN_MODIFY)
#define RENAMES (IN_CREATE | IN_DELETE | IN_DELETE_SELF | IN_MOVE_SELF | IN_MOVED_FROM | IN_MOVED_TO)

int ts_has_notices(void) {
  return 1;
}

ts_i32 ts_notices_open(void) {
  TS_RETURN_CALL(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
}

ts_i32 ts_notices_add(ts_i32 fd, ts_string *path) {
  char name[TS_NAME_SIZE];
  if (!ts_path_to_bytes(path, name)) return -errno;
  TS_RETURN_CALL(inotify_add_watch(fd, name, CHANGES | RENAMES));
}

void ts_notices_remove(ts_i32 fd, ts_i32 id) {
  inotify_rm_watch(fd, id);
}

static ts_i32 kind_of(unsigned mask) {
  if (mask & IN_Q_OVERFLOW) return 3;
  if (mask & IN_IGNORED) return 2;
  return mask & CHANGES ? 1 : mask & IN_ISDIR ? 4 : 0;
}

ts_string *ts_notices_next(ts_i32 fd) {
  static char received[4096];
  static long at, end;
  struct inotify_event event;
  const char *name;
  if (at >= end) at = 0, end = read(fd, received, sizeof received);
  if (at >= end) return NULL;
  memcpy(&event, received + at, sizeof event);
  name = event.len > 0 ? received + at + sizeof event : "";
  at += (long)(sizeof event + event.len);
  subject = event.wd;
  kind = kind_of(event.mask);
  return ts_name_from_bytes(name);
}

#else

int ts_has_notices(void) {
  return 0;
}

ts_i32 ts_notices_open(void) {
  return -ENOSYS;
}

ts_i32 ts_notices_add(ts_i32 fd, ts_string *path) {
  (void)fd, (void)path;
  return -ENOSYS;
}

void ts_notices_remove(ts_i32 fd, ts_i32 id) {
  (void)fd, (void)id;
}

ts_string *ts_notices_next(ts_i32 fd) {
  (void)fd;
  return NULL;
}

#endif
