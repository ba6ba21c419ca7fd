/* Resource forks, Finder information and exchangedata. Linux keeps the first two in extended attributes, which on
 * most file systems hold about 4 KB. */
#include "names.h"
#include "volumes.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <sys/xattr.h>

#define FORK_ATTRIBUTE "user.com.apple.ResourceFork"
#define FINDER_ATTRIBUTE "user.com.apple.FinderInfo"
#define FORK_LIMIT 65536
#define FINDER_INFO_SIZE 32
#define FINDER_INFO_BIT 0x4000

/* For each descriptor that is a fork, the path of its file. */
static char *owners[DESCRIPTOR_LIMIT];

static int strip_suffix(char *path, const char *suffix) {
  struct stat status;
  char *start = path + strlen(path) - strlen(suffix);
  if (strlen(path) <= strlen(suffix) || strcmp(start, suffix) != 0) return 0;
  *start = 0;
  if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && !is_on_nfs(path)) return 1;
  *start = '/';
  return 0;
}

int strip_fork_suffix(char *path) {
  return strip_suffix(path, "/..namedfork/rsrc") || (release <= OSX_10_5 && strip_suffix(path, "/rsrc"));
}

int open_fork(const char *path, int flags) {
  static char bytes[FORK_LIMIT];
  int writing = (flags & O_ACCMODE) != O_RDONLY, fd;
  ssize_t size = flags & O_TRUNC ? 0 : getxattr(path, FORK_ATTRIBUTE, bytes, sizeof bytes);
  if (access(path, writing ? W_OK : R_OK) < 0 || (fd = memfd_create("fork", 0)) < 0) return -1;
  if (fd >= DESCRIPTOR_LIMIT || (size > 0 && pwrite(fd, bytes, (size_t)size, 0) != size)) {
    close(fd);
    return (int)fail(EMFILE);
  }
  fcntl(fd, F_SETFL, flags & O_APPEND);
  if (writing) owners[fd] = realpath(path, NULL);
  if (flags & O_TRUNC) removexattr(path, FORK_ATTRIBUTE);
  return fd;
}

long save_fork(int fd, long result) {
  static char bytes[FORK_LIMIT];
  ssize_t size;
  if (result < 0 || fd >= DESCRIPTOR_LIMIT || owners[fd] == NULL) return result;
  size = pread(fd, bytes, sizeof bytes, 0);
  return size < 0 || setxattr(owners[fd], FORK_ATTRIBUTE, bytes, (size_t)size, 0) < 0 ? -1 : result;
}

void forget_fork(int fd) {
  if (fd < 0 || fd >= DESCRIPTOR_LIMIT) return;
  free(owners[fd]);
  owners[fd] = NULL;
}

static int finder_request(const long *argument, char *path, size_t size) {
  size_t i;
  if (get_field(argument[1], 0, 2) != 5 || (size_t)argument[3] < size) return fail(EINVAL), 0;
  for (i = 4; i < 24; i += 4) {
    if (get_field(argument[1], i, 4) != (i == 4 ? FINDER_INFO_BIT : 0)) violation("only Finder info is simulated");
  }
  if (!resolve_path(argument[0], path, TO_FIND) || access(path, F_OK) < 0) return 0;
  return is_on_nfs(path) ? (fail(EOPNOTSUPP), 0) : 1;
}

long sys_getattrlist(const long *argument) {
  char path[PATH_SIZE], *info = (char *)argument[2] + 4;
  if (!finder_request(argument, path, 4 + FINDER_INFO_SIZE)) return -1;
  set_field(argument[2], 0, 4, 4 + FINDER_INFO_SIZE);
  if (getxattr(path, FINDER_ATTRIBUTE, info, FINDER_INFO_SIZE) < 0) memset(info, 0, FINDER_INFO_SIZE);
  return 0;
}

long sys_setattrlist(const long *argument) {
  char path[PATH_SIZE];
  if (!finder_request(argument, path, FINDER_INFO_SIZE)) return -1;
  return setxattr(path, FINDER_ATTRIBUTE, (void *)argument[2], FINDER_INFO_SIZE, 0);
}

typedef struct {
  int fd;
  struct stat status;
  char *data, fork[FORK_LIMIT];
  ssize_t fork_size;
  long links;
} contents;

static int read_contents(const char *path, contents *file) {
  if ((file->fd = open(path, O_RDWR)) < 0 || fstat(file->fd, &file->status) < 0) return 0;
  if (!S_ISREG(file->status.st_mode)) return fail(EINVAL), 0;
  file->links = link_count(path, &file->status);
  file->fork_size = fgetxattr(file->fd, FORK_ATTRIBUTE, file->fork, FORK_LIMIT);
  file->data = malloc((size_t)file->status.st_size + 1);
  return file->data != NULL && read(file->fd, file->data, (size_t)file->status.st_size) == file->status.st_size;
}

static int write_contents(int fd, const contents *file) {
  struct timespec times[2];
  times[0] = file->status.st_atim;
  times[1] = file->status.st_mtim;
  fremovexattr(fd, FORK_ATTRIBUTE);
  if (file->fork_size > 0 && fsetxattr(fd, FORK_ATTRIBUTE, file->fork, (size_t)file->fork_size, 0) < 0) return 0;
  if (pwrite(fd, file->data, (size_t)file->status.st_size, 0) != file->status.st_size) return 0;
  if (ftruncate(fd, file->status.st_size) < 0) return 0;
  futimens(fd, times);
  return 1;
}

/* Both forks and the modification time move. The inode, mode and Finder information stay with the name.
 * Before 10.2 the link counts move too, and from then until 10.5 a file with several names is refused. */
static int exchange(const char *first, const char *second) {
  static contents one, other;
  errno = EIO;
  if (!read_contents(first, &one) || !read_contents(second, &other)) return errno;
  if (one.status.st_dev != other.status.st_dev) return EXDEV;
  if (one.status.st_ino == other.status.st_ino) return EINVAL;
  if (release < OSX_10_2) {
    set_link_count(one.fd, &one.status, other.links);
    set_link_count(other.fd, &other.status, one.links);
  } else if (release < OSX_10_5 && (one.links > 1 || other.links > 1)) {
    return EINVAL;
  }
  return write_contents(one.fd, &other) && write_contents(other.fd, &one) ? 0 : errno;
}

/* The copying is done by a process of its own, so that killing the program cannot leave it half done. */
long sys_exchangedata(const long *argument) {
  char first[PATH_SIZE], second[PATH_SIZE];
  int status;
  pid_t worker;
  if (!resolve_path(argument[0], first, TO_FIND) || !resolve_path(argument[1], second, TO_FIND)) return -1;
  /* APFS and NFS have no such operation. */
  if (release >= MACOS_15 || is_on_nfs(first) || is_on_nfs(second)) return fail(ENOTSUP);
  if ((worker = fork()) == 0) {
    setsid();
    _exit(exchange(first, second));
  }
  if (worker < 0 || waitpid(worker, &status, 0) < 0) return -1;
  return status == 0 ? 0 : fail(WIFEXITED(status) ? WEXITSTATUS(status) : EIO);
}
