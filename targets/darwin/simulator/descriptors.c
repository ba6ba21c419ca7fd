/* Calls that take a descriptor. */
#include "names.h"
#include "volumes.h"

#include <sys/file.h>
#include <sys/select.h>

#define FD ((int)argument[0])
#define TICK_MICROSECONDS 10000

enum { DUPFD, GETFD, SETFD, GETFL, SETFL, GETLK = 7, SETLK, SETLKW, FULLFSYNC = 51 };

static const translation status_flags[] = {{4, O_NONBLOCK}, {8, O_APPEND}};
static const translation lock_types[] = {{1, F_RDLCK}, {2, F_UNLCK}, {3, F_WRLCK}};

long sys_read(const long *argument) {
  long count = read(FD, (void *)argument[1], (size_t)argument[2]);
  return count < 0 && errno == EISDIR && (release == OSX_10_3 || is_open_on_nfs(FD)) ? fail(EPERM) : count;
}

long sys_write(const long *argument) {
  return save_fork(FD, write(FD, (void *)argument[1], (size_t)argument[2]));
}

long sys_close(const long *argument) {
  forget_fork(FD);
  forget_listing(FD);
  release_socket(FD);
  return close(FD);
}

long sys_dup2(const long *argument) {
  release_socket(-1);
  return dup2(FD, (int)argument[1]);
}

long sys_pipe(const long *argument) {
  int ends[2];
  (void)argument;
  if (pipe(ends) < 0) return -1;
  second_result = ends[1];
  return ends[0];
}

long sys_lseek(const long *argument) {
  return wide_result(lseek(FD, wide_argument(argument + 1), (int)argument[1 + WIDE_WORDS]));
}

long sys_ftruncate(const long *argument) {
  return save_fork(FD, ftruncate(FD, wide_argument(argument + 1)));
}

long sys_fsync(const long *argument) {
  return fsync(FD);
}

long sys_fchmod(const long *argument) {
  return fchmod(FD, (mode_t)argument[1] & 07777);
}

long sys_fchown(const long *argument) {
  return fchown(FD, (uid_t)argument[1], (gid_t)argument[2]);
}

static int has_locks(int fd) {
  return release >= OSX_10_3 || !is_open_on_nfs(fd);
}

long sys_flock(const long *argument) {
  return has_locks(FD) ? flock(FD, (int)argument[1]) : fail(EOPNOTSUPP);
}

static long lock_record(int fd, int command, long record) {
  struct flock lock;
  if (!has_locks(fd)) return fail(EOPNOTSUPP);
  memset(&lock, 0, sizeof lock);
  lock.l_start = (off_t)get_field(record, 0, 8);
  lock.l_len = (off_t)get_field(record, 8, 8);
  lock.l_type = (short)value_to_native(lock_types, COUNT(lock_types), (long)get_field(record, 20, 2), "lock type");
  lock.l_whence = (short)get_field(record, 22, 2);
  if (fcntl(fd, command, &lock) < 0) return -1;
  if (command != F_GETLK) return 0;
  set_field(record, 0, 8, (uint64_t)lock.l_start);
  set_field(record, 8, 8, (uint64_t)lock.l_len);
  set_field(record, 16, 4, (uint64_t)lock.l_pid);
  set_field(record, 20, 2, lock.l_type == F_RDLCK ? 1 : lock.l_type == F_UNLCK ? 2 : 3);
  return 0;
}

long sys_fcntl(const long *argument) {
  int flags;
  switch ((int)argument[1]) {
  case DUPFD:
    release_socket(-1);
    return fcntl(FD, F_DUPFD, (int)argument[2]);
  case GETFD:
    return fcntl(FD, F_GETFD);
  case SETFD:
    return fcntl(FD, F_SETFD, (int)argument[2] & 1);
  case GETFL:
    if ((flags = fcntl(FD, F_GETFL)) < 0) return -1;
    return (flags & O_ACCMODE) | (long)flags_to_darwin(status_flags, COUNT(status_flags), (unsigned)flags);
  case SETFL:
    return fcntl(FD, F_SETFL, (int)flags_to_native(status_flags, COUNT(status_flags), (unsigned)argument[2]));
  case GETLK:
    return lock_record(FD, F_GETLK, argument[2]);
  case SETLK:
    return lock_record(FD, F_SETLK, argument[2]);
  case SETLKW:
    return lock_record(FD, F_SETLKW, argument[2]);
  case FULLFSYNC:
    return release < OSX_10_3 ? fail(EINVAL) : fsync(FD);
  default:
    violation("fcntl command %d is not simulated", (int)argument[1]);
  }
}

long sys_select(const long *argument) {
  fd_set sets[3];
  struct timeval timeout;
  int ready, limit = (int)argument[0];
  size_t i, size = (size_t)(limit + 31) / 32 * 4;
  if (limit < 0 || limit > FD_SETSIZE) return fail(EINVAL);
  if (argument[4] != 0) {
    timeout.tv_sec = (long)get_field(argument[4], 0, sizeof(long));
    timeout.tv_usec = (int)get_field(argument[4], sizeof(long), 4);
    if ((unsigned long)timeout.tv_usec >= 1000000 || (unsigned long)timeout.tv_sec > 100000000) return fail(EINVAL);
    /* The first kernels wait for whole ticks: rounded down, but at least one. */
    if (release < OSX_10_2 && timeout.tv_sec + timeout.tv_usec > 0) {
      timeout.tv_usec -= timeout.tv_usec % TICK_MICROSECONDS;
      if (timeout.tv_sec + timeout.tv_usec == 0) timeout.tv_usec = TICK_MICROSECONDS;
    }
  }
  /* Linux's words are wider only on little-endian processors, where the bits fall in the same places. */
  memset(sets, 0, sizeof sets);
  for (i = 0; i < 3; i++) {
    if (argument[1 + i] != 0) memcpy(&sets[i], (void *)argument[1 + i], size);
  }
  ready = select(limit, &sets[0], &sets[1], &sets[2], argument[4] != 0 ? &timeout : NULL);
  for (i = 0; i < 3 && ready >= 0; i++) {
    if (argument[1 + i] != 0) memcpy((void *)argument[1 + i], &sets[i], size);
  }
  return ready;
}
