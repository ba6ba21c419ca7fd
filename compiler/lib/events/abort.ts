import { type AsString, callFunction } from "../intrinsics.ts";
import { Timeout } from "./loop.ts";
import { Event, EventTarget } from "./target.ts";

export class DOMException extends Error {
  declare name: string;

  constructor(message: AsString = "", name: AsString = "Error") {
    super(message);
    this.name = name;
  }

  get code(): number {
    return this.name === "AbortError" ? 20 : this.name === "TimeoutError" ? 23 : 0;
  }
}

/** What Node's own modules reject with, where the web's use the signal's reason. */
export class AbortError extends Error {
  /** @prototype */
  override name = "AbortError";
  /** @enumerable */
  code = "ABORT_ERR";

  constructor(cause: unknown) {
    super("The operation was aborted", { cause });
  }
}

type Handler = (event: Event) => unknown;

export class AbortSignal extends EventTarget {
  /** @prototype */
  override readonly [Symbol.toStringTag]: string = "AbortSignal";
  aborted = false;
  reason: unknown;
  /** Undefined until it is first set, which gives it its place among the listeners. */
  private handler: Handler | null | undefined;

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal();
    signal.trigger(reason);
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    const signal = new AbortSignal();
    const expire = (): void =>
      signal.trigger(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    new Timeout(expire, delay).unref();
    return signal;
  }

  static any(sources: readonly AbortSignal[]): AbortSignal {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) signal.trigger(source.reason);
      else source.addEventListener("abort", () => signal.trigger(source.reason));
    }
    return signal;
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  get onabort(): Handler | null {
    return this.handler ?? null;
  }

  set onabort(handler: Handler | null) {
    if (this.handler === undefined)
      this.addEventListener("abort", (event) => this.handler && callFunction(this.handler, this, event));
    this.handler = typeof handler === "function" ? handler : null;
  }

  /** @internal */
  trigger(reason: unknown): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason === undefined ? new DOMException("This operation was aborted", "AbortError") : reason;
    const event = new Event("abort");
    event.isTrusted = true;
    this.deliver(event);
  }
}

export class AbortController {
  /** @enumerable */
  readonly signal = new AbortSignal();

  abort(reason?: unknown): void {
    this.signal.trigger(reason);
  }
}
