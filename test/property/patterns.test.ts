// Regular expressions that were compiled to C, with Node as the reference. PROPERTY_SEED picks other cases.
import { join } from "node:path";
import { expect, test } from "vitest";
import { withCompiledPatterns } from "../../compiler/link/patterns.ts";
import { once } from "../../compiler/memoize.ts";
import { run } from "../support/index.ts";
import { builds, expectedOutput, link, scratchProgram, translate } from "../support/oracle.ts";

const entry = join(import.meta.dirname, "programs/patterns.ts");
const args = [process.env.PROPERTY_SEED ?? "1", "64"];

const matcherCount = ({ files }) =>
  files.find(({ name }) => name === "patterns.c").text.split("short source").length - 1;

// A pattern finds its matcher by its text, so those that the program makes up can pass for its literals.
const prepared = once(async () => {
  const wanted = (await expectedOutput(entry, args)).trimEnd().split("\n");
  const patterns = wanted.map((line) => JSON.parse(line)).map(([source, flags]) => ({ source, flags }));
  return { wanted, program: { ...translate(entry), patterns } };
});

test.each(builds.filter(([name]) => /^(host|ppc|GCC)/.test(name)))("random patterns on %s", async (_, options) => {
  const { wanted, program } = await prepared();
  expect(matcherCount(await withCompiledPatterns(program))).toBeGreaterThan(50);
  const lines = (await run(await link(program, options), args)).stdout.trimEnd().split("\n");
  for (const [index, line] of wanted.entries()) expect(lines[index]).toBe(line);
});

test("each literal of the user's is compiled once, and keeps to the limits, on host", async () => {
  const program = translate(
    scratchProgram({
      "main.ts": `
        import { limitBacktracking } from "tsc2c:limits";
        const unused = () => /never/;
        console.log(/^(?:a|ab)*c/.test("ab".repeat(5000) + "c"), /^(?:a|ab)*c/.test("ab".repeat(5000)));
        limitBacktracking(1000);
        try {
          /(a+)+b/.test("a".repeat(40));
        } catch (error) {
          console.log(String(error));
        }`,
    }),
  );
  expect(matcherCount(await withCompiledPatterns(program))).toBe(2);
  expect((await run(await link(program, { arch: "host" }))).stdout).toBe(
    "true false\nRangeError: The regular expression backtracks too much on this text\n",
  );
});

test("a pattern with too many groups for the C compiler is left to the interpreter", async () => {
  const program = translate(scratchProgram({ "main.ts": "console.log(/a/.test(process.argv[1]));" }));
  const patterns = [32, 33].map((count) => ({ source: "(a+)b".repeat(count), flags: "" }));
  expect(matcherCount(await withCompiledPatterns({ ...program, patterns }))).toBe(1);
});
