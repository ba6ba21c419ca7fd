// Modules are found while compiling. The compiler itself answers `createRequire` of the calling file's own name.
import { moduleNotFound } from "../core/modules.ts";

const PLAIN_NAMES =
  "assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector inspector/promises module net os path path/posix path/win32 perf_hooks process punycode querystring readline readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib";

export const builtinModules: string[] = PLAIN_NAMES.split(" ");

export function isBuiltin(name: string): boolean {
  if (!name.startsWith("node:")) return builtinModules.includes(name);
  return name === "node:test" || builtinModules.includes(name.slice("node:".length));
}

/** No module is known to be below any other place. */
export function createRequire(_path: string | URL): (name: string) => never {
  const require = (name: string): never => moduleNotFound(name);
  require.resolve = moduleNotFound;
  return require;
}

export function syncBuiltinESMExports(): void {}
