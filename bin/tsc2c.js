#!/usr/bin/env node
import { keepCompiledCode } from "./code-cache.js";
import { load, root } from "./load.js";

try {
  process.exitCode = await (await load("compiler/cli/main.ts")).main(process.argv.slice(2));
  keepCompiledCode();
} catch (error) {
  const { message, code, syscall } = /** @type {NodeJS.ErrnoException} */ (error);
  console.error(`tsc2c: cannot start: ${message}`);
  if (code === "ERR_MODULE_NOT_FOUND") console.error(`Run \`npm install\` in ${root}.`);
  else if (syscall) console.error("Set TSC2C_CACHE to a folder that you can write to.");
  process.exitCode = 1;
}
