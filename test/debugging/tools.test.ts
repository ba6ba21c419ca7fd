// Debug and profile builds, as the real gdb, lldb, perf and llvm-nm see them.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { installedVersions } from "../../compiler/link/llvm.ts";
import { findProgram } from "../../compiler/link/tools.ts";
import { once } from "../../compiler/memoize.ts";
import { anyVersionOf, canSimulate, isSoak, run, runCommand, scratchDirectory, tsc2c } from "../support/index.ts";

const BASKET = join(import.meta.dirname, "programs/basket.ts");
const PRINTED = "Ann pays ☃\n4\n4 1 3 true 7 1\nANN\n";
const has = (name: string): boolean => installedVersions(name).length > 0;

async function built(entry: string, ...flags: string[]): Promise<string> {
  const output = join(scratchDirectory(), "program");
  const { status, stderr } = await tsc2c(["build", entry, ...flags, "-o", output]);
  expect(status, stderr).toBe(0);
  return output;
}

const basket = once(() => built(BASKET, "--debug"));

async function session(program: string, tool: string, ...commands: string[]): Promise<string> {
  return (await tsc2c(["debug", tool, program, ...commands.flatMap((text) => ["-x", text]), "--", "Ann"])).stdout;
}

const VALUES = {
  mixed: '[ 2, "two", null, { deep: [ true ] } ]',
  stock: 'Map { "tea" => 2 }',
  bytes: "Uint8Array(3) [ 1, 2, 2 ]",
  big: `${-(2n ** 70n)}n`,
  int: "7",
  calls: "1",
  bump: "[Function: bump]",
};
const OWN = 'Basket { owner: "Ann", prices: [ 1.5, 4 ] }';

test("a debug build behaves as any other", async () => {
  expect(await runCommand([await basket(), "Ann"])).toMatchObject({ stdout: PRINTED, status: 0 });
});

describe.skipIf(!findProgram("gdb"))("gdb", () => {
  test("steps by lines, and over the library", async () => {
    const output = await session(await basket(), "--gdb", "break Basket.total", "run", ...Array(10).fill("step"));
    expect(output.match(/^\d+(?=\t)/gm)?.join(" ")).toBe("9 10 11 12 11 12 11 14 15 16 17");
  });

  test.each([
    ["the default compiler", basket],
    ...(isSoak ? [["gcc", () => built(BASKET, "--debug", "--cc", "gcc")]] : []),
  ])("shows a backtrace and variables, from %s", async (_, program) => {
    const stops = [17, 30, 36].map((line) => `tbreak basket.ts:${line}`);
    const looks = [
      "run",
      "backtrace",
      "info locals",
      "print basket",
      "continue",
      "info locals",
      "continue",
      "info locals",
    ];
    const output = await session(await program(), "--gdb", ...stops, ...looks);
    expect(output).toContain(`#0  Basket.total (this=${OWN}, discount=1.5) at ${BASKET}:17\n`);
    expect(output).toContain(` in <basket.ts> () at ${BASKET}:41\n`);
    // The tests have no locale, so gdb writes ASCII.
    const others = {
      sum: "5.5",
      isLarge: "true",
      label: '"Ann pays \\u2603"',
      $1: OWN,
      name: '"Ann"',
      before: '"ANN"',
    };
    for (const [name, value] of Object.entries({ ...VALUES, ...others }))
      expect(output).toContain(`\n${name} = ${value}\n`);
  });
});

test.skipIf(!has("lldb"))("lldb stops, steps, and shows a backtrace and only the program's variables", async () => {
  const first = ["b Basket.total", "run", ...Array(4).fill("step"), "bt"];
  const output = await session(await basket(), "--lldb", ...first, "b basket.ts:30", "continue", "frame variable");
  expect([...new Set(output.match(/(?<=^-> )\d+/gm))].join(" ")).toBe("9 10 11 12 30");
  expect(output).toMatch(
    /frame #0: .*`Basket\.total\(this=.*"Ann".*discount=1\.5\) at basket\.ts:1\d.*\n.*`<basket\.ts> at basket\.ts:41/,
  );
  const variables = [...output.matchAll(/^\(\w+\) (\S+) = (?:0x\w+ )?(.*)$/gm)].map(([, name, value]) => [name, value]);
  expect(Object.fromEntries(variables)).toEqual({ count: "2", ...VALUES });
});

const WORK = `class Mill {
  grind(rounds: number) {
    let total = 0;
    for (let i = 0; i < rounds; i++) total = (total * 31 + i) % 1000003;
    return total;
  }
}
console.log(new Mill().grind(Number(process.argv[2])));
`;
const work = once(() => join(scratchDirectory({ "work.ts": WORK }), "work.ts"));

test.runIf(isSoak && findProgram("perf"))("perf gives the time to a source function", async ({ skip }) => {
  const [program, cwd] = [await built(work(), "--profile"), scratchDirectory()];
  const { status } = await runCommand(["perf", "record", "-e", "cpu-clock:u", program, "50000000"], { cwd });
  skip(status !== 0, "this kernel does not let perf sample");
  const { stdout } = await runCommand(["perf", "report", "--stdio", "--sort", "symbol"], { cwd });
  expect(/^ +[\d.]+% +\[\.\] (\S+)/m.exec(stdout)?.[1]).toBe("Mill.grind");
});

describe.skipIf(!canSimulate)("a Mac file", () => {
  async function symbolsOf(program: string): Promise<string[]> {
    const { stdout, stderr } = await runCommand([anyVersionOf("llvm-nm"), "--numeric-sort", program]);
    expect(stderr).toBe("");
    return stdout.match(/(?<= [tT] _).*/g) ?? [];
  }

  test.runIf(isSoak).each(["ppc", "x86_64"])("for %s names the program's functions", async (arch) => {
    const path = await built(join(import.meta.dirname, "programs/frames.ts"), "--arch", arch);
    expect(await symbolsOf(path)).toEqual(expect.arrayContaining(["down", "nest", "tsc2c_runtime"]));
    const { stdout } = await runCommand([anyVersionOf("llvm-objdump"), "--disassemble-symbols=_down", path]);
    expect(stdout).toMatch(/(bl|callq)\s.*<_down>/);
  });

  test.runIf(isSoak)("names every function with --profile, and none with --no-traces", async () => {
    const names = await symbolsOf(await built(work(), "--arch", "ppc", "--profile"));
    expect(names).toEqual(expect.arrayContaining(["Mill.grind", "<work.ts>", "ts_main", "shared_code"]));
    const bare = await built(work(), "--arch", "ppc", "--no-traces");
    expect((await runCommand([anyVersionOf("llvm-nm"), bare])).stderr).toContain("no symbols");
  });

  test.runIf(isSoak)("runs with --debug, and has lines and variables", async () => {
    const path = await built(BASKET, "--arch", "ppc", "--debug");
    expect(await run({ path, arch: "ppc" }, ["Ann"])).toMatchObject({ stdout: PRINTED, status: 0 });
    const { stdout } = await runCommand([
      anyVersionOf("llvm-dwarfdump"),
      "--name=Basket.total",
      "--show-children",
      path,
    ]);
    expect(stdout).toMatch(/DW_AT_decl_line\s+\(9\).*"discount".*"isLarge"/s);
  });
});
