// Decorators and merged declarations. The reference is what TypeScript itself emits, run in Node.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { run } from "../support/index.ts";
import { expectedOutput, link, scratchProgram, translate } from "../support/oracle.ts";

/** Node 20 lacks it, and TypeScript's helpers then give decorators no metadata. */
const PRELUDE = 'Symbol.metadata ??= Symbol("Symbol.metadata");';

test.each([
  ["standard", {}],
  ["experimental", { experimentalDecorators: true, emitDecoratorMetadata: true, useDefineForClassFields: false }],
  ["merging", {}],
])("%s", async (name, options) => {
  const source = readFileSync(join(import.meta.dirname, "programs/decorators", `${name}.ts`), "utf8");
  const compilerOptions = { ...options, target: "ES2022" };
  const entry = scratchProgram({ "main.ts": source, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  const { outputText } = ts.transpileModule(source, {
    compilerOptions: { ...options, target: ts.ScriptTarget.ES2022 },
  });
  const stdout = await expectedOutput(scratchProgram({ "main.ts": `${PRELUDE}\n${outputText}` }));
  expect(await run(await link(translate(entry), { arch: "host" }))).toMatchObject({ stdout, stderr: "" });
});
