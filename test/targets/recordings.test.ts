// The simulator against what Apple's kernels answered. Each file in recordings/ is the output of programs/probe, built
// at commit 85fb407 and run as root on an HFS+ disk under QEMU. docs/targets.md says how far those kernels were real.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildProgram, canSimulate, isSoak, run } from "../support/index.ts";

const FOLDER = join(import.meta.dirname, "recordings");
/** Intel's recordings differ from ppc-10.5's in one word, and the slow part on processes changes only at 10.3. */
const QUICK = /^ppc-(.* (files|net)|10\.[03] procs)$/;

const parts = readdirSync(FOLDER).flatMap((file) => {
  const machine = file.replace(".txt", "");
  const [arch, os] = machine.split("-");
  const sections = readFileSync(join(FOLDER, file), "utf8").matchAll(/^@@ (\w+)\n([^@]*)/gm);
  return Array.from(sections, ([, part, recorded]) => ({ name: `${machine} ${part}`, arch, os, part, recorded }));
});

/** Hides a disk's block sizes, the digits of a time's fraction, and the length of a name that ends in a file's number. */
function withoutDiskAndClock(output: string): string {
  return output
    .replace(
      /^(stat \["\d+"),\d+,\d+,([\d.]+)/m,
      (_, start, fraction) => `${start},${fraction === "0" ? 0 : "fraction"}`,
    )
    .replace(/^long accented \[\[1[67]\d,/m, "long accented [[cut,");
}

describe.skipIf(!canSimulate)("the simulator gives the recording of", () => {
  const chosen = parts.filter(({ name }) => isSoak || QUICK.test(name));

  test.each(chosen)("$name", async ({ arch, os, part, recorded }) => {
    const probe = await buildProgram("test/targets/programs/probe/main.ts", { arch });
    // The recordings had no TMPDIR, and an environment small enough to leave room for 65,000 bytes of arguments.
    const env = { PATH: "/usr/bin:/bin", HOME: "/", TMPDIR: undefined };
    const { stdout, stderr, status } = await run(probe, [part], { os, env });
    expect(withoutDiskAndClock(`${stdout}${stderr}status ${status}\n`)).toBe(withoutDiskAndClock(recorded));
  });
});
