// codeosx does what its manual shows and says.

import { describe, expect, test } from "vitest";
import { serveOpenAi } from "../agent/connect/support/openai-server.ts";
import { call, reply, say, setUp, TEST_KEY } from "../agent/support/harness.ts";
import { openTerminal } from "../agent/support/terminal.ts";
import { runCommand } from "../support/index.ts";
import { examplesIn, PAGES, textOf } from "./pages.ts";

const CONNECT = "docs/codeosx-connect.md";
const SETTINGS_PAGES = [CONNECT, "docs/codeosx-permissions.md", "docs/codeosx-settings.md"];
const manual = PAGES.map(textOf).join("\n");

describe("examples", () => {
  test.each(SETTINGS_PAGES.flatMap((page) => examplesIn(page, /^jsonc?$/)))(
    "settings file %# is accepted",
    async (settings) => {
      const agent = await setUp("host", { homeFiles: { ".codeosx/config.json": settings } });
      expect(await agent.run(["-p", "/list"])).toMatchObject({ stderr: "", status: 0 });
    },
  );

  test("the command and the agent work, and --model wins over the agent's model", async () => {
    const [command, reviewer] = examplesIn(CONNECT, /^markdown$/);
    const files = { ".codeosx/commands/why.md": command, ".codeosx/agents/endian.md": reviewer };
    const agent = await setUp("host", { files: { ...files, Makefile: "all:\n\t@echo bad cast\n" } });
    agent.server.otherwise = say("So.");
    await agent.run(["-p", "/why main.c", "--yes", "--trust"]);
    await agent.run(["-p", "Go", "--agent", "endian"]);
    await agent.run(["-p", "Go", "--agent", "endian", "--model", "claude-opus-5"]);
    const [asked, own, chosen] = agent.server.requests.map(({ body }) => body);
    expect(asked.messages[0].content[0].text).toBe("Explain the first error in main.c. The build says: bad cast");
    expect([own.model, chosen.model]).toEqual([expect.stringContaining("haiku"), "claude-opus-5"]);
  });

  test("the script runs, and the query reads its session", async () => {
    const files = { "services/a/b.json": '{"env":"development"}', "services/c.json": "{}", "test.sh": "exit 3" };
    const agent = await setUp("host", { files });
    const [code] = examplesIn("docs/codeosx-scripts.md", /^ts$/);
    expect((await agent.use([call("code_mode", { code })], ["--yes"]))[0].text).toContain('{"changed":1,"exitCode":3}');
    const [, sql] = /^sqlite3 \S+ "(.*)"$/m.exec(manual);
    expect(await agent.query(sql)).toHaveLength(4);
  });
});

describe("reference", () => {
  test("every option, command, tool and setting is in the manual", async () => {
    const agent = await setUp("host", { files: { "bad/.codeosx.json": '{"unknown": 1}' } });
    agent.server.script(say("Hi."));
    await agent.run(["-p", "Hi"]);
    const options = (await agent.run(["--help"])).stdout.match(/(?<= )--?[a-z][a-zA-Z-]*/g);
    const commands = (await agent.run(["-p", "/help"])).stdout.match(/^\/\w+/gm);
    const tools = agent.server.requests[0].body.tools.map(({ name }) => name);
    const settings = /; use (.*)\./.exec((await agent.run(["-p", "Hi"], { cwd: agent.path("bad") })).stderr)[1];

    const manualPage = textOf("docs/codeosx.1").replaceAll("\\-", "-");
    expect(options.filter((option) => !new RegExp(`[ "]${option}\\b`).test(manualPage))).toEqual([]);
    const names = [...commands, ...tools, ...settings.split(", ")];
    expect(names.filter((name) => !new RegExp(`[\`"']${name}\\b`).test(manual))).toEqual([]);
  });

  test("its version is the package's", async () => {
    const { version } = JSON.parse(textOf("package.json"));
    expect((await (await setUp("host")).run(["--version"])).stdout).toBe(`codeosx ${version}\n`);
  });
});

describe("promises", () => {
  test("a deny rule holds in capitals and with a closing star", async () => {
    const agent = await setUp("host", { env: { CODEOSX_DENY: '["fetch(LocalHost)", "bash(echo no*)"]' } });
    const url = agent.server.url.replace("127.0.0.1", "localhost");
    const commands = ["echo no", "echo nothing else", "echo"].map((command) => call("bash", { command }));
    const results = await agent.use([call("web_fetch", { url }), ...commands], ["--yes"]);
    expect(results.map(({ text }) => text.includes("deny rules"))).toEqual([true, true, true, false]);
  });

  test.each(["fetch(https://example.com)", "fetch(example.com:8080)", "fetch(example.com/private)"])(
    "the rule %s, which could never match, is refused",
    async (rule) => {
      const agent = await setUp("host", { env: { CODEOSX_DENY: JSON.stringify([rule]) } });
      expect(await agent.run(["-p", "Go"])).toMatchObject({ stderr: expect.stringContaining("must name"), status: 2 });
    },
  );

  test("a key that a script prints does not reach the screen", async () => {
    const agent = await setUp("host", { files: { env: `KEY=${TEST_KEY}` } });
    agent.server.script(reply(call("code_mode", { code: 'return fs.read("env")' })), say("Done."));
    const terminal = await openTerminal(agent);
    await terminal.enter("Go", "Done.");
    expect(terminal.screen()).toContain("KEY=[redacted key]");
  });

  test("a subagent's model is not asked of another provider", async () => {
    const task = { id: "call_0123456789a", name: "task", input: { subagent_type: "small", prompt: "Look" } };
    const openai = await serveOpenAi({ text: "One." }, { calls: [task] }, { text: "Report." }, { text: "Two." });
    const files = { ".codeosx/agents/small.md": "---\nmodel: haiku\n---\nLook." };
    const agent = await setUp("host", { files, env: { ...openai.env, CODEOSX_PROVIDER: undefined } });
    await agent.run(["-p", "Go", "--provider", "openai", "--model", "local"]);
    await agent.run(["-c", "-p", "Again"]);
    expect(openai.requests.map(({ body }) => body.model)).toEqual(Array(4).fill("local"));
  });

  test("/branch makes a branch even if a tag has the name, and finds a remote's", async () => {
    const agent = await setUp("host");
    const shell = (script) => runCommand(["sh", "-c", script], { cwd: agent.workspace });
    await shell(`git init && git -c user.name=Test -c user.email=test@invalid commit --allow-empty -m First
      git tag v1; git remote add origin .; git update-ref refs/remotes/origin/theirs HEAD`);
    await agent.run(["-p", "/branch v1"]);
    expect((await shell("git symbolic-ref HEAD")).stdout).toBe("refs/heads/v1\n");
    await agent.run(["-p", "/branch theirs"]);
    expect((await shell("git config branch.theirs.remote")).stdout).toBe("origin\n");
  });
});
