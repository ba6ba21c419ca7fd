/* The functions that are exactly one system call. */
#include <signal.h>
#include <stdio.h>
#include <sys/attr.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysctl.h>
#include <unistd.h>

#include "kernel.h"

#define CALL(result, name, parameters, arguments)                                                                      \
  result name parameters {                                                                                             \
    return (result)__kernel arguments;                                                                                 \
  }

/* clang-format off */
#define CALL0(result, name) CALL(result, name, (void), (SYS_##name))
#define CALL1(result, name, A) CALL(result, name, (A a), (SYS_##name, a))
#define CALL2(result, name, A, B) CALL(result, name, (A a, B b), (SYS_##name, a, b))
#define CALL3(result, name, A, B, C) CALL(result, name, (A a, B b, C c), (SYS_##name, a, b, c))
#define CALL4(result, name, A, B, C, D) CALL(result, name, (A a, B b, C c, D d), (SYS_##name, a, b, c, d))
#define CALL5(result, name, A, B, C, D, E) CALL(result, name, (A a, B b, C c, D d, E e), (SYS_##name, a, b, c, d, e))

CALL3(ssize_t, read, int, void *, size_t)
CALL3(ssize_t, write, int, const void *, size_t)
CALL1(int, close, int)
CALL2(int, dup2, int, int)
CALL2(int, fchmod, int, mode_t)
CALL3(int, fchown, int, uid_t, gid_t)
CALL2(int, flock, int, int)
CALL2(int, fstat, int, struct stat *)
CALL1(int, fsync, int)
CALL(int, ftruncate, (int fd, off_t size), (SYS_ftruncate, fd, WIDE(size)))
CALL5(int, select, int, fd_set *, fd_set *, fd_set *, struct timeval *)

CALL2(int, access, const char *, int)
CALL1(int, chdir, const char *)
CALL2(int, chmod, const char *, mode_t)
CALL3(int, chown, const char *, uid_t, gid_t)
CALL2(int, link, const char *, const char *)
CALL2(int, lstat, const char *, struct stat *)
CALL2(int, mkdir, const char *, mode_t)
CALL3(ssize_t, readlink, const char *, char *, size_t)
CALL2(int, rename, const char *, const char *)
CALL1(int, rmdir, const char *)
CALL2(int, stat, const char *, struct stat *)
CALL2(int, symlink, const char *, const char *)
CALL1(int, unlink, const char *)
CALL2(int, utimes, const char *, const struct timeval *)

CALL3(int, exchangedata, const char *, const char *, unsigned)
CALL(int, getattrlist, (const char *path, void *list, void *values, size_t size, unsigned options),
     (SYS_getattrlist, path, list, values, size, (unsigned long)options))
CALL(int, setattrlist, (const char *path, void *list, void *values, size_t size, unsigned options),
     (SYS_setattrlist, path, list, values, size, (unsigned long)options))

CALL3(int, accept, int, struct sockaddr *, socklen_t *)
CALL3(int, bind, int, const struct sockaddr *, socklen_t)
CALL3(int, connect, int, const struct sockaddr *, socklen_t)
CALL3(int, getsockname, int, struct sockaddr *, socklen_t *)
CALL5(int, getsockopt, int, int, int, void *, socklen_t *)
CALL2(int, listen, int, int)
CALL5(int, setsockopt, int, int, int, const void *, socklen_t)
CALL2(int, shutdown, int, int)
CALL3(int, socket, int, int, int)
CALL(int, socketpair, (int family, int type, int protocol, int ends[2]), (SYS_socketpair, family, type, protocol, ends))

CALL3(int, execve, const char *, char *const *, char *const *)
CALL0(uid_t, geteuid)
CALL0(gid_t, getgid)
CALL0(pid_t, getpid)
CALL0(pid_t, getppid)
CALL2(int, getrusage, int, struct rusage *)
CALL0(uid_t, getuid)
/* Later kernels read a third argument. */
CALL(int, kill, (pid_t pid, int number), (SYS_kill, pid, number, 0L))
CALL2(int, setpgid, pid_t, pid_t)
CALL2(int, setrlimit, int, const struct rlimit *)
CALL0(pid_t, setsid)
CALL1(mode_t, umask, mode_t)
CALL(int, sysctl, (int *name, unsigned count, void *value, size_t *size, void *new_value, size_t new_size),
     (SYS_sysctl, name, count, value, size, new_value, new_size))

CALL(void *, mmap, (void *address, size_t size, int protection, int flags, int fd, off_t offset),
     (SYS_mmap, address, size, protection, flags, fd, WIDE(offset)))
CALL3(int, mprotect, void *, size_t, int)
CALL2(int, munmap, void *, size_t)
