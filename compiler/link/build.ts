// From C to an executable.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { temporaryBeside } from "../../bin/cache.js";
import { type Architecture, macArchitectures } from "../../targets/target.ts";
import type { CProgram } from "../compile.ts";
import type { Settings } from "../ir/ir.ts";
import { cachedFolder, cachePath, pruneCache } from "./cache.ts";
import type { Component } from "./component.ts";
import { type LibraryOptions, libraryComponents, programComponents } from "./components.ts";
import { forTools } from "./debugging/flags.ts";
import { hostTarget } from "./host.ts";
import { macTarget } from "./mac.ts";
import { joinMachO } from "./macho-fat.ts";
import { allSettled, compileComponent, type ObjectFile, type Progress, silent } from "./objects.ts";
import { withCompiledPatterns } from "./patterns.ts";
import { attributeSizes, type SizeEntry } from "./size.ts";
import type { Description, Target } from "./toolchain.ts";
import { BuildError } from "./tools.ts";
import { tracedBy } from "./traces/methods.ts";

export interface BuildOptions extends LibraryOptions, Settings {
  arch: Architecture;
  cc?: string;
  sanitize?: boolean;
  /** Whether to work out where the bytes go. */
  size?: boolean;
  progress?: Progress;
}

export interface Executable {
  bytes: Uint8Array;
  sizes: SizeEntry[];
}

/** One target, or four for a universal file. Throws if the tools for any are missing. */
export async function targetsFor(options: BuildOptions): Promise<Target[]> {
  const { arch, cc, sanitize, size, debug } = options;
  if (arch === "host") return [await hostTarget(options)];
  if (sanitize) throw new BuildError("--sanitize works only with --arch host");
  if (size && arch === "universal") throw new BuildError("--size reports on one architecture at a time");
  return allSettled((arch === "universal" ? macArchitectures : [arch]).map((slice) => macTarget(slice, cc, debug)));
}

/** Links all of `own`, and as much of `libraries` as that needs. */
export async function linkComponents(
  target: Target,
  own: Component[],
  libraries: Component[],
  { size, progress = silent }: Partial<BuildOptions> = {},
  { frames, names, settings = {} }: Description = {},
): Promise<Executable> {
  const components = [...libraries, ...target.support, ...own].map((part) =>
    forTools(settings, frames ? tracedBy(target.traceMethod, target.frameFlags, part) : part),
  );
  const objects = (
    await allSettled(components.map((part) => compileComponent(target.compiler, part, progress)))
  ).flat();
  const isOwn = ({ component }: ObjectFile): boolean => components.indexOf(component) >= components.length - own.length;
  const pathsOf = (files: ObjectFile[]): string[] => files.map(({ path }) => path);
  // An arm64 file's signature holds its name, so only the folder may differ from one build to the next.
  const folder = temporaryBeside(cachePath("executables", "link"));
  const [output, map] = [join(folder, "program"), join(folder, "map")];
  mkdirSync(folder);
  try {
    const finalSize = await target.link({
      objects: pathsOf(objects.filter(isOwn)),
      library: pathsOf(objects.filter((object) => !isOwn(object))),
      output,
      map: size ? map : undefined,
      frames,
      names,
      settings,
    });
    return {
      bytes: readFileSync(output),
      sizes: size ? attributeSizes(readFileSync(map, "utf8"), objects, finalSize) : [],
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function buildExecutable(
  program: CProgram,
  targets: Target[],
  options: BuildOptions,
): Promise<Executable> {
  const { files } = await withCompiledPatterns(program, options);
  const own = programComponents(program, await cachedFolder(files), options);
  const libraries = libraryComponents(program, options);
  const slices = await allSettled(targets.map((target) => linkComponents(target, own, libraries, options, program)));
  pruneCache();
  return slices.length === 1 ? slices[0] : { bytes: joinMachO(slices.map(({ bytes }) => bytes)), sizes: [] };
}
