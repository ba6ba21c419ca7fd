// Times library methods beside Node, slowest first. Usage: tsx test/bench/methods/run.ts [cases | features]
import { join } from "node:path";
import { buildProgram, packageRoot, run, runInNode } from "../../support/index.ts";
import { removeScratchDirectories } from "../../support/scratch.ts";

const entry = join(packageRoot, `test/bench/methods/programs/${process.argv[2] ?? "cases"}.ts`);
const rowsOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
const ours = rowsOf(await run(await buildProgram(entry)));
const nodes = rowsOf(await runInNode(entry));
removeScratchDirectories();

const rows = nodes.map(([name, size, time, checksum], position) => {
  if (ours[position]?.[3] !== checksum) throw new Error(`${name} on ${size} items differs from Node`);
  return { name, size, ratio: ours[position][2] / time };
});
console.log("| Method | Size | Time, as a multiple of Node's |\n|---|---:|---:|");
for (const { name, size, ratio } of rows.toSorted((a, b) => b.ratio - a.ratio))
  console.log(`| ${name} | ${size} | ${ratio.toFixed(2)} |`);
console.log(
  `| geometric mean | | ${Math.exp(rows.reduce((sum, { ratio }) => sum + Math.log(ratio), 0) / rows.length).toFixed(2)} |`,
);
