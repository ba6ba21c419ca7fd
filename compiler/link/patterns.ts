// Compiles a program's regular expression literals to C. Any that are left out still run, in the interpreter.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import type { CProgram } from "../compile.ts";
import { packageRoot } from "../package-root.ts";
import { patternsFile } from "../patterns/file.ts";
import type { Listing } from "../patterns/lister/listing.ts";
import { inThread } from "../thread/client.ts";
import { buildExecutable } from "./build.ts";
import { cached, cachePath, hashOf } from "./cache.ts";
import { hashOfFolder } from "./files.ts";
import { hostTarget } from "./host.ts";
import type { Progress } from "./objects.ts";
import { BuildError } from "./tools.ts";

/** Each pattern adds about 1.5 KB to the executable, and 25 ms to a first build. */
const MAX_PATTERNS = 64;
const LISTER = "compiler/patterns/lister";
/** All that decides what the lister prints. */
const LISTER_INPUTS = [LISTER, "runtime-c/regexp", "runtime-c/text", "compiler/lib/text/tables"];

function builtLister(progress?: Progress): Promise<string> {
  const inputs = LISTER_INPUTS.map((folder) => hashOfFolder(join(packageRoot, folder)));
  const constants = readFileSync(join(packageRoot, "runtime-c/core/constants.h"));
  const key = hashOf(process.platform, process.arch, constants, ...inputs).slice(0, 32);
  return cached(cachePath("executables", `lister-${key}`), async (output) => {
    // The lister runs here, whatever system CC compiles for.
    const target = await hostTarget({ cc: "" });
    const { program, diagnostics } = await inThread("compile", join(packageRoot, LISTER, "main.ts"));
    if (program === undefined) throw new Error(`${LISTER}: ${diagnostics[0].message}`);
    writeFileSync(output, (await buildExecutable(program, [target], { arch: "host", progress })).bytes, {
      mode: 0o777,
    });
  });
}

/** Undefined on a machine that cannot build programs for itself, which `emit` and cross-compiling do not require. */
async function findLister(progress?: Progress): Promise<string | undefined> {
  try {
    return await builtLister(progress);
  } catch (error) {
    if (error instanceof BuildError) return undefined;
    throw error;
  }
}

export async function withCompiledPatterns(
  program: CProgram,
  { small, progress }: { small?: boolean; progress?: Progress } = {},
): Promise<CProgram> {
  const patterns = program.patterns.slice(0, MAX_PATTERNS);
  if (patterns.length === 0 || small) return program;
  const lister = await findLister(progress);
  if (lister === undefined) return program;
  const listings: (Listing | null)[] = JSON.parse((await execa(lister, { input: JSON.stringify(patterns) })).stdout);
  const file = patternsFile(listings.flatMap((listing, at) => (listing ? [{ ...patterns[at], listing }] : [])));
  return { ...program, files: program.files.map((other) => (other.name === file.name ? file : other)) };
}
