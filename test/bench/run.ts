// Times the programs in three folders beside Node, and beside scriptc when SCRIPTC holds the command that runs it.
// Nobody has profiled those in the last: keep it so, and they show how the compiler does on programs that are new to it.
// Usage: tsx test/bench/run.ts [FOLDER or NAME...]
import { mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { execa, parseCommandString } from "execa";
import { packageRoot } from "../../compiler/package-root.ts";
import { counting } from "./instructions.ts";

const RUNS = 5;
const SETS = ["programs", "programs/more", "programs/untuned"];
const here = join(packageRoot, "test/bench");
const folder = join(packageRoot, "dist/bench");
const measure = join(folder, "measure");

const compilers = {
  async tsc2c(source, output, arch = "host") {
    await execa(process.execPath, [join(packageRoot, "bin/tsc2c.js"), "build", source, "--arch", arch, "-o", output]);
    return [output];
  },
  async node(source, output) {
    await build({ entryPoints: [source], outfile: `${output}.mjs`, format: "esm", target: "node20" });
    return [process.execPath, `${output}.mjs`];
  },
};
if (process.env.SCRIPTC) {
  compilers.scriptc = async (source, output) => {
    const [program, ...args] = parseCommandString(process.env.SCRIPTC);
    await execa(program, [...args, "build", source, "--optimization", "speed", "-o", output], { cwd: folder });
    return [output];
  };
}

/** Runs are interleaved, so that a busy spell slows every contestant alike. The best of each counts. */
async function compare(source, name) {
  const entries = [];
  for (const [label, compile] of Object.entries(compilers)) {
    const command = await compile(source, join(folder, `${name}-${label}`));
    entries.push({ label, command, size: statSync(command[0]).size / 1024, time: Infinity, memory: Infinity });
  }
  for (let run = 0; run < RUNS; run++) {
    const outputs = new Set();
    for (const entry of entries) {
      const { stdout, stderr } = await execa(measure, entry.command);
      const [time, memory] = stderr.split("\n").at(-1).split(" ").map(Number);
      Object.assign(entry, { time: Math.min(entry.time, time * 1000), memory: Math.min(entry.memory, memory / 1024) });
      outputs.add(stdout);
    }
    if (outputs.size > 1) throw new Error(`${name}: the outputs differ:\n${[...outputs].join("\n---\n")}`);
  }
  return entries;
}

async function millionsOfPpcInstructions(source, name) {
  const [output] = await compilers.tsc2c(source, join(folder, `${name}-ppc`), "ppc");
  const { command, env, count } = await counting(output);
  await execa(command[0], command.slice(1), { env });
  return count() / 1e6;
}

function columns([ours, ...peers]) {
  const row = { "CPU ms": ours.time, MB: ours.memory, KB: ours.size };
  for (const { label, time, memory, size } of peers) {
    Object.assign(row, { [`${label} ms`]: time, [`x ${label}`]: time / ours.time });
    if (label !== "node") Object.assign(row, { [`${label} MB`]: memory, [`${label} KB`]: size });
  }
  return row;
}

function printRow(name, row) {
  const cells = Object.values(row).map((value) => value.toFixed(value < 2.5 ? 2 : value < 20 ? 1 : 0));
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}

async function printTable(set, names) {
  const rows = [];
  for (const name of names) {
    const source = join(here, set, `${name}.ts`);
    const row = columns(await compare(source, name));
    if (process.platform === "linux") row["ppc, M instructions"] = await millionsOfPpcInstructions(source, name);
    const headings = Object.keys(row);
    if (rows.push(row) === 1)
      console.log(`| ${set} | ${headings.join(" | ")} |\n|---|${"---:|".repeat(headings.length)}`);
    printRow(name, row);
  }
  const mean = (key) => Math.exp(rows.reduce((sum, row) => sum + Math.log(row[key]), 0) / rows.length);
  printRow("geometric mean", Object.fromEntries(Object.keys(rows[0]).map((key) => [key, mean(key)])));
  console.log();
}

mkdirSync(folder, { recursive: true });
await execa("cc", ["-O", join(here, "measure.c"), "-o", measure]);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : SETS;
for (const set of SETS) {
  const all = readdirSync(join(here, set)).flatMap((file) => (file.endsWith(".ts") ? [basename(file, ".ts")] : []));
  const names = all.filter((name) => wanted.includes(set) || wanted.includes(name));
  if (names.length > 0) await printTable(set, names);
}
