import { expect, test } from "vitest";
import { buildProgram, run } from "../support/index.ts";

test("the parsers get through inputs that once stalled them", async () => {
  const program = await buildProgram("test/fuzz/programs/findings.ts");
  expect(await run(program)).toMatchObject({ stdout: "true\ntrue\nend end end\n", stderr: "", status: 0 });
});
