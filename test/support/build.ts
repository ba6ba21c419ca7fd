import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { writeAtomically } from "../../bin/cache.js";
import { cachePath, hashOf, withLock } from "../../compiler/link/cache.ts";
import { once } from "../../compiler/memoize.ts";
import { packageRoot } from "../../compiler/package-root.ts";
import type { Architecture } from "../../targets/target.ts";
import { tsc2c } from "./run.ts";

export interface BuildOptions {
  arch?: Architecture;
  /** Collect at every allocation. */
  gcStress?: boolean;
  /** AddressSanitizer and UndefinedBehaviorSanitizer; host only. */
  sanitize?: boolean;
  cc?: string;
  /** Off unless it is set, since a trace differs from what Node prints. */
  traces?: boolean;
}

export interface Program {
  path: string;
  arch: Architecture;
  /** The simulated release, unless a run names one. */
  os?: string;
  /** What to start it with, if it was built for another Linux. */
  emulator?: string[];
}

const PRODUCT_FOLDERS = ["agent-src", "bin", "compiler", "runtime-c", "targets", "vendor"];

function stampOfFolder(folder: string): string {
  if (!existsSync(folder)) return "";
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const stampOf = (name: string): string =>
    `${name} ${statSync(join(folder, name), { throwIfNoEntry: false })?.ctimeMs}`;
  return hashOf(names.map(stampOf).join("\n"));
}

/** Changes whenever a file of the product does. */
export const productStamp = once(() => PRODUCT_FOLDERS.map((name) => stampOfFolder(join(packageRoot, name))).join());

async function build(entry: string | undefined, options: BuildOptions): Promise<Program> {
  const { arch = "host", gcStress, sanitize, cc, traces } = options;
  const args = ["build", ...(entry ? [entry] : []), "--arch", arch, traces ? "--traces" : "--no-traces"];
  if (gcStress) args.push("--gc-stress");
  if (sanitize) args.push("--sanitize");
  if (cc) args.push("--cc", cc);

  const key = hashOf(JSON.stringify([args, productStamp(), entry && stampOfFolder(dirname(entry))]));
  const path = cachePath("test-programs", key, entry ? basename(entry, ".ts") : "codeosx");
  await withLock(path, async () => {
    if (existsSync(path)) return;
    const { status, stdout, stderr } = await tsc2c([...args, "-o", path]);
    if (status !== 0) throw new Error(`tsc2c ${args.join(" ")} failed:\n${stdout}${stderr}`);
  });
  return { path, arch };
}

export function buildProgram(entry: string, options: BuildOptions = {}): Promise<Program> {
  return build(resolve(packageRoot, entry), options);
}

export function buildAgent(options: BuildOptions = {}): Promise<Program> {
  return build(undefined, options);
}

export function buildSource(source: string, options: BuildOptions = {}): Promise<Program> {
  const entry = cachePath("test-sources", hashOf(source), "main.ts");
  if (!existsSync(entry)) writeAtomically(entry, source);
  return build(entry, options);
}
