#ifndef _SYS_SELECT_H_
#define _SYS_SELECT_H_

#include <sys/types.h>

struct timeval {
  time_t tv_sec;
  int32_t tv_usec;
};

#define FD_SETSIZE 1024

typedef struct {
  uint32_t fds_bits[FD_SETSIZE / 32];
} fd_set;

#define FD_ZERO(set) __builtin_memset(set, 0, sizeof(fd_set))
#define FD_SET(fd, set) ((set)->fds_bits[(unsigned)(fd) / 32] |= 1u << (unsigned)(fd) % 32)
#define FD_CLR(fd, set) ((set)->fds_bits[(unsigned)(fd) / 32] &= ~(1u << (unsigned)(fd) % 32))
#define FD_ISSET(fd, set) ((set)->fds_bits[(unsigned)(fd) / 32] >> (unsigned)(fd) % 32 & 1)

int select(int limit, fd_set *reading, fd_set *writing, fd_set *failing, struct timeval *timeout);

#endif
