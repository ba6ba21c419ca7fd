// Finding and running other programs.
import { accessSync, constants, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, resolve } from "node:path";
import { execa } from "execa";

/** A failure that the user can act on, shown as a message and a remedy. */
export class BuildError extends Error {
  readonly remedy: string | undefined;

  constructor(message: string, remedy?: string) {
    super(message);
    this.remedy = remedy;
  }
}

export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((folder) => folder !== "");
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findProgram(name: string, folders: string[] = searchPath()): string | undefined {
  const candidates = name.includes("/") ? [resolve(name)] : folders.map((folder) => resolve(folder, name));
  return candidates.find(isExecutable);
}

/** Resolves a command as typed in `--cc` or `CC`: a path, or a program followed by arguments. */
export function parseCommand(text: string): string[] {
  const [name = "", ...args] = findProgram(text) ? [text] : text.trim().split(/\s+/);
  const program = findProgram(name);
  if (program === undefined) throw new BuildError(`cannot find the program "${name}"`);
  // Compilers run in other folders, so the second word of `ccache ./gcc` must be made absolute too.
  return [program, ...args.map((word) => (word.includes("/") && findProgram(word)) || word)];
}

let freeCores = availableParallelism();
const waitingForCore: (() => void)[] = [];

/** Runs `work` once a core is free, in order of arrival. */
export async function onFreeCore<T>(work: () => Promise<T>): Promise<T> {
  if (freeCores > 0) freeCores--;
  else await new Promise<void>((wake) => waitingForCore.push(wake));
  try {
    return await work();
  } finally {
    const next = waitingForCore.shift();
    if (next) next();
    else freeCores++;
  }
}

export async function tryTool([file, ...args]: string[], cwd?: string): Promise<{ ok: boolean; output: string }> {
  const result = await execa(file, args, { cwd, all: true, stdin: "ignore", reject: false, env: { LC_ALL: "C" } });
  return { ok: !result.failed, output: result.all || (result.shortMessage ?? "") };
}

const LINES_OF_FAILURE_SHOWN = 40;

/** Returns what the tool printed, or throws `failure` followed by the start of it. */
export async function runTool(command: string[], failure: string, cwd?: string): Promise<string> {
  const { ok, output } = await tryTool(command, cwd);
  if (!ok) throw new BuildError([`${failure}:`, ...output.split("\n", LINES_OF_FAILURE_SHOWN)].join("\n"));
  return output;
}
