/* SQLite repeats an interrupted open, read, write or truncation, but takes EINTR from any other call for an I/O error.
 * A file server can interrupt them all. */
#include "system/posix.h"
#include "system/sqlite-library.h"

#include <sys/stat.h>
#include <stdarg.h>

#define RETURN_REPEATED(call)                                                                                          \
  int result;                                                                                                          \
  while ((result = (call)) < 0 && errno == EINTR) continue;                                                            \
  return result

int ts_sqlite_sync(int fd) {
  RETURN_REPEATED(fsync(fd));
}

static int repeat_access(const char *path, int mode) {
  RETURN_REPEATED(access(path, mode));
}

static int repeat_stat(const char *path, struct stat *status) {
  RETURN_REPEATED(stat(path, status));
}

static int repeat_lstat(const char *path, struct stat *status) {
  RETURN_REPEATED(lstat(path, status));
}

static int repeat_fstat(int fd, struct stat *status) {
  RETURN_REPEATED(fstat(fd, status));
}

static int repeat_unlink(const char *path) {
  RETURN_REPEATED(unlink(path));
}

static int repeat_fchmod(int fd, mode_t mode) {
  RETURN_REPEATED(fchmod(fd, mode));
}

static ssize_t repeat_readlink(const char *path, char *target, size_t size) {
  RETURN_REPEATED((int)readlink(path, target, size));
}

static int control(int fd, int command, void *argument) {
  RETURN_REPEATED(fcntl(fd, command, argument));
}

/* As in any C library, an integer argument travels as a pointer. */
static int repeat_fcntl(int fd, int command, ...) {
  va_list arguments;
  void *argument;
  va_start(arguments, command);
  argument = va_arg(arguments, void *);
  va_end(arguments);
  return control(fd, command, argument);
}

void ts_sqlite_repeat_interrupted_calls(void) {
  sqlite3_vfs *system = sqlite3_vfs_find(NULL);
#define REPLACE(name) system->xSetSystemCall(system, #name, (sqlite3_syscall_ptr)repeat_##name)
  REPLACE(access);
  REPLACE(stat);
  REPLACE(lstat);
  REPLACE(fstat);
  REPLACE(unlink);
  REPLACE(fchmod);
  REPLACE(readlink);
  REPLACE(fcntl);
}
