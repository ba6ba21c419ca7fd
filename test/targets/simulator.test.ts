import { linkSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { canSimulate, run, scratchDirectory } from "../support/index.ts";
import { buildC } from "./c-programs.ts";

async function linesOf(steps: string[], options = {}) {
  const { stdout, stderr } = await run(await buildC("tool", options.arch ?? "ppc"), steps, options);
  expect(stderr).toBe("");
  return stdout.split("\n").slice(0, -1);
}

describe.skipIf(!canSimulate)("strictness", () => {
  test("10.0 has no random device, and 10.1 has", async () => {
    expect(await linesOf(["open,/dev/urandom,0"])).toEqual(["errno 2"]);
    expect(await linesOf(["open,/dev/urandom,0"], { os: "10.1" })).toEqual([""]);
  });

  test.each([
    ["a call that came later", "call,338", { signal: "SIGSYS" }, /no system call 338/],
    ["O_NOFOLLOW", "open,/,256", { status: 125 }, /ignore some of the open flags/],
    ["a signal handler", "call,46", { status: 125 }, /set a handler for signal 2/],
  ])("%s ends the program", async (_, step, outcome, message) => {
    const result = await run(await buildC("tool", "ppc"), [step]);
    expect(result).toMatchObject({ stdout: "", stderr: expect.stringMatching(message), ...outcome });
  });

  test("arguments are limited to 64 KiB before 10.3", async () => {
    const step = `release,${"x".repeat(70_000)}`;
    expect((await run(await buildC("tool", "ppc"), [step])).stderr).toMatch(/too long/);
    expect(await linesOf([step], { os: "10.4" })).toEqual(["8.11.0/32"]);
  });

  /** The offset of a field of the thread command, which follows the segments' commands. */
  const inThread = (field: number) => (bytes: Buffer) => {
    let command = 28;
    while (bytes.readUInt32BE(command) === 1) command += bytes.readUInt32BE(command + 4);
    return command + field;
  };
  test.each([
    ["a library", 12, 6, /not an executable/],
    ["the dynamic flag", 24, 5, /dynamic linker/],
    ["no thread command", 16, 3, /exactly one LC_UNIXTHREAD/],
    ["a segment longer than the file", 28 + 56 + 36, 1 << 24, /runs past its end/],
    ["writable code", 28 + 56 + 44, 7, /one code segment/],
    ["the wrong thread flavor", inThread(8), 2, /wrong flavor/],
    ["an entry point in no segment", inThread(16), 4, /entry point/],
    ["a preset stack pointer", inThread(28), 4096, /presets a register/],
  ])("the loader refuses %s", async (_, offset, value, message) => {
    const bytes = readFileSync((await buildC("tool", "ppc")).path);
    bytes.writeUInt32BE(value, typeof offset === "number" ? offset : offset(bytes));
    const path = join(scratchDirectory(), "damaged");
    writeFileSync(path, bytes);
    expect(await run({ path, arch: "ppc" })).toMatchObject({ status: 125, stderr: expect.stringMatching(message) });
  });

  test.each([
    ["ppc", "10.0", "1.3.7/32"],
    ["ppc", "10.3", "7.9.0/32"],
    ["i386", "10.5", "9.8.0/32"],
    ["x86_64", "10.4", "8.11.0/32"],
    ["x86_64", "10.5", "9.8.0/64"],
    ["arm64", "15", "24.5.0/64"],
  ])("a %s Mac on %s takes its slice of a universal file", async (arch, os, expected) => {
    const { stdout } = await run(await buildC("tool", "universal"), ["release"], { arch, os });
    expect(stdout).toBe(`${expected}\n`);
  });
});

describe.skipIf(!canSimulate)("HFS+", () => {
  test("names ignore case and are stored decomposed", async () => {
    const lines = await linesOf(["put,Café한,one", "get,CAFÉ한", "put,cafe\u0301한,second", "list"], { os: "10.1" });
    expect(lines).toEqual(["3", "one", "6", "Café한".normalize("NFD")]);
  });

  test("a rename can change only the case", async () => {
    expect(await linesOf(["put,name,x", "rename,name,NAME", "list"])).toEqual(["1", "", "NAME"]);
  });

  test("symbolic links are listed as files until 10.2", async () => {
    const cwd = scratchDirectory();
    symlinkSync("nowhere", join(cwd, "link"));
    expect(await linesOf(["list"], { cwd, os: "10.2" })).toEqual(["link"]);
    expect(await linesOf(["list"], { cwd, os: "10.4" })).toEqual(["link@"]);
  });

  test("before 10.2, an exchange lets the removal of one name empty the others", async () => {
    const cwd = scratchDirectory({ file: "old", draft: "new" });
    linkSync(join(cwd, "file"), join(cwd, "twin"));
    const steps = ["exchange,draft,file", "get,twin", "unlink,file", "get,twin"];
    expect(await linesOf(steps, { cwd, os: "10.1" })).toEqual(["", "new", "", ""]);
  });

  test("on 10.3, the fraction of a file's time is gone by the next run", async () => {
    const options = { cwd: scratchDirectory(), os: "10.3" };
    expect((await linesOf(["put,a,x", "fraction,a"], options))[1]).toMatch(/^[1-9]\d*$/);
    expect(await linesOf(["fraction,a"], options)).toEqual(["0"]);
  });

  test("exchangedata swaps both forks, and leaves the inode and Finder information", async () => {
    const cwd = scratchDirectory({ a: "old", b: "newer" });
    const { ino } = statSync(join(cwd, "a"));
    await linesOf(["put,a/rsrc,fork", "info,a,TEXTttxt", "exchange,a,b"], { cwd });
    const lines = await linesOf(["get,a", "get,b", "get,a/rsrc", "get,b/rsrc", "info,a", "info,b"], { cwd });
    expect(lines).toEqual(["newer", "old", "", "fork", "TEXTttxt", ""]);
    expect(statSync(join(cwd, "a")).ino).toBe(ino);
  });
});

describe.skipIf(!canSimulate)("NFS", () => {
  const env = { TSC2C_SIM_NFS: "/" };

  test("names are plain bytes, and files have no forks, Finder information or exchange", async () => {
    const steps = ["put,é,x", "get,É", "list", "get,é/rsrc", "info,é", "exchange,é,é", "get,."];
    expect(await linesOf(steps, { env })).toEqual(["1", "errno 2", "é", "errno 20", "errno 45", "errno 45", "errno 1"]);
  });

  test("there are no locks through 10.2, within the folder that is named", async () => {
    const cwd = scratchDirectory({ "home/a": "", "home2/a": "" });
    const options = { cwd, env: { TSC2C_SIM_NFS: join(cwd, "home") } };
    const steps = ["lock,home/a", "lock,home2/a"];
    expect(await linesOf(steps, { ...options, os: "10.2" })).toEqual(["errno 45", ""]);
    expect(await linesOf(steps, { ...options, os: "10.3" })).toEqual(["", ""]);
  });

  test("a listing is cut wherever the buffer ends through 10.2", async () => {
    const cwd = scratchDirectory(Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`entry-${i}`, ""])));
    expect(await linesOf(["entries,8001"], { cwd, env, os: "10.2" })).toEqual(["8001"]);
    expect((await linesOf(["entries,8001"], { cwd, env, os: "10.3" }))[0] % 4).toBe(0);
  });
});

// The expected bytes are those that zsh 3.0.8 gave, built from the source that Apple published for 10.0.
describe.skipIf(!canSimulate)("the shell of 10.0", () => {
  test.each([
    ["drops a token from its command", "shell,echo 'aÄb–c' >out", "a\xc3b\xe2\x80c\n"],
    ["makes text of a token in a parameter", 'shell,echo "$1" >out,Ä–’', "\xc3#\xe2\x80>\xe2\x80\n"],
    ["takes 0x83 for an escape", "shell,echo ăx >out", "\xc4X\n"],
    ["can be led to overwrite a file", 'shell,eval "$1",echo see – out', "see \xe2\x80\n"],
  ])("%s", async (_, step, expected) => {
    const cwd = scratchDirectory();
    await linesOf([step], { cwd });
    expect(readFileSync(join(cwd, "out"), "latin1")).toBe(expected);
  });

  test("is mended in 10.1", async () => {
    expect(await linesOf(['shell,echo Ä "$1",–'], { os: "10.1" })).toEqual(["Ä –"]);
  });
});

describe.skipIf(!canSimulate)("faults", () => {
  test.each([
    ["open:2:EMFILE", ["4", "errno 24", "4"]],
    ["open,fsync:2+:ENOSPC", ["4", "errno 28", "errno 28"]],
    ["write:1:short", ["2", "4", "4"]],
    ["open:3:kill", ["4", "4"]],
  ])("%s", async (plan, expected) => {
    expect(await linesOf(["put,a,text", "put,b,text", "put,c,text"], { env: { TSC2C_SIM_FAULT: plan } })).toEqual(
      expected,
    );
  });

  test("the trace has a line for each call", async () => {
    const trace = join(scratchDirectory(), "trace");
    await linesOf(["get,absent"], { env: { TSC2C_SIM_TRACE: trace } });
    expect(readFileSync(trace, "utf8")).toMatch(/^mmap .* ok\nmprotect .*\nopen .* = -1 ENOENT\n(write .*\n)+$/);
  });
});
