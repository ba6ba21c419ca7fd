/* This process: its arguments, the environment it was started with, and its identity. */
#ifndef TS_SYSTEM_PROCESS_H
#define TS_SYSTEM_PROCESS_H

#include "core/runtime.h"

/* These return NULL at the first index past the end. A variable has the form "NAME=value". */
ts_string *ts_process_argument(ts_i32 index);
ts_string *ts_process_variable(ts_i32 index);
/* The value of one variable, or NULL. */
ts_string *ts_process_setting(const char *name);

ts_i32 ts_process_id(int of_parent);
double ts_process_user(void);
double ts_process_effective_user(void);
double ts_process_gid(void);
ts_i32 ts_process_umask(ts_i32 mask);
/* In bytes on a Mac, and in kilobytes on Linux. */
double ts_process_peak_memory(void);

#endif
