// What `using` is lowered to.
import { callFunction, isObject, pushElement } from "../intrinsics.ts";
import { callable } from "./checks.ts";
import { isAbsent } from "./cursor.ts";
import { Error } from "./errors.ts";

export class SuppressedError extends Error {
  /** @prototype */
  override name = "SuppressedError";
  error: unknown;
  suppressed: unknown;

  constructor(error: unknown, suppressed: unknown, message: unknown) {
    super(message);
    this.error = error;
    this.suppressed = suppressed;
  }

  static override call(error: unknown, suppressed: unknown, message?: unknown): Error {
    return new SuppressedError(error, suppressed, message);
  }
}

/** What to do at the end of a scope. `release` is absent for the `null` of an `await using`, which only awaits. */
interface Duty {
  release: (() => unknown) | undefined;
  isAsync: boolean;
}

function checkedResource<T>(value: T): Partial<Disposable & AsyncDisposable> {
  if (isObject(value)) return value;
  throw new TypeError("An object is expected with `using` declarations");
}

/**
 * The resources of a scope, which are released last first. An error hides the one before it, and keeps that inside.
 * @internal
 * @distinct
 * @specialize
 */
export class Resources {
  private readonly duties: Duty[] = [];
  private hasFailed = false;
  private failure: unknown;
  private owesAwait = false;
  private hasAwaited = false;
  /** What the scope must await before it calls `advance` again. */
  pending: unknown;

  defer(release: (() => unknown) | undefined, isAsync: boolean): void {
    pushElement(this.duties, { release, isAsync });
  }

  use<T>(value: T): T {
    if (isAbsent(value)) return value;
    const method = callable(checkedResource(value)[Symbol.dispose]);
    this.defer(() => callFunction(method, value), false);
    return value;
  }

  useAsync<T>(value: T): T {
    if (isAbsent(value)) {
      this.defer(undefined, true);
      return value;
    }
    const method = checkedResource(value)[Symbol.asyncDispose];
    if (isAbsent(method)) {
      const fallback = callable(checkedResource(value)[Symbol.dispose]);
      this.defer(async () => void callFunction(fallback, value), true);
    } else {
      callable(method);
      this.defer(() => callFunction(method, value), true);
    }
    return value;
  }

  fail(error: unknown): void {
    this.failure = this.hasFailed
      ? new SuppressedError(error, this.failure, "An error was suppressed during disposal")
      : error;
    this.hasFailed = true;
  }

  /** Releases resources up to one that must be awaited, and tells whether there was one. */
  advance(): boolean {
    for (let duty = this.duties.pop(); duty !== undefined; duty = this.duties.pop()) {
      const { release, isAsync } = duty;
      if (!isAsync && this.owesAwait && !this.hasAwaited) {
        pushElement(this.duties, duty);
        break;
      }
      if (release === undefined) {
        this.owesAwait = true;
        continue;
      }
      try {
        this.pending = release();
        this.hasAwaited ||= isAsync;
        if (isAsync) return true;
      } catch (error) {
        this.fail(error);
      }
    }
    const mustAwait = this.owesAwait && !this.hasAwaited;
    this.owesAwait = false;
    this.pending = undefined;
    return mustAwait;
  }

  finish(): void {
    if (this.hasFailed) throw this.failure;
  }
}
