/* The operating system, as the files of this folder see it. Generated code never includes this header.
 *
 * Only calls that Mac OS X 10.0 has are used. Every function that TypeScript calls returns a result of zero or more,
 * or minus the system's error number, and tries again by itself after EINTR. */
#ifndef TS_SYSTEM_POSIX_H
#define TS_SYSTEM_POSIX_H

#ifndef __APPLE__
#define _DEFAULT_SOURCE 1
#define _FILE_OFFSET_BITS 64
#endif

#include <sys/types.h>
#include <sys/time.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/runtime.h"

/* Mac OS X has this error from 10.3 on. */
#ifndef EILSEQ
#define EILSEQ 92
#endif

/* From 10.4 on, a Mac has a second number for it. */
#define TS_IS_UNSUPPORTED(error) ((error) == ENOTSUP || (error) == 102)

#define TS_RETURN_CALL(call)                                                                                           \
  do {                                                                                                                 \
    ts_i32 result_;                                                                                                    \
    while ((result_ = (ts_i32)(call)) < 0 && errno == EINTR) continue;                                                 \
    return result_ < 0 ? -errno : result_;                                                                             \
  } while (0)

#define TS_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define TS_BYTES(view) ((unsigned char *)(view)->data)

/* The room for a file name and its terminator. */
#define TS_NAME_SIZE 4096

/* Names (of files, arguments and variables) are bytes. They are read as UTF-8, and a byte that is not part of a valid
 * sequence becomes the lone surrogate U+DC00 + byte, which is written back as that byte. */
ts_string *ts_name_from_bytes(const char *bytes);

/* Writes the bytes of a name, at most three for each code unit, and a terminator. Returns their number, or -1 if
 * `size` bytes are too few. */
ts_i32 ts_name_to_bytes(ts_string *name, char *bytes, ts_i32 size);

/* Fills a buffer of TS_NAME_SIZE bytes. Returns 0 with errno set when the name is too long or holds a NUL. */
int ts_path_to_bytes(ts_string *path, char *bytes);

/* On a Mac, the kernel's major version. It is 0, which counts as the oldest, if the kernel does not tell. */
enum { TS_OSX_10_1 = 5, TS_OSX_10_2, TS_OSX_10_3, TS_OSX_10_4 };
int ts_darwin_release(void);

/* Keeps a new descriptor from child processes. Passes a negative result through. */
ts_i32 ts_keep_private(ts_i32 fd);

/* Makes writes to a closed pipe or socket fail with EPIPE rather than end the program. */
void ts_ignore_broken_pipes(void);

/* Undoes this folder's changes to signals, in a child that is about to run another program. */
void ts_reset_signals(void);

#endif
