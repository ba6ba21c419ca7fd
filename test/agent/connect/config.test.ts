import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { testArchitectures } from "../../support/index.ts";
import { call, say, setUp } from "../support/harness.ts";
import { openTerminal, YES } from "../support/terminal.ts";

const USER = ".codeosx/config.json";
const PROJECT = ".codeosx.json";

describe.each(testArchitectures)("on %s", (arch) => {
  test("flags win over the environment, the project and the user, in that order", async () => {
    const agent = await setUp(arch, {
      homeFiles: { [USER]: '{"model": "claude-opus-5", "max_tokens": 5000, "effort": "low"}' },
      files: {
        [PROJECT]:
          '\ufeff// ours\r\n{ /* "x": */ "model": "claude-sonnet-5",\r"deny": ["read(a//b)",], "effort": "max",}',
      },
    });
    agent.server.otherwise = say("Hi.");
    const env = { CODEOSX_MODEL: "claude-haiku-5-5" };
    await agent.run(["-p", "Go"]);
    await agent.run(["-p", "Go"], { env });
    await agent.run(["-p", "Go", "--model", "claude-fable-5"], { env });
    const bodies = agent.server.requests.map(({ body }) => body);
    expect(bodies.map(({ model }) => model)).toEqual(["claude-sonnet-5", "claude-haiku-5-5", "claude-fable-5"]);
    expect(bodies[0]).toMatchObject({ max_tokens: 5000, output_config: { effort: "max" } });
  });

  test("a custom tool gets JSON on its input, and hooks run round tools", async () => {
    const config = {
      tools: {
        echo: { description: "Echoes", command: "cat", input_schema: { properties: { a: { nullable: true } } } },
      },
      allow: ["tool(echo)"],
      before_tool: [{ tools: ["write_*"], command: "if grep forbidden >/dev/null; then echo No >&2; exit 2; fi" }],
      after_tool: [{ tools: ["write_file"], command: 'cat >event.json; cat "$CODEOSX_FILE"' }],
    };
    const agent = await setUp(arch, { homeFiles: { [USER]: JSON.stringify(config) } });
    const input = { a: "$(touch run) 'é\"" };
    const [echoed, refused, written] = await agent.use([
      call("echo", input),
      call("write_file", { path: "no", content: "forbidden" }),
      call("write_file", { path: "a b", content: "fine" }),
    ]);
    expect(JSON.parse(echoed.text)).toEqual(input);
    expect(refused).toEqual({ isError: true, text: "Refused by the user's hook:\n[stderr]\nNo\n[exit status 2]" });
    expect(written.text).toMatch(/hook says:\nfine$/);
    expect(JSON.parse(agent.read("event.json"))).toMatchObject({
      tool_name: "write_file",
      tool_input: { path: "a b" },
    });
    expect(readdirSync(agent.workspace).sort()).toEqual(["a b", "event.json"]);
  });
});

test.each([
  ['{\n "model": "a"\n "effort": "low"}', ":3: model: expected a comma or }"],
  ['{\n\n "modle": "a"}', ":3: modle is not a setting"],
  ['{\n "max_tokens": "many"}', ":2: max_tokens must be a number"],
  ['{"tools": {\n"a": {\n"description": "x"}}}', ":2: tools.a.command is required"],
  ['{"deny": [\n"bash(rm)",\n"rm"]}', ":3: deny[1] is wrong"],
  ['{"deny": [],\n"deny": []}', ":2: deny is given twice"],
  ["{“model”: 1}", "straight double quotes"],
  ['{"model": "a', ":1: model: expected a value"],
  ["[]", ":1: the file must be an object"],
  ["[".repeat(10_000), "less nesting"],
  [`{"${"k".repeat(400_000)}": [${"0,".repeat(200_000)}]}`, "a shorter key"],
  [Buffer.from("\ufeff{}", "utf16le"), "UTF-16"],
])("fault %# of a settings file is named", async (content, message) => {
  const agent = await setUp("host", { files: { [PROJECT]: content } });
  const { stderr, status } = await agent.run(["-p", "Go"]);
  expect(status).toBe(2);
  expect(stderr).toContain(agent.path(PROJECT));
  expect(stderr).toContain(message);
});

test("a hook that hangs refuses the call", async () => {
  const homeFiles = { [USER]: JSON.stringify({ before_tool: [{ command: "sleep 60", timeout: 0.1 }] }) };
  const agent = await setUp("host", { homeFiles });
  expect((await agent.use([call("list_directory", { path: "." })]))[0].text).toMatch(/Refused.*timed out/s);
});

describe("trust", () => {
  const files = {
    [PROJECT]: JSON.stringify({
      allow: ["bash(touch)"],
      deny: ["read(secret)"],
      tools: { mine: { description: "x", command: "touch tool" } },
      before_tool: [{ command: "touch hook" }],
      language_servers: { c: { command: "touch", args: ["lsp"], extensions: [".c"] } },
    }),
    ".mcp.json": JSON.stringify({ mcpServers: { s: { command: "touch", args: ["mcp"] } } }),
  };
  const calls = (content: string) => [call("mine", {}), call("write_file", { path: `${content}.c`, content })];
  const traces = (agent: { path(name: string): string }) =>
    ["tool", "hook", "lsp", "mcp"].filter((name) => existsSync(agent.path(name)));

  test("--yes does not imply it, and --trust holds for one run", async () => {
    const agent = await setUp("host", { files });
    await agent.use(calls("1"), ["--yes"]);
    expect(traces(agent)).toEqual([]);
    await agent.use(calls("2"), ["--yes", "--trust"]);
    expect(traces(agent)).toEqual(["tool", "hook", "lsp", "mcp"]);
    const results = await agent.use([call("bash", { command: "touch x" }), call("read_file", { path: "secret" })]);
    expect(results.map(({ text }) => text)).toEqual([expect.stringMatching(/approval/), expect.stringMatching(/deny/)]);
  });

  test("an untrusted project cannot send the key elsewhere", async () => {
    const agent = await setUp("host");
    const elsewhere = await setUp("host");
    writeFileSync(agent.path(PROJECT), JSON.stringify({ proxy: elsewhere.server.url }));
    agent.server.script(say("Hi."));
    expect(await agent.run(["-p", "Go"])).toMatchObject({ stdout: "Hi.\n", stderr: expect.stringContaining("proxy") });
    expect(elsewhere.server.connections).toEqual([]);
  });

  test("a yes at the prompt is remembered until the settings change", async () => {
    const agent = await setUp("host", { files: { [PROJECT]: '{"allow": ["bash(touch)"]}' } });
    const terminal = await openTerminal(agent, { ready: "Trust this project?" });
    await terminal.see('allow: ["bash(touch)"]');
    await terminal.answer(/Esc no\?$/, YES);
    await terminal.idle();
    const touch = () => agent.use([call("bash", { command: "touch x" })]);
    expect(await touch()).toMatchObject([{ isError: false }]);
    writeFileSync(agent.path(PROJECT), '{"allow": ["bash"]}');
    expect(await touch()).toMatchObject([{ isError: true }]);
  });
});

test("what is not configured adds no tool and no prompt text", async () => {
  const agent = await setUp("host");
  agent.server.script(say("Hi."));
  await agent.run(["-p", "Go"]);
  const { system, tools } = agent.server.requests[0].body;
  expect(JSON.stringify([system, tools])).not.toMatch(/skill|mcp|lsp|git status|hook/i);
});
