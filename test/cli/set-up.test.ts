// What set-up installs and what a failed build advises, on pretended releases of Debian and Ubuntu.
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { findClang, lldFlags } from "../../compiler/link/llvm.ts";
import { findProgram } from "../../compiler/link/tools.ts";
import { downloadDebianSource } from "../../scripts/debian-source.ts";
import { simulatorBuild } from "../../targets/darwin/simulator.ts";
import {
  canSimulate,
  packageRoot,
  runCommand,
  runInNode,
  scratchDirectory,
  toolsFolder,
  tsc2c,
} from "../support/index.ts";

interface Machine {
  llvm: number[];
  gcc: number[];
  /** Packages. */
  installed?: string[];
  programs?: Record<string, string>;
  hasLists?: boolean;
  hasSanitizerPackages?: boolean;
}

const CROSS = ["powerpc", "i386", "amd64", "arm64"];
const PPC_LIBRARIES = ["libc6-dev", "libc6-dev-powerpc-cross", "libgcc-13-dev-powerpc-cross"];
const BUILD_TOOLS = { "qemu-ppc": "", xz: "" };

const clang = (version: number) => `echo clang version ${version}.0.1; echo ' ppc32 - PowerPC 32'`;
const printing = (lines: string[]) => `printf '%s\\n' ${lines.map((line) => `'${line}'`).join(" ")}`;

/** A PATH whose apt only records what it is asked. */
function pretend({ llvm, gcc, installed = [], programs, hasLists = true, hasSanitizerPackages = true }: Machine) {
  const state = scratchDirectory(hasLists ? { lists: "" } : {});
  const patterns = ["clang-*", "clangd-*", "clang-format-*", "lld-*", "llvm-*", "llvm-*-dev"];
  if (hasSanitizerPackages) patterns.push("libclang-rt-*-dev");
  const offered = [
    ...llvm.flatMap((version) => patterns.map((pattern) => pattern.replace("*", String(version)))),
    ...gcc.flatMap((version) => CROSS.map((processor) => `libgcc-${version}-dev-${processor}-cross`)),
  ];
  const PATH = toolsFolder({
    "apt-cache": `[ ! -e ${state}/lists ] || ${printing(offered)}`,
    "apt-get": `case $1 in indextargets) [ ! -e ${state}/lists ] || echo Packages; exit;; update) : > ${state}/lists;; esac
      echo "$*" >> ${state}/asked`,
    "dpkg-query": printing([...installed.map((name) => `installed ${name}`), "not-installed libc6-dev-powerpc-cross"]),
    sudo: '[ "$1" = -n ] || exec "$@"',
    ...programs,
  });
  const asked = () => (existsSync(`${state}/asked`) ? readFileSync(`${state}/asked`, "utf8").trim().split("\n") : []);
  return { PATH, asked };
}

async function installedBy(stage: string, machine: Machine, env = {}): Promise<string[]> {
  const { PATH, asked } = pretend(machine);
  const result = await runInNode(join(packageRoot, "scripts/system-packages.ts"), [stage], { env: { PATH, ...env } });
  expect(result.status, result.stderr).toBe(0);
  if (asked().length === 0) return [];
  expect(asked()).toEqual(["update", expect.stringMatching(/^install -y --no-install-recommends /)]);
  return asked()[1].split(" ").slice(3).sort();
}

describe.skipIf(!canSimulate)("set-up", () => {
  test.each([
    { llvm: [14, 16, 19, 22], gcc: [11, 12], wanted: [19, 12] },
    { llvm: [11, 14, 15], gcc: [9, 11, 12], wanted: [15, 12] },
    { llvm: [17, 18, 19], gcc: [12, 13, 14], wanted: [19, 14], hasLists: false },
    { llvm: [20, 21], gcc: [15], wanted: [20, 15] },
  ])("chooses from LLVM $llvm and GCC $gcc", async ({ wanted: [llvm, gcc], ...machine }) => {
    const libraries = ["libc6-dev", "libc6-dev-powerpc-cross", `libgcc-${gcc}-dev-powerpc-cross`];
    const wanted = [`clang-${llvm}`, ...libraries, `lld-${llvm}`, "qemu-user", "xz-utils"];
    expect(await installedBy("build", machine)).toEqual(wanted);
  });

  test.each([true, false])(
    "gets the tests' tools in one version; sanitizers apart: %s",
    async (hasSanitizerPackages) => {
      const packages = await installedBy("test", { llvm: [14, 15], gcc: [12], hasSanitizerPackages });
      const sanitizers = hasSanitizerPackages ? ["libclang-rt-15-dev"] : [];
      const wanted = ["clang-15", "clang-format-15", "clangd-15", ...sanitizers, "lld-15", "llvm-15"];
      expect(packages.filter((name) => /clang|ll[dv]/.test(name))).toEqual(wanted);
    },
  );

  test("keeps a clang that will do, and adds only what it lacks", async () => {
    const machine = { llvm: [13, 16, 19], gcc: [12, 13, 14], installed: PPC_LIBRARIES };
    const having = (programs: object, env = {}) =>
      installedBy("build", { ...machine, programs: { ...BUILD_TOOLS, ...programs } }, env);
    const linkers = { "ld.lld": "", "ld64.lld": "" };
    expect(await having({ clang: clang(21), ...linkers })).toEqual([]);
    expect(await having({}, { TSC2C_LLVM: toolsFolder({ clang: clang(21), ...linkers }) })).toEqual([]);
    expect(await having({ "clang-16": clang(16) })).toEqual(["lld-16"]);
    expect(await having({ "clang-13": clang(13), ...linkers })).toEqual(["clang-19", "lld-19"]);
  });

  test("prints the command where installing fails", async () => {
    const programs = { ...BUILD_TOOLS, "apt-get": '[ "$1" = indextargets ] && echo Packages' };
    const { PATH } = pretend({ llvm: [18], gcc: [13], installed: PPC_LIBRARIES, programs });
    const result = await runInNode(join(packageRoot, "scripts/system-packages.ts"), ["build"], { env: { PATH } });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/make again:\n.* clang-18 lld-18\n$/) });
  });
});

test.skipIf(!findProgram("apt-get"))("takes the pinned source from whichever pool has it", async () => {
  const [pinned, newer] = ["n/newlib/newlib_3.3.0.orig.tar.gz", "n/newlib/newlib_4.5.0.orig.tar.gz"];
  const mirror = scratchDirectory({
    [`ubuntu/pool/universe/${pinned}`]: "pinned",
    [`ubuntu/pool/universe/${newer}`]: "newer",
    [`other/pool/main/${pinned}`]: "a stranger's",
  });
  const pools = ["other/pool/main", "ubuntu/pool/main", "ubuntu/pool/universe"].map((pool) => `copy:${mirror}/${pool}`);
  vi.stubEnv("PATH", `${toolsFolder({ "apt-get": printing(pools) })}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(readFileSync(await downloadDebianSource(pinned, scratchDirectory()), "utf8")).toBe("pinned");
  await expect(downloadDebianSource("absent.tar.gz", scratchDirectory())).rejects.toThrow("none of apt's mirrors");
});

describe.skipIf(!canSimulate)("the ppc simulator", () => {
  test("links although a 32-bit C library for Intel is in lib32, as gcc-multilib leaves one", async () => {
    const root = scratchDirectory({ "lib/empty": "", "lib32/crt1.o": "not for PowerPC", "lib32/libc.a": "nor this" });
    symlinkSync("/usr", join(root, "usr"));
    const [compiler, program] = [await findClang("ppc"), join(root, "program")];
    const flags = [`--sysroot=${root}`, ...lldFlags(compiler), ...simulatorBuild("ppc").linkFlags];
    const linked = await runCommand([
      ...compiler.command,
      join(packageRoot, "targets/probe.c"),
      ...flags,
      "-o",
      program,
    ]);
    expect(linked).toMatchObject({ status: 0, stderr: "" });
    expect((await runCommand([findProgram("qemu-ppc"), program])).status).toBe(0);
  });

  test("is said to need only packages that are not installed", async () => {
    // A simulator that is already built would hide the fault.
    const TSC2C_CACHE = scratchDirectory();
    const advice = async (installed: string[]): Promise<string[] | null> => {
      const broken = `case "$*" in --version|-print-targets) ${clang(18)};; *) exit 1;; esac`;
      const { PATH } = pretend({ llvm: [18], gcc: [13, 14], installed, programs: { clang: broken, "ld.lld": "" } });
      const { stdout } = await tsc2c(["doctor"], { env: { PATH, TSC2C_CACHE, TSC2C_LLVM: undefined } });
      expect(stdout).toMatch(/missing +run: the C compiler failed/);
      return stdout.match(/(?<=simulator needs: sudo apt-get install ).*(?= \()/g);
    };
    expect(await advice(["libc6-dev-powerpc-cross"])).toEqual(["libgcc-14-dev-powerpc-cross"]);
    expect(await advice(PPC_LIBRARIES)).toBeNull();
  });
});
