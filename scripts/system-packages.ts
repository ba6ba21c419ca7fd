// Usage: system-packages.ts build|test|soak
// Installs the programs that building or testing needs. Asks first on a terminal; where it cannot, prints the command.
// A program that is already there will do, whatever its version and wherever it came from.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { execa } from "execa";
import {
  asTyped,
  hasPackageLists,
  llvmPackage,
  newestPackage,
  notInstalled,
  offeredVersions,
} from "../compiler/link/apt.ts";
import { type Clang, findClang, findLinker, installedVersions } from "../compiler/link/llvm.ts";
import { BuildError, findProgram, searchPath, tryTool } from "../compiler/link/tools.ts";
import { packageRoot } from "../compiler/package-root.ts";
import { simulatorPackages } from "../targets/darwin/simulator.ts";
import { macArchitectures } from "../targets/target.ts";

const STAGES = ["build", "test", "soak"];
/** For each stage, a program and the package that has it. */
const PROGRAMS: Record<string, string>[] = [
  { "qemu-ppc": "qemu-user", xz: "xz-utils" },
  { dnsmasq: "dnsmasq-base", file: "file", gcc: "gcc", git: "git", openssl: "openssl", python3: "python3", tcc: "tcc" },
  { nginx: "nginx", tinyproxy: "tinyproxy-bin" },
];
const LLVM_TEST_PROGRAMS = { "clang-format": "clang-format-*", clangd: "clangd-*", "llvm-objdump": "llvm-*" };
const SANITIZER_PACKAGE = "libclang-rt-*-dev";

const stage = STAGES.indexOf(process.argv[2]);
const isTesting = stage > 0;

async function unlessMissing<T>(find: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await find();
  } catch (error) {
    if (error instanceof BuildError) return undefined;
    throw error;
  }
}

async function hasLinkers(clang: Clang): Promise<boolean> {
  return (await unlessMissing(() => ["ld.lld", "ld64.lld"].map((name) => findLinker(clang, name)))) !== undefined;
}

/** apt has the sanitizers only for its own clang. */
async function lacksSanitizers({ command, version }: Clang): Promise<boolean> {
  if (!realpathSync(command[0]).startsWith(`/usr/lib/llvm-${version}/`)) return false;
  const probe = join(packageRoot, "targets/probe.c");
  return !(await tryTool([...command, "-fsanitize=address,undefined", probe, "-o", "/dev/null"])).ok;
}

async function missingOfLlvm(clang: Clang | undefined): Promise<string[]> {
  const patterns: string[] = [];
  if (clang === undefined) patterns.push("clang-*");
  if (clang === undefined || !(await hasLinkers(clang))) patterns.push("lld-*");
  if (!isTesting) return patterns;
  if (clang === undefined || (await lacksSanitizers(clang))) patterns.push(SANITIZER_PACKAGE);
  const absent = Object.entries(LLVM_TEST_PROGRAMS).filter(([program]) => installedVersions(program).length === 0);
  return [...patterns, ...absent.map(([, pattern]) => pattern)];
}

function missingOfTheRest(): string[] {
  const programs = PROGRAMS.slice(0, stage + 1).flatMap((row) => Object.entries(row));
  const absent = programs.filter(([program]) => !findProgram(program, [...searchPath(), "/usr/sbin"]));
  const libraries = (isTesting ? macArchitectures : (["ppc"] as const)).flatMap(simulatorPackages);
  return [...absent.map(([, name]) => name), ...notInstalled([...new Set(["libc6-dev", ...libraries])])];
}

/** The sanitizers must be of clang's own version. Where they have no package, they come with clang. */
function llvmPackages(patterns: string[], clang: Clang | undefined): string[] {
  const version = clang?.version ?? Number(/\d+$/.exec(llvmPackage("clang-*"))?.[0]);
  return patterns
    .filter((pattern) => pattern !== SANITIZER_PACKAGE || offeredVersions(pattern).includes(version))
    .map((pattern) => llvmPackage(pattern, version));
}

async function isAllowed(line: string): Promise<boolean> {
  const [program] = line.split(" ");
  if (!findProgram(program)) return false;
  if (!process.stdin.isTTY) return program !== "sudo" || (await tryTool(["sudo", "-n", "true"])).ok;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`Run "${line}"? [Y/n] `).catch(() => "no");
  terminal.close();
  return /^(y|$)/i.test(answer);
}

function giveUp(line: string): never {
  console.error(`Run this, and then make again:\n  ${line}`);
  process.exit(1);
}

/** Returns whether the line succeeded. Gives up if it may not be run. */
async function runWithConsent(line: string): Promise<boolean> {
  if (!(await isAllowed(line))) giveUp(line);
  const env = process.stdin.isTTY ? {} : { DEBIAN_FRONTEND: "noninteractive" };
  if (!process.stdin.isTTY) console.error(`Running: ${line}`);
  return !(await execa("/bin/sh", ["-c", line], { stdio: "inherit", env, reject: false })).failed;
}

async function install(command: string, packages: string[]): Promise<void> {
  if (packages.length === 0) return;
  console.error(`These packages are missing: ${packages.join(" ")}`);
  const line = `${command} ${asTyped(packages)}`;
  if (!(await runWithConsent(line))) giveUp(line);
}

async function setUpWithApt(clang: Clang | undefined): Promise<void> {
  const [llvm, rest] = [await missingOfLlvm(clang), missingOfTheRest()];
  if (llvm.length + rest.length === 0) return;
  const apt = process.getuid?.() === 0 ? "apt-get" : "sudo apt-get";
  const knowsNames = hasPackageLists();
  // A failed update is let pass, since one broken source fails it while the others still serve.
  if (!knowsNames) await runWithConsent(`${apt} update`);
  const command = `${knowsNames ? `${apt} update; ` : ""}${apt} install -y --no-install-recommends`;
  await install(command, [...llvmPackages(llvm, clang), ...rest.map(newestPackage)]);
}

async function setUpWithHomebrew(clang: Clang | undefined): Promise<void> {
  const formulas = clang === undefined ? ["llvm", "lld"] : (await hasLinkers(clang)) ? [] : ["lld"];
  await install("brew install", formulas);
}

// Installing a clang would not change the one that TSC2C_LLVM names, so a fault in that is reported instead.
const clang = await unlessMissing(() => findClang("ppc"));
if (clang === undefined && process.env.TSC2C_LLVM) {
  console.error("TSC2C_LLVM names no clang that can build for PowerPC. `node bin/tsc2c.js doctor` shows why.");
  process.exitCode = 1;
} else if (process.platform === "darwin") await setUpWithHomebrew(clang);
else if (findProgram("apt-get")) await setUpWithApt(clang);
else
  console.error(
    "Set-up installs programs only with apt or Homebrew. `node bin/tsc2c.js doctor` shows what is missing.",
  );
