import { EventEmitter } from "../events/emitter.ts";

// The default import is the class too.
export { EventEmitter, EventEmitter as prototype };

export function construct(): EventEmitter {
  return new EventEmitter();
}

export function once(emitter: EventEmitter, name: string): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    const fail = (error: unknown): void => {
      emitter.off(name, succeed);
      reject(error);
    };
    const succeed = (...args: unknown[]): void => {
      emitter.off("error", fail);
      resolve(args);
    };
    emitter.once(name, succeed);
    if (name !== "error") emitter.once("error", fail);
  });
}
