#include "system/posix.h"
#include "system/files.h"
#include "system/even.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <dirent.h>
#include <stdio.h>

#ifdef __APPLE__
#define TIME_OF(status, letter) (status)->st_##letter##timespec
#else
#define TIME_OF(status, letter) (status)->st_##letter##tim
#endif

#define RETURN_NAMED_CALL(call)                                                                                        \
  char name[TS_NAME_SIZE];                                                                                             \
  if (!ts_path_to_bytes(path, name)) return -errno;                                                                    \
  TS_RETURN_CALL(call)
#define RETURN_PATH_CALL(call, use) RETURN_NAMED_CALL(ts_even_path(call, name, use))

ts_i32 ts_keep_private(ts_i32 fd) {
  if (fd >= 0) fcntl(fd, F_SETFD, FD_CLOEXEC);
  return fd;
}

static ts_i32 open_path(ts_string *path, int flags, ts_i32 mode) {
  RETURN_PATH_CALL(open(name, flags, mode), flags & O_CREAT ? TS_WRITES : TS_FINDS);
}

ts_i32 ts_file_open(ts_string *path, ts_i32 flags, ts_i32 mode) {
  int native = flags & 3;
  if (flags & 0100) native |= O_CREAT;
  if (flags & 0200) native |= O_EXCL;
  if (flags & 01000) native |= O_TRUNC;
  if (flags & 02000) native |= O_APPEND;
  if (flags & 04000) native |= O_NONBLOCK;
#ifdef __linux__
  return open_path(path, native | O_CLOEXEC, mode);
#else
  return ts_keep_private(open_path(path, native, mode));
#endif
}

ts_i32 ts_file_close(ts_i32 fd) {
  /* The descriptor is gone even after EINTR. */
  return close(fd) < 0 && errno != EINTR ? -errno : 0;
}

ts_i32 ts_file_read(ts_i32 fd, ts_view *bytes, ts_i32 offset, ts_i32 length) {
  TS_RETURN_CALL(ts_even_read(fd, TS_BYTES(bytes) + offset, (size_t)length));
}

ts_i32 ts_file_write(ts_i32 fd, ts_view *bytes, ts_i32 offset, ts_i32 length) {
  TS_RETURN_CALL(write(fd, TS_BYTES(bytes) + offset, (size_t)length));
}

double ts_file_seek(ts_i32 fd, double offset, int relative) {
  off_t position = lseek(fd, (off_t)ts_f64_to_i64(offset), relative ? SEEK_CUR : SEEK_SET);
  return position < 0 ? -errno : ts_i64_to_f64(position);
}

ts_i32 ts_file_truncate(ts_i32 fd, double length) {
  TS_RETURN_CALL(ftruncate(fd, (off_t)ts_f64_to_i64(length)));
}

ts_i32 ts_file_sync(ts_i32 fd) {
#ifdef F_FULLFSYNC
  /* A Mac's fsync stops at the drive's cache. */
  if (fcntl(fd, F_FULLFSYNC, 0) == 0) return 0;
#endif
  TS_RETURN_CALL(fsync(fd));
}

ts_i32 ts_file_lock(ts_i32 fd, int waits) {
  TS_RETURN_CALL(flock(fd, waits ? LOCK_EX : LOCK_EX | LOCK_NB));
}

ts_i32 ts_file_chmod(ts_i32 fd, ts_i32 mode) {
  TS_RETURN_CALL(fchmod(fd, (mode_t)mode));
}

ts_i32 ts_file_chown(ts_i32 fd, ts_i32 user, ts_i32 group) {
  TS_RETURN_CALL(fchown(fd, (uid_t)user, (gid_t)group));
}

static void report_time(double *field, time_t seconds, long nanoseconds) {
  field[3] = (double)nanoseconds;
  field[0] = (double)seconds * 1e3 + field[3] / 1e6;
}

static int report_status(int result, const struct stat *status, ts_view *fields) {
  double *field = (double *)fields->data;
  if (result < 0) return result;
  field[0] = (double)status->st_dev;
  field[1] = (double)status->st_mode;
  field[2] = (double)status->st_nlink;
  field[3] = (double)status->st_uid;
  field[4] = (double)status->st_gid;
  field[5] = (double)status->st_rdev;
  field[6] = (double)status->st_blksize;
  field[7] = (double)status->st_ino;
  field[8] = ts_i64_to_f64(status->st_size);
  field[9] = ts_i64_to_f64(status->st_blocks);
  report_time(field + 10, status->st_atime, TIME_OF(status, a).tv_nsec);
  report_time(field + 11, status->st_mtime, ts_even_modified_nanoseconds(status));
  report_time(field + 12, status->st_ctime, TIME_OF(status, c).tv_nsec);
  field[16] = (int)(status->st_ino & 0xffff);
  return 0;
}

ts_i32 ts_file_stat(ts_i32 fd, ts_view *fields) {
  struct stat status;
  TS_RETURN_CALL(report_status(fstat(fd, &status), &status, fields));
}

ts_i32 ts_path_stat(ts_string *path, int follow, ts_view *fields) {
  struct stat status;
  RETURN_PATH_CALL(report_status(follow ? stat(name, &status) : lstat(name, &status), &status, fields), TS_FINDS);
}

ts_i32 ts_path_access(ts_string *path, ts_i32 mode) {
  RETURN_PATH_CALL(access(name, mode), TS_FINDS);
}

ts_i32 ts_path_chmod(ts_string *path, ts_i32 mode) {
  RETURN_PATH_CALL(chmod(name, (mode_t)mode), TS_FINDS);
}

ts_i32 ts_path_chown(ts_string *path, ts_i32 user, ts_i32 group) {
  RETURN_PATH_CALL(chown(name, (uid_t)user, (gid_t)group), TS_FINDS);
}

/* The result lasts until the next call. */
static struct timeval *times_of(double accessed_ms, double modified_ms) {
  static struct timeval times[2];
  int i;
  for (i = 0; i < 2; i++) {
    double ms = i == 0 ? accessed_ms : modified_ms;
    double seconds = ts_floor(ms / 1e3);
    times[i].tv_sec = (long)ts_f64_to_i64(seconds);
    times[i].tv_usec = (int)((ms - seconds * 1e3) * 1e3);
  }
  return times;
}

ts_i32 ts_path_utimes(ts_string *path, double accessed_ms, double modified_ms) {
  RETURN_PATH_CALL(utimes(name, times_of(accessed_ms, modified_ms)), TS_FINDS);
}

#ifdef __linux__
#define OF_LINK(own_call, usual_call) own_call
#else
#define OF_LINK(own_call, usual_call) (refuse_link(name) < 0 ? -1 : usual_call)

static int refuse_link(const char *name) {
  struct stat status;
  if (lstat(name, &status) < 0) return -1;
  if ((status.st_mode & S_IFMT) != S_IFLNK) return 0;
  errno = ENOSYS;
  return -1;
}
#endif

ts_i32 ts_link_utimes(ts_string *path, double accessed_ms, double modified_ms) {
  struct timeval *times = times_of(accessed_ms, modified_ms);
  RETURN_PATH_CALL(OF_LINK(lutimes(name, times), utimes(name, times)), TS_FINDS);
}

ts_i32 ts_link_chown(ts_string *path, ts_i32 user, ts_i32 group) {
  RETURN_PATH_CALL(OF_LINK(lchown(name, (uid_t)user, (gid_t)group), chown(name, (uid_t)user, (gid_t)group)), TS_FINDS);
}

ts_i32 ts_file_utimes(ts_i32 fd, double accessed_ms, double modified_ms) {
#ifdef __linux__
  TS_RETURN_CALL(futimes(fd, times_of(accessed_ms, modified_ms)));
#else
  (void)fd, (void)accessed_ms, (void)modified_ms;
  return -ENOSYS;
#endif
}

ts_i32 ts_path_mkdir(ts_string *path, ts_i32 mode) {
  RETURN_NAMED_CALL(ts_even_mkdir(name, (mode_t)mode));
}

ts_i32 ts_path_rmdir(ts_string *path) {
  RETURN_NAMED_CALL(ts_even_rmdir(name));
}

ts_i32 ts_path_unlink(ts_string *path) {
  RETURN_PATH_CALL(unlink(name), TS_UNLINKS);
}

ts_i32 ts_path_chdir(ts_string *path) {
  RETURN_PATH_CALL(chdir(name), TS_FINDS);
}

static ts_i32 call_with_paths(int (*call)(const char *, const char *), ts_string *from, ts_string *to) {
  char first[TS_NAME_SIZE], second[TS_NAME_SIZE];
  if (!ts_path_to_bytes(from, first) || !ts_path_to_bytes(to, second)) return -errno;
  TS_RETURN_CALL(call(first, second));
}

ts_i32 ts_path_rename(ts_string *from, ts_string *to) {
  return call_with_paths(ts_even_rename, from, to);
}

static int make_link(const char *from, const char *to) {
  return ts_even_path(ts_even_path(link(from, to), from, TS_FINDS), to, TS_MAKES);
}

ts_i32 ts_path_link(ts_string *from, ts_string *to) {
  return call_with_paths(make_link, from, to);
}

static int make_symlink(const char *target, const char *name) {
  return ts_even_path(symlink(target, name), name, TS_MAKES);
}

ts_i32 ts_path_symlink(ts_string *from, ts_string *to) {
  return call_with_paths(make_symlink, from, to);
}

static ts_i32 last_error;

ts_i32 ts_last_error(void) {
  return last_error;
}

static ts_i32 read_link(ts_string *path, char *target) {
  RETURN_PATH_CALL((int)readlink(name, target, TS_NAME_SIZE - 1), TS_FINDS);
}

ts_string *ts_path_readlink(ts_string *path) {
  char target[TS_NAME_SIZE];
  last_error = read_link(path, target);
  if (last_error < 0) return NULL;
  target[last_error] = 0;
  return ts_name_from_bytes(target);
}

static ts_i32 get_directory(char *name) {
  TS_RETURN_CALL(getcwd(name, TS_NAME_SIZE) ? 0 : -1);
}

ts_string *ts_current_directory(void) {
  char name[TS_NAME_SIZE];
  last_error = get_directory(name);
  return last_error < 0 ? NULL : ts_name_from_bytes(name);
}

static DIR *directory;
static ts_i32 entry_type;

ts_i32 ts_directory_open(ts_string *path) {
  RETURN_PATH_CALL((directory = opendir(name)) != NULL ? 0 : -1, TS_FINDS);
}

ts_string *ts_directory_next(void) {
  for (;;) {
    struct dirent *entry;
    errno = 0;
    entry = readdir(directory);
    if (entry == NULL && errno == EINTR) continue;
    if (entry == NULL) break;
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    entry_type = entry->d_type << 12;
    return ts_name_from_bytes(entry->d_name);
  }
  last_error = -errno;
  closedir(directory);
  return NULL;
}

ts_i32 ts_directory_entry_type(void) {
  return entry_type;
}
