import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";
import { writeAtomically } from "../../bin/cache.js";
import type { BuildOptions } from "../link/build.ts";
import { cached, cachePath, hashOf } from "../link/cache.ts";
import { launchCommand, type Machine, readHeader } from "../link/launch.ts";
import { machOArchitectures } from "../link/macho-format.ts";
import { BuildError } from "../link/tools.ts";
import { buildEntry, EXECUTABLE_MODE, programName } from "./build.ts";
import { type DebuggerOptions, findDebugger } from "./debug.ts";
import { ProgressLine } from "./progress.ts";
import { describeFailure } from "./report.ts";
import { entryOf, isSource, requireFile, SOURCE_NAMES } from "./source.ts";
import { watch } from "./watch.ts";

export type RunOptions = Omit<BuildOptions, "arch"> & Machine;

const FORWARDED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const PATIENCE_MS = 2000;

async function executableFor(file: string, options: RunOptions, progress: ProgressLine): Promise<string> {
  if (!isSource(file)) {
    requireFile(file);
    const header = readHeader(file);
    if (machOArchitectures(header).length > 0 || header.toString("latin1", 0, 4) === "\x7fELF") return file;
    throw new BuildError(`${file} is neither a source file nor an executable`, SOURCE_NAMES);
  }
  const arch = options.arch ?? "host";
  if (options.os && arch === "host") throw new BuildError("--os needs a Mac architecture, such as --arch ppc");
  const { bytes } = await buildEntry(entryOf(file), { ...options, arch, isQuiet: true }, progress);
  const name = programName(file);
  const folder = await cached(cachePath("executables", hashOf(name, bytes).slice(0, 32)), async (temporary) =>
    writeAtomically(join(temporary, name), bytes, EXECUTABLE_MODE),
  );
  return join(folder, name);
}

/** Runs the program in our place: it gets our descriptors and signals, and we end as it does. */
async function passThrough([file, ...args]: string[]): Promise<number> {
  const child = spawn(file, args, { stdio: "inherit" });
  for (const signal of FORWARDED_SIGNALS) {
    // A terminal sends its keyboard signals to the child too, and one Ctrl-C must not arrive as two.
    const fromKeyboard = (signal === "SIGINT" || signal === "SIGQUIT") && isatty(0);
    process.on(signal, () => fromKeyboard || child.kill(signal));
  }
  const [status, signal] = (await once(child, "exit")) as [number, NodeJS.Signals | null];
  if (signal === null) return status;
  process.removeAllListeners(signal);
  // Node ignores SIGPIPE, and starts its debugger on SIGUSR1.
  if (signal !== "SIGUSR1") process.kill(process.pid, signal);
  return 128 + constants.signals[signal];
}

async function commandFor(file: string, options: RunOptions): Promise<string[]> {
  const progress = new ProgressLine(false);
  const executable = await executableFor(file, options, progress);
  return progress.during(() => launchCommand(executable, options, progress));
}

export async function run(file: string, args: string[], options: RunOptions): Promise<number> {
  return passThrough([...(await commandFor(file, options)), ...args]);
}

export async function debug(file: string, args: string[], options: RunOptions & DebuggerOptions): Promise<number> {
  const commandLine = findDebugger(options);
  const executable = await executableFor(file, { ...options, debug: true }, new ProgressLine(false));
  return passThrough(commandLine([executable, ...args]));
}

/** Asks first, so that the program can tidy up. */
async function stop(child: ChildProcess | undefined): Promise<void> {
  if (child?.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  child.removeAllListeners("exit").kill("SIGTERM");
  const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MS);
  await once(child, "exit");
  clearTimeout(timer);
}

export function runOnEachChange(file: string, args: string[], options: RunOptions): Promise<never> {
  let child: ChildProcess | undefined;
  for (const signal of FORWARDED_SIGNALS)
    process.on(signal, () => stop(child).then(() => process.exit(128 + constants.signals[signal])));
  return watch(entryOf(file), async () => {
    const [program, ...rest] = await commandFor(file, options);
    child = spawn(program, [...rest, ...args], { stdio: "inherit" });
    child.on("error", (error) => console.error(describeFailure(error)));
    child.on("exit", (status, signal) =>
      console.error(`tsc2c: ended with ${signal ?? `status ${status}`}; waiting for a change`),
    );
    return () => stop(child);
  });
}
