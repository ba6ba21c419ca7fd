// Interrupted, shortened and failed system calls. The x86_64 simulator is used because it is the quickest to start.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildProgram, canSimulate, type Program, type RunOptions, run, scratchDirectory } from "../support/index.ts";
import { authority, serverIdentity } from "./support/certificates.ts";
import { serveHttps, trusting } from "./support/network.ts";

const arch = "x86_64";

/** Runs a program undisturbed, and then once for each call that it makes, with that call failing. */
async function resultsUnder(fault: string, calls: string[], program: Program, options: RunOptions) {
  const trace = join(scratchDirectory(), "trace");
  const runWith = (env: Record<string, string>) =>
    run(program, [], { ...options, env: { ...options.env, ...env }, timeout: 60_000 });
  const normal = await runWith({ TSC2C_SIM_TRACE: trace });
  const count = readFileSync(trace, "utf8")
    .split("\n")
    .filter((line) => calls.includes(line.split(" ")[0])).length;
  expect(count).toBeGreaterThan(5);
  const disturbed = [];
  for (let n = 1; n <= count; n++) disturbed.push(await runWith({ TSC2C_SIM_FAULT: `${calls}:${n}:${fault}` }));
  return { normal, disturbed };
}

describe.skipIf(!canSimulate)("a request over TLS", () => {
  async function outcomesUnder(fault: string, calls: string[]) {
    const root = authority("Root");
    const { url } = await serveHttps([serverIdentity(root)]);
    const program = await buildProgram("test/system/programs/own/client.ts", { arch });
    const input = JSON.stringify([{ url, method: "POST", body: " again" }]);
    const { disturbed } = await resultsUnder(fault, calls, program, { input, env: trusting(root) });
    return disturbed.map(({ stdout, stderr, signal }) => {
      const [outcome] = stdout === "" ? [] : JSON.parse(stdout);
      return signal ?? outcome?.text ?? outcome?.message ?? stderr;
    });
  }

  test.each([
    ["EINTR", ["open", "read", "write", "select", "connect"]],
    ["short", ["read", "write"]],
  ])("is unharmed by %s at any call", async (fault, calls) => {
    expect(new Set(await outcomesUnder(fault, calls))).toEqual(new Set(["hello again"]));
  });

  test("succeeds or names the cause when any call fails", async () => {
    const outcomes = await outcomesUnder("EIO", [
      "open",
      "read",
      "write",
      "select",
      "socket",
      "connect",
      "fcntl",
      "getsockopt",
    ]);
    expect(outcomes.filter((text) => !/^hello again$|EIO|no random device|output/.test(text))).toEqual([]);
  });
});
