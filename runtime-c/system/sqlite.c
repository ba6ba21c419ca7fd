#include "system/posix.h"
#include "system/sqlite.h"

#include "core/utf8.h"
#include "system/sqlite-library.h"

#define DATABASE(handle) (*(sqlite3 **)(void *)TS_BYTES_DATA(handle))
#define STATEMENT(handle) (*(sqlite3_stmt **)(void *)TS_BYTES_DATA(handle))
#define GREATEST_EXACT_INTEGER 9007199254740991.0

ts_ref ts_sqlite_handle(void) {
  return ts_bytes_new(sizeof(void *));
}

ts_i32 ts_sqlite_open(ts_ref database, ts_string *path, int read_only, ts_i32 busy_timeout) {
  char name[TS_NAME_SIZE];
  int result, flags = read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  if (!ts_path_to_bytes(path, name)) return SQLITE_CANTOPEN;
  result = sqlite3_initialize();
  if (result != SQLITE_OK) return result;
  ts_sqlite_repeat_interrupted_calls();
  ts_sqlite_supply_missing_locks();
  result = sqlite3_open_v2(name, &DATABASE(database), flags, NULL);
  return result == SQLITE_OK ? sqlite3_busy_timeout(DATABASE(database), busy_timeout) : result;
}

void ts_sqlite_close(ts_ref database) {
  sqlite3_close(DATABASE(database));
  DATABASE(database) = NULL;
}

ts_string *ts_sqlite_message(ts_ref database) {
  sqlite3 *connection = DATABASE(database);
  return ts_string_from_cstring(connection != NULL ? sqlite3_errmsg(connection) : sqlite3_errstr(SQLITE_CANTOPEN));
}

ts_i32 ts_sqlite_exec(ts_ref database, ts_string *sql) {
  return sqlite3_exec(DATABASE(database), ts_string_to_cstring(sql), NULL, NULL, NULL);
}

int ts_sqlite_in_transaction(ts_ref database) {
  return !sqlite3_get_autocommit(DATABASE(database));
}

ts_i32 ts_sqlite_changes(ts_ref database) {
  return sqlite3_changes(DATABASE(database));
}

double ts_sqlite_last_row(ts_ref database) {
  return ts_i64_to_f64(sqlite3_last_insert_rowid(DATABASE(database)));
}

ts_i32 ts_sqlite_prepare(ts_ref database, ts_string *sql, ts_ref statement) {
  const char *rest;
  sqlite3_stmt *second = NULL;
  int result = sqlite3_prepare_v2(DATABASE(database), ts_string_to_cstring(sql), -1, &STATEMENT(statement), &rest);
  if (result != SQLITE_OK) return result;
  /* Only SQLite can tell a trailing comment from another statement. */
  if (*rest != 0) result = sqlite3_prepare_v2(DATABASE(database), rest, -1, &second, NULL);
  if (STATEMENT(statement) != NULL && result == SQLITE_OK && second == NULL) return SQLITE_OK;
  sqlite3_finalize(second);
  ts_sqlite_finalize(statement);
  return -1;
}

ts_i32 ts_sqlite_step(ts_ref statement) {
  return sqlite3_step(STATEMENT(statement));
}

ts_i32 ts_sqlite_reset(ts_ref statement) {
  int result = sqlite3_reset(STATEMENT(statement));
  /* Frees the copies of long parameters. */
  sqlite3_clear_bindings(STATEMENT(statement));
  return result;
}

void ts_sqlite_finalize(ts_ref statement) {
  sqlite3_finalize(STATEMENT(statement));
  STATEMENT(statement) = NULL;
}

ts_i32 ts_sqlite_parameter_count(ts_ref statement) {
  return sqlite3_bind_parameter_count(STATEMENT(statement));
}

ts_i32 ts_sqlite_bind_null(ts_ref statement, ts_i32 index) {
  return sqlite3_bind_null(STATEMENT(statement), index);
}

ts_i32 ts_sqlite_bind_number(ts_ref statement, ts_i32 index, double value) {
  if (value >= -GREATEST_EXACT_INTEGER && value <= GREATEST_EXACT_INTEGER && ts_floor(value) == value) {
    return sqlite3_bind_int64(STATEMENT(statement), index, ts_f64_to_i64(value));
  }
  return sqlite3_bind_double(STATEMENT(statement), index, value);
}

/* It is encoded straight into memory that SQLite then owns, so that a long text is not copied twice. */
ts_i32 ts_sqlite_bind_text(ts_ref statement, ts_i32 index, ts_string *text) {
  ts_i32 size = ts_utf8_length(text), position = 0;
  unsigned char *bytes = sqlite3_malloc(size + 1);
  if (bytes == NULL) ts_out_of_memory();
  ts_utf8_encode(text, &position, bytes, size);
  return sqlite3_bind_text(STATEMENT(statement), index, (const char *)bytes, size, sqlite3_free);
}

ts_i32 ts_sqlite_bind_bytes(ts_ref statement, ts_i32 index, ts_view *bytes) {
  /* A null pointer would bind NULL. */
  const char *data = bytes->length > 0 ? (const char *)bytes->data : "";
  return sqlite3_bind_blob(STATEMENT(statement), index, data, bytes->length, SQLITE_TRANSIENT);
}

ts_i32 ts_sqlite_column_count(ts_ref statement) {
  return sqlite3_column_count(STATEMENT(statement));
}

ts_i32 ts_sqlite_column_type(ts_ref statement, ts_i32 column) {
  return sqlite3_column_type(STATEMENT(statement), column);
}

double ts_sqlite_column_number(ts_ref statement, ts_i32 column) {
  return sqlite3_column_double(STATEMENT(statement), column);
}

ts_i32 ts_sqlite_column_size(ts_ref statement, ts_i32 column) {
  return sqlite3_column_bytes(STATEMENT(statement), column);
}

/* For a column that is not empty, so that a null pointer can only mean that memory ran out. */
static const unsigned char *column_bytes(ts_ref statement, ts_i32 column) {
  const void *bytes = sqlite3_column_blob(STATEMENT(statement), column);
  if (bytes == NULL) ts_out_of_memory();
  return (const unsigned char *)bytes;
}

ts_string *ts_sqlite_column_text(ts_ref statement, ts_i32 column) {
  ts_i32 size = ts_sqlite_column_size(statement, column);
  return size == 0 ? &ts_empty_string : ts_utf8_decode(column_bytes(statement, column), size, 0);
}

void ts_sqlite_column_copy(ts_ref statement, ts_i32 column, ts_view *bytes) {
  if (bytes->length > 0) memcpy(bytes->data, column_bytes(statement, column), (size_t)bytes->length);
}
