/* Calls that take a path. */
#include "names.h"
#include "volumes.h"

#include <sys/time.h>

#define DARWIN_OPEN_FLAGS 0xe0f
#define DARWIN_CREATE 0x200

#define PATH_CALL(name, aim, call)                                                                                     \
  long sys_##name(const long *argument) {                                                                              \
    char path[PATH_SIZE];                                                                                              \
    return resolve_path(argument[0], path, aim) ? (call) : -1;                                                         \
  }

static const translation open_flags[] = {
    {1, O_WRONLY},    {2, O_RDWR},     {4, O_NONBLOCK}, {8, O_APPEND}, {DARWIN_CREATE, O_CREAT},
    {0x400, O_TRUNC}, {0x800, O_EXCL},
};

static long open_file(char *path, int darwin_flags, mode_t mode) {
  int flags = (int)flags_to_native(open_flags, COUNT(open_flags), (unsigned)darwin_flags);
  if (darwin_flags & ~DARWIN_OPEN_FLAGS) violation("10.0 would ignore some of the open flags %#x", darwin_flags);
  if ((flags & O_CREAT) && *path != 0 && path[strlen(path) - 1] == '/' && access(path, F_OK) < 0) return -1;
  /* Opening a terminal never makes it the controlling one on a Mac. */
  return strip_fork_suffix(path) ? open_fork(path, flags) : open(path, flags | O_NOCTTY, mode);
}

static long remove_file(const char *path) {
  release_link(path);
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

PATH_CALL(open, argument[1] & DARWIN_CREATE ? TO_CREATE : TO_FIND,
          open_file(path, (int)argument[1], (mode_t)argument[2] & 07777))
PATH_CALL(unlink, TO_REMOVE, remove_file(path))
PATH_CALL(chdir, TO_FIND, chdir(path))
PATH_CALL(chmod, TO_FIND, chmod(path, (mode_t)argument[1] & 07777))
PATH_CALL(chown, TO_FIND, chown(path, (uid_t)argument[1], (gid_t)argument[2]))
PATH_CALL(access, TO_FIND, (strip_fork_suffix(path), access(path, (int)argument[1])))
PATH_CALL(readlink, TO_FIND, readlink(path, (char *)argument[1], (unsigned)argument[2]))
PATH_CALL(mkdir, TO_CREATE, mkdir(path, (mode_t)argument[1] & 07777))
PATH_CALL(rmdir, TO_REMOVE, rmdir(path))
PATH_CALL(utimes, TO_FIND, set_times(path, argument[1]))

long sys_link(const long *argument) {
  char from[PATH_SIZE], to[PATH_SIZE];
  if (!resolve_path(argument[0], from, TO_FIND) || !resolve_path(argument[1], to, TO_CREATE)) return -1;
  return linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW);
}

long sys_symlink(const long *argument) {
  char path[PATH_SIZE];
  return resolve_path(argument[1], path, TO_CREATE) ? symlink((const char *)argument[0], path) : -1;
}

/* Before 10.2, HFS+ removes a rename's target as if it were a file, even if it is a folder. */
static int can_replace(const char *from, const char *to) {
  struct stat source, target;
  if (release >= OSX_10_2 || is_on_nfs(to) || lstat(from, &source) < 0 || lstat(to, &target) < 0) return 1;
  if (source.st_ino == target.st_ino) return 1;
  if (!S_ISDIR(source.st_mode)) release_link(to);
  return !S_ISDIR(target.st_mode);
}

long sys_rename(const long *argument) {
  char from[PATH_SIZE], to[PATH_SIZE];
  if (!resolve_path(argument[0], from, TO_REMOVE) || !resolve_path(argument[1], to, TO_CREATE)) return -1;
  if (strcmp(from, to) == 0 && !resolve_path(argument[1], to, TO_RESPELL)) return -1;
  return can_replace(from, to) ? rename(from, to) : fail(EISDIR);
}

long sys_umask(const long *argument) {
  return (long)umask((mode_t)argument[0] & 0777);
}
