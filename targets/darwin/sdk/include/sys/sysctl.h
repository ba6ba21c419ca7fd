#ifndef _SYS_SYSCTL_H_
#define _SYS_SYSCTL_H_

#include <stddef.h>

#define CTL_KERN 1
#define KERN_OSRELEASE 2
#define KERN_HOSTNAME 10
#define KERN_BOOTTIME 21
#define CTL_HW 6
#define HW_NCPU 3
#define HW_PHYSMEM 5

int sysctl(int *name, unsigned count, void *value, size_t *size, void *new_value, size_t new_size);

#endif
