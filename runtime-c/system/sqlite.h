/* SQLite's calls, one for one. A handle is a collected cell that holds one of SQLite's pointers; the collector does
 * not close it. Results are SQLite's result codes, and columns and parameters are numbered as SQLite numbers them. */
#ifndef TS_SYSTEM_SQLITE_H
#define TS_SYSTEM_SQLITE_H

#include "core/runtime.h"

ts_ref ts_sqlite_handle(void);

ts_i32 ts_sqlite_open(ts_ref database, ts_string *path, int read_only, ts_i32 busy_timeout);
/* Every statement must be finalized first. */
void ts_sqlite_close(ts_ref database);
ts_string *ts_sqlite_message(ts_ref database);
ts_i32 ts_sqlite_exec(ts_ref database, ts_string *sql);
int ts_sqlite_in_transaction(ts_ref database);
ts_i32 ts_sqlite_changes(ts_ref database);
double ts_sqlite_last_row(ts_ref database);

/* Returns -1, and prepares nothing, unless `sql` is exactly one statement. */
ts_i32 ts_sqlite_prepare(ts_ref database, ts_string *sql, ts_ref statement);
ts_i32 ts_sqlite_step(ts_ref statement);
ts_i32 ts_sqlite_reset(ts_ref statement);
void ts_sqlite_finalize(ts_ref statement);

ts_i32 ts_sqlite_parameter_count(ts_ref statement);
ts_i32 ts_sqlite_bind_null(ts_ref statement, ts_i32 index);
/* A whole number is bound as an integer. */
ts_i32 ts_sqlite_bind_number(ts_ref statement, ts_i32 index, double value);
ts_i32 ts_sqlite_bind_text(ts_ref statement, ts_i32 index, ts_string *text);
ts_i32 ts_sqlite_bind_bytes(ts_ref statement, ts_i32 index, ts_view *bytes);

ts_i32 ts_sqlite_column_count(ts_ref statement);
ts_i32 ts_sqlite_column_type(ts_ref statement, ts_i32 column);
double ts_sqlite_column_number(ts_ref statement, ts_i32 column);
ts_string *ts_sqlite_column_text(ts_ref statement, ts_i32 column);
ts_i32 ts_sqlite_column_size(ts_ref statement, ts_i32 column);
/* `bytes` has the length that ts_sqlite_column_size gave. */
void ts_sqlite_column_copy(ts_ref statement, ts_i32 column, ts_view *bytes);

#endif
