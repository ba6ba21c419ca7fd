// Loads a module of the compiler's TypeScript, with all that it imports, under a Node that cannot run TypeScript.
import { createHash } from "node:crypto";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { currentBundle } from "./bundle.js";
import { cacheDirectory } from "./cache.js";
import { evaluate } from "./code-cache.js";

export const root = resolve(fileURLToPath(import.meta.url), "../..");

/**
 * @param {string} entry from the package's root
 * @returns {Promise<any>} its exports
 */
export async function load(entry) {
  const folder = join(cacheDirectory(root), "launcher");
  const file = join(folder, `${createHash("sha1").update(join(root, entry)).digest("hex").slice(0, 12)}.cjs`);
  return evaluate(await currentBundle(root, entry, file), join(root, "tsc2c.cjs"), folder);
}
