import { describe, expect, test } from "vitest";
import { steppedClock } from "../support/clock.ts";
import { buildSource, canSimulate, run, testArchitectures } from "../support/index.ts";

const SOURCE = `
import { exec, spawnSync } from "node:child_process";
const [date, start] = [Date.now(), performance.now()];
const step = 'sleep 0.3; touch "$CLOCK_SWITCH"; sleep 0.3';
const report = (timedOut: boolean): void => {
  const hours = (milliseconds: number): number => Math.round(milliseconds / 3_600_000);
  console.log(timedOut, hours(Date.now() - date), hours(performance.now() - start));
  process.exit();
};
setTimeout(() => report(true), 600_000);
if (process.argv[2] === "sync") report(spawnSync("sh", ["-c", step], { timeout: 600_000 }).error !== undefined);
else exec(step, () => setTimeout(() => report(false), 10));`;

describe.skipIf(!canSimulate).each(testArchitectures)("on %s", (arch) => {
  test.each([
    ["async", 1],
    ["async", -1],
    ["sync", 1],
  ])("an %s wait ignores a step of the date by %i h", async (way, hours) => {
    const env = await steppedClock(hours * 3600);
    expect((await run(await buildSource(SOURCE, { arch }), [way], { env })).stdout).toBe(`false ${hours} 0\n`);
  });
});
