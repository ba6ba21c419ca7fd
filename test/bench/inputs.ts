// Times each reader of input at a size and at ten times that. Usage: tsx test/bench/inputs.ts [PATTERN]
import { join } from "node:path";
import { execa } from "execa";
import { buildProgram, scratchDirectory } from "../support/index.ts";
import { removeScratchDirectories } from "../support/scratch.ts";

const cwd = scratchDirectory();
const measure = join(scratchDirectory(), "measure");
await execa("cc", ["-O", join(import.meta.dirname, "measure.c"), "-o", measure]);
const { path } = await buildProgram("test/bench/inputs/readers.ts");

async function costOf(name: string, size: number) {
  const { stdout, stderr } = await execa(measure, [path, name, `${size}`], { cwd });
  const [milliseconds, refusal] = stdout.split("\t");
  return { ms: Number(milliseconds), mb: Number(stderr.split(" ").at(-1)) / 1024, refusal };
}

console.log("| Input | N | CPU ms | At 10N | Ratio | Peak MB | At 10N | Refusal |\n|---|--:|--:|--:|--:|--:|--:|---|");
for (const line of (await execa(path)).stdout.split("\n")) {
  const [name, size] = line.split("\t");
  if (!new RegExp(process.argv[2] ?? "").test(name)) continue;
  const [small, large] = [await costOf(name, Number(size)), await costOf(name, 10 * Number(size))];
  const figures = [small.ms, large.ms, large.ms / small.ms, small.mb, large.mb].map((figure) => figure.toFixed(1));
  console.log(`| ${[name, size, ...figures, large.refusal].join(" | ")} |`);
}
removeScratchDirectories();
