/* File status, in the old layout and in the one with 64-bit inode numbers. */
#include "names.h"
#include "volumes.h"

#define HFS_ENTRY_SIZE 34
#define HFS_OLD_DOT_SIZE 12

typedef long status_writer(long record, const struct stat *status);

static void set_time(long record, size_t offset, const struct timespec *time) {
  set_field(record, offset, sizeof(long), (uint64_t)time->tv_sec);
  set_field(record, offset + sizeof(long), sizeof(long), (uint64_t)time->tv_nsec);
}

static long write_narrow(long record, const struct stat *status) {
  if (IS_64_BIT) violation("the old stat calls cut APFS's inode numbers short");
  memset((void *)record, 0, 96);
  set_field(record, 0, 4, status->st_dev);
  set_field(record, 4, 4, status->st_ino);
  set_field(record, 8, 2, status->st_mode);
  set_field(record, 10, 2, status->st_nlink);
  set_field(record, 12, 4, status->st_uid);
  set_field(record, 16, 4, status->st_gid);
  set_field(record, 20, 4, status->st_rdev);
  set_time(record, 24, &status->st_atim);
  set_time(record, 32, &status->st_mtim);
  set_time(record, 40, &status->st_ctim);
  set_field(record, 48, 8, (uint64_t)status->st_size);
  set_field(record, 56, 8, (uint64_t)status->st_blocks);
  set_field(record, 64, 4, (uint64_t)status->st_blksize);
  return 0;
}

static long write_wide(long record, const struct stat *status) {
  if (!IS_64_BIT) violation("stat64 is simulated only for 64-bit programs");
  memset((void *)record, 0, 144);
  set_field(record, 0, 4, status->st_dev);
  set_field(record, 4, 2, status->st_mode);
  set_field(record, 6, 2, status->st_nlink);
  set_field(record, 8, 8, status->st_ino);
  set_field(record, 16, 4, status->st_uid);
  set_field(record, 20, 4, status->st_gid);
  set_field(record, 24, 4, status->st_rdev);
  set_time(record, 32, &status->st_atim);
  set_time(record, 48, &status->st_mtim);
  set_time(record, 64, &status->st_ctim);
  set_time(record, 80, &status->st_mtim);
  set_field(record, 96, 8, (uint64_t)status->st_size);
  set_field(record, 104, 8, (uint64_t)status->st_blocks);
  set_field(record, 112, 4, (uint64_t)status->st_blksize);
  return 0;
}

/* HFS+ keeps whole seconds. 10.2 and 10.3 also show a modification's fraction while the file stays in their cache,
 * which here is for the life of the process that saw it change. */
static void round_times(struct stat *status) {
  const struct timespec *changed = &status->st_ctim;
  int is_cached = changed->tv_sec != start_time.tv_sec ? changed->tv_sec > start_time.tv_sec
                                                       : changed->tv_nsec >= start_time.tv_nsec;
  if (!is_cached || (release != OSX_10_2 && release != OSX_10_3)) status->st_mtim.tv_nsec = 0;
  status->st_atim.tv_nsec = status->st_ctim.tv_nsec = 0;
}

static const struct stat *as_on_volume(const char *path, struct stat *status) {
  if (release >= MACOS_15 || is_on_nfs(path)) return status;
  round_times(status);
  if (S_ISLNK(status->st_mode)) status->st_mode = S_IFLNK | 0755;
  /* A folder's link count and size follow from its number of entries. */
  status->st_nlink = (nlink_t)(S_ISDIR(status->st_mode) ? count_entries(path) : link_count(path, status));
  if (S_ISDIR(status->st_mode)) {
    status->st_size = (off_t)status->st_nlink * HFS_ENTRY_SIZE;
    if (release < OSX_10_2) status->st_size -= 2 * (HFS_ENTRY_SIZE - HFS_OLD_DOT_SIZE);
  }
  return status;
}

static long describe_descriptor(int fd, long record, status_writer *writer) {
  struct stat status;
  if (fstat(fd, &status) < 0) return -1;
  if (S_ISFIFO(status.st_mode) && release < OSX_10_4) status.st_mode ^= S_IFIFO ^ S_IFSOCK;
  return writer(record, as_on_volume(path_of_descriptor(fd), &status));
}

static long describe_path(const long *argument, int flags, status_writer *writer) {
  char path[PATH_SIZE];
  struct stat status;
  int fork;
  if (!resolve_path(argument[0], path, TO_FIND)) return -1;
  if (strip_fork_suffix(path)) {
    if (stat(path, &status) < 0 || (fork = open_fork(path, O_RDONLY)) < 0) return -1;
    status.st_size = lseek(fork, 0, SEEK_END);
    close(fork);
  } else if (fstatat(AT_FDCWD, path, &status, flags) < 0) {
    return -1;
  }
  return writer(argument[1], as_on_volume(path, &status));
}

long sys_stat(const long *argument) {
  return describe_path(argument, 0, write_narrow);
}

long sys_lstat(const long *argument) {
  return describe_path(argument, AT_SYMLINK_NOFOLLOW, write_narrow);
}

long sys_fstat(const long *argument) {
  return describe_descriptor((int)argument[0], argument[1], write_narrow);
}

long sys_stat64(const long *argument) {
  return describe_path(argument, 0, write_wide);
}

long sys_lstat64(const long *argument) {
  return describe_path(argument, AT_SYMLINK_NOFOLLOW, write_wide);
}

long sys_fstat64(const long *argument) {
  return describe_descriptor((int)argument[0], argument[1], write_wide);
}
