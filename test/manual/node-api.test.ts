// An option of Node's API is honoured or refused, as docs/system.md says, and is not silently ignored.
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProgram, run, runInNode } from "../support/index.ts";

const entry = join(import.meta.dirname, "programs/node-options.ts");

test("less common forms of calls match Node", async () => {
  expect(await run(await buildProgram(entry))).toEqual({ ...(await runInNode(entry)), status: 0 });
});

test("the options that the library lacks throw", async () => {
  const { stdout } = await run(await buildProgram(entry), ["refused"]);
  const names = [...stdout.matchAll(/`(\w+)` is not supported/g)].map(([, name]) => name);
  expect(names).toEqual(["uid", "gid", "argv0", "fs"]);
});
