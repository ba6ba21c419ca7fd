// The C that makes up a program: its generated files, the user's own, the runtime and the vendored libraries.
import { basename, dirname, join, relative } from "node:path";
import { bearsslFiles } from "../../vendor/bearssl/files.ts";
import type { CProgram } from "../compile.ts";
import { packageRoot } from "../package-root.ts";
import type { Component, Goal, Source } from "./component.ts";
import { filesUnder } from "./files.ts";
import { BuildError } from "./tools.ts";

const HOT_RUNTIME =
  /^runtime-c\/(core\/(?!output|runtime|exception|trace|indexed|random)|text\/|bigint\/|regexp\/(match|regexp))/;

/** What even a program that must be small spends much of its time in. */
const HOTTEST_RUNTIME = /\/(heap|mark|string|string-search|builder|table|array|utf8|json|inflate|match|repeat)\.c$/;

function runtimeGoal(path: string, small = false): Goal {
  if (!HOT_RUNTIME.test(path) || (small && !HOTTEST_RUNTIME.test(path))) return "size";
  return small ? "balance" : "speed";
}

/** Unrolling the curves would cost 17 KB on PowerPC, to save a first handshake about 3% of its instructions. */
function bearsslGoal(path: string, small = false): Goal {
  if (small && /\/(sha2big|sha1|md5)\.c$/.test(path)) return "size";
  if (path.includes("/ec/")) return "balance";
  return /\/(int|symcipher)\/|\/hash\/(sha|md5)/.test(path) ? "speed" : "size";
}

function sourcesUnder(folder: string, goalOf: (path: string) => Goal): Source[] {
  const paths = filesUnder(join(packageRoot, folder), /\.c$/).map((file) => relative(packageRoot, file));
  if (paths.length === 0) throw new BuildError(`${folder} is missing`, `Run \`make setup\` in ${packageRoot}.`);
  return paths.map((path) => ({ path, goal: goalOf(path) }));
}

function vendored(name: string, sources: Source[], includes: string[], flags: string[] = []): Component {
  return { name, root: packageRoot, sources, includes, flags, origin: "vendor" };
}

export interface LibraryOptions {
  gcStress?: boolean;
  /** Leaves out the SQL that vendor/sqlite/lean.h lists. */
  leanSqlite?: boolean;
  /** Prefers a small file and heap to speed, other than in the ciphers and the runtime's innermost loops. */
  small?: boolean;
}

const optionalLibraries: Record<string, (options: LibraryOptions) => Component> = {
  sqlite: ({ leanSqlite }) =>
    vendored(
      "sqlite",
      sourcesUnder("vendor/sqlite/source", () => "size"),
      ["vendor/sqlite/source", "vendor/sqlite"],
      ["-DSQLITE_CUSTOM_INCLUDE=options.h", ...(leanSqlite ? ["-DTS_LEAN_SQLITE"] : [])],
    ),
  bearssl: ({ small }) =>
    vendored(
      "bearssl",
      [
        ...sourcesUnder("vendor/bearssl/source/src", (path) => bearsslGoal(path, small)).filter(({ path }) =>
          bearsslFiles.includes(basename(path)),
        ),
        { path: "vendor/bearssl/word-sized.c", goal: "speed" },
        ...sourcesUnder("vendor/roots/source", () => "size"),
      ],
      ["vendor/bearssl/source/inc", "vendor/bearssl/source/src"],
      // The runtime supplies entropy and the time.
      ["-DBR_USE_URANDOM=0", "-DBR_USE_UNIX_TIME=0", "-DBR_RDRAND=0"],
    ),
  zlib: ({ small }) =>
    vendored(
      "zlib",
      sourcesUnder("vendor/zlib/source", (path) =>
        (small ? /inffast/ : /(deflate|inffast)\.c$/).test(path) ? "balance" : "size",
      ),
      ["vendor/zlib/source"],
      // Alone, it needs no C library. The runtime supplies its memory. The fixed codes are smaller to make than to store.
      ["-DZ_SOLO", "-DBUILDFIXED"],
    ),
};

/** Linked on every target, so that Math gives the same digits everywhere. */
function approximateMath(goal: Goal): Component {
  const sources = sourcesUnder("vendor/libm/source/approximate", () => goal);
  return vendored("libm", [...sources, { path: "vendor/libm/log2.c", goal }], ["vendor/libm"]);
}

/** Functions such as sqrt and fmod, which any C library computes exactly; for targets that have none. */
export function exactMath(): Component {
  return vendored(
    "libm",
    sourcesUnder("vendor/libm/source/exact", () => "speed"),
    ["vendor/libm"],
  );
}

/** What a program's objects are linked against. SQLite, the longest job, comes first. */
export function libraryComponents(program: CProgram, options: LibraryOptions = {}): Component[] {
  const names = Object.keys(optionalLibraries);
  const used = names.filter((name) => program.libraries.includes(name)).map((name) => optionalLibraries[name](options));
  const bindingOf = ({ path }: Source): string | undefined => names.find((name) => basename(path).startsWith(name));
  const all = sourcesUnder("runtime-c", (path) => runtimeGoal(path, options.small));
  const runtime = (library?: Component): Component => ({
    name: "runtime",
    root: packageRoot,
    sources: all.filter((source) => bindingOf(source) === library?.name),
    includes: ["runtime-c", ...(library?.includes.slice(0, 1) ?? [])],
    flags: [...(options.gcStress ? ["-DTS_GC_STRESS"] : []), ...(options.small ? ["-DTS_SMALL"] : [])],
    origin: "runtime",
  });
  return [...used, ...used.map(runtime), runtime(), approximateMath(options.small ? "size" : "speed")];
}

export function generatedSources({ files }: CProgram, { small }: LibraryOptions): Source[] {
  return files.map(({ name, isHot }) => ({ path: name, goal: isHot && !small ? "speed" : "size" }));
}

/** The program's own C, given the folder that its generated files were written to. */
export function programComponents(program: CProgram, folder: string, options: LibraryOptions = {}): Component[] {
  const userIncludes = [...new Set(program.headers.map((header) => dirname(header)))];
  const includes = [".", join(packageRoot, "runtime-c")];
  const generated: Component = {
    name: "program",
    root: folder,
    sources: generatedSources(program, options),
    includes,
    flags: userIncludes.map((path) => `-I${path}`),
    origin: userIncludes.length > 0 ? "user" : "generated",
  };
  const own = program.sources.map(
    (file): Component => ({
      ...generated,
      root: dirname(file),
      sources: [{ path: `./${basename(file)}`, goal: "speed" }],
      includes: includes.slice(1),
      origin: "user",
    }),
  );
  return [generated, ...own];
}
