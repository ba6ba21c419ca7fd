// A write loses nothing: not a file that was never read, someone else's save, another process's edit, or a key.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { scratchDirectory, testArchitectures } from "../../support/index.ts";
import { bash, edit, read, write } from "../support/calls.ts";
import { call, reply, say, setUp, TEST_KEY } from "../support/harness.ts";

const errorsOf = (results) => results.map(({ isError }) => isError);

describe.each(testArchitectures)("on %s", (arch) => {
  test("write_file replaces only what the session has read or written", async () => {
    const agent = await setUp(arch, { files: { a: "one", empty: "" } });
    const script = call("code_mode", { code: 'await fs.write("a", "script")' });
    const results = await agent.use([
      ...[write("a"), script, edit("a", "one", "two"), write("a")],
      ...[write("empty"), write("new"), write("new", "again"), read("a"), write("a", "read")],
    ]);
    expect(errorsOf(results)).toEqual([true, true, false, true, false, false, false, false, false]);
    expect([results[0].text, results[7].text]).toEqual([expect.stringContaining("have not read"), "1\ttwo"]);
  });

  test("/undo restores a file that holds the key, even without that key, and no stored byte shows it", async () => {
    const contents = `A=1\nKEY=${TEST_KEY}\n`;
    const agent = await setUp(arch, { files: { ".env": contents, "run.sh": contents } });
    const half = edit("run.sh", TEST_KEY.slice(-12), "other");
    const results = await agent.use([write(".env"), read(".env"), write(".env"), half, bash("rm run.sh")], ["--yes"]);
    expect(errorsOf(results)).toEqual([true, false, false, false, false]);
    const folder = join(agent.home, ".codeosx");
    const stored = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
    for (const path of stored.filter((path) => statSync(path).isFile())) {
      expect(readFileSync(path, "latin1")).not.toContain(TEST_KEY.slice(0, -12));
    }
    await agent.run(["-c", "-p", "/undo"], { env: { ANTHROPIC_API_KEY: undefined } });
    expect([agent.read(".env"), agent.read("run.sh")]).toEqual([contents, contents]);
    await agent.run(["-c", "-p", "/redo"]);
    expect([agent.read(".env"), existsSync(agent.path("run.sh"))]).toEqual(["x", false]);
  });

  test.each(["one home", "a home each"])("processes with %s take turns on a file", async (homes) => {
    const [count, edits] = arch === "host" ? [8, 20] : [3, 5];
    const agent = await setUp(arch, { files: { log: "END\n" } });
    agent.server.otherwise = ({ body }) => {
      const name = body.messages[0].content.at(-1).text;
      const calls = Array.from({ length: edits }, (_, i) => edit("log", "END", `${name} ${i}\nEND`));
      return body.messages.length === 1 ? reply(...calls) : say("Done.");
    };
    const runs = Array.from({ length: count }, (_, i) =>
      agent.run(["-p", `p${i}`], { env: homes === "one home" ? {} : { HOME: scratchDirectory() } }),
    );
    expect((await Promise.all(runs)).map(({ status }) => status)).toEqual(Array(count).fill(0));
    expect(new Set(agent.read("log").split("\n")).size).toBe(count * edits + 2);
  });
});

test("a save while the database is busy survives", async () => {
  const holder = `import sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None); database.execute("BEGIN IMMEDIATE")
open("held", "w"); sys.stdin.read()`;
  // The hook keeps the edit back until the database is held.
  const hook = { command: "touch asked; until test -f held; do sleep 0.02; done" };
  const homeFiles = { ".codeosx/config.json": JSON.stringify({ before_tool: [hook] }) };
  const agent = await setUp("host", { files: { f: "old" }, homeFiles });
  const results = agent.use([edit("f", "old", "new")]);
  await expect.poll(() => existsSync(agent.path("asked")), { timeout: 30_000 }).toBe(true);
  const python = spawn("python3", ["-c", holder, join(agent.home, ".codeosx/sessions.db")], { cwd: agent.workspace });
  await expect.poll(() => existsSync(agent.path("held")), { timeout: 30_000 }).toBe(true);
  await sleep(700);
  writeFileSync(agent.path("f"), "own");
  python.stdin.end();
  await once(python, "exit");
  expect([errorsOf(await results), agent.read("f")]).toEqual([[true], "own"]);
  expect((await agent.run(["-c", "-p", "/undo"])).stdout).toBe("Undid: Go\n");
});

test("the mark that stands for a key is never saved", async () => {
  const agent = await setUp("host", { files: { notes: "[redacted key] is a mark\n" } });
  const calls = [
    write("copy", "K=[redacted key]"),
    bash("echo 'K=[redacted key]' >copy"),
    edit("notes", "a mark", "ours"),
  ];
  expect(errorsOf(await agent.use(calls, ["--yes"]))).toEqual([true, true, false]);
  expect(existsSync(agent.path("copy"))).toBe(false);
});

test.each(["lm-studio", "my-server"])("the key %s takes no unrelated variable from a command", async (key) => {
  const env = { OPENAI_API_KEY: key, PATH: `/opt/${key}/bin:${process.env.PATH}`, BACKEND: key, COPY_TOKEN: TEST_KEY };
  const agent = await setUp("host", { env });
  await agent.use([bash('echo "$PATH $BACKEND $COPY_TOKEN$OPENAI_API_KEY." >seen')], ["--yes"]);
  expect(agent.read("seen")).toBe(`${env.PATH} ${key} .\n`);
});

test("write_file replaces a long file only once every page has been read", async () => {
  const agent = await setUp("host", { files: { a: "line\n".repeat(30) } });
  const page = (offset, limit) => call("read_file", { path: "a", offset, limit });
  expect(errorsOf(await agent.use([page(1, 10), write("a"), page(21, 10), write("a")]))).toEqual([
    false,
    true,
    false,
    true,
  ]);
  const results = await agent.use([write("a"), page(1, 20), page(21, 10), page(2, 1), write("a")], ["-c"]);
  expect(errorsOf(results)).toEqual([true, false, false, false, false]);
});

test("a write does not count on what the model has not been shown", async () => {
  const agent = await setUp("host", { files: { wide: "x".repeat(20_000), f: "old" } });
  expect(errorsOf(await agent.use([read("wide"), write("wide"), read("f")]))).toEqual([false, true, false]);
  writeFileSync(agent.path("f"), "the user's");
  agent.server.script(reply(write("f")), reply(read("f"), write("f")), say("Done."));
  await agent.run(["-c", "-p", "Go"]);
  expect(agent.read("f")).toBe("the user's");
});

test("a key that is a word is kept from a command only where it is a credential", async () => {
  const env = { OPENAI_API_KEY: "localhost", AUTH_URL: "http://localhost:80", MY_AUTH: "Bearer localhost" };
  const agent = await setUp("host", { env });
  await agent.use([bash('echo "$AUTH_URL,$MY_AUTH" > seen')], ["--yes"]);
  expect(agent.read("seen")).toBe("http://localhost:80,\n");
});

test("what a cut leaves of a key is redacted", async () => {
  const files = {
    output: `${"x".repeat(8192 - 30)}${TEST_KEY}${"y".repeat(30_000)}${TEST_KEY}${"z".repeat(16_384 - 30)}`,
    match: `hit${"y".repeat(462)}${TEST_KEY}${"z".repeat(100)}`,
    line: `${"x".repeat(15_975)}${TEST_KEY}`,
  };
  const agent = await setUp("host", { files });
  const results = await agent.use([bash("cat output"), call("grep", { pattern: "hit" }), read("line")], ["--yes"]);
  expect(results.map(({ text }) => text.match(/[xy\n]\[redacted key\]/g)?.length)).toEqual([2, 1, 1]);
  expect(JSON.stringify(await agent.query("SELECT json FROM messages"))).not.toMatch(/made-up|0123456789/);
});
