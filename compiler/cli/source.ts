// The step from a file named on the command line to C.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { CProgram } from "../compile.ts";
import { cached, cachePath, hashOf } from "../link/cache.ts";
import { hashOfFolder } from "../link/files.ts";
import { BuildError } from "../link/tools.ts";
import { packageRoot } from "../package-root.ts";
import { formatDiagnostics } from "./report.ts";

export const AGENT_NAME = "codeosx";
const AGENT_ENTRY = join(packageRoot, "agent-src/main.ts");

/** Its message is the formatted diagnostics. */
export class Rejected extends Error {}

export function isTypeScript(file: string): boolean {
  return /\.m?ts$/.test(file);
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
  if (!isTypeScript(file)) throw new BuildError(`${file} is not a TypeScript file`, "Its name must end in .ts.");
  return resolve(file);
}

/** Imported on demand: loading TypeScript takes longer than all that `run` and `doctor` do. */
function loadCompiler(): Promise<typeof import("../compile.ts")> {
  return import("../compile.ts");
}

async function translateAfresh(entry: string): Promise<CProgram> {
  const { program, diagnostics } = (await loadCompiler()).compile(entry);
  if (program === undefined || diagnostics.length > 0) throw new Rejected(formatDiagnostics(diagnostics));
  return program;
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
async function translateAgent(): Promise<CProgram> {
  const key = hashOfAgentInputs();
  const file = await cached(cachePath("programs", `${AGENT_NAME}-${key.slice(0, 32)}.json`), async (temporary) => {
    writeFileSync(temporary, JSON.stringify(await translateAfresh(AGENT_ENTRY)));
    if (hashOfAgentInputs() !== key) throw new BuildError("a source file changed during the build", "Build again.");
  });
  return JSON.parse(readFileSync(file, "utf8"));
}

export function translate(entry: string): Promise<CProgram> {
  return entry === AGENT_ENTRY ? translateAgent() : translateAfresh(entry);
}

export async function check(entry: string): Promise<void> {
  const diagnostics = (await loadCompiler()).check(entry);
  if (diagnostics.length > 0) throw new Rejected(formatDiagnostics(diagnostics));
}

export async function describeIr(entry: string): Promise<string> {
  const { text, diagnostics } = (await loadCompiler()).dumpIr(entry);
  if (text === undefined) throw new Rejected(formatDiagnostics(diagnostics));
  return text;
}
