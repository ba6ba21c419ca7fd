// Times the programs in three folders beside Node, and beside scriptc when SCRIPTC holds the command that runs it.
// Nobody has profiled those in the last: keep it so, and they show how the compiler does on programs that are new to it.
// Usage: tsx test/bench/run.ts [FOLDER or NAME...]
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { execa, parseCommandString } from "execa";
import { packageRoot } from "../../compiler/package-root.ts";
import { buildWithTsc2c, folder, printTable, race } from "./comparison.ts";
import { counting } from "./instructions.ts";

const SETS = ["programs", "programs/more", "programs/untuned"];
const here = join(packageRoot, "test/bench");

const compilers = {
  tsc2c: buildWithTsc2c,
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

async function compare(source, name) {
  const commands = [];
  for (const [label, compile] of Object.entries(compilers))
    commands.push(await compile(source, join(folder, `${name}-${label}`)));
  const bests = await race(name, commands);
  return Object.keys(compilers).map((label, at) => ({
    label,
    size: statSync(commands[at][0]).size / 1024,
    ...bests[at],
  }));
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

async function rowOf(set, name) {
  const source = join(here, set, `${name}.ts`);
  const row = columns(await compare(source, name));
  if (process.platform === "linux") row["ppc, M instructions"] = await millionsOfPpcInstructions(source, name);
  return row;
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : SETS;
for (const set of SETS) {
  const all = readdirSync(join(here, set)).flatMap((file) => (file.endsWith(".ts") ? [basename(file, ".ts")] : []));
  const names = all.filter((name) => wanted.includes(set) || wanted.includes(name));
  if (names.length > 0) await printTable(set, names, (name) => rowOf(set, name));
}
