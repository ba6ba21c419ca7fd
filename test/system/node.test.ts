// Node's modules, with Node as the oracle.

import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { translate } from "../../compiler/cli/source.ts";
import type { Architecture } from "../../targets/target.ts";
import {
  buildProgram,
  costlyArchitectures,
  packageRoot,
  type RunOptions,
  run,
  runInNode,
  scratchDirectory,
  testArchitectures,
} from "../support/index.ts";
import { authority, serverIdentity } from "./support/certificates.ts";
import { serveHttp, serveHttps, serveOddities } from "./support/network.ts";

async function expectSameAsNode(arch: Architecture, name: string, args: string[] = [], options: RunOptions = {}) {
  const file = `${packageRoot}/test/system/programs/node/${name}.ts`;
  // A build holds up this process, and with it any server that the program talks to, so nothing runs meanwhile.
  const program = await buildProgram(file, { arch });
  const expected = await runInNode(file, args, options);
  expect(expected.stdout).not.toBe("");
  expect(await run(program, args, options)).toEqual(expected);
}

// These call no C of their own, so one target is enough.
test.each([
  "channels",
  "events",
  "legacy-url",
  "path",
  "stream-order",
  "stream-inheritance",
  "stream-pipeline",
  "web-classes",
])("%s", (name) => expectSameAsNode("host", name));

test("a program that compresses nothing does not link zlib", async () => {
  const librariesOf = async (name) =>
    (await translate(`${packageRoot}/test/system/programs/node/${name}.ts`)).libraries;
  expect([await librariesOf("zlib"), await librariesOf("path")]).toEqual([["zlib"], []]);
});

describe.each(testArchitectures)("%s", (arch) => {
  test.each(["timers", "buffer", "files", "children", "zlib", "process", "watch"])("%s", (name) =>
    expectSameAsNode(arch, name),
  );

  test("crypto", () =>
    expectSameAsNode(arch, "crypto", [], { env: { HOME: scratchDirectory({ ".tsc2c-entropy": randomBytes(64) }) } }));

  test("arguments, environment and standard output", () =>
    expectSameAsNode(arch, "arguments", ["-n", "zoë", "a b", ""], { env: { GREETING: "héllo=1" } }));

  test.each(["whole", "events", "question", "loop"])("standard input: %s", (mode) =>
    expectSameAsNode(arch, "lines", [mode], { input: `one\r\ntwo\rthree\n\n${"é✓ and more\r\n".repeat(9000)}last` }),
  );

  test("net", () => expectSameAsNode(arch, "net"));
});

describe.each(costlyArchitectures)("%s", (arch) => {
  test.each(["utilities", "assert", "keys", "stream-web", "file-streams", "zlib-streams", "http-server"])(
    "%s",
    (name) => expectSameAsNode(arch, name),
  );

  test.each(["", "--test-reporter=spec", "--test-only"])("node:test %s", async (flag) => {
    const file = `${packageRoot}/test/system/programs/node/tests.ts`;
    const options = { env: { NODE_OPTIONS: flag } };
    const withoutTimesAndPlaces = ({ stdout, ...rest }) => ({
      ...rest,
      stdout: stdout
        .replace(/^.*(duration_ms|location:|test at ).*\n| \([\d.]+ms\)/gm, "")
        .replace(/^( +)stack: \|-\n(\1 .*\n)+|\n +at .*?(?=( \{)?$)/gm, "")
        .replace(/^( +(actual|expected): )[[{].*,$|[[\]]/gm, "$1"),
    });
    const expected = withoutTimesAndPlaces(await runInNode(file, [], options));
    expect(expected.status).toBe(flag === "--test-only" ? 0 : 1);
    expect(withoutTimesAndPlaces(await run(await buildProgram(file, { arch }), [], options))).toEqual(expected);
  });

  test("http-client", async () => {
    const root = authority("Root");
    const { url } = await serveHttps([serverIdentity(root)], { maxVersion: "TLSv1.2" });
    const HOME = scratchDirectory({ ".tsc2c-entropy": randomBytes(64) });
    await expectSameAsNode(arch, "http-client", [await serveOddities(), url, root.cert], { env: { HOME } });
  });

  test("fetch", async () => {
    const base = await serveHttp(async (request, response) => {
      const { method, url = "", headers } = request;
      const body = Buffer.concat(await request.toArray()).toString();
      if (url.startsWith("/redirect/")) response.writeHead(Number(url.slice(10)), { location: "../echo" }).end();
      else if (url === "/stream") response.write("x".repeat(100_000), () => response.end("end"));
      else {
        response.setHeader("x-many", ["1", "2"]);
        response.end(JSON.stringify({ method, url, body, type: headers["content-type"], word: headers["x-word"] }));
      }
    });
    await expectSameAsNode(arch, "fetch", [base]);
  });
});
