// A compiler that is as hard to please as 10.0's, for checking that the source kit would build there.
//
// The SDK's headers cannot do this job, since each stands alone and they have later additions. These share nothing with
// them. Each includes no more than 10.0's does, so some need others first, and declares only what 10.0's declares, with
// the same types. They also take the common names that 10.0's take. Add a name only after finding it in Apple's
// xnu-123.5 (bsd/include and bsd/sys). Nothing compiled this way is run, so the constants' values are arbitrary.
import { cachedFolder } from "../../compiler/link/cache.ts";
import { findClang } from "../../compiler/link/llvm.ts";

interface Header {
  includes?: string[];
  constants?: string;
  /** Macros that no portable program uses, but which would capture its own identifiers. */
  taken?: string;
  text?: string;
}

const mathOfOne = `acos acosh asin asinh atan atanh cbrt ceil cos cosh erf exp expm1 fabs floor gamma j0 j1 log log10 log1p
  logb rint significand sin sinh sqrt tan tanh y0 y1`;
const mathOfTwo = "atan2 copysign fmod hypot nextafter pow remainder";
const characterClasses = "isalnum isalpha iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit";

const wordsOf = (list = ""): string[] => list.match(/\S+/g) ?? [];
const prototypes = (result: string, names: string, parameters: string): string =>
  wordsOf(names)
    .map((name) => `${result} ${name}(${parameters});\n`)
    .join("");

const SIZE_AND_NULL = "typedef unsigned long size_t;\n#define NULL 0\n";

export const firstHeaders: Record<string, Header> = {
  "assert.h": { text: "#define assert(condition) ((void)0)" },
  "ctype.h": { text: prototypes("int", `${characterClasses} tolower toupper`, "int") },
  "limits.h": { includes: ["machine/limits.h"], constants: "ARG_MAX NAME_MAX OPEN_MAX PATH_MAX PIPE_BUF" },
  "machine/limits.h": {
    text: `#define CHAR_BIT 8
      #define INT_MAX 2147483647
      #define INT_MIN (-INT_MAX - 1)
      #define UINT_MAX 4294967295U
      #define LONG_MAX 2147483647L
      #define ULONG_MAX 4294967295UL`,
  },
  "machine/types.h": {
    // The last two really are pointers.
    text: `typedef signed char int8_t; typedef unsigned char u_int8_t; typedef short int16_t;
      typedef unsigned short u_int16_t; typedef int int32_t; typedef unsigned u_int32_t; typedef long long int64_t;
      typedef unsigned long long u_int64_t; typedef int *intptr_t; typedef unsigned long *uintptr_t;`,
  },
  "math.h": {
    taken: "DOMAIN HUGE OVERFLOW SING UNDERFLOW",
    text: `#define HUGE_VAL 1e500
      #define M_E 2.718281828459045
      #define M_PI 3.141592653589793
      struct exception { int type; };
      ${prototypes("double", mathOfOne, "double")}${prototypes("double", mathOfTwo, "double, double")}
      ${prototypes("double", "ldexp scalbn", "double, int")}${prototypes("int", "finite isinf isnan", "double")}
      double frexp(double, int *), modf(double, double *);`,
  },
  "setjmp.h": {
    text: `typedef int jmp_buf[192];
      ${prototypes("int", "_setjmp setjmp", "jmp_buf")}${prototypes("void", "_longjmp longjmp", "jmp_buf, int")}`,
  },
  "stdarg.h": {
    text: `typedef __builtin_va_list va_list;
      #define va_start(list, last) __builtin_va_start(list, last)
      #define va_arg(list, type) __builtin_va_arg(list, type)
      #define va_end(list) __builtin_va_end(list)`,
  },
  "stddef.h": {
    text: `${SIZE_AND_NULL}typedef int ptrdiff_t;
      #define offsetof(type, member) __builtin_offsetof(type, member)`,
  },
  "stdint.h": {
    includes: ["machine/types.h"],
    text: `typedef u_int8_t uint8_t; typedef u_int16_t uint16_t; typedef u_int32_t uint32_t; typedef u_int64_t uint64_t;
      #define INT64_C(digits) digits##LL
      #define UINT64_C(digits) digits##ULL`,
  },
  "stdio.h": {
    includes: ["sys/types.h"],
    constants: "FILENAME_MAX",
    taken: "EOF stderr stdin stdout",
    text: `${SIZE_AND_NULL}int remove(const char *), rename(const char *, const char *);`,
  },
  "stdlib.h": {
    constants: "EXIT_FAILURE EXIT_SUCCESS",
    text: `${SIZE_AND_NULL}void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
      void abort(void), exit(int), qsort(void *, size_t, size_t, int (*)(const void *, const void *));
      char *getenv(const char *); int abs(int), atoi(const char *); long labs(long), random(void);`,
  },
  "string.h": {
    text: `${SIZE_AND_NULL}void *memchr(const void *, int, size_t), *memset(void *, int, size_t), bzero(void *, size_t);
      ${prototypes("void *", "memcpy memmove", "void *, const void *, size_t")}
      ${prototypes("char *", "index strchr strrchr", "const char *, int")}
      ${prototypes("char *", "strcat strcpy", "char *, const char *")}
      ${prototypes("size_t", "strcspn strspn", "const char *, const char *")}
      int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *);
      int strncmp(const char *, const char *, size_t); size_t strlen(const char *);
      char *strdup(const char *), *strerror(int), *strncpy(char *, const char *, size_t);
      char *strstr(const char *, const char *);`,
  },
  "time.h": {
    includes: ["machine/limits.h"],
    text: `${SIZE_AND_NULL}typedef long time_t; time_t time(time_t *); char *timezone(int, int);`,
  },

  "dirent.h": {
    constants: "DT_BLK DT_CHR DT_DIR DT_FIFO DT_LNK DT_REG DT_SOCK DT_UNKNOWN",
    text: `struct dirent { u_int32_t d_fileno; u_int16_t d_reclen; u_int8_t d_type, d_namlen; char d_name[256]; };
      #define d_ino d_fileno
      typedef struct _dirdesc DIR; DIR *opendir(const char *); struct dirent *readdir(DIR *); int closedir(DIR *);`,
  },
  "errno.h": {
    constants: `E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN EALREADY EBADF EBUSY ECHILD ECONNABORTED
      ECONNREFUSED ECONNRESET EDEADLK EDESTADDRREQ EDOM EDQUOT EEXIST EFAULT EFBIG EHOSTDOWN EHOSTUNREACH EINPROGRESS
      EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE EMLINK EMSGSIZE ENAMETOOLONG ENETDOWN ENETRESET ENETUNREACH ENFILE
      ENOBUFS ENODEV ENOENT ENOEXEC ENOLCK ENOMEM ENOPROTOOPT ENOSPC ENOSYS ENOTCONN ENOTDIR ENOTEMPTY ENOTSOCK ENOTSUP
      ENOTTY ENXIO EOVERFLOW EPERM EPIPE EPROTONOSUPPORT EPROTOTYPE ERANGE EROFS ESPIPE ESRCH ESTALE ETIMEDOUT ETXTBSY
      EXDEV`,
    text: `#define EOPNOTSUPP ENOTSUP
      #define EWOULDBLOCK EAGAIN
      #define errno (*__error())
      int *__error(void);`,
  },
  "fcntl.h": {
    includes: ["sys/types.h"],
    constants: `FD_CLOEXEC F_DUPFD F_GETFD F_GETFL F_GETLK F_RDLCK F_SETFD F_SETFL F_SETLK F_SETLKW F_UNLCK F_WRLCK LOCK_EX
      LOCK_NB LOCK_SH LOCK_UN O_ACCMODE O_APPEND O_CREAT O_EXCL O_NONBLOCK O_RDONLY O_RDWR O_TRUNC O_WRONLY`,
    text: `struct flock { off_t l_start, l_len; pid_t l_pid; short l_type, l_whence; };
      int open(const char *, int, ...), fcntl(int, int, ...), flock(int, int);`,
  },
  "netdb.h": {
    includes: ["sys/param.h"],
    text: `struct hostent { char *h_name, **h_aliases; int h_addrtype, h_length; char **h_addr_list; };
      struct hostent *gethostbyname(const char *);`,
  },
  "netinet/in.h": {
    constants: "INADDR_ANY INADDR_LOOPBACK IPPROTO_TCP",
    text: `struct in_addr { u_int32_t s_addr; };
      struct sockaddr_in { u_char sin_len, sin_family; u_short sin_port; struct in_addr sin_addr; };`,
  },
  "netinet/tcp.h": { constants: "TCP_NODELAY", text: "typedef u_int32_t tcp_seq;" },
  "signal.h": {
    includes: ["sys/types.h"],
    constants: `SIGABRT SIGALRM SIGBUS SIGCHLD SIGCONT SIGFPE SIGHUP SIGILL SIGINT SIGKILL SIGPIPE SIGQUIT SIGSEGV SIGSTOP
      SIGSYS SIGTERM SIGTRAP SIGTSTP SIGTTIN SIGTTOU SIGUSR1 SIGUSR2 SIGWINCH SIGXCPU SIGXFSZ SIG_BLOCK SIG_SETMASK
      SIG_UNBLOCK`,
    text: `#define SIG_DFL (void (*)())0
      #define SIG_IGN (void (*)())1
      typedef unsigned sigset_t; struct sigaction { void (*sa_handler)(); sigset_t sa_mask; int sa_flags; };
      int kill(pid_t, int), sigaction(int, const struct sigaction *, struct sigaction *), sigpending(sigset_t *);
      int sigprocmask(int, const sigset_t *, sigset_t *), (sigemptyset)(sigset_t *), (sigaddset)(sigset_t *, int);
      int (sigismember)(const sigset_t *, int);`,
  },
  "sys/attr.h": {
    includes: ["sys/param.h", "sys/time.h"],
    constants: "ATTR_BIT_MAP_COUNT ATTR_CMN_FNDRINFO FSOPT_NOFOLLOW",
    text: "struct attrlist { u_short bitmapcount, reserved; u_int32_t commonattr, volattr, dirattr, fileattr, forkattr; };",
  },
  "sys/file.h": { includes: ["fcntl.h"] },
  "sys/ioctl.h": {
    constants: "FIONREAD TIOCGWINSZ",
    text: "struct winsize { unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel; }; int ioctl(int, unsigned long, ...);",
  },
  "sys/mman.h": {
    constants: "MAP_ANON MAP_FIXED MAP_NORESERVE MAP_PRIVATE MAP_SHARED PROT_NONE PROT_READ PROT_WRITE",
    // It includes all of Mach's interface.
    taken: "FALSE TRUE round_page(a) trunc_page(a)",
    text: `#define MAP_FAILED ((void *)-1)
      void *mmap(void *, size_t, int, int, int, off_t); int mprotect(const void *, size_t, int), munmap(void *, size_t);`,
  },
  "sys/param.h": {
    includes: ["sys/types.h", "machine/limits.h"],
    constants: "MAXHOSTNAMELEN MAXPATHLEN",
    taken: "BSD MAX(a,b) MIN(a,b) isset(a,b) roundup(a,b) setbit(a,b)",
  },
  "sys/resource.h": {
    constants: "RLIMIT_CORE RLIMIT_CPU RLIMIT_DATA RLIMIT_FSIZE RLIMIT_NOFILE RLIMIT_STACK RUSAGE_CHILDREN RUSAGE_SELF",
    text: `#define RLIM_INFINITY ((rlim_t)-1)
      struct rlimit { rlim_t rlim_cur, rlim_max; }; struct rusage { struct timeval ru_utime, ru_stime; long ru_maxrss; };
      int getrlimit(int, struct rlimit *), setrlimit(int, const struct rlimit *), getrusage(int, struct rusage *);`,
  },
  "sys/socket.h": {
    constants: "AF_INET AF_UNIX SHUT_WR SOCK_DGRAM SOCK_STREAM SOL_SOCKET SO_ERROR SO_KEEPALIVE SO_REUSEADDR",
    text: `struct sockaddr { u_char sa_len, sa_family; };
      ${prototypes("int", "bind connect", "int, const struct sockaddr *, int")}
      ${prototypes("int", "accept getsockname", "int, struct sockaddr *, int *")}
      int socket(int, int, int), socketpair(int, int, int, int *), listen(int, int), shutdown(int, int);
      int getsockopt(int, int, int, void *, int *), setsockopt(int, int, int, const void *, int);`,
  },
  "sys/stat.h": {
    includes: ["sys/time.h"],
    constants: "S_IFBLK S_IFCHR S_IFDIR S_IFIFO S_IFLNK S_IFMT S_IFREG S_IFSOCK",
    text: `${wordsOf("CHR DIR FIFO LNK REG SOCK")
      .map((kind) => `#define S_IS${kind}(mode) ((mode) != 0)\n`)
      .join("")}
      #define st_atime st_atimespec.tv_sec
      #define st_ctime st_ctimespec.tv_sec
      #define st_mtime st_mtimespec.tv_sec
      struct stat {
        dev_t st_dev, st_rdev; ino_t st_ino; mode_t st_mode; nlink_t st_nlink; uid_t st_uid; gid_t st_gid; off_t st_size;
        struct timespec st_atimespec, st_ctimespec, st_mtimespec; int64_t st_blocks; u_int32_t st_blksize, st_flags;
      };
      ${prototypes("int", "lstat stat", "const char *, struct stat *")}
      ${prototypes("int", "chmod mkdir", "const char *, mode_t")}
      int fstat(int, struct stat *), fchmod(int, mode_t); mode_t umask(mode_t);`,
  },
  "sys/sysctl.h": {
    includes: ["sys/param.h", "sys/time.h"],
    constants: "CTL_HW CTL_KERN HW_NCPU HW_PHYSMEM KERN_BOOTTIME KERN_HOSTNAME KERN_OSRELEASE",
    text: "int sysctl(int *, u_int, void *, size_t *, void *, size_t);",
  },
  "sys/time.h": {
    includes: ["sys/types.h", "time.h"],
    text: `struct timeval { int32_t tv_sec, tv_usec; }; struct timespec { time_t tv_sec; int32_t tv_nsec; };
      struct timezone;
      int gettimeofday(struct timeval *, struct timezone *), utimes(const char *, const struct timeval *);`,
  },
  "sys/types.h": {
    includes: ["machine/types.h"],
    taken: "BIG_ENDIAN LITTLE_ENDIAN howmany(a,b) major(a) minor(a)",
    text: `typedef unsigned char u_char; typedef unsigned short u_short, mode_t, nlink_t; typedef long time_t;
      typedef unsigned u_int, gid_t, ino_t, uid_t; typedef int dev_t, pid_t, ssize_t; typedef unsigned long size_t;
      typedef int64_t off_t, rlim_t; typedef struct fd_set { int32_t fds_bits[8]; } fd_set;
      #define FD_SETSIZE 256
      #define FD_SET(fd, set) ((set)->fds_bits[fd] = 1)
      #define FD_CLR(fd, set) ((set)->fds_bits[fd] = 0)
      #define FD_ISSET(fd, set) ((set)->fds_bits[fd])
      #define FD_ZERO(set) bzero(set, sizeof *(set))
      ${prototypes("unsigned long", "(htonl) (ntohl)", "unsigned long")}
      ${prototypes("unsigned short", "(htons) (ntohs)", "unsigned short")}`,
  },
  "sys/wait.h": {
    includes: ["sys/types.h"],
    constants: "WNOHANG WUNTRACED",
    // A status must be something whose address can be taken.
    text: `${wordsOf("WEXITSTATUS WIFEXITED WIFSIGNALED WIFSTOPPED WTERMSIG")
      .map((name) => `#define ${name}(status) (*(int *)&(status))\n`)
      .join("")}
      pid_t waitpid(pid_t, int *, int);`,
  },
  "termios.h": {
    constants: `BRKINT CS8 CSIZE ECHO ECHOE ECHOK ECHONL ICANON ICRNL IEXTEN IGNBRK IGNCR INLCR INPCK ISIG ISTRIP IXOFF IXON
      ONLCR OPOST PARENB PARMRK TCSADRAIN TCSAFLUSH TCSANOW VEOF VERASE VINTR VMIN VSUSP VTIME`,
    text: `typedef unsigned long tcflag_t;
      struct termios { tcflag_t c_iflag, c_oflag, c_cflag, c_lflag; unsigned char c_cc[64]; };
      int tcgetattr(int, struct termios *), tcsetattr(int, int, const struct termios *);`,
  },
  "unistd.h": {
    includes: ["sys/types.h", "signal.h"],
    constants: "F_OK R_OK SEEK_CUR SEEK_END SEEK_SET STDERR_FILENO STDIN_FILENO STDOUT_FILENO W_OK X_OK",
    text: `${SIZE_AND_NULL}struct timeval;
      ${prototypes("int", "close dup fchdir fsync isatty", "int")}${prototypes("int", "chdir rmdir unlink", "const char *")}
      ${prototypes("int", "link symlink", "const char *, const char *")}
      ${prototypes("int", "getattrlist setattrlist", "const char *, void *, void *, size_t, unsigned long")}
      ${prototypes("pid_t", "fork getpid getppid setsid", "void")}${prototypes("uid_t", "geteuid getuid", "void")}
      ssize_t read(int, void *, size_t), write(int, const void *, size_t); off_t lseek(int, off_t, int);
      int access(const char *, int), chown(const char *, uid_t, gid_t), dup2(int, int), fchown(int, int, int);
      int exchangedata(const char *, const char *, unsigned long), execve(const char *, char *const *, char *const *);
      int ftruncate(int, off_t), gethostname(char *, int), pipe(int *), readlink(const char *, char *, int);
      int select(int, fd_set *, fd_set *, fd_set *, struct timeval *), setpgid(pid_t, pid_t);
      char *getcwd(char *, size_t); gid_t getgid(void); unsigned sleep(unsigned); void _exit(int), usleep(unsigned);`,
  },
};

function textOf({ includes = [], constants, taken, text = "" }: Header): string {
  return [
    "#pragma once",
    ...includes.map((name) => `#include <${name}>`),
    ...wordsOf(constants).map((name, index) => `#define ${name} ${index + 1}`),
    ...wordsOf(taken).map((name) => `#define ${name} @`),
    text,
  ].join("\n");
}

const MACROS = "__APPLE__ __APPLE_CC__=926 __BIG_ENDIAN__ __GNUC__=2 __GNUC_MINOR__=95 __MACH__ __ppc__";
const ERRORS = "declaration-after-statement implicit incompatible-pointer-types int-conversion uninitialized";
const TOLERATED = "builtin-macro-redefined literal-range sometimes-uninitialized typedef-redefinition";

/** A command that checks C files, and writes nothing. */
export async function firstReleaseCompiler(): Promise<string[]> {
  const files = Object.entries(firstHeaders).map(([name, header]) => ({ name, text: textOf(header) }));
  return [
    ...(await findClang("ppc")).command,
    ...["--target=powerpc-unknown-none-elf", "-std=gnu89", "-fsyntax-only", "-fno-builtin", "-undef"],
    ...["-nostdinc", "-I", await cachedFolder(files)],
    ...wordsOf(MACROS).map((macro) => `-D${macro}`),
    ...wordsOf("attribute builtin extension feature").map((test) => `-U__has_${test}`),
    ...wordsOf(ERRORS).map((warning) => `-Werror=${warning}`),
    ...wordsOf(TOLERATED).map((warning) => `-Wno-${warning}`),
  ];
}
