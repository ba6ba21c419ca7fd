#include "system/posix.h"
#include "system/even.h"

#ifdef __APPLE__

#include "core/utf8.h"

#include <sys/attr.h>

static int fail_with(int error) {
  errno = error;
  return -1;
}

/* Through 10.4, HFS+ takes only UTF-8, less U+FFFE and U+FFFF. On 10.0 it takes nothing beyond those either. */
static int has_refused_character(const char *name) {
  const unsigned char *at;
  for (at = (const unsigned char *)name; *at != 0; at++) {
    if (at[0] >= 0xf0 && ts_darwin_release() < TS_OSX_10_1) return 1;
    if (at[0] == 0xef && at[1] == 0xbf && at[2] >= 0xbe) return 1;
  }
  return ts_utf8_decode((const unsigned char *)name, (ts_i32)strlen(name), 1) == NULL;
}

int ts_even_path(int result, const char *name, ts_path_use use) {
  struct stat status;
  int error = errno;
  if (result >= 0) return result;
  if (error == EINVAL && has_refused_character(name) && lstat(name, &status) < 0) {
    return fail_with(use == TS_WRITES || use == TS_MAKES ? EILSEQ : ENOENT);
  }
  if (error != EISDIR) return fail_with(error);
  /* 10.0 says this of a path through a file. Only then does stat, which has nothing against folders, say it too. */
  if (stat(name, &status) < 0) return fail_with(errno == EISDIR ? ENOTDIR : errno == EINTR ? EINTR : EISDIR);
  /* Before 10.2 it is also the answer to any change of a folder whose name is given with a slash after it. */
  return fail_with(use == TS_MAKES ? EEXIST : use == TS_UNLINKS ? EPERM : EISDIR);
}

/* Before 10.2, a folder cannot be made, removed or renamed under a name that ends in a slash. */
static const char *folder_name(const char *name, char *buffer) {
  size_t length = strlen(name);
  if (length == 0 || name[length - 1] != '/' || ts_darwin_release() >= TS_OSX_10_2) return name;
  strcpy(buffer, name);
  while (length > 1 && buffer[length - 1] == '/') buffer[--length] = 0;
  return buffer;
}

int ts_even_mkdir(const char *name, mode_t mode) {
  char buffer[TS_NAME_SIZE];
  name = folder_name(name, buffer);
  return ts_even_path(mkdir(name, mode), name, TS_MAKES);
}

int ts_even_rmdir(const char *name) {
  char buffer[TS_NAME_SIZE];
  return ts_even_path(rmdir(folder_name(name, buffer)), name, TS_FINDS);
}

static int is_folder(const char *name, struct stat *status) {
  return lstat(name, status) == 0 && S_ISDIR(status->st_mode);
}

/* Before 10.2, HFS+ cannot put a folder in the place of an empty one. */
static int rename_folder(const char *from, const char *to) {
  struct stat target;
  int error;
  if (rename(from, to) == 0) return 0;
  if ((error = errno) != EISDIR || !is_folder(to, &target)) return fail_with(error);
  if (rmdir(to) < 0) return -1;
  if (rename(from, to) == 0) return 0;
  error = errno;
  if (mkdir(to, 0) == 0) chmod(to, target.st_mode & 07777);
  return fail_with(error);
}

int ts_even_rename(const char *from, const char *to) {
  char source[TS_NAME_SIZE], target[TS_NAME_SIZE];
  struct stat status;
  int result = ts_darwin_release() < TS_OSX_10_2 && is_folder(folder_name(from, source), &status)
                   ? rename_folder(folder_name(from, source), folder_name(to, target))
                   : rename(from, to);
  return ts_even_path(ts_even_path(result, from, TS_FINDS), to, TS_WRITES);
}

/* Before 10.2 the link counts are swapped too, after which removing one name frees contents that others still use. */
int ts_even_exchange(const char *first, const char *second) {
  struct stat one, other;
  int result;
  if (ts_darwin_release() < TS_OSX_10_2) {
    if (ts_even_path(stat(first, &one), first, TS_FINDS) < 0) return -1;
    if (ts_even_path(stat(second, &other), second, TS_FINDS) < 0) return -1;
    if (one.st_nlink > 1 || other.st_nlink > 1) return fail_with(ENOTSUP);
  }
  result = exchangedata(first, second, 0);
  return ts_even_path(ts_even_path(result, first, TS_FINDS), second, TS_FINDS);
}

/* NFS, and HFS+ on 10.3, say EPERM of a folder. */
int ts_even_read(int fd, void *bytes, size_t size) {
  struct stat status;
  int count = (int)read(fd, bytes, size);
  if (count >= 0 || errno != EPERM) return count;
  return fstat(fd, &status) < 0 ? -1 : fail_with(S_ISDIR(status.st_mode) ? EISDIR : EPERM);
}

/* Through 10.4, a connection that has been reset is an invalid argument. */
int ts_even_shutdown(int fd, int how) {
  return shutdown(fd, how) == 0 ? 0 : fail_with(errno == EINVAL ? ENOTCONN : errno);
}

/* HFS+ stores whole seconds, yet on 10.2 and 10.3 it shows a fraction for as long as the file is cached. It never shows
 * one for the time of change, which tells it from the volumes whose fractions last. */
long ts_even_modified_nanoseconds(const struct stat *status) {
  long shown = status->st_mtimespec.tv_nsec;
  return shown != 0 && status->st_ctimespec.tv_nsec == 0 && ts_darwin_release() < TS_OSX_10_4 ? 0 : shown;
}

#endif
