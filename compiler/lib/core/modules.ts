// The errors of loading a module, and the running of modules where one can go ahead while another awaits.

import { anObject } from "./checks.ts";
import { Error } from "./errors.ts";
import { NO_EXECUTOR, Promise } from "./promise.ts";
import { REJECTED } from "./settlement.ts";

export function throwWithCode(message: string, code: string): never {
  const error: Error & { code?: string } = new Error(message);
  error.code = code;
  throw error;
}

/** @name eval */
export function refuseEval(_code: unknown): never {
  return throwWithCode("eval is not supported.", "ERR_NOT_SUPPORTED");
}

export function moduleNotFound(name: unknown, code = "MODULE_NOT_FOUND"): never {
  return throwWithCode(`Cannot find module '${name}'`, code);
}

export function checkImportOptions<T>(options: T): void {
  const attributes = options === undefined ? undefined : (anObject(options) as { with?: unknown }).with;
  if (attributes === undefined) return;
  for (const [name, value] of Object.entries(anObject(attributes))) {
    if (name !== "type" || typeof value !== "string")
      throw new TypeError(`The import attribute ${name} is not supported`);
  }
}

/**
 * Starts each module, in order, once those that it waits for have ended. `waitsFor` has their positions.
 * The last module is the entry.
 */
export function runModules(modules: (() => Promise<void> | undefined)[], waitsFor: number[][]): Promise<void> {
  const main = new Promise<void>(NO_EXECUTOR);
  const hasStarted = modules.map(() => false);
  const hasEnded = modules.map(() => false);
  const end = (position: number): void => {
    hasEnded[position] = true;
    if (position === modules.length - 1) main.fulfil(undefined);
  };
  const startReady = (): void => {
    modules.forEach((run, position) => {
      if (hasStarted[position] || !waitsFor[position].every((other) => hasEnded[other])) return;
      hasStarted[position] = true;
      const result = run();
      if (result === undefined) end(position);
      else result.subscribe(() => resume(result, position));
    });
  };
  const resume = (result: Promise<void>, position: number): void => {
    if (main.state === REJECTED) return;
    try {
      result.throwIfRejected();
      end(position);
      startReady();
    } catch (exception) {
      main.rejectWithCaught(exception);
    }
  };
  startReady();
  return main;
}
