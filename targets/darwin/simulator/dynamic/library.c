/* System calls go to the same handlers as a static program's. Functions that are alike in both systems are glibc's. */
#include "library.h"
#include "simulator.h"

#include <math.h>
#include <pthread.h>
#include <time.h>

#define GET_TERMINAL 0x40487413
#define SET_TERMINAL 0x80487414

enum {
#define CALL(number, name, since) CALL_##name = number,
#include "calls.def"
#undef CALL
  CALL_NONE = 0
};

int is_forked;
static __thread int program_errno;

/* The handlers share state without locks, so another thread may only answer down a pipe. */
static long call_from_other_thread(long number, int fd, const void *bytes, size_t size) {
  long result;
  if (number != CALL_write && number != CALL_close) violation("call %ld is simulated only on the main thread", number);
  result = number == CALL_write ? write(fd, bytes, size) : close(fd);
  if (result < 0) program_errno = darwin_error(errno);
  return result;
}

long library_call(long number, long a, long b, long c, long d, long e, long f) {
  long argument[6], result;
  int error;
  if (gettid() != getpid()) return call_from_other_thread(number, (int)a, (void *)b, (size_t)c);
  argument[0] = a, argument[1] = b, argument[2] = c, argument[3] = d, argument[4] = e, argument[5] = f;
  if ((error = system_call(number, argument, &result)) != 0) program_errno = error;
  return result;
}

#define CALL3(name, a, b, c) library_call(CALL_##name, (long)(a), (long)(b), (long)(c), 0, 0, 0)

/* clang-format off */
#define PLAIN_CALLS(X)                                                                                                 \
  X(accept, accept) X(access, access) X(bind, bind) X(chdir, chdir) X(chmod, chmod) X(chown, chown) X(close, close)    \
  X(connect, connect) X(dup2, dup2) X(exchangedata, exchangedata) X(execve, execve) X(exit, exit) X(_exit, exit)       \
  X(fchmod, fchmod) X(fchown, fchown) X(flock, flock) X(fstat, fstat64) X(fsync, fsync) X(ftruncate, ftruncate)        \
  X(getattrlist, getattrlist) X(geteuid, geteuid) X(getgid, getgid) X(getpid, getpid) X(getppid, getppid)              \
  X(getrlimit, getrlimit) X(getrusage, getrusage) X(getsockname, getsockname) X(getsockopt, getsockopt)                \
  X(getuid, getuid) X(kill, kill) X(link, link) X(listen, listen) X(lseek, lseek) X(lstat, lstat64) X(mkdir, mkdir)    \
  X(mmap, mmap) X(mprotect, mprotect) X(munmap, munmap) X(read, read) X(readlink, readlink) X(rename, rename)          \
  X(rmdir, rmdir) X(select, select) X(setattrlist, setattrlist) X(setpgid, setpgid) X(setrlimit, setrlimit)            \
  X(setsid, setsid) X(setsockopt, setsockopt) X(shutdown, shutdown) X(sigaction, sigaction) X(sigpending, sigpending)  \
  X(sigprocmask, sigprocmask) X(socket, socket) X(socketpair, socketpair) X(stat, stat64) X(symlink, symlink)          \
  X(sysctl, sysctl) X(umask, umask) X(unlink, unlink) X(utimes, utimes) X(write, write)

#define OWN_FUNCTIONS(X)                                                                                               \
  X(__error) X(_longjmp) X(_setjmp) X(closedir) X(fcntl) X(fork) X(getcwd) X(gethostbyname) X(gettimeofday) X(ioctl)   \
  X(isatty) X(memset_pattern16) X(open) X(opendir) X(pipe) X(readdir) X(tcgetattr) X(tcsetattr) X(waitpid)             \
  X(pthread_create) X(pthread_sigmask)

#define SHARED_FUNCTIONS(X)                                                                                            \
  X(abort) X(abs) X(atoi) X(bzero) X(calloc) X(free) X(getenv) X(gethostname) X(labs) X(ldexp) X(malloc) X(memchr)     \
  X(memcmp) X(memcpy) X(memmove) X(memset) X(qsort) X(realloc) X(sqrt) X(stpcpy) X(strcat) X(strchr) X(strcmp)         \
  X(strcpy) X(strcspn) X(strdup) X(strlen) X(strncmp) X(strncpy) X(strrchr) X(strspn) X(strstr) X(time) X(usleep)  \
  X(sleep) X(strerror) X(pthread_detach)
/* clang-format on */

#define DEFINE_PLAIN(name, call)                                                                                       \
  static long lib_##name(long a, long b, long c, long d, long e, long f) {                                             \
    return library_call(CALL_##call, a, b, c, d, e, f);                                                                \
  }
PLAIN_CALLS(DEFINE_PLAIN)

static int *lib___error(void) {
  return &program_errno;
}

static long lib_fork(void) {
  long child = CALL3(fork, 0, 0, 0);
  if (child < 0 || second_result == 0) return child;
  is_forked = 1;
  return 0;
}

static long lib_pipe(int ends[2]) {
  if ((ends[0] = (int)CALL3(pipe, 0, 0, 0)) < 0) return -1;
  ends[1] = (int)second_result;
  return 0;
}

static long lib_waitpid(int pid, int *status, int options) {
  return CALL3(wait4, pid, status, options);
}

static long lib_gettimeofday(void *now, void *zone) {
  return CALL3(gettimeofday, now, zone, 0);
}

static long lib_tcgetattr(int fd, void *settings) {
  return CALL3(ioctl, fd, GET_TERMINAL, settings);
}

static long lib_tcsetattr(int fd, int when, void *settings) {
  return CALL3(ioctl, fd, SET_TERMINAL + (unsigned)when, settings);
}

static long lib_isatty(int fd) {
  long settings[9];
  return lib_tcgetattr(fd, settings) == 0;
}

static char *lib_getcwd(char *path, size_t size) {
  char *result = getcwd(path, size);
  if (result == NULL) program_errno = darwin_error(errno);
  return result;
}

static void lib_memset_pattern16(char *bytes, const char *pattern, size_t size) {
  size_t i;
  for (i = 0; i < size; i++) bytes[i] = pattern[i % 16];
}

typedef struct {
  long fd, next, end, position;
  char entries[4096];
} directory;

static long lib_closedir(directory *folder) {
  long fd = folder->fd;
  free(folder);
  return CALL3(close, fd, 0, 0);
}

static int refill(directory *folder) {
  folder->next = 0;
  folder->end = library_call(CALL_getdirentries64, folder->fd, (long)folder->entries, sizeof folder->entries,
                             (long)&folder->position, 0, 0);
  return folder->end > 0;
}

static directory *lib_opendir(const char *path) {
  long fd = CALL3(open, path, 4, 0);
  directory *folder = fd < 0 ? NULL : malloc(sizeof *folder);
  if (folder == NULL) return NULL;
  folder->fd = fd;
  fcntl((int)fd, F_SETFD, FD_CLOEXEC);
  if (refill(folder) || folder->end == 0) return folder;
  lib_closedir(folder);
  return NULL;
}

static char *lib_readdir(directory *folder) {
  char *entry;
  if (folder->next >= folder->end && !refill(folder)) return NULL;
  entry = folder->entries + folder->next;
  folder->next += (long)get_field((long)entry, 16, 2);
  return entry;
}

static long lib_pthread_create(pthread_t *thread, const void *attributes, void *(*run)(void *), void *argument) {
  int error;
  if (attributes != NULL) violation("a thread's attributes are not simulated");
  if (is_forked) violation("the program started a thread between fork and exec");
  error = pthread_create(thread, NULL, run, argument);
  return error == 0 ? 0 : darwin_error(error);
}

static long lib_pthread_sigmask(int how, const void *set, void *old) {
  return CALL3(sigprocmask, how, set, old) < 0 ? program_errno : 0;
}

/* Every import is bound before the program starts. */
static void stub_binder(void) {
  violation("the program asked for a lazy binding");
}

#define PLAIN_ROW(name, call) OWN_ROW(name)
#define OWN_ROW(name) {"_" #name, (void (*)(void))lib_##name},
#define SHARED_ROW(name) {"_" #name, (void (*)(void))name},

static const struct {
  const char *name;
  void (*function)(void);
} functions[] = {PLAIN_CALLS(PLAIN_ROW) OWN_FUNCTIONS(OWN_ROW)
                     SHARED_FUNCTIONS(SHARED_ROW){"dyld_stub_binder", stub_binder}};

unsigned long library_symbol(const char *name) {
  size_t i;
  if (strcmp(name, "_environ") == 0) return (unsigned long)&environ;
  for (i = 0; i < COUNT(functions); i++) {
    if (strcmp(functions[i].name, name) == 0) return (unsigned long)functions[i].function;
  }
  violation("the simulated libSystem has no %s", name);
}
