// Loads CommonJS with V8's compiled code kept between runs. Node 20 has no such cache of its own, and compiling
// TypeScript's nine megabytes is most of a small build.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { writeAtomically } from "./cache.js";

const LARGE_MODULE = /ts-morph[\\/](common[\\/])?dist[\\/]/;

/** @type {Map<string, unknown>} */
const loaded = new Map();
/** @type {Map<string, Script>} */
const unsaved = new Map();

/**
 * Saves what V8 has compiled so far. It compiles lazily, so call this after some typical work.
 * @returns {void}
 */
export function keepCompiledCode() {
  for (const [file, script] of unsaved) writeAtomically(file, script.createCachedData());
  unsaved.clear();
}

/**
 * Runs a module whose imports resolve from `filename`, and returns its exports.
 * @param {string} code
 * @param {string} filename
 * @param {string} cacheFolder
 * @returns {any}
 */
export function evaluate(code, filename, cacheFolder) {
  const key = createHash("sha1").update(`${process.version} ${process.arch} ${code.length} ${filename}`);
  const cacheFile = join(cacheFolder, `${key.update(code).digest("hex")}.v8`);
  const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${code}\n})`;
  const script = new Script(wrapped, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) unsaved.set(cacheFile, script);

  const nodeRequire = createRequire(filename);
  /** @param {string} specifier */
  const require = (specifier) => {
    const path = nodeRequire.resolve(specifier);
    if (!LARGE_MODULE.test(path)) return nodeRequire(specifier);
    if (!loaded.has(path)) loaded.set(path, evaluate(readFileSync(path, "utf8"), path, cacheFolder));
    return loaded.get(path);
  };
  const module = { exports: {} };
  script.runInThisContext()(module.exports, Object.assign(require, nodeRequire), module, filename, dirname(filename));
  return module.exports;
}
