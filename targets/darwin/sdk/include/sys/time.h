#ifndef _SYS_TIME_H_
#define _SYS_TIME_H_

#include <sys/select.h>
#include <time.h>

int gettimeofday(struct timeval *now, void *zone);
int utimes(const char *path, const struct timeval times[2]);

#endif
