// The environment, as `process.env` shows it. Changes reach child processes, but not C's `getenv`.

import { holdOnlyStrings, setSlot } from "../intrinsics.ts";
import { ts_process_setting, ts_process_variable } from "./native/process.ts";

export type Environment = Record<string, string | undefined>;

/** `process.env`, once the program has used it. One that never does links none of it. */
let exposed: Environment | undefined;

/** The variables that the program was started with. */
export function readEnvironment(): Environment {
  const variables: Environment = {};
  for (let index = 0; ; index++) {
    const entry = ts_process_variable(index);
    if (entry === undefined) return variables;
    const equals = entry.indexOf("=");
    if (equals > 0) variables[entry.slice(0, equals)] = entry.slice(equals + 1);
  }
}

function expose(): Environment {
  exposed = readEnvironment();
  setSlot(exposed, "holdsStrings", true);
  holdOnlyStrings(exposed);
  return exposed;
}

export const environment: Environment = expose();

export function changedEnvironment(): Environment | undefined {
  return exposed;
}

/** A variable as the program last set it. */
export function variable(name: string): string | undefined {
  return exposed === undefined ? ts_process_setting(name) : exposed[name];
}

/** A variable's value, unless it is unset or empty. */
export function setting(name: string): string | undefined {
  return environment[name] || undefined;
}
