// The build cache's location, shared by the launcher and the compiler. Plain JavaScript: it runs before any bundling.
import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";

/**
 * A checkout keeps its cache inside itself; an installed package uses the user's cache folder.
 * @param {string} packageRoot
 * @returns {string}
 */
export function cacheDirectory(packageRoot) {
  if (process.env.TSC2C_CACHE) return resolve(process.env.TSC2C_CACHE);
  if (!packageRoot.split(sep).includes("node_modules")) return join(packageRoot, "build", "cache");
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(process.env.XDG_CACHE_HOME || usual, "tsc2c");
}

/**
 * A fresh name beside `path`, to fill and then rename over it. Creates the folder.
 * @param {string} path
 * @returns {string}
 */
export function temporaryBeside(path) {
  mkdirSync(dirname(path), { recursive: true });
  return `${path}.${randomUUID()}.tmp`;
}

/**
 * Writes a file so that concurrent builds see all of it or none.
 * @param {string} path
 * @param {string | Uint8Array} data
 * @param {number} [mode]
 * @returns {void}
 */
export function writeAtomically(path, data, mode) {
  const temporary = temporaryBeside(path);
  writeFileSync(temporary, data, { mode });
  renameSync(temporary, path);
}
