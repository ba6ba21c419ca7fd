/* Files and directories. Results are as posix.h says. Offsets and times are doubles, which hold every real one. */
#ifndef TS_SYSTEM_FILES_H
#define TS_SYSTEM_FILES_H

#include "core/runtime.h"

/* `flags` has the values of node:fs's constants, which are the same on every target. */
ts_i32 ts_file_open(ts_string *path, ts_i32 flags, ts_i32 mode);
ts_i32 ts_file_close(ts_i32 fd);
ts_i32 ts_file_read(ts_i32 fd, ts_view *bytes, ts_i32 offset, ts_i32 length);
ts_i32 ts_file_write(ts_i32 fd, ts_view *bytes, ts_i32 offset, ts_i32 length);
double ts_file_seek(ts_i32 fd, double offset, int relative);
ts_i32 ts_file_truncate(ts_i32 fd, double length);
ts_i32 ts_file_sync(ts_i32 fd);
/* Takes an exclusive lock, which lasts until the descriptor is closed. */
ts_i32 ts_file_lock(ts_i32 fd, int waits);
ts_i32 ts_file_chmod(ts_i32 fd, ts_i32 mode);
ts_i32 ts_file_chown(ts_i32 fd, ts_i32 user, ts_i32 group);

/* Fill seventeen doubles: dev, mode, nlink, uid, gid, rdev, blksize, ino, size, blocks, the times of access,
 * modification and change in milliseconds, the nanoseconds past the second of each, and the low 16 bits of ino. */
ts_i32 ts_file_stat(ts_i32 fd, ts_view *fields);
ts_i32 ts_path_stat(ts_string *path, int follow, ts_view *fields);

ts_i32 ts_path_access(ts_string *path, ts_i32 mode);
ts_i32 ts_path_chmod(ts_string *path, ts_i32 mode);
ts_i32 ts_path_chown(ts_string *path, ts_i32 user, ts_i32 group);
ts_i32 ts_path_utimes(ts_string *path, double accessed_ms, double modified_ms);
/* Early Macs have no call for an open file's times, or for a symbolic link's times and owner. There they give ENOSYS.
 */
ts_i32 ts_file_utimes(ts_i32 fd, double accessed_ms, double modified_ms);
ts_i32 ts_link_utimes(ts_string *path, double accessed_ms, double modified_ms);
ts_i32 ts_link_chown(ts_string *path, ts_i32 user, ts_i32 group);
ts_i32 ts_path_mkdir(ts_string *path, ts_i32 mode);
ts_i32 ts_path_rmdir(ts_string *path);
ts_i32 ts_path_unlink(ts_string *path);
ts_i32 ts_path_chdir(ts_string *path);
ts_i32 ts_path_rename(ts_string *from, ts_string *to);
ts_i32 ts_path_link(ts_string *from, ts_string *to);
ts_i32 ts_path_symlink(ts_string *from, ts_string *to);

/* These return NULL on failure, and ts_last_error then gives the result. */
ts_string *ts_path_readlink(ts_string *path);
ts_string *ts_current_directory(void);
ts_i32 ts_last_error(void);

/* One directory is listed at a time. ts_directory_next skips "." and "..", and closes the directory when it returns
 * NULL; ts_last_error is then 0 unless reading failed. The type is the S_IFMT bits of the last entry, or 0. */
ts_i32 ts_directory_open(ts_string *path);
ts_string *ts_directory_next(void);
ts_i32 ts_directory_entry_type(void);

#endif
