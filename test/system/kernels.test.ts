// Programs see the same on every release and volume, however its kernel and its shell differ.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, linkSync, readdirSync, readFileSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { once as memoized } from "../../compiler/memoize.ts";
import { simulatedReleases } from "../../targets/darwin/simulator.ts";
import {
  buildProgram,
  canSimulate,
  cleanEnvironment,
  commandFor,
  isSoak,
  packageRoot,
  run,
  runInNode,
  scratchDirectory,
} from "../support/index.ts";

const NFS = { TSC2C_SIM_NFS: "/" };
const volumes = () => buildProgram("test/system/programs/own/volumes.ts", { arch: "ppc", leanSqlite: !isSoak });

async function trial(args: string[], options: Parameters<typeof run>[2]): Promise<string> {
  const { stdout, stderr } = await run(await volumes(), args, options);
  expect(stderr).toBe("");
  return stdout.trim();
}

describe.skipIf(!canSimulate).each([
  ["paths", [...simulatedReleases.ppc.map((os) => [os, "HFS+"]), ["10.0", "NFS"], ["10.2", "NFS"], ["10.3", "NFS"]]],
  ["shells", ["10.0", "10.1"].map((os) => [os, "HFS+"])],
])("%s are as in Node", (name, machines) => {
  const file = `${packageRoot}/test/system/programs/node/${name}.ts`;
  const expected = memoized(() => runInNode(file));

  test.each(machines)("on %s with %s", async (os, volume) => {
    const program = await buildProgram(file, { arch: "ppc" });
    expect(await expected()).toMatchObject({ stderr: "", status: 0 });
    expect(await run(program, [], { os, timeout: 120_000, env: volume === "NFS" ? NFS : {} })).toEqual(
      await expected(),
    );
  });
});

describe.skipIf(!canSimulate)("HFS+", () => {
  test.each(simulatedReleases.ppc)("an exchange on %s never loses a file that has two names", async (os) => {
    const cwd = scratchDirectory({ file: "old", draft: "new" });
    linkSync(join(cwd, "file"), join(cwd, "twin"));
    expect(await trial(["exchange"], { cwd, os })).toBe(String(os === "10.5"));
    expect(readFileSync(join(cwd, "twin"), "utf8")).toBe(os === "10.5" ? "new" : "old");
  });

  test.each([
    ["10.2", {}],
    ["10.3", {}],
    ["10.3", NFS],
  ])("a file's time stays as it was first seen on %s (%j)", async (os, env) => {
    const options = { cwd: scratchDirectory(), os, env };
    const first = await trial(["touch"], options);
    expect(await trial(["time"], options)).toBe(first);
    expect(first).toMatch(env === NFS ? /\./ : /^\d+000 \d+000$/);
  });

  test.each([
    ["10.0", "emoji"],
    ["10.3", "byte"],
    ["10.4", "byte"],
  ])("%s explains that it cannot store a name with a certain %s", async (os, kind) => {
    const { stdout, stderr } = await run(await volumes(), ["name", kind], { os });
    expect(stdout).toBe("ENOENT ENOENT EILSEQ EILSEQ EILSEQ EILSEQ\n");
    expect(stderr).toMatch(/EILSEQ: illegal byte sequence \(the disk does not allow .*\), open '/);
  });
});

test.skipIf(!canSimulate)("a connection that was reset is not connected", async () => {
  expect(await trial(["reset"], { os: "10.0" })).toBe("ENOTCONN");
});

describe.skipIf(!canSimulate)("a zone file", () => {
  /** California in 2001 as the zic of 10.0 writes it: no mark, and summer time listed first. */
  function unmarkedZone(): Buffer {
    const integers = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer).swap32();
    const changes = [Date.UTC(2001, 3, 1, 10), Date.UTC(2001, 9, 28, 9)].map((time) => time / 1000);
    const periods = [integers(-7 * 3600), Buffer.of(1, 0), integers(-8 * 3600), Buffer.of(0, 4)];
    const header = [Buffer.alloc(20), integers(2, 2, 0, 2, 2, 8)];
    return Buffer.concat([
      ...header,
      integers(...changes),
      Buffer.of(0, 1),
      ...periods,
      Buffer.from("PDT\0PST\0\0\0\0\0"),
    ]);
  }

  test.each([
    ["without a mark gives local time", unmarkedZone(), "480,480,480,420"],
    ["that is cut short gives UTC", unmarkedZone().subarray(0, 60), "0,0,0,0"],
    ["of zeros gives UTC", Buffer.alloc(44), "0,0,0,0"],
  ])("%s", async (_, localtime, offsets) => {
    expect(await trial(["zone"], { env: { TZ: undefined, TSC2C_SIM_ETC: scratchDirectory({ localtime }) } })).toBe(
      offsets,
    );
  });
});

describe.skipIf(!canSimulate)("SQLite on NFS without locks", () => {
  async function setUpCounter(os = "10.0") {
    const options = { cwd: scratchDirectory(), os, env: NFS };
    const folder = join(options.cwd, "counter.db-locks");
    await trial(["create"], options);
    return {
      ...options,
      run: (...args: string[]) => trial(args, options),
      claims: () => readdirSync(folder).map((name) => join(folder, name)),
      async hold(how: string) {
        const [file, ...args] = await commandFor(await volumes(), { os });
        const child = spawn(file, [...args, how], { cwd: options.cwd, env: cleanEnvironment(NFS) });
        onTestFinished(() => void child.kill("SIGKILL"));
        expect(String(await once(child.stdout, "data"))).toBe("holding\n");
        return child;
      },
    };
  }

  test.each(["10.0", "10.2"])("lets four writers take turns on %s", async (os) => {
    const counter = await setUpCounter(os);
    await Promise.all([1, 2, 3, 4].map(() => counter.run("add", "25")));
    expect([await counter.run("try"), counter.claims()]).toEqual(["100 began 1", []]);
  });

  // The answers are to a read, the start of a write, and a whole write.
  test.each([
    ["read", /^0 (began|SQLITE_BUSY) SQLITE_BUSY$/],
    ["reserve", /^0 SQLITE_BUSY SQLITE_BUSY$/],
    ["spill", /^SQLITE_BUSY SQLITE_BUSY SQLITE_BUSY$/],
  ])("holds others off during a %s, and undoes it when its process is killed", async (how, answers) => {
    const counter = await setUpCounter();
    const holder = await counter.hold(how);
    expect(await counter.run("try")).toMatch(answers);
    holder.kill("SIGKILL");
    await once(holder, "exit");
    expect(existsSync(join(counter.cwd, "counter.db-journal"))).toBe(how !== "read");
    expect([await counter.run("try"), counter.claims()]).toEqual(["0 began 1", []]);
  });

  test("keeps two connections of one process apart", async () => {
    expect(await (await setUpCounter()).run("twice")).toBe("SQLITE_BUSY\nbegan");
  });

  test("honours another machine's claim until it lapses, and then its owner cannot commit", async () => {
    const counter = await setUpCounter();
    const holder = await counter.hold("reserve");
    for (const claim of counter.claims()) renameSync(claim, claim.replace(/\w{8}\.\d+(?=\.\d+$)/, "elsewhere.9999999"));
    const tryAtAge = (minutes: number) => {
      const time = new Date(Date.now() - minutes * 60_000);
      for (const claim of counter.claims()) utimesSync(claim, time, time);
      return counter.run("try");
    };
    expect(await tryAtAge(9)).toBe("0 SQLITE_BUSY SQLITE_BUSY");
    expect(await tryAtAge(11)).toBe("0 began 1");
    holder.stdin.end();
    expect(String(await once(holder.stdout, "data"))).toBe("SQLITE_IOERR\n");
    expect(await counter.run("try")).toBe("1 began 1");
  });

  test("is needed only through 10.2", async () => {
    expect(readdirSync((await setUpCounter("10.3")).cwd)).toEqual(["counter.db"]);
  });
});
