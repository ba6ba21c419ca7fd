// Where Node is no reference: types that lie, and the end of a program that fails.
import { describe, expect, test } from "vitest";
import { once } from "../../compiler/memoize.ts";
import { run } from "../support/index.ts";
import { builds, link, scratchProgram, translate } from "../support/oracle.ts";

const LIES = {
  "a string cast to a number": "const n = disguise('text') as number; console.log(n * 2);",
  "a number cast to a string": "const s = disguise(1) as string; console.log(s.toUpperCase());",
  "a number cast to an object": "const o = disguise(1.5) as { a: { b: number } }; console.log(o.a.b);",
  "an object cast to a function": "(disguise({}) as () => void)();",
  "an object cast to an array": "for (const n of disguise({ length: 9 }) as number[]) console.log(n);",
  "an object cast to a Map": "console.log((disguise({}) as Map<string, number>).get('a'));",
  "a number where JSON promised a string": `console.log((JSON.parse('{"s":1}') as { s: string }).s.trim());`,
  "null where JSON promised an object": `console.log((JSON.parse('[null]') as { n: number }[])[0].n);`,
  "an absent number that is stored":
    "const list = [1]; const box = { n: list[process.argv.length] }; console.log(box);",
  "an array as bytes": "console.log(new TextEncoder().encodeInto('text', disguise([1, 2]) as Uint8Array));",
  "an inherited method that a computed key found, called later":
    "const found = (disguise([]) as any)[(process.argv[2] + 'push').slice(-4)]; found(1);",
  "a method that needs its name, called through a computed key":
    "(new Date(0) as any)[(process.argv[2] + 'toTemporalInstant').slice(-17)]();",
  "an object stored under a computed __proto__":
    "const o: any = {}; o[(process.argv[2] + '__proto__').slice(-9)] = {};",
  "a built-in changed through a computed key": "(Array.prototype as any)[(process.argv[2] + 'push').slice(-4)] = 1;",
};

const ENDINGS = {
  "an error": ["throw new RangeError('too far');", "Uncaught RangeError: too far"],
  "any value": ["throw { code: 7 };", "Uncaught { code: 7 }"],
  "a rejection": ["void (async () => { await 0; throw new Error('late'); })();", "Uncaught Error: late"],
  "an error in a timer": ["setTimeout(() => { throw new Error('timed'); });", "Uncaught Error: timed"],
};

const cases = [...Object.entries(LIES), ...Object.entries(ENDINGS).map(([name, [source]]) => [name, source])];
const lineOf = (name: string): number => cases.findIndex(([other]) => other === name) + 1;
const source = [
  ...cases.map(([name, code]) => `if (process.argv[2] === ${JSON.stringify(name)}) { ${code} }`),
  "function disguise(value: unknown): unknown { return value; }",
].join("\r\n");
const translated = once(async () =>
  translate(scratchProgram({ "main.ts": 'import "./a folder/fé.ts";', "a folder/fé.ts": `\ufeff${source}` })),
);

describe.each(builds)("%s", (_, options) => {
  const program = once(async () => link(await translated(), options));

  test.each(Object.keys(LIES))("%s is a TypeError", async (name) => {
    const result = await run(await program(), [name]);
    expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/^Uncaught TypeError: /) });
  });

  test.each(Object.entries(ENDINGS))("%s that nobody catches is shown with its place", async (name, [, message]) => {
    const { status, stderr } = await run(await program(), [name]);
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^${message}\n {4}at .*fé\\.ts:${lineOf(name)}\n$`));
  });
});

test("a SystemError is told from other errors, though it shares their prototype", async () => {
  const source = `import { SystemError } from "tsc2c:io";
    class Own extends SystemError {}
    const errors = [new SystemError("EIO", "failed"), new Error("plain"), new Own("EIO", "own")];
    for (const error of errors) console.log(error instanceof SystemError, ...[SystemError, Own].map((kind) => error instanceof kind));`;
  const { stdout } = await run(await link(translate(scratchProgram({ "main.ts": source })), { arch: "host" }));
  expect(stdout).toBe("true true false\nfalse false false\ntrue true true\n");
});
