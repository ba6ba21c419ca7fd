// Where there is no HFS+, as on macOS 15, a file is replaced by a rename, or in place if it has two names.

import { linkSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildProgram, canSimulate, run, scratchDirectory } from "../support/index.ts";

const OLD = "old line\n".repeat(600);
const NEW = "new line\n".repeat(500);

async function setUpFile(isLinked: boolean) {
  const program = await buildProgram("test/agent/programs/replace.ts", { arch: "x86_64" });
  const [cwd, NOTES] = [scratchDirectory({ f: OLD }), scratchDirectory()];
  if (isLinked) linkSync(join(cwd, "f"), join(scratchDirectory(), "twin"));
  const start = async (args, env = {}) => (await run(program, args, { cwd, os: "15", env: { NOTES, ...env } })).stdout;
  return {
    cwd,
    NOTES,
    write: (env) => start([NEW], env),
    recover: () => start([]),
    read: () => readFileSync(join(cwd, "f"), "utf8"),
    names: () => [...readdirSync(cwd), ...readdirSync(NOTES)],
  };
}

describe.skipIf(!canSimulate)("a write", () => {
  const CALLS = "open,write,ftruncate,fsync,rename,unlink";

  test.each([
    [":kill", false],
    [":kill", true],
    [":EIO", true],
    ["+:EIO", true],
  ])("that meets %s at any call is whole after the next start (linked: %s)", async (fault, isLinked) => {
    const file = await setUpFile(isLinked);
    const trace = join(scratchDirectory(), "trace");
    await file.write({ TSC2C_SIM_TRACE: trace });
    expect([file.read(), file.names()]).toEqual([NEW, ["f"]]);
    const count = readFileSync(trace, "utf8").match(new RegExp(`^(${CALLS.replaceAll(",", "|")}) `, "gm"))?.length ?? 0;
    let mended = 0;
    for (let number = 1; number <= count; number++) {
      const plan = `${CALLS}:${number}${fault}`;
      writeFileSync(join(file.cwd, "f"), OLD);
      const said = await file.write({ TSC2C_SIM_FAULT: plan });
      if (said.startsWith("as it was")) expect(file.read(), plan).toBe(OLD);
      const isWhole = [OLD, NEW].includes(file.read());
      expect(await file.recover(), plan).toMatch(isWhole ? /^$/ : /put back/);
      expect([[OLD, NEW].includes(file.read()), file.names()], plan).toEqual([true, ["f"]]);
      if (!isWhole) mended++;
    }
    expect(mended > 0).toBe(isLinked && fault !== ":EIO");
  });

  test("that cannot be taken back says where the old contents are", async () => {
    const file = await setUpFile(true);
    const said = await file.write({ TSC2C_SIM_FAULT: "ftruncate:3+:EIO" });
    expect(readFileSync(/^half written: .* in (\S+\.old)/.exec(said)?.[1], "utf8")).toBe(OLD);
  });

  test("that cannot tell whether there is a resource fork is not made", async () => {
    const file = await setUpFile(false);
    expect(await file.write({ TSC2C_SIM_FAULT: "access:2:EIO" })).toMatch(/^as it was: EIO.*rsrc/);
    expect([file.read(), file.names()]).toEqual([OLD, ["f"]]);
  });

  test("that was killed is not mended over what the user has written since", async () => {
    const file = await setUpFile(true);
    await file.write({ TSC2C_SIM_FAULT: "ftruncate:3:kill" });
    writeFileSync(join(file.cwd, "f"), "mine");
    const [, ...copies] = /changed since.* in (\S+\.old), .* in (\S+\.new)/.exec(await file.recover()) ?? [];
    expect([file.read(), ...copies.map((path) => readFileSync(path, "utf8"))]).toEqual(["mine", OLD, NEW]);
    expect(await file.recover()).toBe("");
  });

  test("by a process that is still running is left alone", async () => {
    const file = await setUpFile(false);
    const id = `${process.pid}-1`;
    writeFileSync(join(file.cwd, `.codeosx-${id}.tmp`), "half");
    writeFileSync(join(file.NOTES, `writing-${id}`), JSON.stringify(join(file.cwd, "f")));
    expect([await file.recover(), file.names().length]).toEqual(["", 3]);
  });
});
