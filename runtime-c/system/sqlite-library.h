/* SQLite's own header, made fit for C89, and what the bindings share. */
#ifndef TS_SYSTEM_SQLITE_LIBRARY_H
#define TS_SYSTEM_SQLITE_LIBRARY_H

/* C89 has no name for this type. */
#define SQLITE_INT64_TYPE ts_i64
#define SQLITE_UINT64_TYPE ts_u64
#include "sqlite3.h"

/* Call these after sqlite3_initialize. */
void ts_sqlite_repeat_interrupted_calls(void);
void ts_sqlite_supply_missing_locks(void);
/* SQLite cannot replace fsync while it runs, so vendor/sqlite/options.h names this in its place. */
int ts_sqlite_sync(int fd);

#endif
