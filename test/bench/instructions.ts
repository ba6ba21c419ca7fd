// Counts the PowerPC instructions that a program executes in its own text, leaving out the simulator's.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findClang } from "../../compiler/link/llvm.ts";
import { once } from "../../compiler/memoize.ts";
import {
  commandFor,
  type Program,
  packageRoot,
  type RunOptions,
  type RunResult,
  runCommand,
  scratchDirectory,
} from "../support/index.ts";

/** The program's text lies below this address, and the simulator above it. */
const TEXT_LIMIT = "0x1000000";

const buildPlugin = once(async (): Promise<string> => {
  const plugin = join(scratchDirectory(), "count.so");
  const source = join(packageRoot, "test/bench/count-instructions.c");
  const { status, stderr } = await runCommand([
    ...(await findClang("ppc")).command,
    "-O2",
    "-shared",
    "-fPIC",
    source,
    "-o",
    plugin,
  ]);
  if (status !== 0) throw new Error(stderr);
  return plugin;
});

export async function countInstructions(
  program: Program,
  args: string[] = [],
  options: RunOptions = {},
): Promise<RunResult & { instructions: number }> {
  const file = join(scratchDirectory(), "count");
  const [emulator, ...rest] = await commandFor(program);
  const plugin = `${await buildPlugin()},limit=${TEXT_LIMIT},output=${file}`;
  const result = await runCommand([emulator, "-plugin", plugin, ...rest, ...args], options);
  return { ...result, instructions: Number(readFileSync(file, "utf8")) };
}
