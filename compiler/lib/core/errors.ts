// The error classes. In a build without traces, they behave as Node's do under `--stack-trace-limit=0`.

import { RANGE_ERROR, REFERENCE_ERROR, SYNTAX_ERROR, TYPE_ERROR } from "../constants.ts";
import type { int, Key } from "../intrinsics.ts";
import { hasTraces, isObject } from "../intrinsics.ts";
import { anObject } from "./checks.ts";
import { defineProperty } from "./model/descriptors.ts";
import { type CallSite, captureTrace, captureTraceOutside, FRAME_PREFIX, framesIn, sitesIn } from "./traces.ts";

const QUIET_MESSAGE = 1;
const QUIET_CAUSE = 2;

export class Error {
  /** @enumerable */
  static stackTraceLimit = 10;
  static prepareStackTrace: ((error: object, sites: CallSite[]) => string) | undefined = undefined;

  /** @prototype */
  name = "Error";
  /**
   * @enumerable
   * @optional
   * @prototype
   */
  message = "";
  /** @enumerable */
  declare cause?: unknown;
  /** Which of those two the constructor gave it. One that is assigned later is enumerable. */
  private quietKeys = 0;
  declare private stackText: string | undefined;
  /** @internal */
  declare trace: string | undefined;

  /** @arity 1 */
  constructor(message?: unknown, options?: ErrorOptions) {
    if (hasTraces()) this.trace = captureTrace(Error.stackTraceLimit);
    if (message !== undefined) {
      this.message = `${message}`;
      this.quietKeys = QUIET_MESSAGE;
    }
    if (isObject(options) && "cause" in options) {
      this.cause = options.cause;
      this.quietKeys |= QUIET_CAUSE;
    }
  }

  static call(message?: unknown, options?: ErrorOptions): Error {
    return new Error(message, options);
  }

  static isError<T>(value: T): boolean {
    return value instanceof Error;
  }

  /**
   * @specialize
   * @arity 2
   */
  static captureStackTrace(target: object, callee?: unknown): void {
    if (!isObject(target)) throw new TypeError("Invalid argument: a stack trace needs an object");
    const limit = Error.stackTraceLimit;
    const trace =
      hasTraces() && typeof callee === "function" ? captureTraceOutside(callee.name, limit) : captureTrace(limit);
    if (!(target instanceof Error)) {
      defineProperty(target, "stack", { value: stackOf(target as Error, trace), writable: true, configurable: true });
      return;
    }
    target.trace = trace;
    target.stackText = Error.prepareStackTrace === undefined ? undefined : stackOf(target, trace);
  }

  /** @own */
  get stack(): string | undefined {
    this.stackText ??= stackOf(this, hasTraces() ? this.trace : "");
    return this.stackText;
  }

  /** @own */
  set stack(text: string | undefined) {
    this.stackText = text;
  }

  /** @internal */
  hides(key: Key): boolean {
    return (this.quietKeys & (key === "message" ? QUIET_MESSAGE : key === "cause" ? QUIET_CAUSE : 0)) !== 0;
  }

  toString(): string {
    return errorHeading(anObject(this));
  }
}

export function errorHeading(error: Error): string {
  const name = `${error.name ?? "Error"}`;
  const message = `${error.message ?? ""}`;
  return name === "" || message === "" ? name + message : `${name}: ${message}`;
}

function stackOf(error: Error, trace = ""): string {
  const prepare = Error.prepareStackTrace;
  if (typeof prepare === "function") return prepare(error, sitesIn(trace, Error.stackTraceLimit));
  let text = errorHeading(error);
  if (hasTraces()) for (const frame of framesIn(trace)) text += FRAME_PREFIX + frame;
  return text;
}

/** @arity 1 */
export class TypeError extends Error {
  /** @prototype */
  override name = "TypeError";
  /** @prototype */
  override message = "";

  static override call(message?: unknown, options?: ErrorOptions): Error {
    return new TypeError(message, options);
  }
}

/** @arity 1 */
export class RangeError extends Error {
  /** @prototype */
  override name = "RangeError";
  /** @prototype */
  override message = "";

  static override call(message?: unknown, options?: ErrorOptions): Error {
    return new RangeError(message, options);
  }
}

/** @arity 1 */
export class ReferenceError extends Error {
  /** @prototype */
  override name = "ReferenceError";
  /** @prototype */
  override message = "";

  static override call(message?: unknown, options?: ErrorOptions): Error {
    return new ReferenceError(message, options);
  }
}

/** @arity 1 */
export class SyntaxError extends Error {
  /** @prototype */
  override name = "SyntaxError";
  /** @prototype */
  override message = "";

  static override call(message?: unknown, options?: ErrorOptions): Error {
    return new SyntaxError(message, options);
  }
}

/** @arity 1 */
export class URIError extends Error {
  /** @prototype */
  override name = "URIError";
  /** @prototype */
  override message = "";

  static override call(message?: unknown, options?: ErrorOptions): Error {
    return new URIError(message, options);
  }
}

/** @arity 1 */
export class EvalError extends Error {
  /** @prototype */
  override name = "EvalError";
  /** @prototype */
  override message = "";

  static override call(message?: unknown, options?: ErrorOptions): Error {
    return new EvalError(message, options);
  }
}

export class AggregateError extends Error {
  /** @prototype */
  override name = "AggregateError";
  /** @prototype */
  override message = "";
  errors: unknown[];

  constructor(errors: Iterable<unknown>, message: unknown, options?: ErrorOptions) {
    super(message, options);
    this.errors = [...errors];
  }

  static override call(errors: unknown, message?: unknown, options?: ErrorOptions): Error {
    return new AggregateError(errors as Iterable<unknown>, message, options);
  }
}

/** Throws on behalf of C code. The kinds are those of `ts_raise`. */
export function raise(kind: int, message: string): never {
  if (kind === TYPE_ERROR) throw new TypeError(message);
  if (kind === RANGE_ERROR) throw new RangeError(message);
  if (kind === REFERENCE_ERROR) throw new ReferenceError(message);
  if (kind === SYNTAX_ERROR) throw new SyntaxError(message);
  throw new Error(message);
}

export function uninitialized(name: string): never {
  throw new ReferenceError(`Cannot access '${name}' before initialization`);
}

export function undefinedName(name: string): never {
  throw new ReferenceError(`${name} is not defined`);
}

export function assignedConstant(): never {
  throw new TypeError("Assignment to constant variable.");
}

export function notDestructurable(): never {
  throw new TypeError("Cannot destructure undefined or null");
}
