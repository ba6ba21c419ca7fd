/* Takes the place of runtime-c/system/even.c, so that the probe sees the kernel's own answers. */
#include "system/posix.h"
#include "system/even.h"
#include "uneven.h"

#include <sys/attr.h>

void leave_kernel_uneven(void) {}

int ts_even_path(int result, const char *name, ts_path_use use) {
  (void)name, (void)use;
  return result;
}

int ts_even_mkdir(const char *name, mode_t mode) {
  return mkdir(name, mode);
}

int ts_even_rmdir(const char *name) {
  return rmdir(name);
}

int ts_even_rename(const char *from, const char *to) {
  return rename(from, to);
}

int ts_even_exchange(const char *first, const char *second) {
  return exchangedata(first, second, 0);
}

int ts_even_read(int fd, void *bytes, size_t size) {
  return (int)read(fd, bytes, size);
}

int ts_even_shutdown(int fd, int how) {
  return shutdown(fd, how);
}

long ts_even_modified_nanoseconds(const struct stat *status) {
  return status->st_mtimespec.tv_nsec;
}
