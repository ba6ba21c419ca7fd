/* Facts about the target and its kernel. `sysctl` names are numbers, as on 10.0; elsewhere than on a Mac every one of
 * them fails with ENOSYS. */
#ifndef TS_SYSTEM_MACHINE_H
#define TS_SYSTEM_MACHINE_H

#include "core/runtime.h"

int ts_target_is_mac(void);
int ts_target_is_big_endian(void);
/* The processor as Node names it. */
ts_string *ts_target_processor(void);

/* NULL on failure. */
ts_string *ts_sysctl_text(ts_i32 group, ts_i32 item);
/* 0 on failure. */
double ts_sysctl_number(ts_i32 group, ts_i32 item);
/* `name` lists integers. A value that is too long may leave its start in `bytes` and still fail. */
ts_i32 ts_sysctl_bytes(ts_view *name, ts_view *bytes);

#endif
