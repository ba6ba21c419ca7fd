import { existsSync, statSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { writeAtomically } from "../../bin/cache.js";
import { type BuildOptions, buildExecutable, type Executable, targetsFor } from "../link/build.ts";
import type { LibraryOptions } from "../link/components.ts";
import { BuildError } from "../link/tools.ts";
import { putScriptBeside } from "./debug.ts";
import { ProgressLine } from "./progress.ts";
import { formatBytes, formatSizes } from "./report.ts";
import { AGENT_NAME, entryOf, translate } from "./source.ts";

export const EXECUTABLE_MODE = 0o777;

export function programName(file: string | undefined): string {
  return file === undefined ? AGENT_NAME : parse(file).name;
}

/** The agent must fit on a floppy, and its few queries need no more than the lean SQLite. */
export function withDefaults<Options extends LibraryOptions>(file: string | undefined, options: Options): Options {
  return file === undefined ? { ...options, leanSqlite: true, small: true } : options;
}

/** A quiet build does not list what packages lack, since the terminal is the program's. */
export async function buildEntry(
  entry: string,
  options: BuildOptions & { isQuiet?: boolean },
  progress: ProgressLine,
): Promise<Executable> {
  // A missing tool is reported before the long part starts.
  const targets = await targetsFor(options);
  const program = await translate(entry, options);
  return progress.during(() => buildExecutable(program, targets, { ...options, progress }));
}

function checkOutput(output: string): void {
  if (output === "" || output.endsWith("/") || (existsSync(output) && statSync(output).isDirectory())) {
    throw new BuildError(`-o needs the name of a file, and "${output}" is a folder`);
  }
  if (/\.([cm]?[jt]s|[jt]sx|json|[ch])$/.test(output))
    throw new BuildError(`refusing to write an executable to ${output}`);
}

export async function build(file: string | undefined, options: BuildOptions & { output?: string }): Promise<void> {
  const entry = entryOf(file);
  const output = options.output ?? join("dist", options.arch, programName(file));
  checkOutput(output);
  const { bytes, sizes } = await buildEntry(entry, withDefaults(file, options), new ProgressLine(true));
  // Renaming lets a running copy carry on, but would replace a device such as /dev/null.
  if (existsSync(output) && !statSync(output).isFile()) writeFileSync(output, bytes);
  else writeAtomically(output, bytes, EXECUTABLE_MODE);
  if (options.debug && statSync(output).isFile()) putScriptBeside(output);
  if (options.size) console.log(formatSizes(sizes, bytes.length));
  console.log(`${output}: ${formatBytes(bytes.length)} bytes`);
}
