// The archives of `make dist`, built once for all the tests of what ships.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { cached, cachePath, hashOf } from "../../compiler/link/cache.ts";
import { hashOfFolder } from "../../compiler/link/files.ts";
import { type MacArch, macArchitectures } from "../../targets/target.ts";
import { productStamp, sharedExecutable } from "../support/build.ts";
import { isSoak, type Program, packageRoot, scratchDirectory } from "../support/index.ts";

/** The agent takes about a minute to build for each. */
export const releasedArchitectures: readonly MacArch[] = isSoak ? macArchitectures : ["ppc"];

export function releaseFolder(): Promise<string> {
  const key = hashOf(productStamp(), hashOfFolder(join(packageRoot, "scripts")), ...releasedArchitectures);
  return cached(cachePath("test-programs", key), async (folder) => {
    await execa(process.execPath, ["--import", "tsx", "scripts/dist.ts", folder, ...releasedArchitectures], {
      cwd: packageRoot,
    });
  });
}

/** A fresh copy of one archive's top folder. */
export async function unpacked(variant: string): Promise<string> {
  const folder = await releaseFolder();
  const archive = readdirSync(folder).find((name) => name.endsWith(`-${variant}.tar.gz`));
  const cwd = scratchDirectory();
  await execa("tar", ["-xzf", join(folder, archive)], { cwd });
  return join(cwd, readdirSync(cwd)[0]);
}

export async function releasedAgent(arch): Promise<Program> {
  const extract = async () => readFileSync(join(await unpacked(arch), "codeosx"));
  return { path: await sharedExecutable("codeosx", [await releaseFolder(), arch], extract), arch };
}
