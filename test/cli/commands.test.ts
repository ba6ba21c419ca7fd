import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findClang, lldFlags } from "../../compiler/link/llvm.ts";
import { findProgram } from "../../compiler/link/tools.ts";
import { linuxLinkFlags } from "../../targets/darwin/simulator.ts";
import {
  canSimulate,
  isSoak,
  runCommand,
  scratchDirectory,
  testArchitectures,
  toolsFolder,
  tsc2c,
} from "../support/index.ts";

const HELLO = { "hello.ts": 'console.log("hello");' };
const ECHO = `import { readFileSync } from "node:fs";
console.log(process.argv.slice(2).join("|"), process.env.GREETING, readFileSync(0, "utf8"));
process.exitCode = 3;`;

describe("build", () => {
  test("writes dist/ARCH/NAME, whatever the folder is called", async () => {
    const cwd = join(scratchDirectory({ "a b$'é/hello.ts": HELLO["hello.ts"] }), "a b$'é");
    expect((await tsc2c(["build", "hello.ts"], { cwd })).stdout).toMatch(/^dist\/host\/hello: [\d,]+ bytes\n$/);
    expect((await runCommand([join(cwd, "dist/host/hello")])).stdout).toBe("hello\n");
  });

  test("printing a string takes at most 16 KB on ppc, and --size accounts for all of it", async () => {
    const cwd = scratchDirectory(HELLO);
    const { stdout } = await tsc2c(["build", "hello.ts", "--arch", "ppc", "--size", "-o", "out"], { cwd });
    const { length } = readFileSync(join(cwd, "out"));
    const rows = [...stdout.matchAll(/^ *([\d,]+) +[\d.]+% {2}(\S.*)/gm)];
    const sizes = rows.map((row) => Number(row[1].replace(",", "")));
    expect(rows.map((row) => row[2])).toEqual(expect.arrayContaining(["runtime", "sdk", "program", "total"]));
    expect(sizes.reduce((sum, size) => sum + size)).toBe(2 * length);
    expect(length).toBeLessThanOrEqual(16_000);
  });

  test.runIf(isSoak)("gives the same bytes each time, though an arm64 file is signed", async () => {
    const cwd = scratchDirectory(HELLO);
    for (const name of ["first", "second"]) await tsc2c(["build", "hello.ts", "--arch", "arm64", "-o", name], { cwd });
    expect(readFileSync(join(cwd, "first")).equals(readFileSync(join(cwd, "second")))).toBe(true);
  });

  test("--cc and CC take a wrapper with arguments", async () => {
    const cwd = scratchDirectory(HELLO);
    const wrapper = `${toolsFolder({ wrap: `echo >> ${cwd}/used; exec "$@"` })}/wrap ${canSimulate ? "tcc" : "cc"}`;
    expect((await tsc2c(["run", "hello.ts"], { cwd, env: { CC: wrapper } })).stdout).toBe("hello\n");
    expect(existsSync(join(cwd, "used"))).toBe(true);
    const overridden = await tsc2c(["run", "hello.ts", "--cc", wrapper], { cwd, env: { CC: "absent" } });
    expect(overridden.stdout).toBe("hello\n");
  });

  test.runIf(isSoak)("--cc can be a cross compiler for another Linux", async () => {
    const cwd = scratchDirectory(HELLO);
    const clang = await findClang("ppc");
    const cc = [...clang.command, ...linuxLinkFlags("ppc"), ...lldFlags(clang), "-Qunused-arguments"].join(" ");
    expect((await tsc2c(["build", "hello.ts", "--cc", cc, "-o", "out"], { cwd })).stderr).not.toMatch(/tsc2c:/);
    expect((await runCommand([findProgram("qemu-ppc"), "out"], { cwd })).stdout).toBe("hello\n");
  });
});

describe("run", () => {
  test.each(testArchitectures)("passes arguments, environment, input and status through on %s", async (arch) => {
    const options = { cwd: scratchDirectory({ "echo.ts": ECHO }), input: "typed", env: { GREETING: "hi" } };
    const expected = { stdout: "--os|a b| hi typed\n", stderr: "", status: 3 };
    expect(await tsc2c(["run", "echo.ts", "--arch", arch, "--", "--os", "a b", ""], options)).toMatchObject(expected);
    await tsc2c(["build", "echo.ts", "--arch", arch, "-o", "built"], options);
    expect(await tsc2c(["run", "built", "--", "--os", "a b", ""], options)).toMatchObject(expected);
  });
});

describe("mistakes", () => {
  const files = { ...HELLO, "bad.ts": "\nconst n: number = 'text';", "notes.txt": "text", "kit/Makefile": "mine" };

  test.each([
    [["build", "absent.ts"], 1, /absent.ts: no such file/],
    [["build", "notes.txt"], 1, /not a TypeScript or JavaScript file/],
    [["build", "hello.ts", "-o", "hello.ts"], 1, /refusing to write/],
    [["build", "hello.ts", "-o", "kit"], 1, /is a folder/],
    [["build", "hello.ts", "--arch", "68k"], 2, /Allowed choices are host, ppc/],
    [["build", "hello.ts", "--cc", "absent-cc"], 1, /cannot find the program "absent-cc"/],
    [["build", "hello.ts", "--arch", "ppc", "--sanitize"], 1, /only with --arch host/],
    [["run", "notes.txt"], 1, /neither a source file nor an executable/],
    [["run", "hello.ts", "--os", "10.0"], 1, /needs a Mac architecture/],
    [["emit", "hello.ts", "-o", "kit"], 1, /refusing to replace kit\/Makefile/],
    [["check", "bad.ts"], 1, /bad.ts:2:7: error TS2322.*> 2 \| const n/s],
  ])("%j", async (args, status, message) => {
    const cwd = scratchDirectory(files);
    expect(await tsc2c(args, { cwd })).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
    for (const [name, text] of Object.entries(files)) expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
  });

  test.skipIf(!canSimulate)("a release that never ran on the processor", async () => {
    const { stderr } = await tsc2c(["run", "hello.ts", "--arch", "ppc", "--os", "15"], {
      cwd: scratchDirectory(HELLO),
    });
    expect(stderr).toMatch(/cannot run on a simulated ppc 15 Mac. It can run as ppc on 10.0, /);
  });

  test("Apple's clang gets the remedy, from build and from doctor", async () => {
    const options = {
      cwd: scratchDirectory(HELLO),
      env: { TSC2C_LLVM: toolsFolder({ clang: "echo Apple clang version 17.0.0; echo ' x86 - 32-bit X86'" }) },
    };
    const remedy = /Apple's clang, which cannot generate ppc code\s+Install LLVM/;
    expect((await tsc2c(["build", "hello.ts", "--arch", "ppc"], options)).stderr).toMatch(remedy);
    expect(await tsc2c(["doctor", "--cc", "cc"], options)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(remedy),
    });
  });
});

test("doctor finds every target ready", async () => {
  const { stdout, status } = await tsc2c(["doctor"]);
  expect(stdout).not.toContain("missing");
  expect(stdout.match(/ok +build/g)).toHaveLength(5);
  expect(status).toBe(0);
});
