// Stack traces have the frames that Node shows in the program's own files, however the C was compiled.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { BuildOptions } from "../../compiler/link/build.ts";
import { writeKit } from "../../compiler/link/kit/write.ts";
import { once } from "../../compiler/memoize.ts";
import {
  canSimulate,
  isSoak,
  run,
  runCommand,
  runInNode,
  scratchDirectory,
  testArchitectures,
  tsc2c,
} from "../support/index.ts";
import { analyzed, builds, emitted, link, SANITIZED, scratchProgram } from "../support/oracle.ts";

const entry = join(import.meta.dirname, "programs/frames.ts");
const world = once(() => analyzed(entry, undefined, { traces: true }));
const translated = once(() => emitted(world()));

/** Drops messages, Node's own frames and its columns, and the names that it makes up. */
function comparable(output: string): string[] {
  return output.split("\n").flatMap((line) => {
    if (/^(case|limit|keys|site|Plain)/.test(line)) return [line];
    const [, name = "", place] = /^ {4}at (?:(.*) \()?(?:.*\/)?((?:frames|parser)\.ts:\d+)/.exec(line) ?? [];
    return place
      ? [`${name.replace(/^Function\.make$/, "Parser.make").replace(/^(<anonymous>|Parser\.(?=get ))/, "")} ${place}`]
      : [];
  });
}

const expected = once(async () => comparable((await runInNode(entry)).stdout));

/** These find frames in the same ways as the host's build and the source kit. */
const OTHERS: [string, BuildOptions][] = [
  ...(["i386", "x86_64", "arm64"] as const).map((arch): [string, BuildOptions] => [arch, { arch }]),
  ["gcc", { arch: "host", cc: "gcc" }],
];

test.each(isSoak ? [...builds, ...OTHERS] : builds.filter(([name]) => name !== SANITIZED))(
  "frames with %s",
  async (_, options) => {
    const { stdout } = await run(await link(translated(), options));
    expect(comparable(stdout)).toEqual(await expected());
    expect(stdout).toContain(
      "RangeError: too big\n    at new Parser (parser.ts:9)\n    at Parser.make (parser.ts:13)\n",
    );
  },
);

test.each(testArchitectures)("frames in code that is compiled for size, on %s", async (arch) => {
  const { stdout } = await run(await link(emitted(world(), 0), { arch }));
  expect(comparable(stdout)).toEqual(await expected());
});

test("frames from the source kit", async () => {
  const cwd = scratchDirectory();
  const name = writeKit(translated(), "frames", cwd, {});
  expect(await runCommand(["make", canSimulate ? "CC=tcc" : "CC=cc"], { cwd })).toMatchObject({ status: 0 });
  expect(comparable((await runCommand([join(cwd, name)])).stdout)).toEqual(await expected());
});

describe("an uncaught error", () => {
  const source =
    "function loadSettings(text: string) {\n  return JSON.parse(text);\n}\nloadSettings(process.argv[0]);\n";
  const project = (traces: unknown) =>
    scratchProgram({ "main.ts": source, "package.json": JSON.stringify({ tsc2c: { traces } }) });
  const TRACE = /^Uncaught SyntaxError: .*\n {4}at loadSettings \(main\.ts:2\)\n {4}at main\.ts:4\n$/s;

  test("shows its frames in a normal build", async () => {
    expect(await tsc2c(["run", scratchProgram({ "main.ts": source })])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(TRACE),
    });
  });

  test("has none if the project says so, and the names are then not in the file", async () => {
    const output = join(scratchDirectory(), "main");
    await tsc2c(["build", project(false), "-o", output]);
    expect((await runCommand([output])).stderr).toMatch(/^Uncaught SyntaxError: (?!.*main\.ts)/s);
    expect(readFileSync(output).includes("loadSettings")).toBe(false);
  });

  test("follows a flag before the project", async () => {
    expect((await tsc2c(["run", "--traces", project(false)])).stderr).toMatch(TRACE);
  });

  test("needs a setting that is true or false", async () => {
    expect((await tsc2c(["run", project("no")])).stderr).toContain('"traces" under "tsc2c" must be true or false');
  });
});
