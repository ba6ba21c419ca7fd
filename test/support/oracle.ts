// Runs one program in Node and compiled. It is translated to C once, however many ways that C is built.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatDiagnostics } from "../../compiler/cli/report.ts";
import { analyzeFile, type CProgram } from "../../compiler/compile.ts";
import { lowerToRoutines, printProgram } from "../../compiler/emit/emit.ts";
import { Emitter } from "../../compiler/emit/emitter.ts";
import type { Settings } from "../../compiler/ir/ir.ts";
import { type BuildOptions, buildExecutable, targetsFor } from "../../compiler/link/build.ts";
import { typeFaults } from "../../compiler/low/verify.ts";
import type { Limits } from "../../compiler/passes/flow/limits.ts";
import type { World } from "../../compiler/passes/flow/world.ts";
import { type Program, USUAL_CC } from "./build.ts";
import { oldGcc, testArchitectures } from "./programs.ts";
import { type RunOptions, runInNode } from "./run.ts";
import { scratchDirectory } from "./scratch.ts";

export const SANITIZED = "sanitizers and collector stress";

export const builds: [name: string, options: BuildOptions][] = [
  ...testArchitectures.map((arch): [string, BuildOptions] => [arch, { arch, cc: USUAL_CC }]),
  [SANITIZED, { arch: "host", cc: USUAL_CC, sanitize: true, gcStress: true }],
  ...(oldGcc ? [["GCC 2.95", { arch: "host", cc: oldGcc.cc }] as [string, BuildOptions]] : []),
];

export function analyzed(entry: string, limits?: Limits, settings?: Settings): World {
  const { world, diagnostics } = analyzeFile(entry, limits, settings);
  if (world === undefined) throw new Error(formatDiagnostics(diagnostics));
  return world;
}

export function emitted(world: World, speedBudget?: number): CProgram {
  const emitter = new Emitter(world, speedBudget);
  const program = lowerToRoutines(emitter);
  const faults = program.graph.routines.flatMap(typeFaults);
  if (faults.length > 0) throw new Error([...new Set(faults)].join("\n"));
  return printProgram(emitter, program);
}

export function translate(entry: string): CProgram {
  return emitted(analyzed(entry));
}

export async function link(program: CProgram, options: BuildOptions): Promise<Program> {
  const { bytes } = await buildExecutable(program, await targetsFor(options), options);
  const path = join(scratchDirectory(), "program");
  writeFileSync(path, bytes, { mode: 0o755 });
  return { path, arch: options.arch, emulator: options.cc === oldGcc?.cc ? oldGcc?.emulator : undefined };
}

/** A scratch package of ES modules. Returns the path of its `main.ts`. */
export function scratchProgram(files: Record<string, string>): string {
  return join(scratchDirectory({ "package.json": '{ "type": "module" }', ...files }), "main.ts");
}

/** What Node prints. Tests build without stack traces unless they ask, so Node is told to record none. */
export async function expectedOutput(entry: string, args: string[] = [], options: RunOptions = {}): Promise<string> {
  const env = { ...options.env, NODE_OPTIONS: "--stack-trace-limit=0" };
  const { stdout, stderr, status } = await runInNode(entry, args, { ...options, env });
  if (status !== 0) throw new Error(`Node failed on ${entry}:\n${stderr}`);
  return stdout;
}
