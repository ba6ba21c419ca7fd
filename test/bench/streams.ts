// Times streams, zlib and hashes beside Node. Usage: tsx test/bench/streams.ts
import { join } from "node:path";
import { buildProgram, run, runInNode } from "../support/index.ts";
import { removeScratchDirectories } from "../support/scratch.ts";

const entry = join(import.meta.dirname, "stream-jobs.ts");
const timesOf = ({ stdout }) => new Map(stdout.match(/.+/g).map((line) => line.split("\t")));
const ours = timesOf(await run(await buildProgram(entry)));
const nodes = timesOf(await runInNode(entry));
removeScratchDirectories();

console.log("| Job | tsc2c | Node |\n|---|---:|---:|");
for (const [name, time] of nodes) console.log(`| ${name} | ${ours.get(name)} | ${time} |`);
