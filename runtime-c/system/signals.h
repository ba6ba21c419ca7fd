/* Signals, without handlers: the way a kernel calls one changed three times between 10.0 and 10.14.
 *
 * A watched signal is blocked, so that it stays pending until the program asks for it. Numbers differ between
 * targets, so TypeScript knows signals by name. */
#ifndef TS_SYSTEM_SIGNALS_H
#define TS_SYSTEM_SIGNALS_H

#include "core/runtime.h"

/* 0 for an unknown name. */
ts_i32 ts_signal_number(ts_string *name);
/* NULL for an unknown number. */
ts_string *ts_signal_name(ts_i32 number);

void ts_signal_watch(ts_i32 number, int watched);
/* Discards one pending signal and returns its number, or returns 0. */
ts_i32 ts_signal_take(void);
ts_i32 ts_signal_send(ts_i32 pid, ts_i32 number);

#endif
