import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../compiler/compile.ts";
import { buildProgram, packageRoot, run } from "../support/index.ts";
import { targets } from "./targets.ts";

test("the parsers get through inputs that once stalled them", async () => {
  const program = await buildProgram("test/fuzz/programs/findings.ts");
  const stdout =
    "true\ntrue\nend end end\n__50000 1\n[50000]\n1\nfalse 50000\ntrue\nRangeError,RangeError,RangeError\ntrue\n";
  expect(await run(program)).toMatchObject({ stdout, stderr: "", status: 0 });
});

// Only `make soak` builds these, so a change to a parser could break them unnoticed.
test.each([...new Set(Object.values(targets).map(({ program }) => program))])("the %s fuzzer compiles", (name) => {
  expect(check(join(packageRoot, "test/fuzz/programs", `${name}.ts`))).toEqual([]);
});
