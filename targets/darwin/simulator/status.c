/* File status and directory entries, in the old layout and in the one with 64-bit inode numbers. */
#include "names.h"

#include <dirent.h>
#include <sys/stat.h>

#define LEAST_BUFFER 4096

typedef long status_writer(long record, const struct stat *status);

static void set_time(long record, size_t offset, const struct timespec *time) {
  set_field(record, offset, sizeof(long), (uint64_t)time->tv_sec);
  /* HFS+ keeps whole seconds. */
  set_field(record, offset + sizeof(long), sizeof(long), release >= MACOS_15 ? (uint64_t)time->tv_nsec : 0);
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

static long describe_descriptor(int fd, long record, status_writer *writer) {
  struct stat status;
  if (fstat(fd, &status) < 0) return -1;
  if (S_ISFIFO(status.st_mode) && release < OSX_10_4) status.st_mode ^= S_IFIFO ^ S_IFSOCK;
  return writer(record, &status);
}

static long describe_path(const long *argument, int flags, status_writer *writer) {
  char path[PATH_SIZE];
  struct stat status;
  int fork;
  if (!resolve_path(argument[0], path)) return -1;
  if (!strip_fork_suffix(path)) return fstatat(AT_FDCWD, path, &status, flags) < 0 ? -1 : writer(argument[1], &status);
  if (stat(path, &status) < 0 || (fork = open_fork(path, O_RDONLY)) < 0) return -1;
  status.st_size = lseek(fork, 0, SEEK_END);
  close(fork);
  return writer(argument[1], &status);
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

/* Returns the record's size. */
static size_t write_entry(long record, const struct dirent64 *entry, int is_wide) {
  char name[3 * sizeof entry->d_name];
  size_t length, start = is_wide ? 21 : 8, size;
  decompose_name(entry->d_name, name);
  if (strlen(name) > 255) strcpy(name, entry->d_name);
  length = strlen(name);
  size = (start + length + 8) & -(size_t)8;
  memset((void *)record, 0, size);
  set_field(record, 0, is_wide ? 8 : 4, entry->d_ino);
  set_field(record, is_wide ? 16 : 4, 2, size);
  set_field(record, is_wide ? 18 : 7, is_wide ? 2 : 1, length);
  set_field(record, is_wide ? 20 : 6, 1, entry->d_type == DT_LNK && release < OSX_10_3 ? DT_REG : entry->d_type);
  memcpy((char *)record + start, name, length);
  return size;
}

static long read_entries(const long *argument, int is_wide) {
  /* Decomposing can triple a name, so a third of the least buffer always fits. */
  uint64_t entries[LEAST_BUFFER / 3 / 8];
  ssize_t at, size;
  size_t used = 0;
  if ((unsigned)argument[2] < LEAST_BUFFER) violation("directories need a buffer of at least 4096 bytes");
  if (argument[3] == 0) return fail(EFAULT);
  if ((size = getdents64((int)argument[0], entries, sizeof entries)) < 0) return -1;
  for (at = 0; at < size;) {
    const struct dirent64 *entry = (const struct dirent64 *)((char *)entries + at);
    used += write_entry(argument[1] + (long)used, entry, is_wide);
    at += entry->d_reclen;
  }
  set_field(argument[3], 0, is_wide ? 8 : 4, 0);
  return (long)used;
}

long sys_getdirentries(const long *argument) {
  return read_entries(argument, 0);
}

long sys_getdirentries64(const long *argument) {
  return read_entries(argument, 1);
}
