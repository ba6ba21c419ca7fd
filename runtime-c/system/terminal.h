/* The terminal. Raw mode applies to standard input, and the settings that it replaced are kept here. */
#ifndef TS_SYSTEM_TERMINAL_H
#define TS_SYSTEM_TERMINAL_H

#include "core/runtime.h"

int ts_is_terminal(ts_i32 fd);

/* Rows in the high half and columns in the low half, or 0 if they are unknown. */
ts_i32 ts_terminal_size(ts_i32 fd);

/* Calls must alternate, starting with `raw` set. Output processing stays on. */
ts_i32 ts_terminal_set_raw(int raw);

/* Leaves raw mode, if it is on, and then writes the farewell: up to 63 bytes. A fatal error calls this too. */
void ts_terminal_abandon(void);
void ts_terminal_set_farewell(ts_string *text);

#endif
