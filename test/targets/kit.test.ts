import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesUnder } from "../../compiler/link/files.ts";
import { findProgram } from "../../compiler/link/tools.ts";
import { canSimulate, oldGcc, packageRoot, runCommand, scratchDirectory, tsc2c } from "../support/index.ts";
import { converse } from "./converse.ts";
import { unpacked } from "./release.ts";

const BASIC_TOOLS = ["make", "as", "ld", "cat", "cp", "echo", "mkdir", "rm", "test", "tr"];
/** GCC 2.95 reads a whole file's declarations into memory; docs/targets.md has what this comes to. */
const LARGEST_GENERATED_FILE = 1_000_000;

/** Runs make with nothing on the PATH but a compiler, as `cc`, and the basic tools. */
async function make(cwd: string, compiler: string, ...args: string[]): Promise<void> {
  const PATH = scratchDirectory();
  for (const tool of BASIC_TOOLS) symlinkSync(findProgram(tool), join(PATH, tool));
  writeFileSync(join(PATH, "cc"), `#!/bin/sh\n${compiler}\n`, { mode: 0o755 });
  const result = await runCommand(["make", `-j${availableParallelism()}`, ...args], { cwd, env: { PATH } });
  expect(result.status, result.stderr).toBe(0);
}

const using = (name: string) => `exec "${findProgram(name)}" "$@"`;

/** The SDK's headers, less the few things in them that came after 10.0. */
function headersOfFirstRelease(): string {
  const folder = scratchDirectory();
  cpSync(join(packageRoot, "targets/darwin/sdk/include"), folder, { recursive: true });
  for (const file of filesUnder(folder)) {
    const text = readFileSync(file, "utf8").replace(/.*\b(log2\(|INFINITY|NAN|F_FULLFSYNC|socklen_t;).*/g, "");
    writeFileSync(file, text.replaceAll("socklen_t", "int").replace("FD_SETSIZE 1024", "FD_SETSIZE 256"));
  }
  return folder;
}

describe.skipIf(!canSimulate)("the agent's source kit", () => {
  // Unoptimised, to keep the tests short. Other tests run what these compilers optimise.
  test.each(["gcc", "clang-19", "tcc"])("builds with %s, installs and converses", async (compiler) => {
    const [kit, PREFIX] = [await unpacked("source"), scratchDirectory()];
    await make(kit, using(compiler), "CFLAGS=-O0", `PREFIX=${PREFIX}`, "install");
    expect([join(kit, "codeosx"), join(PREFIX, "share/man/man1/codeosx.1")].map(existsSync)).toEqual([true, true]);
    await converse({ path: join(PREFIX, "bin/codeosx"), arch: "host" });
  });

  test.skipIf(!oldGcc)("builds with the GCC 2.95 in $GCC295, and converses", async () => {
    const kit = await unpacked("source");
    await make(kit, `PATH="${process.env.PATH}"; ${using(oldGcc.cc)}`);
    await converse({ path: join(kit, "codeosx"), arch: "host", emulator: oldGcc.emulator });
  });

  test("uses nothing that 10.0's headers lack, and no variable before it is set", async () => {
    const target = "--target=powerpc-unknown-none-elf -D__APPLE__ -D__MACH__ -D__ppc__ -std=gnu89 -fsyntax-only";
    const clang = `${findProgram("clang-19")} ${target} -nostdlibinc -isystem ${headersOfFirstRelease()}`;
    // Echoing each link makes the probe turn down every flag, and so -w, which would hide an undeclared function.
    const compiler = `case "$*" in *" -c "*) exec ${clang} -Werror=implicit -Werror=uninitialized -Wno-sometimes-uninitialized "$@";; *) echo "$*";; esac`;
    await make(await unpacked("source"), compiler);
  });

  test("has no generated file too large for a small machine", async () => {
    const sizes = filesUnder(join(await unpacked("source"), "program")).map((file) => readFileSync(file).length);
    expect(sizes.length).toBeGreaterThan(10);
    expect(Math.max(...sizes)).toBeLessThan(LARGEST_GENERATED_FILE);
  });
});

test.skipIf(!canSimulate)("a kit carries the user's own C, and can be written again and cleaned", async () => {
  const cwd = scratchDirectory({
    "my app.ts": `import { twice } from "./c/twice.ts"; console.log(twice(21));`,
    "c/twice.ts": `/** @header ./twice.h\n * @source ./twice.c */\nexport declare function twice(value: number): number;`,
    "c/twice.h": "double twice(double value);\n",
    "c/twice.c": '#include "../factor.h"\ndouble twice(double value) { return FACTOR * value; }\n',
    "factor.h": "#define FACTOR 2\n",
  });
  for (const factor of [2, 3]) {
    writeFileSync(join(cwd, "factor.h"), `#define FACTOR ${factor}\n`);
    expect((await tsc2c(["emit", "my app.ts", "-o", "kit"], { cwd })).stdout).toContain("to build my_app");
    await make(join(cwd, "kit"), using("tcc"));
    expect((await runCommand([join(cwd, "kit/my_app")])).stdout).toBe(`${21 * factor}\n`);
  }
  await make(join(cwd, "kit"), using("tcc"), "clean");
  expect(["kit/my_app", "kit/build"].map((path) => existsSync(join(cwd, path)))).toEqual([false, false]);
});
