import { launchCommand } from "../../compiler/link/launch.ts";
import { installedVersions } from "../../compiler/link/llvm.ts";
import type { Architecture } from "../../targets/target.ts";
import type { Program } from "./build.ts";
import { type RunOptions, type RunResult, runCommand } from "./run.ts";

export const isSoak: boolean = process.env.SOAK === "1";
export const canSimulate: boolean = process.platform === "linux";
export const testArchitectures: Architecture[] = canSimulate ? ["host", "ppc"] : ["host"];
/** For a program that is slow to build, and that calls nothing of the system's that another test does not. */
export const costlyArchitectures: Architecture[] = isSoak ? testArchitectures : ["host"];

/** The path of a program in whichever version is installed, such as clang-19 for "clang". */
export function anyVersionOf(name: string): string {
  return installedVersions(name)[0] ?? name;
}

/** A real GCC 2.95 that builds static programs for PowerPC Linux, if $GCC295 names one. */
export const oldGcc = process.env.GCC295
  ? { cc: process.env.GCC295, emulator: ["qemu-ppc", "-cpu", "750"] }
  : undefined;

interface Machine {
  /** The simulated release; the architecture's oldest by default. */
  os?: string;
  /** The simulated processor, for a universal file. */
  arch?: Architecture;
}

export async function commandFor(program: Program, { os = program.os, arch = program.arch }: Machine = {}) {
  return [...(program.emulator ?? []), ...(await launchCommand(program.path, { os, arch }))];
}

export async function run(
  program: Program,
  args: string[] = [],
  options: RunOptions & Machine = {},
): Promise<RunResult> {
  return runCommand([...(await commandFor(program, options)), ...args], options);
}
