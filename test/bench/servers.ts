// Usage: tsx test/bench/servers.ts [NAME...]
// Loads each JSON server in servers/ with wrk on loopback, compiled and in Node by turns. It needs Linux and wrk.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";
import { buildProgram, cleanEnvironment, packageRoot } from "../support/index.ts";
import { removeScratchDirectories } from "../support/scratch.ts";
import { cpuSeconds, peakKilobytes } from "../support/usage.ts";

const ROUNDS = 5;
const SECONDS = 2;
const LONG_RUN = 1_000_000;

interface Round {
  requests: number;
  perSecond: number;
  perCpuSecond: number;
}

async function start([file, ...args]: string[]) {
  const child = spawn(file, args, { env: cleanEnvironment(), stdio: ["ignore", "pipe", "inherit"] });
  const url = `http://127.0.0.1:${Number(`${(await once(child.stdout, "data"))[0]}`)}/users/7`;
  const load = async (): Promise<Round> => {
    const before = cpuSeconds(child.pid) ?? 0;
    const { stdout } = await execa("wrk", ["-t1", "-c50", `-d${SECONDS}s`, url]);
    if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(stdout);
    const requests = Number(/(\d+) requests in/.exec(stdout)?.[1]);
    const perSecond = Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)?.[1]);
    return { requests, perSecond, perCpuSecond: requests / ((cpuSeconds(child.pid) ?? 0) - before) };
  };
  return { child, load, answer: await (await fetch(url)).text(), rounds: [] as Round[] };
}

function median(values: number[]): string {
  return Math.round(values.sort((a, b) => a - b)[values.length >> 1]).toLocaleString("en");
}

async function compare(name: string): Promise<void> {
  const entry = join(packageRoot, `test/bench/servers/${name}.ts`);
  // Node gets JavaScript, since a loader of TypeScript would count towards its memory.
  const script = join(packageRoot, `build/servers/${name}.mjs`);
  await build({ entryPoints: [entry], outfile: script, format: "esm" });
  const ours = await start([(await buildProgram(entry)).path]);
  const node = await start([process.execPath, script]);
  try {
    if (ours.answer !== node.answer) throw new Error(`${ours.answer} is not ${node.answer}`);
    for (const server of [ours, node]) await server.load();
    const early = peakKilobytes(ours.child.pid);
    for (let i = 0; i < ROUNDS; i++) for (const server of [ours, node]) server.rounds.push(await server.load());
    for (const [title, { rounds, child }] of Object.entries({ tsc2c: ours, Node: node })) {
      const rates = [rounds.map((round) => round.perSecond), rounds.map((round) => round.perCpuSecond)].map(median);
      console.log(`| ${name} | ${title} | ${rates.join(" | ")} | ${(peakKilobytes(child.pid) / 1024).toFixed(1)} MB |`);
    }
    let count = ours.rounds.reduce((sum, round) => sum + round.requests, 0);
    while (count < LONG_RUN) count += (await ours.load()).requests;
    console.log(`Peak: ${early} KB after warming up, ${peakKilobytes(ours.child.pid)} KB after ${count} more requests`);
  } finally {
    for (const { child } of [ours, node]) child.kill();
  }
}

console.log("| Server | Run by | Requests a second | Requests a CPU-second | Peak memory |");
for (const name of process.argv.length > 2 ? process.argv.slice(2) : ["plain", "hono"]) await compare(name);
removeScratchDirectories();
