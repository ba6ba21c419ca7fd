// npm packages that ship TypeScript source compile unmodified. Node, the reference, runs their published JavaScript.
import { join } from "node:path";
import { expect, test } from "vitest";
import { once } from "../../compiler/memoize.ts";
import { run } from "../support/index.ts";
import { builds, expectedOutput, link, translate } from "../support/oracle.ts";

const entry = join(import.meta.dirname, "programs/main.ts");
const expected = once(() => expectedOutput(entry));
const translated = once(async () => translate(entry));

test.each(builds)("a parser, a hash, encodings and trees match Node: %s", async (_, options) => {
  const result = await run(await link(await translated(), options));
  expect(result).toMatchObject({ status: 0, stderr: "", stdout: await expected() });
});
