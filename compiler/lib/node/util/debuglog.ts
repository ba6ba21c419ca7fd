import { STDERR } from "../../console/colors.ts";
import { formatAll } from "../../console/format.ts";
import { ts_write_stderr } from "../../core/native.ts";
import { ts_process_id, ts_process_setting } from "../../system/native/process.ts";

interface Logger {
  (...values: unknown[]): void;
  enabled: boolean;
}

/** A `*` in the pattern stands for any text. */
function matches(pattern: string, name: string): boolean {
  const star = pattern.indexOf("*");
  if (star < 0) return pattern === name;
  if (!name.startsWith(pattern.slice(0, star))) return false;
  for (let at = star; at <= name.length; at++) if (matches(pattern.slice(star + 1), name.slice(at))) return true;
  return false;
}

export function debuglog(section: string, onFirstUse?: (log: Logger) => void): Logger {
  const name = section.toUpperCase();
  const patterns = (ts_process_setting("NODE_DEBUG") ?? "").toUpperCase().split(",");
  const enabled = patterns.some((pattern) => matches(pattern, name));
  let pending = onFirstUse;
  const log = ((...values: unknown[]): void => {
    const announce = pending;
    pending = undefined;
    if (typeof announce === "function") announce(log);
    if (enabled) ts_write_stderr(`${name} ${ts_process_id(false)}: ${formatAll(values, STDERR)}\n`);
  }) as Logger;
  log.enabled = enabled;
  return log;
}
