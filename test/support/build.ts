import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { writeAtomically } from "../../bin/cache.js";
import { programName, withDefaults } from "../../compiler/cli/build.ts";
import { entryOf, translate } from "../../compiler/cli/source.ts";
import { buildExecutable, targetsFor } from "../../compiler/link/build.ts";
import { cached, cachePath, hashOf } from "../../compiler/link/cache.ts";
import { once } from "../../compiler/memoize.ts";
import { packageRoot } from "../../compiler/package-root.ts";
import type { Architecture } from "../../targets/target.ts";

export interface BuildOptions {
  arch?: Architecture;
  /** Collect at every allocation. */
  gcStress?: boolean;
  /** AddressSanitizer and UndefinedBehaviorSanitizer; host only. */
  sanitize?: boolean;
  cc?: string;
  /** The agent's smaller SQLite, which is compiled already and links sooner. */
  leanSqlite?: boolean;
  /** Off unless it is set, since a trace differs from what Node prints. */
  traces?: boolean;
}

/** As `cc`, chooses the compiler that users get, in place of the quick one that `make test` puts in $CC. */
export const USUAL_CC = "";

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

/** An executable that all test files share until the product or something in `inputs` changes. */
export function sharedExecutable(name: string, inputs: unknown[], make: () => Promise<Uint8Array>): Promise<string> {
  const path = cachePath("test-programs", hashOf(JSON.stringify([productStamp(), inputs])), name);
  return cached(path, async (temporary) => writeAtomically(temporary, await make(), 0o755));
}

async function build(file: string | undefined, options: BuildOptions): Promise<Program> {
  const { arch = "host", traces = false } = options;
  const inputs = [file, file && stampOfFolder(dirname(file)), traces];
  const path = await sharedExecutable(programName(file), [inputs, { ...options, arch }], async () => {
    const key = hashOf(JSON.stringify([productStamp(), inputs]));
    const translation = await cached(cachePath("test-programs", `${key}.json`), async (temporary) =>
      writeAtomically(temporary, JSON.stringify(await translate(entryOf(file), { traces, isQuiet: true }))),
    );
    const all = withDefaults(file, { ...options, arch });
    return (await buildExecutable(JSON.parse(readFileSync(translation, "utf8")), await targetsFor(all), all)).bytes;
  });
  return { path, arch };
}

export function buildProgram(entry: string, options: BuildOptions = {}): Promise<Program> {
  return build(resolve(packageRoot, entry), options);
}

export function buildAgent(options: BuildOptions = {}): Promise<Program> {
  return build(undefined, { cc: USUAL_CC, ...options });
}

export function buildSource(source: string, options: BuildOptions = {}): Promise<Program> {
  const entry = cachePath("test-sources", hashOf(source), "main.ts");
  if (!existsSync(entry)) writeAtomically(entry, source);
  return build(entry, options);
}
