// Builds the C programs that test the SDK and the simulator, without the TypeScript compiler.

import { join } from "node:path";
import { writeAtomically } from "../../bin/cache.js";
import { linkComponents, targetsFor } from "../../compiler/link/build.ts";
import { programComponents } from "../../compiler/link/components.ts";
import { joinMachO } from "../../compiler/link/macho-fat.ts";
import { memoize } from "../../compiler/memoize.ts";
import { simulatedReleases } from "../../targets/darwin/simulator.ts";
import { type Architecture, macArchitectures } from "../../targets/target.ts";
import { type Program, scratchDirectory } from "../support/index.ts";

/** Every processor with every simulated release that ran on it. */
export const pairings = macArchitectures.flatMap((arch) => simulatedReleases[arch].map((os) => ({ arch, os })));

const built = new Map<string, Promise<Program>>();

async function build(name: string, arch: Architecture): Promise<Program> {
  const source = join(import.meta.dirname, "programs", `${name}.c`);
  const own = programComponents({ files: [], headers: [], sources: [source], libraries: [], patterns: [] }, ".");
  const slices = await Promise.all((await targetsFor({ arch })).map((target) => linkComponents(target, own, [])));
  const bytes = slices.length === 1 ? slices[0].bytes : joinMachO(slices.map((slice) => slice.bytes));
  const path = join(scratchDirectory(), name);
  writeAtomically(path, bytes, 0o755);
  return { path, arch };
}

export function buildC(name: string, arch: Architecture): Promise<Program> {
  return memoize(built, `${name} ${arch}`, () => build(name, arch));
}
