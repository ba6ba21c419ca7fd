import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesUnder } from "../../compiler/link/files.ts";
import { findProgram } from "../../compiler/link/tools.ts";
import {
  anyVersionOf,
  canSimulate,
  isSoak,
  oldGcc,
  type RunResult,
  runCommand,
  scratchDirectory,
  toolsFolder,
  tsc2c,
} from "../support/index.ts";
import { converse } from "./converse.ts";
import { firstReleaseCompiler } from "./first-release.ts";
import { unpacked } from "./release.ts";

const BASIC_TOOLS = ["make", "as", "ld", "cat", "cp", "echo", "mkdir", "rm", "test", "tr"];
/** GCC 2.95 reads a whole file's declarations into memory; docs/targets.md has what this comes to. */
const LARGEST_GENERATED_FILE = 1_000_000;

/** Runs make with nothing on the PATH but a compiler, as `cc`, and the basic tools. */
async function make(cwd: string, compiler: string, ...args: string[]): Promise<RunResult> {
  const PATH = toolsFolder({ cc: compiler });
  for (const tool of BASIC_TOOLS) symlinkSync(findProgram(tool), join(PATH, tool));
  const result = await runCommand(["make", `-j${availableParallelism()}`, ...args], { cwd, env: { PATH } });
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const using = (name: string) => `exec "${findProgram(name)}" "$@"`;

const HELLO = { "hello.ts": `console.log("hello");` };

async function helloKit(): Promise<string> {
  const cwd = scratchDirectory(HELLO);
  await tsc2c(["emit", "hello.ts", "-o", "kit"], { cwd });
  return join(cwd, "kit");
}

describe.skipIf(!canSimulate)("the agent's source kit", () => {
  // Unoptimised, to keep the tests short. Other tests run what these compilers optimise.
  test.each(isSoak ? ["gcc", "clang", "tcc"] : ["tcc"])("builds with %s, installs and converses", async (compiler) => {
    const [kit, PREFIX] = [await unpacked("source"), scratchDirectory()];
    await make(kit, using(anyVersionOf(compiler)), "CFLAGS=-O0", `PREFIX=${PREFIX}`, "install");
    expect([join(kit, "codeosx"), join(PREFIX, "share/man/man1/codeosx.1")].map(existsSync)).toEqual([true, true]);
    await converse({ path: join(PREFIX, "bin/codeosx"), arch: "host" });
  });

  test.skipIf(!oldGcc)("builds with the GCC 2.95 in $GCC295, and converses", async () => {
    const kit = await unpacked("source");
    await make(kit, `PATH="${process.env.PATH}"; ${using(oldGcc.cc)}`);
    await converse({ path: join(kit, "codeosx"), arch: "host", emulator: oldGcc.emulator });
  });

  test.runIf(isSoak)("suits 10.0's headers and dialect, and uses no variable before it is set", async () => {
    const clang = (await firstReleaseCompiler()).join(" ");
    // Echoing each link makes the probe turn down every flag, and so -w, which would hide an undeclared function.
    await make(await unpacked("source"), `case "$*" in *" -c "*) exec ${clang} "$@";; *) echo "$*";; esac`);
  });

  test("gives 10.0's compiler no 64-bit GHASH, which stops it, and tells SQLite the size of a pointer", async () => {
    const [cwd, clang] = [await unpacked("source"), await firstReleaseCompiler()];
    const rules = readFileSync(join(cwd, "Makefile"), "utf8").split("\n\t");
    const preprocessed = async (file: RegExp): Promise<string> => {
      const commands = rules.filter((rule) => rule.startsWith("@") && file.test(rule.split("\n")[0]));
      const words = new Set(commands.flatMap((rule) => rule.split("\n")[0].match(/(?<= )(-[DI]\S+|\S+\.c\b)/g)));
      return (await runCommand([...clang, "-E", "-dD", "-P", ...words], { cwd })).stdout;
    };
    const definitions = (await preprocessed(/ghash|word-sized/)).match(/^br_ghash_\w+/gm);
    expect(definitions).toEqual(["br_ghash_ctmul"]);
    expect((await preprocessed(/sqlite3\.c/)).match(/#define SQLITE_PTRSIZE .*/g)).toEqual([
      "#define SQLITE_PTRSIZE 4",
    ]);
  });

  test("has no generated file too large for a small machine", async () => {
    const sizes = filesUnder(join(await unpacked("source"), "program")).map((file) => readFileSync(file).length);
    expect(sizes.length).toBeGreaterThan(10);
    expect(Math.max(...sizes)).toBeLessThan(LARGEST_GENERATED_FILE);
  });
});

describe.skipIf(!canSimulate)("a compiler with the faults of 10.0's", () => {
  /** gcc, with an assembler that refuses a section named after anything longer than 16 characters. */
  function withShortSectionNames(): string {
    const longName = String.raw`^\s*\.section\s+\.(text|data)\.\w{17}`;
    const refusal = `for word; do case $word in *.s) ${findProgram("grep")} -E '${longName}' $word && exit 1;; esac; done`;
    return `exec ${findProgram("gcc")} -B${toolsFolder({ as: `${refusal}\n${using("as")}` })}/ "$@" -O0`;
  }

  test.runIf(isSoak)("is not asked for a section for each function, by the kit or by --cc", async () => {
    const [kit, cc] = [await helloKit(), withShortSectionNames()];
    await make(kit, cc);
    expect((await runCommand([join(kit, "hello")])).stdout).toBe("hello\n");
    const args = ["run", "hello.ts", "--cc", join(toolsFolder({ cc }), "cc")];
    expect((await tsc2c(args, { cwd: scratchDirectory(HELLO) })).stdout).toBe("hello\n");
  });

  test("is given a file again with less optimisation, and a real error is shown once", async () => {
    const kit = await helloKit();
    const stops = `*" -O2 "*/heap.c*|*" -O2 "*/mark.c*|*" -O "*/mark.c*) echo no spill register >&2; exit 1`;
    const { stderr } = await make(kit, `case " $* " in ${stops};; esac; ${using("tcc")}`);
    expect(stderr).toContain("failed on runtime-c/core/heap.c, but then compiled it with -O.");
    expect(stderr).toContain("failed on runtime-c/core/mark.c, but then compiled it with -O0.");
    expect((await runCommand([join(kit, "hello")])).stdout).toBe("hello\n");

    writeFileSync(join(kit, "runtime-c/core/heap.c"), "#error broken\n");
    const broken = await runCommand(["make", "CC=tcc"], { cwd: kit });
    expect([broken.status, broken.stderr.match(/#error broken/g)?.length]).toEqual([2, 1]);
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
