import { describe, expect, test } from "vitest";
import { macArchitectures } from "../../targets/target.ts";
import { canSimulate, run, scratchDirectory } from "../support/index.ts";
import { buildC, pairings } from "./c-programs.ts";

describe.skipIf(!canSimulate)("the Darwin SDK", () => {
  test.each(macArchitectures)("its library on %s agrees with the host's", async (arch) => {
    const expected = await run(await buildC("library", "host"));
    expect(expected.stdout).toMatch(/^\w{16} ok\n$/);
    expect(await run(await buildC("library", arch))).toEqual(expected);
  });

  test.each([{ arch: "host", os: undefined }, ...pairings])("system calls work on $arch $os", async ({ arch, os }) => {
    const cwd = scratchDirectory();
    const result = await run(await buildC("posix", arch), [cwd], { cwd, os });
    expect(result).toMatchObject({ stdout: "ok\n", stderr: "", status: 0 });
  });
});
