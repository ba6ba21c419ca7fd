#!/usr/bin/env node
import { createHash } from "node:crypto";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { currentBundle } from "./bundle.js";
import { cacheDirectory } from "./cache.js";
import { evaluate } from "./code-cache.js";

const root = resolve(fileURLToPath(import.meta.url), "../..");
const folder = join(cacheDirectory(root), "launcher");
const bundleFile = join(folder, `${createHash("sha1").update(root).digest("hex").slice(0, 12)}.cjs`);

try {
  const code = await currentBundle(root, bundleFile);
  process.exitCode = await evaluate(code, join(root, "tsc2c.cjs"), folder).main(process.argv.slice(2));
} catch (error) {
  const { message, code, syscall } = /** @type {NodeJS.ErrnoException} */ (error);
  console.error(`tsc2c: cannot start: ${message}`);
  if (code === "ERR_MODULE_NOT_FOUND") console.error(`Run \`npm install\` in ${root}.`);
  else if (syscall) console.error("Set TSC2C_CACHE to a folder that you can write to.");
  process.exitCode = 1;
}
