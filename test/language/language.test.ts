// Each .ts file in a folder here is a program that must print what Node prints. Its subfolders hold modules that
// the programs import. To save time, a folder's programs are compiled as one, in which they run in turn.
// Where Node 20 lacks the features, a folder has what Node 26 printed for each program in a .out file beside it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { BuildOptions } from "../../compiler/link/build.ts";
import { once } from "../../compiler/memoize.ts";
import {
  anyVersionOf,
  canSimulate,
  costlyArchitectures,
  isSoak,
  packageRoot,
  run,
  runCommand,
  scratchDirectory,
} from "../support/index.ts";
import { analyzed, builds, emitted, expectedOutput, link, scratchProgram } from "../support/oracle.ts";

const C89_COMPILERS = ["gcc", "clang"];
const HEADING = "=== program ";
const here = import.meta.dirname;
const folders = readdirSync(here, { withFileTypes: true }).filter((entry) => entry.isDirectory());

/** Leaves a few functions compiled for speed, so that calls cross between the two kinds. */
const SMALL_BUDGET = 200;

/** With these, small programs meet dynamic objects and delegates. Only some folders do so, other than in the long run. */
const LOW_LIMITS = { listedObjects: 2, shapes: 2 };
const WIDENED = ["classes", "functions", "model"];

/** Only code that is compiled for size passes through most of compiler/link/ppc. */
const VARIANTS: [name: string, options: BuildOptions, isForSize?: boolean][] = [
  ...builds,
  ...(canSimulate ? [["tcc", { arch: "host", cc: "tcc" }]] : []),
  canSimulate ? ["ppc, compiled for size", { arch: "ppc" }, true] : ["host, compiled for size", { arch: "host" }, true],
];

/**
 * The long run builds each folder in every way. Otherwise each is built by tcc, and they take turns at the slow ways
 * and at a rest, except that tcc's build stands in for the host's.
 */
function variantsFor(position: number): typeof VARIANTS {
  if (isSoak) return VARIANTS;
  const slow = VARIANTS.filter(([, { cc }]) => !cc);
  const quick = VARIANTS.filter(([, { cc }]) => cc);
  if (!canSimulate) return [slow[position % slow.length]];
  const turn = slow[position % (slow.length + 1)];
  return !turn || turn[0] === "host" ? quick : [...quick, turn];
}

/** Each program first imports its heading, which imports the program before it: even one that awaits ends first. */
function chain(folder: string, programs: string[]): string {
  const files: Record<string, string> = { "main.ts": `import "./${programs.at(-1)}";` };
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (/\.(ts|json)$/.test(name)) files[name] = readFileSync(join(folder, name), "utf8");
  }
  programs.forEach((name, index) => {
    const earlier = index === 0 ? "" : `import "./${programs[index - 1]}";`;
    files[`heading${index}.ts`] = `${earlier} console.log("${HEADING}${name}");`;
    files[name] = files[name].replace(/^(\/\/ @ts-nocheck\n)?/, `$&import "./heading${index}.ts"; `);
  });
  return scratchProgram(files);
}

function recordedOutput(folder: string, programs: string[]): string | undefined {
  const recordOf = (name: string): string => join(folder, name.replace(/ts$/, "out"));
  if (!existsSync(recordOf(programs[0]))) return undefined;
  return programs.map((name) => `${HEADING}${name}\n${readFileSync(recordOf(name), "utf8")}`).join("");
}

function outputOf(name: string, all: string): string | undefined {
  return all.split(HEADING).find((part) => part.startsWith(`${name}\n`));
}

describe.each(folders.map(({ name }, position) => [name, position] as const))("%s", (folder, position) => {
  const programs = readdirSync(join(here, folder)).filter((name) => name.endsWith(".ts"));
  const entry = once(() => chain(join(here, folder), programs));
  const expected = once(async () => recordedOutput(join(here, folder), programs) ?? expectedOutput(entry()));
  const world = once(async () => analyzed(entry()));
  const translated = once(async () => emitted(await world(), Number.POSITIVE_INFINITY));

  describe.each(variantsFor(position))("%s", (_, options, isForSize) => {
    const result = once(async () =>
      run(await link(isForSize ? emitted(await world(), SMALL_BUDGET) : await translated(), options)),
    );

    test("ends without an error", async () => {
      expect(await result()).toMatchObject({ status: 0, stderr: "" });
    });

    test.each(programs)("%s", async (name) => {
      const wanted = outputOf(name, await expected());
      expect(wanted?.length).toBeGreaterThan(name.length + 1);
      expect(outputOf(name, (await result()).stdout)).toBe(wanted);
    });
  });

  test.runIf(WIDENED.includes(folder) || isSoak).each(costlyArchitectures)(
    "is the same with precision given up, on %s",
    async (arch) => {
      // Only hot code has short cuts to dynamic objects.
      const budget = folder === "model" ? Number.POSITIVE_INFINITY : SMALL_BUDGET;
      const program = await link(emitted(analyzed(entry(), LOW_LIMITS), budget), { arch });
      expect(await run(program)).toMatchObject({ status: 0, stderr: "", stdout: await expected() });
    },
  );

  test.each(isSoak ? C89_COMPILERS : [C89_COMPILERS[position % 2]])("is C89 to %s", async (compiler) => {
    const { files } = await translated();
    const cwd = scratchDirectory(Object.fromEntries(files.map(({ name, text }) => [name, text])));
    const sources = files.map(({ name }) => name).filter((name) => name.endsWith(".c"));
    const flags = [
      "-std=c89",
      "-pedantic-errors",
      "-Wno-tautological-compare",
      "-fsyntax-only",
      "-I.",
      `-I${join(packageRoot, "runtime-c")}`,
    ];
    expect(await runCommand([anyVersionOf(compiler), ...flags, ...sources], { cwd })).toMatchObject({
      status: 0,
      stderr: "",
    });
  });
});
