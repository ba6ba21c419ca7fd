/* Reading directories, and finding the current one's path, for which the kernel has no call. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel.h"

#define PATH_SIZE 1024

struct __directory {
  int fd;
  long next, end;
  int64_t position;
  /* Through 10.2, NFS cuts an entry in two unless this is a multiple of its 4096-byte blocks. */
  char entries[4096];
};

DIR *opendir(const char *path) {
  struct stat status;
  DIR *directory;
  int error = ENOTDIR;
  /* Without O_NONBLOCK, a named pipe would hang the call. */
  int fd = open(path, O_RDONLY | O_NONBLOCK);
  if (fd < 0) return NULL;
  if (fstat(fd, &status) < 0) {
    error = errno;
  } else if (S_ISDIR(status.st_mode)) {
    error = ENOMEM;
    if ((directory = malloc(sizeof *directory)) != NULL) {
      fcntl(fd, F_SETFD, FD_CLOEXEC);
      directory->fd = fd;
      directory->next = directory->end = 0;
      return directory;
    }
  }
  close(fd);
  errno = error;
  return NULL;
}

struct dirent *readdir(DIR *directory) {
  for (;;) {
    struct dirent *entry;
    if (directory->next >= directory->end) {
      directory->next = 0;
      directory->end = __kernel(SYS_getdirentries, directory->fd, directory->entries, sizeof directory->entries,
                                &directory->position);
      if (directory->end <= 0) return NULL;
    }
    entry = (struct dirent *)(directory->entries + directory->next);
    directory->next += entry->d_reclen;
    if (entry->d_ino != 0) return entry;
  }
}

int closedir(DIR *directory) {
  int fd = directory->fd;
  free(directory);
  return close(fd);
}

static int is_same_file(const struct stat *one, const struct stat *other) {
  return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

/* Appends the name of `child` to `parent`, which ends in a slash. A mount point's entry has the inode number of the
 * folder beneath it, so the second pass ignores the numbers. */
static int append_name(char *parent, const struct stat *child) {
  char *name = parent + strlen(parent);
  int pass, found = 0, error = ENOENT;
  for (pass = 0; pass < 2 && !found; pass++) {
    struct dirent *entry;
    struct stat status;
    DIR *directory;
    *name = 0;
    if ((directory = opendir(parent)) == NULL) return 0;
    while (!found && (errno = 0, entry = readdir(directory)) != NULL) {
      if (pass == 0 && entry->d_ino != child->st_ino) continue;
      strcpy(name, entry->d_name);
      if (lstat(parent, &status) == 0) found = is_same_file(&status, child);
      /* The entry that failed may be the one, and the caller will try again after EINTR. */
      else if (errno != ENOENT && error != EINTR)
        error = errno;
    }
    if (errno != 0 && error != EINTR) error = errno;
    closedir(directory);
  }
  errno = error;
  return found;
}

/* Builds the path backwards from `start`, and returns where it begins. */
static char *climb(struct stat here, const char *limit, char *start) {
  char upwards[2 * PATH_SIZE + 8];
  char *name = upwards;
  struct stat parent;
  *start = 0;
  for (; name < upwards + PATH_SIZE; here = parent) {
    strcpy(name, "../");
    name += 3;
    if (stat(upwards, &parent) < 0) return NULL;
    if (is_same_file(&parent, &here)) return start;
    if (!append_name(upwards, &here)) return NULL;
    if ((size_t)(start - limit) <= strlen(name)) break;
    start -= strlen(name);
    memcpy(start, name, strlen(name));
    *--start = '/';
  }
  errno = ERANGE;
  return NULL;
}

char *getcwd(char *path, size_t size) {
  struct stat here, named;
  const char *found;
  if (size < 2) {
    errno = ERANGE;
    return NULL;
  }
  if (stat(".", &here) < 0) return NULL;
  found = climb(here, path, path + size - 1);
  /* $PWD may go through symbolic links, so it is only for when a parent cannot be read. */
  if (found == NULL && errno == EACCES) {
    found = getenv("PWD");
    if (found == NULL || *found != '/' || strlen(found) >= size) return NULL;
    if (stat(found, &named) < 0 || !is_same_file(&named, &here)) return NULL;
  }
  if (found == NULL) return NULL;
  return *found == 0 ? strcpy(path, "/") : memmove(path, found, strlen(found) + 1);
}
