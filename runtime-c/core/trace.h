/* Stack traces: which of the user's functions were running when an error was made, and on which lines.
 *
 * A frame is a number, which ts_trace_functions turns into a function and a line. The build defines one of these macros
 * to say how the frames are found, or none if the program has no traces.
 *
 *   TS_TRACE_BY_SIZES   Return addresses, found from the size of each C frame. Both are looked up in a table that
 *                       compiler/link/traces makes from the linked program, so nothing runs until an error is made.
 *   TS_TRACE_BY_CHAIN   The same, where each C frame holds the address of the one before.
 *   TS_TRACE_BY_LINKS   For any C compiler: each function links a record into a list, and notes its line there. */
#ifndef TS_TRACE_H
#define TS_TRACE_H

#include "value.h"

#ifdef TS_TRACE_BY_LINKS
typedef struct ts_trace_link {
  struct ts_trace_link *outer;
  ts_u32 frame;
} ts_trace_link;

extern ts_trace_link *ts_innermost_link;

/* It must follow the function's last declaration. */
#define TS_ENTER(first)                                                                                                \
  TS_HIDDEN ts_trace_link ts_link;                                                                                     \
  ts_link.outer = ts_innermost_link, ts_link.frame = (first), ts_innermost_link = &ts_link
#define TS_AT(current, work) (ts_link.frame = (current), work)
#define TS_LEAVE() (ts_innermost_link = ts_link.outer)
#else
#define TS_ENTER(first) ((void)0)
#define TS_AT(current, work) work
#define TS_LEAVE() ((void)0)
#endif

/* Marks a function that may make an error. Two calls of it that clang merged would have one address for two lines. */
#if defined(TS_TRACE_BY_SIZES) || defined(TS_TRACE_BY_CHAIN)
#define TS_TRACED __attribute__((nomerge))
#else
#define TS_TRACED
#endif

/* Defined by the program. compiler/low/traces.ts describes it. */
extern const unsigned char ts_trace_functions[];

/* The innermost frames, packed into a string of TS_TRACE_FRAME_SIZE units for each. */
TS_TRACED ts_string *ts_capture_trace(ts_i32 limit);
/* "name (file:line)", or "file:line" for code that has no name. */
ts_string *ts_trace_frame(ts_string *trace, ts_i32 index);

#endif
