// tsc2c:sqlite: SQLite, linked into the program.

import type { Handle } from "../intrinsics.ts";
import * as sqlite from "./native/sqlite.ts";

const OK = 0;
const MISUSE = 21;
const RANGE = 25;
const ROW = 100;
const DONE = 101;
const NULL_TYPE = 5;
const CACHED_STATEMENTS = 32;

/** In the order of SQLite's result codes. */
const RESULT_NAMES =
  "OK ERROR INTERNAL PERM ABORT BUSY LOCKED NOMEM READONLY INTERRUPT IOERR CORRUPT NOTFOUND FULL CANTOPEN PROTOCOL " +
  "EMPTY SCHEMA TOOBIG CONSTRAINT MISMATCH MISUSE NOLFS AUTH FORMAT RANGE NOTADB";

export type Value = null | number | string | Uint8Array;

export class SqliteError extends Error {
  /** @prototype */
  override name = "SqliteError";
  /**
   * Such as "SQLITE_BUSY".
   * @enumerable
   */
  readonly code: string;

  constructor(result: number, message: string) {
    super(message);
    this.code = `SQLITE_${RESULT_NAMES.split(" ")[result & 0xff] ?? "ERROR"}`;
  }
}

/** The current row of a query, valid during the callback that receives it. Columns count from 0. */
export class Row {
  private readonly statement: Handle;

  constructor(statement: Handle) {
    this.statement = statement;
  }

  isNull(column: number): boolean {
    return sqlite.ts_sqlite_column_type(this.having(column), column) === NULL_TYPE;
  }

  number(column: number): number {
    return sqlite.ts_sqlite_column_number(this.having(column), column);
  }

  text(column: number): string {
    return sqlite.ts_sqlite_column_text(this.having(column), column);
  }

  /** A blob, or text as UTF-8. */
  bytes(column: number): Uint8Array {
    const bytes = new Uint8Array(sqlite.ts_sqlite_column_size(this.having(column), column));
    sqlite.ts_sqlite_column_copy(this.statement, column, bytes);
    return bytes;
  }

  private having(column: number): Handle {
    if (column >= 0 && column < sqlite.ts_sqlite_column_count(this.statement)) return this.statement;
    throw new SqliteError(RANGE, `the row has no column ${column}`);
  }
}

function bind(statement: Handle, index: number, value: Value): number {
  if (value === null || value === undefined) return sqlite.ts_sqlite_bind_null(statement, index);
  if (typeof value === "number") return sqlite.ts_sqlite_bind_number(statement, index, value);
  if (typeof value === "string") return sqlite.ts_sqlite_bind_text(statement, index, value);
  return sqlite.ts_sqlite_bind_bytes(statement, index, value);
}

export class Database {
  private readonly handle = sqlite.ts_sqlite_handle();
  /** Statements that are not running, by their text, least recently used first. */
  private readonly idle = new Map<string, Handle>();
  private runningQueries = 0;
  private isOpen = true;

  /** Creates the file unless `readOnly` is set. The path ":memory:" makes a database without one. */
  constructor(path: string, options: { readOnly?: boolean; busyTimeoutMs?: number } = {}) {
    const result = sqlite.ts_sqlite_open(this.handle, path, options.readOnly ?? false, options.busyTimeoutMs ?? 5000);
    if (result === OK) return;
    const error = new SqliteError(result, `${sqlite.ts_sqlite_message(this.handle)}: ${path}`);
    sqlite.ts_sqlite_close(this.handle);
    throw error;
  }

  get lastInsertId(): number {
    return sqlite.ts_sqlite_last_row(this.connection());
  }

  /** Runs any number of statements, without parameters. */
  exec(sql: string): void {
    this.check(sqlite.ts_sqlite_exec(this.connection(), sql));
  }

  /** Returns the number of rows changed. */
  run(sql: string, parameters: readonly Value[] = []): number {
    this.query(sql, parameters, () => true);
    return sqlite.ts_sqlite_changes(this.handle);
  }

  each(sql: string, parameters: readonly Value[], visit: (row: Row) => void): void {
    this.query(sql, parameters, (row) => {
      visit(row);
      return true;
    });
  }

  all<T>(sql: string, parameters: readonly Value[], convert: (row: Row) => T): T[] {
    const results: T[] = [];
    this.query(sql, parameters, (row) => results.push(convert(row)) > 0);
    return results;
  }

  /** The first row, if there is one. */
  get<T>(sql: string, parameters: readonly Value[], convert: (row: Row) => T): T | undefined {
    let result: T | undefined;
    this.query(sql, parameters, (row) => {
      result = convert(row);
      return false;
    });
    return result;
  }

  /** Commits what `work` does, or undoes it if it throws. `work` must not be asynchronous. Transactions may nest. */
  transaction<T>(work: () => T): T {
    let result: T | undefined;
    this.atomically(() => {
      result = work();
    });
    return result as T;
  }

  close(): void {
    if (this.runningQueries > 0) throw new SqliteError(MISUSE, "the database cannot be closed during a query");
    for (const statement of this.idle.values()) sqlite.ts_sqlite_finalize(statement);
    this.idle.clear();
    sqlite.ts_sqlite_close(this.handle);
    this.isOpen = false;
  }

  private atomically(work: () => void): void {
    const isNested = sqlite.ts_sqlite_in_transaction(this.connection());
    this.exec(isNested ? "SAVEPOINT nested" : "BEGIN IMMEDIATE");
    try {
      work();
      this.exec(isNested ? "RELEASE nested" : "COMMIT");
    } catch (error) {
      // After some errors SQLite has rolled back by itself, and then this fails harmlessly.
      if (this.isOpen) sqlite.ts_sqlite_exec(this.handle, isNested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
      throw error;
    }
  }

  /** Visits rows for as long as `visit` returns true. */
  private query(sql: string, parameters: readonly Value[], visit: (row: Row) => boolean): void {
    const statement = this.borrow(sql);
    this.runningQueries++;
    try {
      const count = sqlite.ts_sqlite_parameter_count(statement);
      if (count !== parameters.length)
        throw new SqliteError(RANGE, `expected ${count} parameters, not ${parameters.length}`);
      for (let i = 0; i < count; i++) this.check(bind(statement, i + 1, parameters[i]));
      const row = new Row(statement);
      let result = sqlite.ts_sqlite_step(statement);
      while (result === ROW && visit(row)) result = sqlite.ts_sqlite_step(statement);
      // A statement that stops early commits as it is reset, which may fail.
      if (result !== DONE) this.check(result === ROW ? sqlite.ts_sqlite_reset(statement) : result);
    } finally {
      this.runningQueries--;
      this.giveBack(sql, statement);
    }
  }

  private borrow(sql: string): Handle {
    const cached = this.idle.get(sql);
    this.idle.delete(sql);
    if (cached !== undefined) return cached;
    const statement = sqlite.ts_sqlite_handle();
    const result = sqlite.ts_sqlite_prepare(this.connection(), sql, statement);
    if (result < 0) throw new SqliteError(MISUSE, "expected exactly one statement");
    this.check(result);
    return statement;
  }

  private giveBack(sql: string, statement: Handle): void {
    sqlite.ts_sqlite_reset(statement);
    for (const [text, other] of this.idle) {
      if (text !== sql && this.idle.size < CACHED_STATEMENTS) continue;
      sqlite.ts_sqlite_finalize(other);
      this.idle.delete(text);
    }
    this.idle.set(sql, statement);
  }

  private connection(): Handle {
    if (!this.isOpen) throw new SqliteError(MISUSE, "the database is closed");
    return this.handle;
  }

  private check(result: number): void {
    if (result !== OK) throw new SqliteError(result, sqlite.ts_sqlite_message(this.handle));
  }
}
