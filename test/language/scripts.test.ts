// What only JavaScript files can have: `with`, and errors that TypeScript's parser lets through.
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../compiler/compile.ts";
import { run } from "../support/index.ts";
import { expectedOutput, link, scratchProgram, translate } from "../support/oracle.ts";

const entryOf = (name: string, source: string): string => join(dirname(scratchProgram({ [name]: source })), name);

const WITH = `
var outer = "outer", hidden = "variable", later;
const scope = { size: 1, hidden: 0, self() { return this === scope; }, [Symbol.unscopables]: { hidden: true } };
with (scope) with ([3, 4]) {
  var size = length + 1;
  let inner = size++;
  outer += "!";
  later = () => typeof size + inner;
  console.log(join(), self(), hidden, outer, typeof absent, Math.max(size, 0), later());
  console.log(delete size, later());
}
console.log(scope.size, size);
for (const code of [async () => {}, function* () {}, async function* () {}])
  console.log(code.constructor.name, Object.prototype.toString.call(code), code instanceof Function, code);
function* items() {}
console.log(items() instanceof items, Object.getPrototypeOf(items).prototype.next === items().next, Math.abs.prototype);
`;

test("with, and the kinds of function", async () => {
  const entry = entryOf("main.cjs", WITH);
  const { stdout } = await run(await link(translate(entry), { arch: "host" }));
  expect(stdout).toBe(await expectedOutput(entry));
});

test.each([
  ["main.cjs", "let twice;\nlet twice;"],
  ["main.cjs", "'use strict';\ndelete twice;"],
  ["main.mjs", "function twice() {}\nfunction twice() {}"],
  ["main.mjs", 'import "node:path";\nexport { loop } from "./main.mjs";'],
  ["main.mjs", 'import "node:path";\nimport "node:os" with { unknown: "" };'],
])("an early error in %s is reported: %j", (name, source) => {
  expect(check(entryOf(name, source))).toMatchObject([{ code: "TSC1010", line: 2 }]);
});

test("syntax that Node 20 lacks is no early error", () => {
  const source = "{ using a = null; } @((c) => c) class A { accessor b = /(?i:a)(?:(?<n>b)|(?<n>c))/; }";
  expect([...check(entryOf("main.cjs", source)), ...check(entryOf("main.mjs", source))]).toEqual([]);
});

test("exports that lead back to themselves are an error", () => {
  const entry = scratchProgram({
    "main.ts": 'import { x } from "./a.ts"; console.log(x);',
    "a.ts": 'export { x } from "./b.ts";',
    "b.ts": 'export { x } from "./a.ts";',
  });
  expect(check(entry).map(({ code }) => code)).toContain("TS2303");
});
