/* Standard output and standard error, as UTF-8.
 *
 * Standard output is buffered unless it is a terminal. A write to standard error flushes it and goes out at once,
 * so the two stay in order. Call ts_flush_output before blocking or starting a process. */
#ifndef TS_OUTPUT_H
#define TS_OUTPUT_H

#include "array.h"
#include "string.h"

void ts_write_stdout(ts_string *text);
void ts_write_stderr(ts_string *text);
/* These take a view whose elements are bytes. */
void ts_write_stdout_bytes(ts_view *bytes);
void ts_write_stderr_bytes(ts_view *bytes);
void ts_flush_output(void);
/* Flushes, then ends the process. */
TS_NORETURN void ts_exit(ts_i32 status);
/* Prints a line on standard error and ends the process, without allocating. */
TS_NORETURN TS_COLD void ts_die(const char *line, ts_i32 status);

#endif
