#ifndef _STDIO_H_
#define _STDIO_H_

/* There are no streams: use read and write. */
#include <stddef.h>

#define FILENAME_MAX 1024

int rename(const char *from, const char *to);

#endif
