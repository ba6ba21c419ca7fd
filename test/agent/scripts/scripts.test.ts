// Scripts must give in code mode what they give in Node. In the .txt files here, "//# NAME" begins each script.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { once } from "../../../compiler/memoize.ts";
import { isSoak, packageRoot, runInNode, scratchDirectory, testArchitectures } from "../../support/index.ts";
import { call, setUp } from "../support/harness.ts";
import { PROJECT } from "./workspace.ts";

const here = import.meta.dirname;
const read = (...parts: string[]) => readFileSync(join(...parts), "utf8");

const SCRIPTS = ["project.txt", "data.txt"]
  .flatMap((file) => read(here, file).split(/^(?=\/\/# )/m))
  .map((code) => ({ name: code.slice(4, code.indexOf("\n")), code }));

async function inNode(scripts: { code: string }[]) {
  const cwd = scratchDirectory(PROJECT);
  const reports = scratchDirectory();
  const input = JSON.stringify(scripts.map(({ code }) => code));
  expect(await runInNode(join(here, "oracle.ts"), [join(reports, "all")], { cwd, input })).toMatchObject({ status: 0 });
  const outputs: string[] = JSON.parse(read(reports, "all")).map((text) => text.trimEnd());
  return { cwd, outputs };
}

async function inCodeMode(arch, scripts: { code: string }[]) {
  const agent = await setUp(arch, { files: PROJECT });
  const calls = scripts.map(({ code }) => call("code_mode", { code }));
  const results = await agent.use(calls, ["--yes"]);
  return { cwd: agent.workspace, outputs: results.map(({ text }) => text.replace(/\s*\[Changed \d+ files?\.\]$/, "")) };
}

function filesWritten(cwd: string) {
  const entries = readdirSync(join(cwd, "out"), { recursive: true, withFileTypes: true }).filter((e) => e.isFile());
  return Object.fromEntries(entries.map(({ name, parentPath }) => [name, read(parentPath, name)]));
}

const expected = once(() => inNode(SCRIPTS));

describe.each(testArchitectures)("on %s", (arch) => {
  test("scripts of the kind that a model writes agree with Node", async () => {
    const [node, ours] = [await expected(), await inCodeMode(arch, SCRIPTS)];
    expect(SCRIPTS.length).toBeGreaterThanOrEqual(100);
    for (const [i, { name }] of SCRIPTS.entries()) expect.soft(ours.outputs[i], name).toBe(node.outputs[i]);
    expect(filesWritten(ours.cwd)).toEqual(filesWritten(node.cwd));
  });
});

test.runIf(isSoak)("most of the compiler's language tests pass as scripts on host", async () => {
  const folder = join(packageRoot, "test/language");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /^\w+\/[^/]+\.ts$/.test(name),
  );
  const programs = names.map((name) => ({ code: read(folder, name) }));
  const [node, ours] = [await inNode(programs), await inCodeMode("host", programs)];
  const failed = names.filter((_, i) => ours.outputs[i] !== node.outputs[i]);
  console.log(`${names.length - failed.length} of ${names.length} pass. These do not: ${failed.join(" ")}`);
  // A count, since the compiler gains tests of things that scripts refuse.
  expect(names.length - failed.length).toBeGreaterThanOrEqual(299);
});
