// Builds a source kit, and prints the compiler's peak memory and CPU time for each file, largest first.
// Usage: tsx test/bench/kit-memory.ts KIT_FOLDER [COMPILER]
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";

const [cwd, compiler = "cc"] = process.argv.slice(2);
const build = resolve(cwd, "build");
await execa("make", ["clean"], { cwd });
mkdirSync(build);
await execa("cc", ["-O", join(import.meta.dirname, "measure.c"), "-o", join(build, "measure")]);
// The probe compares what the compiler prints, so only real compilations are measured.
const wrapper = `case "$*" in
  *" -c "*) echo "$* $(build/measure ${compiler} "$@" 2>&1 | tail -1)" >> build/log ;;
  *) ${compiler} "$@" ;;
esac`;
writeFileSync(join(build, "wrapper"), wrapper);
await execa("make", ["CC=sh build/wrapper"], { cwd });

const rows = [...readFileSync(join(build, "log"), "utf8").matchAll(/ -c (\S+) .* (\S+) (\d+)$/gm)];
console.log("| File | Peak MB | CPU seconds |\n|---|---:|---:|");
for (const [, file, seconds, kilobytes] of rows.sort((a, b) => b[3] - a[3])) {
  console.log(`| ${file} | ${(kilobytes / 1024).toFixed(1)} | ${Number(seconds).toFixed(2)} |`);
}
