// Counts the PowerPC instructions that a program runs on simulated 10.0.
// Usage: tsx test/bench/instructions.ts EXECUTABLE [ARGUMENT...]
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { temporaryBeside } from "../../bin/cache.js";
import { cached, cachePath, hashOf } from "../../compiler/link/cache.ts";
import { launchCommand } from "../../compiler/link/launch.ts";
import { packageRoot } from "../../compiler/package-root.ts";

const source = join(packageRoot, "test/bench/count-plugin.c");

/** The command that runs `executable`, the variables to add to its environment, and the count once it has exited. */
export async function counting(executable: string) {
  const plugin = await cached(cachePath("executables", `${hashOf(readFileSync(source))}.so`), async (output) => {
    await execa("cc", ["-O", "-shared", "-fPIC", source, "-o", output]);
  });
  const [emulator, ...rest] = await launchCommand(executable, { arch: "ppc" });
  const file = temporaryBeside(cachePath("executables", "count"));
  function count(): number {
    const total = Number(readFileSync(file, "utf8"));
    rmSync(file);
    return total;
  }
  return { command: [emulator, "-plugin", plugin, ...rest], env: { COUNT_FILE: file }, count };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { command, env, count } = await counting(process.argv[2]);
  await execa(command[0], [...command.slice(1), ...process.argv.slice(3)], { env, stdio: "inherit", reject: false });
  console.error(`${count().toLocaleString("en")} instructions`);
}
