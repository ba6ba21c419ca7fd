// Turns the compiler's TypeScript into one script that Node 20 runs, again whenever a source file has changed.
import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { writeAtomically } from "./cache.js";

/**
 * @param {string} root
 * @param {string} input
 * @returns {string}
 */
function stampOf(root, input) {
  const status = statSync(join(root, input), { throwIfNoEntry: false });
  // npm gives every packed file the same modification time, so an upgrade shows only in the change time.
  return status ? `${status.size}:${status.ctimeMs}` : "missing";
}

/**
 * The bundle's first line is a comment that lists its inputs with their stamps.
 * @param {string} root
 * @param {string} file
 * @returns {string | undefined}
 */
function readIfCurrent(root, file) {
  try {
    const code = readFileSync(file, "utf8");
    const stamps = JSON.parse(code.slice("//".length, code.indexOf("\n")));
    return Object.entries(stamps).every(([input, stamp]) => stampOf(root, input) === stamp) ? code : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A module and its imports as CommonJS text, kept in `file` between runs.
 * @param {string} root
 * @param {string} entry
 * @param {string} file
 * @returns {Promise<string>}
 */
export async function currentBundle(root, entry, file) {
  const kept = readIfCurrent(root, file);
  if (kept !== undefined) return kept;

  const { build } = await import("esbuild");
  /** @type {Record<string, string>} */
  const stamps = { "bin/bundle.js": stampOf(root, "bin/bundle.js"), "package.json": stampOf(root, "package.json") };
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    platform: "node",
    format: "cjs",
    target: "node20",
    external: ["ts-morph"],
    tsconfigRaw: {},
    define: { "import.meta.url": JSON.stringify(pathToFileURL(join(root, "compiler/package-root.ts")).href) },
    logLevel: "silent",
    plugins: [
      {
        name: "stamp-inputs",
        // Stamping before the read means that a file saved during the build counts as changed.
        setup: (plugin) =>
          plugin.onLoad({ filter: /./ }, ({ path }) => {
            const input = relative(root, path);
            stamps[input] = stampOf(root, input);
            return undefined;
          }),
      },
    ],
  });
  const code = `//${JSON.stringify(stamps)}\n${outputFiles[0].text}`;
  writeAtomically(file, code);
  return code;
}
