// Usage: tsx test/fuzz/run.ts [--seconds 300] [--no-build] [TARGET...]
// Fuzzes the targets, one on each core. Inputs that reached new code, logs and findings stay in build/fuzz/TARGET.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { writeAtomically } from "../../bin/cache.js";
import { EXECUTABLE_MODE } from "../../compiler/cli/build.ts";
import { installedVersions } from "../../compiler/link/llvm.ts";
import { onFreeCore } from "../../compiler/link/tools.ts";
import { packageRoot } from "../../compiler/package-root.ts";
import { cpuSeconds } from "../support/usage.ts";
import { buildFuzzer } from "./build.ts";
import { targets } from "./targets.ts";

const FOLDER = join(packageRoot, "build/fuzz");
const LIMITS = ["-max_len=4096", "-timeout=30", "-rss_limit_mb=1024", "-print_final_stats=1"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "300" }, "no-build": { type: "boolean" } },
});
const names = positionals.length > 0 ? positionals : Object.keys(targets);
const unknown = names.find((name) => !Object.hasOwn(targets, name));
if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(targets).join(", ")}`);

const executableOf = (program: string): string => join(FOLDER, `${program}.fuzzer`);

/** Goes by CPU time, so that a busy machine does as much fuzzing as an idle one. */
async function fuzz(name: string): Promise<void> {
  const cwd = join(FOLDER, name);
  mkdirSync(join(cwd, "corpus"), { recursive: true });
  for (const [index, seed] of targets[name].seeds.entries()) writeFileSync(join(cwd, "corpus", `seed-${index}`), seed);
  const log = join(cwd, "log");
  const env = { FUZZ_TARGET: name, ASAN_SYMBOLIZER_PATH: installedVersions("llvm-symbolizer")[0] };
  const options = { cwd, env, extendEnv: false, reject: false, stderr: { file: log } };
  const fuzzer = execa(executableOf(targets[name].program), [...LIMITS, "corpus"], options);
  let seconds = 0;
  const clock = setInterval(() => {
    seconds = cpuSeconds(fuzzer.pid) ?? seconds;
    // libFuzzer takes this as a request to stop after the current input.
    if (seconds >= Number(values.seconds)) fuzzer.kill("SIGUSR1");
  }, 500);
  const { failed, stderr } = await fuzzer;
  clearInterval(clock);
  const inputs = /number_of_executed_units: (\d+)/.exec(stderr)?.[1];
  const verdict = failed ? `FAILED, see ${log}` : "clean";
  console.log(`${name}: ${inputs} inputs in ${Math.round(seconds)} CPU-seconds, ${verdict}`);
  if (failed) process.exitCode = 1;
}

for (const program of new Set(values["no-build"] ? [] : names.map((name) => targets[name].program))) {
  writeAtomically(executableOf(program), await buildFuzzer(program), EXECUTABLE_MODE);
}
await Promise.all(names.map((name) => onFreeCore(() => fuzz(name))));
