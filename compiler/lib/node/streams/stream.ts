import { isPrototypeOf } from "../../core/model/prototypes.ts";
import { EventEmitter, type EventName, type Listener } from "../../events/emitter.ts";
import type { AnyStream } from "./status.ts";

export interface PipeOptions {
  end?: boolean;
}

/**
 * The library's `instanceof` asks which class made an object, and so misses one that only has it for a prototype.
 * @specialize
 */
export function descends<T extends object>(value: unknown, base: { prototype: T }): value is T {
  return isPrototypeOf(base.prototype, value);
}

/** An emitter from a package may lack `prependListener`. */
export function listenFirst(emitter: EventEmitter, name: EventName, listener: Listener): void {
  if (typeof emitter.prependListener === "function") emitter.prependListener(name, listener);
  else emitter.on(name, listener);
}

/**
 * The base of all streams, and by itself the oldest kind: anything that emits "data" and "end".
 * @statics ../stream.ts
 * @enumerable
 */
export class Stream extends EventEmitter {
  pipe<T extends AnyStream>(this: AnyStream, target: T, options?: PipeOptions): T {
    let hasEnded = options?.end === false || target._isStdio === true;
    const onData = (chunk: unknown): void => {
      if (target.writable && target.write?.(chunk) === false) this.pause?.();
    };
    const onDrain = (): void => {
      if (this.readable) this.resume?.();
    };
    const onEnd = (): void => {
      if (!hasEnded) target.end?.();
      hasEnded = true;
      disconnect();
    };
    const onClose = (): void => {
      if (!hasEnded) target.destroy?.();
      hasEnded = true;
      disconnect();
    };
    function onError(this: EventEmitter, error: unknown): void {
      disconnect();
      if (this.listenerCount("error") === 0) this.emit("error", error);
    }
    const disconnect = (): void => {
      this.removeListener("data", onData).removeListener("error", onError);
      this.removeListener("end", onEnd).removeListener("close", onClose);
      target.removeListener("drain", onDrain).removeListener("error", onError).removeListener("close", disconnect);
    };
    this.on("data", onData).on("end", onEnd).on("close", onClose);
    target.on("drain", onDrain).on("close", disconnect);
    listenFirst(this, "error", onError);
    listenFirst(target, "error", onError);
    target.emit("pipe", this);
    return target;
  }
}
