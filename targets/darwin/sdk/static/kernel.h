/* The way into the kernel. Every call goes through one stub, which holds the program's only trap instruction.
 *
 * Only numbers that 10.0 knows may be used on ppc and i386: an unknown one kills the process. */
#ifndef SDK_KERNEL_H
#define SDK_KERNEL_H

#include <sys/types.h>

/* Returns the call's first result, or -1 with errno set. */
long __kernel(long number, ...);
extern long __second_result;

/* Calls `function`, which must not return, on another stack. */
void __switch_stack(void (*function)(void), void *top) __attribute__((noreturn));

#define STACK_SIZE (8ul << 20)
#define PAGE_SIZE 4096ul

/* A 64-bit argument, split by hand: the kernel wants no padding before it, where the ppc ELF convention has some. */
#if defined(__LP64__)
#define WIDE(value) (value)
#elif defined(__BIG_ENDIAN__)
#define WIDE(value) (long)((value) >> 32), (long)(value)
#else
#define WIDE(value) (long)(value), (long)((value) >> 32)
#endif

/* x86_64 uses the calls with 64-bit inode numbers, which APFS needs. */
#ifdef __LP64__
#define BY_INODE_SIZE(narrow, wide) wide
#else
#define BY_INODE_SIZE(narrow, wide) narrow
#endif

enum {
  SYS_exit = 1,
  SYS_fork = 2,
  SYS_read = 3,
  SYS_write = 4,
  SYS_open = 5,
  SYS_close = 6,
  SYS_wait4 = 7,
  SYS_link = 9,
  SYS_unlink = 10,
  SYS_chdir = 12,
  SYS_chmod = 15,
  SYS_chown = 16,
  SYS_getpid = 20,
  SYS_getuid = 24,
  SYS_geteuid = 25,
  SYS_accept = 30,
  SYS_getsockname = 32,
  SYS_access = 33,
  SYS_kill = 37,
  SYS_getppid = 39,
  SYS_pipe = 42,
  SYS_sigaction = 46,
  SYS_getgid = 47,
  SYS_sigprocmask = 48,
  SYS_sigpending = 52,
  SYS_ioctl = 54,
  SYS_symlink = 57,
  SYS_readlink = 58,
  SYS_execve = 59,
  SYS_umask = 60,
  SYS_munmap = 73,
  SYS_mprotect = 74,
  SYS_setpgid = 82,
  SYS_dup2 = 90,
  SYS_fcntl = 92,
  SYS_select = 93,
  SYS_fsync = 95,
  SYS_socket = 97,
  SYS_connect = 98,
  SYS_bind = 104,
  SYS_setsockopt = 105,
  SYS_listen = 106,
  SYS_gettimeofday = 116,
  SYS_getrusage = 117,
  SYS_getsockopt = 118,
  SYS_fchown = 123,
  SYS_fchmod = 124,
  SYS_rename = 128,
  SYS_flock = 131,
  SYS_shutdown = 134,
  SYS_socketpair = 135,
  SYS_mkdir = 136,
  SYS_rmdir = 137,
  SYS_utimes = 138,
  SYS_setsid = 147,
  SYS_stat = BY_INODE_SIZE(188, 338),
  SYS_fstat = BY_INODE_SIZE(189, 339),
  SYS_lstat = BY_INODE_SIZE(190, 340),
  SYS_getrlimit = 194,
  SYS_setrlimit = 195,
  SYS_getdirentries = BY_INODE_SIZE(196, 344),
  SYS_mmap = 197,
  SYS_lseek = 199,
  SYS_ftruncate = 201,
  SYS_sysctl = 202,
  SYS_getattrlist = 220,
  SYS_setattrlist = 221,
  SYS_exchangedata = 223
};

#endif
