/* Evens out the kernels: where early releases of Mac OS X answer a call in a way of their own, these give the answer of
 * a current one, which is what Node's users see. They return and set errno as the C library does.
 *
 * All of it is in even.c, so that a test can link its own functions instead and see the kernel as it is. */
#ifndef TS_SYSTEM_EVEN_H
#define TS_SYSTEM_EVEN_H

#include <sys/socket.h>
#include <sys/stat.h>
#include <stdio.h>

/* What a call does with a path's last name. TS_WRITES makes it unless it is there, and TS_MAKES needs it to be free. */
typedef enum { TS_FINDS, TS_UNLINKS, TS_WRITES, TS_MAKES } ts_path_use;

#ifdef __APPLE__

/* Passes on the result of a call on `name`, and corrects its error. */
int ts_even_path(int result, const char *name, ts_path_use use);

int ts_even_mkdir(const char *name, mode_t mode);
int ts_even_rmdir(const char *name);
int ts_even_rename(const char *from, const char *to);
int ts_even_exchange(const char *first, const char *second);
int ts_even_read(int fd, void *bytes, size_t size);
int ts_even_shutdown(int fd, int how);
long ts_even_modified_nanoseconds(const struct stat *status);

#else

#define ts_even_path(result, name, use) ((void)(use), (result))
#define ts_even_mkdir mkdir
#define ts_even_rmdir rmdir
#define ts_even_rename rename
#define ts_even_read read
#define ts_even_shutdown shutdown
#define ts_even_modified_nanoseconds(status) (status)->st_mtim.tv_nsec

#endif

#endif
