#ifndef _FCNTL_H_
#define _FCNTL_H_

#include <sys/types.h>

/* O_NOFOLLOW, O_DIRECTORY and O_CLOEXEC are left out, because 10.0 silently ignores them. */
#define O_RDONLY 0
#define O_WRONLY 1
#define O_RDWR 2
#define O_ACCMODE 3
#define O_NONBLOCK 4
#define O_APPEND 8
#define O_CREAT 0x200
#define O_TRUNC 0x400
#define O_EXCL 0x800

#define F_DUPFD 0
#define F_GETFD 1
#define F_SETFD 2
#define F_GETFL 3
#define F_SETFL 4
#define F_GETLK 7
#define F_SETLK 8
#define F_SETLKW 9
/* Fails before 10.3. */
#define F_FULLFSYNC 51
#define FD_CLOEXEC 1

#define F_RDLCK 1
#define F_UNLCK 2
#define F_WRLCK 3

struct flock {
  off_t l_start;
  off_t l_len;
  pid_t l_pid;
  short l_type;
  short l_whence;
};

/* The dots matter on arm64, where variadic arguments go on the stack. */
int open(const char *path, int flags, ...);
int fcntl(int fd, int command, ...);

#endif
