// `tsc2c emit`: a folder of C with a Makefile, which builds with the machine's own compiler and C library.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { writeAtomically } from "../../../bin/cache.js";
import { licenceNotices } from "../../../vendor/notices.ts";
import type { CProgram } from "../../compile.ts";
import { packageRoot } from "../../package-root.ts";
import type { Component } from "../component.ts";
import { generatedSources, type LibraryOptions, libraryComponents } from "../components.ts";
import { filesUnder } from "../files.ts";
import { BuildError } from "../tools.ts";
import { tracedBy } from "../traces/methods.ts";
import { makefile } from "./makefile.ts";

type Files = Map<string, string | Uint8Array>;

/** Lists what was written, so that the next emit replaces those files and no others. */
const MANIFEST = "MANIFEST";
const BUILD_FILES = ["targets/kit/compile.sh", "targets/kit/probe.sh", "targets/probe.c"];
const RESERVED_NAMES = ["build", "program", "runtime-c", "user", "vendor", "all", "install", "clean", "Makefile"];

/** Make and the shell would both read other characters as syntax. */
function plainName(name: string): string {
  return name.replace(/[^\w.-]|^[.-]/g, "_");
}

function addLibrary(files: Files, { sources, includes }: Component): void {
  const headers = includes.flatMap((folder) => filesUnder(join(packageRoot, folder), /\.(h|inc)$/));
  for (const file of [...headers, ...withIncludedFiles(sources.map(({ path }) => join(packageRoot, path)))]) {
    files.set(relative(packageRoot, file), readFileSync(file));
  }
}

/** The files with all that they reach through `#include "..."`. */
function withIncludedFiles(roots: string[]): string[] {
  const found = new Set(roots);
  for (const file of found) {
    for (const [, name] of readFileSync(file, "latin1").matchAll(/#\s*include\s*"([^"]+)"/g)) {
      const candidates = [file, ...roots].map((beside) => resolve(dirname(beside), name));
      found.add(candidates.find((path) => existsSync(path)) ?? file);
    }
  }
  return [...found];
}

/** Copies the user's own C to user/, keeping its files' paths relative to each other. */
function addUserFiles(files: Files, { headers, sources }: CProgram): { sources: string[]; includes: string[] } {
  const all = withIncludedFiles([...headers, ...sources]);
  let top = dirname(all[0] ?? ".");
  while (all.some((file) => relative(top, file).startsWith("../"))) top = dirname(top);
  const pathOf = (file: string): string => join("user", relative(top, file));
  for (const file of all) files.set(pathOf(file), readFileSync(file));
  const result = { sources: sources.map(pathOf), includes: headers.map((header) => dirname(pathOf(header))) };
  const awkward = [...result.sources, ...result.includes].find((path) => /[^\w./+-]/.test(path));
  if (awkward === undefined) return result;
  throw new BuildError(`make cannot handle the name ${relative("user", awkward)}`, "Use letters, digits, . _ and -.");
}

export function kitFiles(program: CProgram, name: string, options: LibraryOptions): Files {
  const files: Files = new Map(program.files.map((file) => [`program/${file.name}`, file.text]));
  const libraries = libraryComponents(program, options);
  for (const library of libraries) addLibrary(files, library);
  const user = addUserFiles(files, program);
  const own: Component = {
    name: "program",
    root: ".",
    sources: [
      ...generatedSources(program, options).map(({ path, goal }) => ({ path: `program/${path}`, goal })),
      ...user.sources.map((path) => ({ path, goal: "speed" as const })),
    ],
    includes: ["program", "runtime-c", ...new Set(user.includes)],
    flags: [],
    origin: "generated",
  };
  const manualFile = join(packageRoot, "docs", `${name}.1`);
  const manual = existsSync(manualFile) ? basename(manualFile) : undefined;
  if (manual) files.set(manual, readFileSync(manualFile));
  const components = [...libraries, own].map((part) => (program.frames ? tracedBy("links", [], part) : part));
  files.set("Makefile", makefile(name, components, manual));
  for (const path of BUILD_FILES) files.set(basename(path), readFileSync(join(packageRoot, path)));
  files.set("NOTICES", licenceNotices(["libm", ...program.libraries]));
  return files;
}

function previousFiles(folder: string): string[] {
  if (!existsSync(folder)) return [];
  if (!statSync(folder).isDirectory()) throw new BuildError(`${folder} is not a folder`);
  if (!readdirSync(folder).includes(MANIFEST) || !existsSync(join(folder, "probe.sh"))) return [];
  return readFileSync(join(folder, MANIFEST), "utf8")
    .split("\n")
    .filter((path) => path !== "" && !path.split("/").includes(".."));
}

/** Returns the name of the executable that `make` will leave in the folder. */
export function writeKit(program: CProgram, programName: string, folder: string, options: LibraryOptions): string {
  const name = plainName(programName) + (RESERVED_NAMES.includes(programName) ? ".out" : "");
  const files = kitFiles(program, name, options);
  files.set(MANIFEST, `${[...files.keys(), MANIFEST].join("\n")}\n`);
  const previous = previousFiles(folder);
  const taken = [...files.keys(), "build"].find((path) => existsSync(join(folder, path)) && !previous.includes(path));
  if (taken !== undefined && !(taken === "build" && previous.length > 0)) {
    throw new BuildError(`refusing to replace ${join(folder, taken)}, which tsc2c did not write`, "Name a new folder.");
  }
  for (const path of previous) rmSync(join(folder, path), { force: true });
  for (const [path, contents] of files) writeAtomically(join(folder, path), contents);
  return name;
}
