// Four times the program costs at most five times as much. Steps of the analysis stand in for time, since they are exact.
import { expect, test } from "vitest";
import { run } from "../support/index.ts";
import { analyzed, emitted, expectedOutput, link, scratchProgram } from "../support/oracle.ts";
import { SHAPES } from "./shapes.ts";

/** Lower than the compiler's own, so that programs of a size that is quick to compile are well past them. */
const LIMITS = { listedObjects: 12, shapes: 4 };
const SMALL = 40;

function compiled(source: string) {
  const entry = scratchProgram({ "main.ts": source });
  const world = analyzed(entry, LIMITS);
  const program = emitted(world);
  return { entry, program, steps: world.steps, size: program.files.reduce((sum, { text }) => sum + text.length, 0) };
}

test.each(Object.keys(SHAPES))("the cost of %s grows in proportion, and the program is right", async (name) => {
  const [small, large] = [SMALL, 4 * SMALL].map((count) => compiled(SHAPES[name](count)));
  expect(large.size / small.size).toBeLessThan(5);
  expect(large.steps / small.steps).toBeLessThan(5);
  const stdout = await expectedOutput(small.entry);
  expect(await run(await link(small.program, { arch: "host" }))).toMatchObject({ status: 0, stdout });
});
