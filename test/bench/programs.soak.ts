import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { costlyArchitectures, packageRoot, run } from "../support/index.ts";
import { link, translate } from "../support/oracle.ts";

const folder = join(packageRoot, "test/bench/programs");

test.each(readdirSync(folder).filter((name) => name.endsWith(".ts")))("%s prints its .out file", async (name) => {
  const program = translate(join(folder, name));
  const stdout = readFileSync(join(folder, name.replace(/ts$/, "out")), "utf8");
  for (const arch of costlyArchitectures) {
    expect(await run(await link(program, { arch })), arch).toMatchObject({ stdout, status: 0 });
  }
});
