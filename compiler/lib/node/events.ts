import { AbortError, type AbortSignal } from "../events/abort.ts";
import { EventEmitter } from "../events/emitter.ts";

// The default import is the class too.
export { EventEmitter, EventEmitter as prototype };

export function construct(): EventEmitter {
  return new EventEmitter();
}

export function once(emitter: EventEmitter, name: string, options?: { signal?: AbortSignal }): Promise<unknown[]> {
  const signal = options?.signal;
  return new Promise((resolve, reject) => {
    const stopListening = (): void => {
      emitter.off(name, succeed).off("error", fail);
      signal?.removeEventListener("abort", abort);
    };
    const succeed = (...args: unknown[]): void => {
      stopListening();
      resolve(args);
    };
    const fail = (error: unknown): void => {
      stopListening();
      reject(error);
    };
    const abort = (): void => fail(new AbortError(signal?.reason));
    emitter.on(name, succeed);
    if (name !== "error") emitter.on("error", fail);
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort);
  });
}
