// The step from a file named on the command line to C.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import type { CProgram, Findings } from "../compile.ts";
import { noteInput } from "../inputs.ts";
import type { Settings } from "../ir/ir.ts";
import { cached, cachePath, hashOf } from "../link/cache.ts";
import { hashOfFolder } from "../link/files.ts";
import { readHeader } from "../link/launch.ts";
import { BuildError } from "../link/tools.ts";
import { packageRoot } from "../package-root.ts";
import { inThread } from "../thread/client.ts";
import { formatDiagnostics, formatNotes, Rejected } from "./report.ts";
import { settingsFor } from "./settings.ts";

export const AGENT_NAME = "codeosx";
const AGENT_ENTRY = join(packageRoot, "agent-src/main.ts");

export const SOURCE_NAMES = "A source's name must end in .ts, .mts, .cts, .tsx, .js, .mjs, .cjs or .jsx.";

export function isSource(file: string): boolean {
  if (extname(file) !== "") return /\.([cm]?[jt]s|[jt]sx)$/.test(file);
  return (
    statSync(file, { throwIfNoEntry: false })?.isFile() === true &&
    /^#!.*\bnode\b/.test(readHeader(file).toString("latin1"))
  );
}

export function requireFile(file: string): void {
  const status = statSync(file, { throwIfNoEntry: false });
  if (status === undefined) throw new BuildError(`${file}: no such file`);
  if (!status.isFile()) throw new BuildError(`${file} is not a file`);
}

/** The absolute path of the entry module; the agent's when none is named. */
export function entryOf(file: string | undefined): string {
  if (file === undefined) return AGENT_ENTRY;
  requireFile(file);
  if (!isSource(file)) throw new BuildError(`${file} is not a TypeScript or JavaScript file`, SOURCE_NAMES);
  return resolve(file);
}

function report({ diagnostics, notes }: Findings): void {
  if (diagnostics.length > 0) throw new Rejected(formatDiagnostics(diagnostics));
  if (notes.length > 0) console.error(formatNotes(notes));
}

async function translateAfresh(entry: string, settings: Settings, isQuiet = false): Promise<CProgram> {
  const { program, diagnostics, notes } = await inThread("compile", entry, undefined, settings);
  report({ diagnostics, notes: isQuiet ? [] : notes });
  const { headers, sources } = program as CProgram;
  for (const path of [...headers, ...sources]) noteInput(path);
  return program as CProgram;
}

function hashOfAgentInputs(): string {
  const folders = ["agent-src", "compiler", "runtime-c"].map((name) => hashOfFolder(join(packageRoot, name)));
  const settings = ["package.json", "tsconfig.json"].map((name) => readFileSync(join(packageRoot, name)));
  return hashOf(...folders, ...settings);
}

/**
 * The agent is built for one architecture after another, from the same C. That can be kept because all that it depends
 * on is in this package, whereas another program's imports may lead anywhere.
 */
async function translateAgent(settings: Settings): Promise<CProgram> {
  const key = hashOfAgentInputs();
  const name = `${AGENT_NAME}-${hashOf(key, JSON.stringify(settings)).slice(0, 32)}.json`;
  const file = await cached(cachePath("programs", name), async (temporary) => {
    writeFileSync(temporary, JSON.stringify(await translateAfresh(AGENT_ENTRY, settings)));
    if (hashOfAgentInputs() !== key) throw new BuildError("a source file changed during the build", "Build again.");
  });
  return JSON.parse(readFileSync(file, "utf8"));
}

export function translate(entry: string, options: Settings & { isQuiet?: boolean } = {}): Promise<CProgram> {
  const settings = settingsFor(entry, options);
  return entry === AGENT_ENTRY ? translateAgent(settings) : translateAfresh(entry, settings, options.isQuiet);
}

export async function check(entry: string): Promise<void> {
  report(await inThread("examine", entry));
}

export async function describeIr(entry: string): Promise<string> {
  const { text, diagnostics } = await inThread("dumpIr", entry);
  if (text === undefined) throw new Rejected(formatDiagnostics(diagnostics));
  return text;
}
