// Builds the C programs that test the SDK and the simulator, without the TypeScript compiler.

import { dirname, join } from "node:path";
import { linkComponents, targetsFor } from "../../compiler/link/build.ts";
import { programComponents } from "../../compiler/link/components.ts";
import { hashOfFolder } from "../../compiler/link/files.ts";
import { joinMachO } from "../../compiler/link/macho-fat.ts";
import { simulatedReleases } from "../../targets/darwin/simulator.ts";
import { type Architecture, macArchitectures } from "../../targets/target.ts";
import { type Program, sharedExecutable } from "../support/build.ts";

/** Every processor with every simulated release that ran on it. */
export const pairings = macArchitectures.flatMap((arch) => simulatedReleases[arch].map((os) => ({ arch, os })));

export async function buildC(name: string, arch: Architecture): Promise<Program> {
  const source = join(import.meta.dirname, "programs", `${name}.c`);
  const path = await sharedExecutable(name, [arch, hashOfFolder(dirname(source))], async () => {
    const own = programComponents({ files: [], headers: [], sources: [source], libraries: [], patterns: [] }, ".");
    const slices = await Promise.all((await targetsFor({ arch })).map((target) => linkComponents(target, own, [])));
    return slices.length === 1 ? slices[0].bytes : joinMachO(slices.map((slice) => slice.bytes));
  });
  return { path, arch };
}
