/* The system's error numbers differ between targets, so TypeScript knows them by name. */
#ifndef TS_SYSTEM_ERRORS_H
#define TS_SYSTEM_ERRORS_H

#include "core/runtime.h"

/* Describes a negative result as Node does: "ENOENT: no such file or directory". */
ts_string *ts_describe_error(ts_i32 result);

/* The negative result that stands for a name such as "ENOENT". */
ts_i32 ts_error_named(ts_string *name);

/* Whether a result means "not yet" on a descriptor that does not block. */
int ts_would_block(ts_i32 result);

#endif
