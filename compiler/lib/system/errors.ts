// Failures of the operating system and the network, in the shape that Node gives them.

import { isPrototypeOf } from "../core/model/prototypes.ts";
import { ts_describe_error, ts_error_named } from "./native/errors.ts";

/** @name Error */
export class SystemError extends Error {
  /** @enumerable */
  declare errno?: number;
  /** @enumerable */
  code: string;
  /** @enumerable */
  declare syscall?: string;
  /** @enumerable */
  declare path?: string;
  /** @enumerable */
  declare dest?: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }

  /** Its prototype is that of `Error`, as with Node's system errors. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return this === SystemError ? value instanceof SystemError : isPrototypeOf(this.prototype, value);
  }
}

/** Describes a negative result of the C layer, as in "ENOENT: no such file or directory, open 'a'". */
export function errorOf(result: number, syscall: string, path?: string, dest?: string): SystemError {
  const description = ts_describe_error(result);
  let message = `${description}, ${syscall}`;
  if (path !== undefined) message += ` '${path}'`;
  if (dest !== undefined) message += ` -> '${dest}'`;
  const error = new SystemError(description.slice(0, description.indexOf(":")), message);
  error.errno = result;
  error.syscall = syscall;
  if (path !== undefined) error.path = path;
  if (dest !== undefined) error.dest = dest;
  return error;
}

/** Returns a result of the C layer, or throws the error that it stands for. */
export function check(result: number, syscall: string, path?: string, dest?: string): number {
  if (result < 0) throw errorOf(result, syscall, path, dest);
  return result;
}

export function isError(result: number, code: string): boolean {
  return result < 0 && result === ts_error_named(code);
}

/** @name TypeError */
export class ArgumentError extends TypeError {
  /** @enumerable */
  code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** @name RangeError */
class OutOfRangeError extends RangeError {
  /** @enumerable */
  code = "ERR_OUT_OF_RANGE";
}

export function checkRange(name: string, value: number, least: number, greatest: number): void {
  if (value >= least && value <= greatest && Math.floor(value) === value) return;
  const rule = value >= least && value <= greatest ? "an integer" : `>= ${least} and <= ${greatest}`;
  throw outOfRange(name, rule, `${value}`);
}

export function outOfRange(name: string, rule: string, received: string): RangeError {
  return new OutOfRangeError(`The value of "${name}" is out of range. It must be ${rule}. Received ${received}`);
}
