// The text of the small modules through which one module system sees the other. Each names what it stands for `target`.
import { parse as lexExports } from "cjs-module-lexer";

const quote = JSON.stringify;

/** What Node finds by reading a CommonJS file: the names that it exports, and the modules whose names it passes on. */
export function detectExports(text: string): { exports: string[]; reexports: string[] } {
  try {
    return lexExports(text);
  } catch {
    return { exports: [], reexports: [] };
  }
}

/**
 * CommonJS as an ES module. The named exports are read once, when it has run. The default export is all of
 * `module.exports`, unless the importer `honoursMarker`, as code that `tsc` turns into CommonJS does.
 */
export function importFacade(names: Iterable<string>, honoursMarker: boolean): string {
  const named = [...names].filter((name) => name !== "default");
  return [
    'const all = require("target");',
    `export default ${honoursMarker ? "all?.__esModule ? all.default : all" : "all"};`,
    ...named.map((name, index) => `const value${index} = all?.[${quote(name)}];`),
    `export { ${named.map((name, index) => `value${index} as ${quote(name)}`).join(", ")} };`,
  ].join("\n");
}

/** An ES module with a default export, as `require` gives it. The marker tells compiled importers where that is. */
export const REQUIRE_FACADE = `export * from "target";
export { default } from "target";
export const __esModule = true;`;

/** A Node module that the library lacks. Many packages load one that they seldom use, so only its functions throw. */
export function absentModule(message: string, names: string[]): string {
  const thrower = `function () { throw new Error(${quote(message)}); }`;
  const members = names.map((name) => `exports[${quote(name)}] = ${thrower};`);
  return [`exports = module.exports = ${thrower};`, ...members].join("\n");
}
