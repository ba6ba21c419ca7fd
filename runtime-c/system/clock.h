/* Time, in milliseconds. */
#ifndef TS_SYSTEM_CLOCK_H
#define TS_SYSTEM_CLOCK_H

#include "core/runtime.h"

/* Since 1970, with a fraction. */
double ts_system_now(void);

/* Since some fixed moment. Setting the date leaves it alone, except on a Mac, where it is the time of day. */
double ts_steady_time(void);

/* The processor time that this process has used, itself or in the kernel. */
double ts_processor_time(int in_kernel);

/* The low bits of the finest counter at hand: PowerPC's time base, elsewhere microseconds. */
ts_i32 ts_fine_counter(void);

#endif
