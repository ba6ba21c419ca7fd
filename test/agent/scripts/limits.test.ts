import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { runCommand, testArchitectures } from "../../support/index.ts";
import { call, reply, say, setUp } from "../support/harness.ts";
import { openTerminal } from "../support/terminal.ts";

const script = (code: string) => call("code_mode", { code });
const NEXT = script("return 6 * 7");
const LINGER = "sleep 600 & echo $! > pid";

async function expectGone(agent) {
  const stat = `/proc/${Number(agent.read("pid"))}/stat`;
  // Where nothing reaps orphans, a killed one stays as a zombie.
  await vi.waitFor(() => expect(existsSync(stat) ? readFileSync(stat, "utf8") : ") Z ").toContain(") Z "), 10_000);
}

describe.each(testArchitectures)("on %s", (arch) => {
  async function outcomes(codes: string[], env = {}) {
    const agent = await setUp(arch, { env });
    const results = await agent.use([...codes.map(script), NEXT], ["--yes"]);
    expect(results.pop()).toEqual({ text: "42", isError: false });
    return { agent, results };
  }

  test("endless loops of every kind end at the time limit", async () => {
    const loops = [
      "while (true) {}",
      "for (;;) try { for (;;); } catch {} finally { continue; }",
      "[1].forEach(() => { for (;;); })",
      "String({ toString() { for (;;); } })",
      "for (;;) await null",
      "for (;;) await fs.exists('.')",
      "setInterval(() => {}, 1)",
    ];
    const { results } = await outcomes(loops, { CODEOSX_CODE_TIMEOUT: "0.5" });
    for (const { text } of results) expect(text).toContain("time limit of 0.5 s");
    expect(results[1].text).toContain("Likely cause: an endless loop");
  });

  test("memory floods end at the memory limit, and cannot be caught", async () => {
    const floods = [
      "const all = []; for (;;) try { all.push({ n: all.length }); } catch {}",
      "let s = 'x'; for (;;) s += s",
      "'x'.repeat(4e8)",
      "new Array(1e9)",
      "Array(1000).fill('x'.repeat(1e5)).join()",
      "await fs.write('big', 'x'.repeat(5e5)); await Promise.all(Array(2000).fill('big').map((p) => fs.read(p)))",
      "state.all = []; for (;;) state.all.push('x'.repeat(1e4))",
    ];
    const garbage = "for (let i = 0; i < 100; i++) 'x'.repeat(1e6); return state";
    const { results } = await outcomes([...floods, garbage], { CODEOSX_CODE_MEMORY_MB: "4" });
    expect(results.pop()).toEqual({ text: "{}", isError: false });
    for (const { text } of results) expect(text).toContain("memory limit of 4 MB");
    expect(results.at(-1)?.text).toContain("state was too large");
  });

  test("output is capped, and the result keeps its start and end", async () => {
    const { results } = await outcomes([
      "for (let i = 1; i <= 1000; i++) console.log(i)",
      "for (;;) console.log('x'.repeat(999))",
      "return '\\u{1F600}'.repeat(1e5)",
    ]);
    const lines = results[0].text.split("\n");
    expect([lines.length, ...lines.slice(79, 82)]).toEqual([131, "80", "[870 lines left out]", "951"]);
    expect(results[1].text).toContain("output limit of 500 KB");
    for (const { text } of results.slice(1)) expect(text).toMatch(/^(?=[\s\S]*characters cut)[\s\S]{30000,40000}$/);
  });

  test.each([
    ["left in the background", `await bash("${LINGER}"); return 1`],
    ["never awaited", `bash("${LINGER}; wait"); while (!(await fs.read("pid").catch(() => "")));`],
    ["running at a failure", `await bash("${LINGER}"); throw new Error("no")`],
    ["running at the time limit", `await bash("${LINGER}; wait")`],
  ])("a process %s is killed", async (_, code) => {
    const { agent, results } = await outcomes([code], { CODEOSX_CODE_TIMEOUT: "3" });
    expect(results[0].text).toContain("[Killed what was still running from 1 command.]");
    await expectGone(agent);
  });

  test.each(["[1].map(() => { for (;;); })", "({ get x() { for (;;); } }).x"])(
    "Ctrl-C ends %s and its processes, and the agent goes on",
    async (loop) => {
      const agent = await setUp(arch, { env: { CODEOSX_CODE_TIMEOUT: "600" } });
      agent.server.script(reply(script(`await bash("${LINGER}"); await fs.write("busy", ""); ${loop}`)));
      const terminal = await openTerminal(agent, { args: ["--yes"] });
      await terminal.press("Go\r");
      await vi.waitFor(() => agent.read("busy"), 30_000);
      await terminal.press("typed meanwhile", "\x15", "\x03");
      await terminal.see("Interrupted");
      await expectGone(agent);
      agent.server.script(reply(NEXT), say("Fine."));
      await terminal.enter("Again", "Fine.");
      expect(agent.server.results()).toEqual([{ text: "42", isError: false }]);
      expect(terminal.screen()).toMatch(/code_mode return 6 \* 7\s+42\s+\d+ ms/);
    },
  );

  test("a failure names its line and likely cause", async () => {
    const cases = {
      "const a = 1;\nimport x from 'y';": /import is not supported.*\(line 2\)/,
      "\n\n@sealed class A {}": /A decorator is not supported \(line 3\)/,
      "10n": /BigInt is not supported \(line 1\)/,
      "namespace A {}": /A namespace is not supported/,
      "let a = (1;": /"\(" is never closed/,
      [`${"(".repeat(5000)}`]: /nested more than 200 deep/,
      [`return ${"!".repeat(200_000)}1`]: /call stack|^true$/,
      "\nrequire('fs')": /require is not defined\n {4}at script \(line 2\)[\s\S]*Likely cause: .*Node/,
      "fs.read('a').split('x')": /split is not a function[\s\S]*missing await/,
      "\nawait fs.read('nothing')": /nothing does not exist\.\n {4}at script \(line 2\)/,
      "await fs.write('a', {})": /TypeError: write: content must be a string/,
      "(function f() { f(); })()": /call stack size exceeded(\n {4}at f \(line 1\)){8}\nLine 1/,
      "Promise.reject(new Error('lost')); await null": /Error: lost/,
      "await new Promise(() => {})": /can never settle/,
      "/(a+)+$/.test('a'.repeat(60) + '!')": /backtracks too much/,
      "Array.prototype.map = 1": /built-in object/,
    };
    const { results } = await outcomes(Object.keys(cases));
    for (const [i, pattern] of Object.values(cases).entries()) expect.soft(results[i].text).toMatch(pattern);
  });

  test("listings are sorted and capped", async () => {
    const files = { c: "x", a: "x", b: "x" };
    const agent = await setUp(arch, { files, env: { CODEOSX_CODE_MAX_ENTRIES: "2", CODEOSX_CODE_MAX_PATHS: "1" } });
    const [{ text }] = await agent.use([
      script("return [await search.glob('*'), (await fs.list()).map((e) => e.name)]"),
    ]);
    expect(text).toMatch(/^\[\["a"\],\["a","b"\]\]\n\[glob gave only its first 1 .*\n\[list gave only its first 2 /);
  });

  test("scripts pass the gate, keep a file's form, and can be undone", async () => {
    const before = '\ufeff{\r\n  "port": 1\r\n}\r\n';
    const agent = await setUp(arch, { files: { "a.json": before }, homeFiles: { ".secret/key": "x" } });
    const results = await agent.use([
      script("await bash('touch made')"),
      script("await fs.read('~/.secret/key')"),
      script("await fs.write('../outside', 'x')"),
      script(
        "const c = JSON.parse(await fs.read('a.json')); c.port++; await fs.write('a.json', JSON.stringify(c, null, 2))",
      ),
    ]);
    expect(results.map(({ text }) => text.includes("Refused"))).toEqual([true, true, true, false]);
    expect(existsSync(agent.path("made"))).toBe(false);
    expect(agent.read("a.json")).toBe('\ufeff{\r\n  "port": 2\r\n}');
    await agent.run(["-c", "-p", "/undo"]);
    expect(agent.read("a.json")).toBe(before);
  });

  test("git commits, and reports in records", async () => {
    const agent = await setUp(arch, { files: { "a b": "1\n", other: "" } });
    const setup = "git init -q && git config user.name Tester && git config user.email tester@example.invalid";
    await runCommand(["sh", "-c", setup], { cwd: agent.workspace });
    const code = `await git.commit("It's $one", ["a b"]); await fs.read("a b"); await fs.write("a b", "2\\n");
      return [await git.status(), (await git.log()).map((c) => c.subject), (await git.diff()).endsWith("-1\\n+2\\n")]`;
    const [{ text }] = await agent.use([script(code)], ["--yes"]);
    const status = [
      { status: "M", path: "a b" },
      { status: "??", path: "other" },
    ];
    expect(JSON.parse(text.split("\n")[0])).toEqual([status, ["It's $one"], true]);
  });
});

test("a script that returns before its commands end is an error, and a dropped timer is noted", async () => {
  const agent = await setUp("host");
  const codes = [
    '["a", "b"].forEach(async (name) => { await bash("sleep 5; touch " + name); }); return "made"',
    'git.commit("x"); return 1',
    'setTimeout(() => fs.write("late", ""), 5000); return 1',
  ];
  expect(await agent.use(codes.map(script), ["--yes"])).toEqual([
    { text: expect.stringContaining("2 commands killed or never run"), isError: true },
    { text: expect.stringContaining("1 command killed or never run"), isError: true },
    { text: "1\n[Cancelled 1 timer.]", isError: false },
  ]);
});

test("a script's utf-8 wins over the setting, and bytes that are not UTF-8 are never lost unseen", async () => {
  const files = { new: "café", old: Buffer.from("caf\x8e", "latin1") };
  const agent = await setUp("host", { files, env: { CODEOSX_ENCODING: "macroman" } });
  const codes = [
    'await fs.write("made", "café", "utf-8"); return [await fs.read("new", "utf-8"), await fs.read("old")]',
    'await fs.read("old", "utf8")',
    'await bash("cat new"); await bash("cat old")',
  ];
  const results = await agent.use(codes.map(script), ["--yes"]);
  expect(results.map(({ text }) => text)).toEqual([
    expect.stringContaining('["café","café"]'),
    expect.stringContaining("Error: old is not valid UTF-8"),
    expect.stringMatching(/^\[The output of cat old is not valid UTF-8/),
  ]);
  expect(agent.read("made")).toBe("café");
});
