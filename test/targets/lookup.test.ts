// Looking up host names through libSystem, which arm64 programs use in place of the SDK's resolver.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildSource, canSimulate, run, runCommand, scratchDirectory } from "../support/index.ts";
import { buildC } from "./c-programs.ts";

const PROGRAM = `import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { connect, listen } from "tsc2c:sockets";

const listener = listen(0);

async function attempt(host: string, signal?: AbortSignal): Promise<string> {
  try {
    (await connect(host, listener.port, signal)).close();
    return "connected";
  } catch (error) {
    return signal?.aborted ? "aborted" : String((error as { code?: string }).code);
  }
}

if (process.argv[2] === "stalled") {
  const controller = new AbortController();
  const outcome = attempt("listed.test", controller.signal);
  process.on("SIGUSR1", () => controller.abort());
  console.log(execFileSync("/bin/sh", ["-c", "kill -USR1 $PPID; printf sent"], { encoding: "utf8" }));
  console.log(await outcome);
} else {
  const before = readdirSync("/dev/fd").length;
  console.log((await Promise.all(process.argv.slice(2).map((host) => attempt(host)))).join());
  console.log(readdirSync("/dev/fd").length - before, "left open");
}
listener.close();`;

describe.skipIf(!canSimulate)("a look-up on arm64", () => {
  const runWith = async (etc: string, args: string[]) =>
    run(await buildSource(PROGRAM, { arch: "arm64" }), args, { env: { TSC2C_SIM_ETC: etc }, timeout: 60_000 });

  test("finds several names at once, each with its own addresses", async () => {
    const etc = scratchDirectory({ hosts: "127.0.0.2 twice.test closed.test\n127.0.0.1 listed.test twice.test\n" });
    const hosts = ["listed.test", "closed.test", "twice.test", "unknown.test", "x".repeat(5000)];
    const stdout = "connected,ECONNREFUSED,connected,ENOTFOUND,ENOTFOUND\n0 left open\n";
    expect(await runWith(etc, hosts)).toMatchObject({ stdout, stderr: "", status: 0 });
  });

  test("holds up neither commands, signals nor the program's end while it waits", async () => {
    const etc = scratchDirectory();
    await runCommand(["mkfifo", join(etc, "hosts")]);
    expect(await runWith(etc, ["stalled"])).toMatchObject({ stdout: "sent\naborted\n", stderr: "", status: 0 });
  });

  test("is refused between fork and exec", async () => {
    const { stdout, stderr } = await run(await buildC("forked-lookup", "arm64"));
    expect([stdout, stderr]).toEqual(["found\nrefused\n", expect.stringContaining("between fork and exec")]);
  });
});
