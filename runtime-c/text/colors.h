/* Whether to write colours to descriptor 1 or 2, by Node's reading of the environment. */
#ifndef TS_TEXT_COLORS_H
#define TS_TEXT_COLORS_H

#include "core/runtime.h"

int ts_writes_to_terminal(ts_i32 fd);
/* `variables` has a line "NAME=value" for each. Descriptor 0 stands for any terminal. */
int ts_has_colors(ts_i32 fd, const char *variables);
/* The same for the environment that the program started with. */
int ts_has_first_colors(ts_i32 fd);

#endif
