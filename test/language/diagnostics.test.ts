import { describe, expect, test } from "vitest";
import { check } from "../../compiler/compile.ts";
import { once } from "../../compiler/memoize.ts";
import { tsc2c } from "../support/index.ts";
import { scratchProgram } from "../support/oracle.ts";

/** One line of source each, with the code that it must get. */
const UNSUPPORTED = [
  ["TSC1001", "{ enum Sized { A = 'abc'.length } console.log(Sized.A); }"],
  ["TSC1002", "eval('1');"],
  ["TSC1002", "new Function('return 1');"],
  ["TSC1003", "new Intl.NumberFormat();"],
  ["TSC1003", "console.profile();"],
  ["TSC1004", "import * as cluster from 'node:cluster'; console.log(cluster);"],
  ["TSC1005", "(Math as { E: number }).E = 4;"],
  ["TSC1005", "class Judged {} Object.defineProperty(Judged, Symbol.hasInstance, { value: () => true });"],
  ["TSC1007", "declare function missing(): void; missing();"],
];

describe("one run reports every problem", () => {
  const found = once(() => check(scratchProgram({ "main.ts": UNSUPPORTED.map(([, line]) => line).join("\n") })));

  test.each(UNSUPPORTED.map(([code, source], index) => [code, source, index + 1]))("%s: %s", (code, _, line) => {
    const diagnostic = found().find((item) => item.line === line && item.code === code);
    expect(diagnostic).toBeDefined();
    expect(diagnostic.hint).toMatch(/\w+ \w+/);
  });
});

const checked = (...lines: string[]) => check(scratchProgram({ "main.ts": lines.join("\n") }));

test("a refusal hides no code after it, and uncovers none that cannot run", () => {
  const found = checked(
    "const made = eval('({ list: [1] })');",
    "for (const item of made.list) if (item > 0) Atomics.load(item, 0);",
    "new SharedArrayBuffer(1).slice(0).toString().split('').forEach(() => new Function(''));",
    "'a'.anchor('b').length;",
    "'a'.blink();",
    "new globalThis.Intl.Collator();",
    "if (typeof made === 'object' && typeof process === 'undefined') new MessageChannel();",
    "process.exit(0);",
    "new BroadcastChannel('');",
  );
  expect(found.map(({ line }) => line)).toEqual([1, 2, 3, 3, 4, 5, 6]);
});

test("a pattern's groups count as nesting, but parentheses that are only text do not", () => {
  expect(checked(`/${"(".repeat(20_000)}${")".repeat(20_000)}/.test("");`)).toMatchObject([{ code: "TSC1008" }]);
  expect(checked(`/${"[(]\\(".repeat(1000)}/.test("");`)).toEqual([]);
});

test("known errors do not wait for the analysis", () => {
  const found = checked(
    "const wrong: number = 'text';",
    "import { helper } from 'absent-package'; helper(); helper();",
    "eval('1');",
    "'only the analysis finds this'.anchor('b');",
  );
  expect(found).toMatchObject([{ code: "TS2322" }, { code: "TS2307" }, { code: "TSC1002" }]);
});

test.each([
  ["eval('1');", "eval is not supported. 2 other places have the same error."],
  ["misspelt();", "Cannot find name 'misspelt'. 2 other places have the same error."],
  ["cluster.fork();", "The module node:cluster is not supported."],
])("%s three times is one error", (line, message) => {
  expect(checked("import cluster from 'node:cluster';", line, line, line)).toMatchObject([{ message }]);
});

test("a lacking member is found without types too", () => {
  const found = checked("// @ts-nocheck", "console.log('a'.size, [].anchor);", "'a'.anchor('b');");
  expect(found).toMatchObject([{ code: "TSC1003", line: 3 }]);
});

test("a member that only the analysis can judge is reported, whatever the receiver's type says", () => {
  const found = checked("console.log('a'.anchor('b'));", "const loose: any = 'a';", "console.log(loose.blink);");
  expect(found).toMatchObject([
    { code: "TSC1003", line: 1 },
    { code: "TSC1003", line: 3 },
  ]);
});

test("the command line shows a code, a frame and what to write instead", async () => {
  const entry = scratchProgram({ "main.ts": 'import "./other.ts";', "other.ts": "\ufeff// é\r\nvoid eval;\r\n" });
  const { status, stderr } = await tsc2c(["check", entry]);
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /other\.ts:2:6: error TSC1002: eval .*\n.*\n> 2 \| void eval;\n +\| +\^{4}\n[\s\S]*hint: Parse the text/,
  );
});
