// The checks that Biome and tsc do not make: our C's format, strict C89 and fit with 10.0's headers, every source
// file's length, the direction of imports, and that C has the current constants.

import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { PREFERRED_LLVM } from "../compiler/link/apt.ts";
import { filesUnder } from "../compiler/link/files.ts";
import { findClang, installedVersions } from "../compiler/link/llvm.ts";
import { onFreeCore, tryTool } from "../compiler/link/tools.ts";
import { packageRoot } from "../compiler/package-root.ts";
import { darwinSdk } from "../targets/darwin/sdk.ts";
import { simulatorBuild } from "../targets/darwin/simulator.ts";
import type { MacArch } from "../targets/target.ts";
import { macArchitectures } from "../targets/target.ts";
import { firstReleaseCompiler } from "../test/targets/first-release.ts";
import { CONSTANTS_HEADER, constantsHeader } from "./constants.ts";
import { layerFaults } from "./layers.ts";

const FOLDERS = ["agent-src", "bin", "compiler", "examples", "runtime-c", "scripts", "targets", "test", "vendor"];
const LINE_LIMIT = 600;
const C89 = ["-std=c89", "-pedantic-errors", "-fsyntax-only"];
const STRICT = [...C89, "-Wall", "-Wextra", "-Werror"];
const VENDOR_HEADERS = ["vendor/bearssl/source/inc", "vendor/sqlite/source", "vendor/zlib/source"];
const RUNTIME_INCLUDES = ["-Iruntime-c", ...VENDOR_HEADERS.flatMap((folder) => ["-isystem", folder])];

const files = FOLDERS.flatMap((folder) => filesUnder(join(packageRoot, folder), /\.(ts|js|c|h)$/))
  .map((file) => relative(packageRoot, file))
  .filter((file) => !/^vendor\/\w+\/source\/|\/node_modules\//.test(file));
const runtime = files.filter((file) => /^runtime-c\/.*\.c$/.test(file));
const onlyC = (paths: string[]): string[] => paths.filter((path) => path.endsWith(".c"));

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

/** Versions of clang-format disagree on a few layouts, so only the one that laid the files out can fail them. */
async function formatCommand(): Promise<string[]> {
  const installed = installedVersions("clang-format");
  const program = installed.find((path) => path.endsWith(`-${PREFERRED_LLVM}`)) ?? installed[0] ?? "clang-format";
  const { ok, output } = await tryTool([program, "--version"]);
  const isOther = ok && !output.includes(`version ${PREFERRED_LLVM}.`);
  if (isOther) console.error(`The C's layout is not enforced, since that takes clang-format ${PREFERRED_LLVM}.`);
  return [program, "--dry-run", ...(isOther ? [] : ["-Werror"]), ...files.filter((file) => /\.[ch]$/.test(file))];
}

async function strictCommands(arch: MacArch): Promise<string[][]> {
  const { command, version } = await findClang(arch);
  // Each release has new warnings, and those must not keep the tests from running.
  const clang = [...command, ...(version > PREFERRED_LLVM ? C89 : STRICT)];
  const { compileFlags, sources } = darwinSdk(arch);
  const simulator = simulatorBuild(arch);
  return [
    [...clang, ...compileFlags, ...RUNTIME_INCLUDES, ...runtime, ...onlyC(sources)],
    ...(process.platform === "linux" ? [[...clang, ...simulator.compileFlags, ...onlyC(simulator.sources)]] : []),
  ];
}

for (const file of files) {
  const source = readFileSync(join(packageRoot, file), "utf8");
  const lines = source.split("\n").length;
  if (lines > LINE_LIMIT) fail(`${file} has ${lines} lines, and the limit is ${LINE_LIMIT}`);
  for (const fault of layerFaults(file, source)) fail(fault);
}

if (readFileSync(CONSTANTS_HEADER, "utf8") !== constantsHeader())
  fail(`${CONSTANTS_HEADER} is out of date. Run: npx tsx scripts/constants.ts`);

const commands = [
  await formatCommand(),
  ["cc", ...STRICT, ...RUNTIME_INCLUDES, ...runtime, "vendor/libm/log2.c"],
  [...(await firstReleaseCompiler()), ...RUNTIME_INCLUDES, ...runtime],
  ...(await Promise.all(macArchitectures.map(strictCommands))).flat(),
];
for (const { ok, output } of await Promise.all(
  commands.map((words) => onFreeCore(() => tryTool(words, packageRoot))),
)) {
  if (!ok) fail(output);
}
