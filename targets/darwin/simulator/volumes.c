#include "volumes.h"
#include "names.h"

#include <sys/xattr.h>

/* Holds the link count less the true number of names. */
#define SURPLUS_ATTRIBUTE "user.tsc2c.surplus-links"

static const char *nfs_folder(void) {
  static char *folder;
  const char *setting = getenv("TSC2C_SIM_NFS");
  if (folder == NULL && setting != NULL && (folder = realpath(setting, NULL)) == NULL) {
    violation("TSC2C_SIM_NFS must name a folder, and %s does not", setting);
  }
  return folder;
}

static void find_existing_part(const char *path, char *real) {
  char part[PATH_SIZE + 2];
  sprintf(part, "%s%s", *path == '/' ? "" : "./", path);
  while (realpath(*part != 0 ? part : "/", real) == NULL && strchr(part, '/') != NULL) *strrchr(part, '/') = 0;
}

int is_on_nfs(const char *path) {
  const char *folder = nfs_folder();
  char real[PATH_SIZE] = "";
  int error = errno;
  size_t size;
  if (folder == NULL) return 0;
  find_existing_part(path, real);
  errno = error;
  size = strlen(folder);
  return size == 1 || (strncmp(real, folder, size) == 0 && (real[size] == 0 || real[size] == '/'));
}

const char *path_of_descriptor(int fd) {
  static char path[32];
  sprintf(path, "/proc/self/fd/%d", fd);
  return path;
}

int is_open_on_nfs(int fd) {
  return is_on_nfs(path_of_descriptor(fd));
}

long link_count(const char *path, const struct stat *status) {
  char surplus[24] = "0";
  if (release < OSX_10_2 && S_ISREG(status->st_mode)) getxattr(path, SURPLUS_ATTRIBUTE, surplus, sizeof surplus - 1);
  return (long)status->st_nlink + atol(surplus);
}

void set_link_count(int fd, const struct stat *status, long count) {
  char surplus[24];
  if (count == (long)status->st_nlink) {
    fremovexattr(fd, SURPLUS_ATTRIBUTE);
  } else {
    fsetxattr(fd, SURPLUS_ATTRIBUTE, surplus, (size_t)sprintf(surplus, "%ld", count - (long)status->st_nlink), 0);
  }
}

void release_link(const char *path) {
  struct stat status;
  if (release >= OSX_10_2 || lstat(path, &status) < 0 || status.st_nlink < 2 || link_count(path, &status) > 1) return;
  if (truncate(path, 0) == 0) removexattr(path, SURPLUS_ATTRIBUTE);
}
