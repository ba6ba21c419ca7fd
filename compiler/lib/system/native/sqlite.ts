/**
 * @header "system/sqlite.h"
 * @library sqlite
 */
import type { Handle, int, Length } from "../../intrinsics.ts";

export declare function ts_sqlite_handle(): Handle;
export declare function ts_sqlite_open(database: Handle, path: string, readOnly: boolean, busyTimeout: int): int;
export declare function ts_sqlite_close(database: Handle): void;
export declare function ts_sqlite_message(database: Handle): string;
export declare function ts_sqlite_exec(database: Handle, sql: string): int;
export declare function ts_sqlite_in_transaction(database: Handle): boolean;
export declare function ts_sqlite_changes(database: Handle): int;
export declare function ts_sqlite_last_row(database: Handle): number;
export declare function ts_sqlite_prepare(database: Handle, sql: string, statement: Handle): int;
export declare function ts_sqlite_step(statement: Handle): int;
export declare function ts_sqlite_reset(statement: Handle): int;
export declare function ts_sqlite_finalize(statement: Handle): void;
export declare function ts_sqlite_parameter_count(statement: Handle): int;
export declare function ts_sqlite_bind_null(statement: Handle, index: int): int;
export declare function ts_sqlite_bind_number(statement: Handle, index: int, value: number): int;
export declare function ts_sqlite_bind_text(statement: Handle, index: int, text: string): int;
export declare function ts_sqlite_bind_bytes(statement: Handle, index: int, bytes: Uint8Array): int;
export declare function ts_sqlite_column_count(statement: Handle): int;
export declare function ts_sqlite_column_type(statement: Handle, column: int): int;
export declare function ts_sqlite_column_number(statement: Handle, column: int): number;
export declare function ts_sqlite_column_text(statement: Handle, column: int): string;
export declare function ts_sqlite_column_size(statement: Handle, column: int): Length;
export declare function ts_sqlite_column_copy(statement: Handle, column: int, bytes: Uint8Array): void;
