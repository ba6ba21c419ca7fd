// `os.constants`, with the target's own numbers.

import { ts_describe_error } from "../../system/native/errors.ts";
import { ts_signal_name } from "../../system/native/signals.ts";

const LAST_SIGNAL = 31;
const LAST_ERRNO = 140;

function tableOf(last: number, nameOf: (number: number) => string | undefined): Record<string, number> {
  const table: Record<string, number> = Object.create(null);
  for (let number = 1; number <= last; number++) {
    const name = nameOf(number);
    if (name !== undefined) table[name] = number;
  }
  return table;
}

export const signals = tableOf(LAST_SIGNAL, ts_signal_name);

export const errno = tableOf(LAST_ERRNO, (number) => {
  const [name] = ts_describe_error(-number).split(":");
  return name.startsWith("E") ? name : undefined;
});
