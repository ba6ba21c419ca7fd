#ifndef _SYS_ATTR_H_
#define _SYS_ATTR_H_

#include <sys/types.h>

#define ATTR_BIT_MAP_COUNT 5
#define ATTR_CMN_FNDRINFO 0x4000
#define FSOPT_NOFOLLOW 1

struct attrlist {
  uint16_t bitmapcount;
  uint16_t reserved;
  uint32_t commonattr;
  uint32_t volattr;
  uint32_t dirattr;
  uint32_t fileattr;
  uint32_t forkattr;
};

int exchangedata(const char *first, const char *second, unsigned options);
int getattrlist(const char *path, void *list, void *values, size_t size, unsigned options);
int setattrlist(const char *path, void *list, void *values, size_t size, unsigned options);

#endif
