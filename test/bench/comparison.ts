// What the runners share that time whole programs side by side.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { once } from "../../compiler/memoize.ts";
import { packageRoot } from "../../compiler/package-root.ts";

const RUNS = Number(process.env.RUNS ?? 5);
export const folder = join(packageRoot, "dist/bench");
mkdirSync(folder, { recursive: true });

const measurer = once(async () => {
  const path = join(folder, "measure");
  await execa("cc", ["-O", join(import.meta.dirname, "measure.c"), "-o", path]);
  return path;
});

export async function buildWithTsc2c(source, output, arch = "host") {
  await execa(process.execPath, [join(packageRoot, "bin/tsc2c.js"), "build", source, "--arch", arch, "-o", output]);
  return [output];
}

/**
 * Gives each command's best CPU time in milliseconds and its least peak memory in MB. Runs are interleaved, so that a
 * busy spell slows every contestant alike.
 */
export async function race(name, commands) {
  const bests = commands.map(() => ({ time: Infinity, memory: Infinity }));
  for (let run = 0; run < RUNS; run++) {
    const outputs = new Set();
    for (const [position, best] of bests.entries()) {
      const { stdout, stderr } = await execa(await measurer(), commands[position]);
      const [time, memory] = stderr.split("\n").at(-1).split(" ").map(Number);
      Object.assign(best, { time: Math.min(best.time, time * 1000), memory: Math.min(best.memory, memory / 1024) });
      outputs.add(stdout);
    }
    if (outputs.size > 1) throw new Error(`${name}: the outputs differ:\n${[...outputs].join("\n---\n")}`);
  }
  return bests;
}

function printRow(name, row) {
  const cells = Object.values(row).map((value) => value.toFixed(value < 2.5 ? 2 : value < 20 ? 1 : 0));
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}

/** `rowOf` gives the figures for a name, under their headings. */
export async function printTable(title, names, rowOf) {
  const rows = [];
  for (const name of names) {
    const row = await rowOf(name);
    const headings = Object.keys(row);
    if (rows.push(row) === 1)
      console.log(`| ${title} | ${headings.join(" | ")} |\n|---|${"---:|".repeat(headings.length)}`);
    printRow(name, row);
  }
  const mean = (key) => Math.exp(rows.reduce((sum, row) => sum + Math.log(row[key]), 0) / rows.length);
  printRow("geometric mean", Object.fromEntries(Object.keys(rows[0]).map((key) => [key, mean(key)])));
  console.log();
}
