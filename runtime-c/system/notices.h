/* The kernel's notices of changes to files, where it has them. Results are as posix.h says. */
#ifndef TS_SYSTEM_NOTICES_H
#define TS_SYSTEM_NOTICES_H

#include "core/runtime.h"

int ts_has_notices(void);
ts_i32 ts_notices_open(void);
/* Returns the number of the subject, which is the same for all names of one file. */
ts_i32 ts_notices_add(ts_i32 fd, ts_string *path);
void ts_notices_remove(ts_i32 fd, ts_i32 subject);

/* The name in the next notice, which is empty for the subject itself. NULL if none has come. */
ts_string *ts_notices_next(ts_i32 fd);
ts_i32 ts_notice_subject(void);
/* 0: a name came or went. 1: a file changed. 2: the subject is watched no more. 3: notices were lost. 4: a folder's
 * name came or went. */
ts_i32 ts_notice_kind(void);

#endif
