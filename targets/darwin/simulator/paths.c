/* Calls that take a path. */
#include "names.h"

#include <sys/stat.h>
#include <sys/time.h>

#define DARWIN_OPEN_FLAGS 0xe0f

#define PATH_CALL(name, call)                                                                                          \
  long sys_##name(const long *argument) {                                                                              \
    char path[PATH_SIZE];                                                                                              \
    return resolve_path(argument[0], path) ? (call) : -1;                                                              \
  }

static const translation open_flags[] = {
    {1, O_WRONLY}, {2, O_RDWR}, {4, O_NONBLOCK}, {8, O_APPEND}, {0x200, O_CREAT}, {0x400, O_TRUNC}, {0x800, O_EXCL},
};

static long open_file(char *path, int darwin_flags, mode_t mode) {
  int flags = (int)flags_to_native(open_flags, COUNT(open_flags), (unsigned)darwin_flags);
  if (darwin_flags & ~DARWIN_OPEN_FLAGS) violation("10.0 would ignore some of the open flags %#x", darwin_flags);
  /* Opening a terminal never makes it the controlling one on a Mac. */
  return strip_fork_suffix(path) ? open_fork(path, flags) : open(path, flags | O_NOCTTY, mode);
}

static long remove_file(const char *path) {
  return unlink(path) == 0 ? 0 : fail(errno == EISDIR ? EPERM : errno);
}

static long set_times(const char *path, long darwin_times) {
  struct timeval times[2];
  size_t i;
  for (i = 0; i < 2 && darwin_times != 0; i++) {
    times[i].tv_sec = (long)get_field(darwin_times, 2 * i * sizeof(long), sizeof(long));
    times[i].tv_usec = (int)get_field(darwin_times, (2 * i + 1) * sizeof(long), 4);
  }
  return utimes(path, darwin_times != 0 ? times : NULL);
}

PATH_CALL(open, open_file(path, (int)argument[1], (mode_t)argument[2] & 07777))
PATH_CALL(unlink, remove_file(path))
PATH_CALL(chdir, chdir(path))
PATH_CALL(chmod, chmod(path, (mode_t)argument[1] & 07777))
PATH_CALL(chown, chown(path, (uid_t)argument[1], (gid_t)argument[2]))
PATH_CALL(access, (strip_fork_suffix(path), access(path, (int)argument[1])))
PATH_CALL(readlink, readlink(path, (char *)argument[1], (unsigned)argument[2]))
PATH_CALL(mkdir, mkdir(path, (mode_t)argument[1] & 07777))
PATH_CALL(rmdir, rmdir(path))
PATH_CALL(utimes, set_times(path, argument[1]))

long sys_link(const long *argument) {
  char from[PATH_SIZE], to[PATH_SIZE];
  if (!resolve_path(argument[0], from) || !resolve_path(argument[1], to)) return -1;
  return linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW);
}

long sys_symlink(const long *argument) {
  char path[PATH_SIZE];
  return resolve_path(argument[1], path) ? symlink((const char *)argument[0], path) : -1;
}

long sys_rename(const long *argument) {
  char from[PATH_SIZE], to[PATH_SIZE];
  if (!resolve_path(argument[0], from) || !resolve_path(argument[1], to)) return -1;
  if (strcmp(from, to) == 0 && !resolve_as_spelt(argument[1], to)) return -1;
  return rename(from, to);
}

long sys_umask(const long *argument) {
  return (long)umask((mode_t)argument[0] & 0777);
}
