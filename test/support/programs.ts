import { launchCommand } from "../../compiler/link/launch.ts";
import type { Architecture } from "../../targets/target.ts";
import type { Program } from "./build.ts";
import { type RunOptions, type RunResult, runCommand } from "./run.ts";

export const canSimulate: boolean = process.platform === "linux";
export const testArchitectures: Architecture[] = canSimulate ? ["host", "ppc"] : ["host"];

interface Machine {
  /** The simulated release; the architecture's oldest by default. */
  os?: string;
  /** The simulated processor, for a universal file. */
  arch?: Architecture;
}

export function commandFor(program: Program, { os, arch }: Machine = {}): Promise<string[]> {
  return launchCommand(program.path, { os, arch });
}

export async function run(
  program: Program,
  args: string[] = [],
  options: RunOptions & Machine = {},
): Promise<RunResult> {
  return runCommand([...(await commandFor(program, options)), ...args], options);
}
