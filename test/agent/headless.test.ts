import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { buildAgent, canSimulate, run, testArchitectures } from "../support/index.ts";
import { call, reply, say, setUp, think } from "./support/harness.ts";

const promptsOf = ({ body }) =>
  body.messages.filter(({ role }) => role === "user").map(({ content }) => content.at(-1).text);

describe.each(testArchitectures)("on %s", (arch) => {
  test("help, version and bad usage", async () => {
    const agent = await setUp(arch);
    expect(await agent.run(["--help"])).toMatchObject({
      stdout: expect.stringContaining("--test-connection"),
      status: 0,
    });
    expect((await agent.run(["--version"])).stdout).toMatch(/^codeosx \d+\.\d+\.\d+\n$/);
    for (const [args, env, message] of [
      [["--frob"], {}, "Unknown option --frob"],
      [["-p", "x", "--model"], {}, "--model needs a value"],
      [["-p", " "], {}, "no prompt"],
      [["-p", "x", "--agent", "general"], {}, "build, plan, explore"],
      [["-p", "x", "--output-format=xml"], {}, "stream-json"],
      [["-p", "x", "--continue"], {}, "no session"],
      [["-p", "x", "--session", "nope"], {}, "No session"],
      [["-p", "x"], { CODEOSX_MAX_ITERATIONS: "lots" }, "CODEOSX_MAX_ITERATIONS must be a number"],
      [["-p", "x"], { CODEOSX_ALLOW: '["make"]' }, "not a rule"],
      [["-p", "x"], { ANTHROPIC_BASE_URL: "localhost:1" }, "ANTHROPIC_BASE_URL must be"],
    ]) {
      expect(await agent.run(args, { env })).toMatchObject({ stderr: expect.stringContaining(message), status: 2 });
    }
  });

  test("piped input joins the prompt, and control sequences never come out", async () => {
    const agent = await setUp(arch);
    agent.server.otherwise = say("\x1b]0;title\x07**a**\x1b[2J\u009bb \u00e9");
    expect((await agent.run(["-p", "Explain"], { input: "\ufefflog\n" })).stdout).toBe("**a**b \u00e9\n");
    await agent.run([], { input: "/undo" });
    expect(agent.server.requests.flatMap(promptsOf)).toEqual(["Explain\n\nlog\n", "/undo"]);
  });

  test("JSON and stream-JSON output", async () => {
    const agent = await setUp(arch);
    agent.server.script(
      { content: ["Hi."], inputTokens: 1000 },
      reply(think("Hm."), call("todos_read", {})),
      say("Done."),
    );
    expect(JSON.parse((await agent.run(["-p", "Go", "--output-format", "json"])).stdout)).toMatchObject({
      status: "done",
      result: "Hi.",
      session_id: expect.stringMatching(/^[0-9A-HJKMNP-TV-Z]{26}$/),
      usage: { input: 1000, output: 20 },
      cost_usd: 0.0022,
    });
    const { stdout } = await agent.run(["-p", "Go", "--output-format", "stream-json"]);
    const types = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).type);
    expect(types.join(" ")).toBe(
      "message request thinking tool_pending usage message tool_start tool_end message request text usage message result",
    );
    const failed = await agent.run(["-p", "Go", "--output-format", "json"], { env: { ANTHROPIC_API_KEY: "wrong" } });
    expect([JSON.parse(failed.stdout).is_error, failed.status]).toEqual([true, 1]);
  });

  test("sessions are continued by folder, named, forked, listed and deleted", async () => {
    const agent = await setUp(arch, { files: { "other/f": "" } });
    agent.server.otherwise = say("Yes.");
    await agent.run(["-p", "First"]);
    await agent.run(["-p", "Elsewhere"], { cwd: agent.path("other") });
    await agent.run(["-c", "-p", "/save it's; mine"]);
    await agent.run(["-c", "-p", "/fork copy"]);
    await agent.run(["-c", "-p", "In the copy"]);
    await agent.run(["--session", "it's; mine", "-p", "In the original"]);
    expect(agent.server.requests.slice(2).map(promptsOf)).toEqual([
      ["First", "In the copy"],
      ["First", "In the original"],
    ]);
    expect((await agent.run(["-p", "/list"])).stdout).toMatch(/^.*4 msgs {2}it's; mine\n.*4 msgs {2}copy\n$/);
    await agent.run(["-p", "/delete copy"]);
    expect(await agent.query("SELECT count(*), count(DISTINCT session) FROM messages")).toEqual([[6, 2]]);
  });

  test("the to-do list is kept with the session", async () => {
    const agent = await setUp(arch);
    await agent.use([
      call("todos_write", { todos: [{ content: "One", status: "pending", activeForm: "Doing one" }] }),
      call("todos_add", { content: "Two" }),
      call("todos_update", { id: 1, status: "completed" }),
    ]);
    const results = await agent.use(
      [call("todos_read", {}), call("ask_user", { questions: [{ question: "Which?" }] })],
      ["-c"],
    );
    expect(results[0].text).toMatch(/completed\] One\n.*pending\] Two$/);
    expect(results[1]).toEqual({ text: expect.stringContaining("Nobody"), isError: true });
    expect((await agent.use([call("todos_read", {})]))[0].text).toContain("empty");
  });

  test.each([
    ["SIGINT", 130],
    ["SIGKILL", null],
  ])("after %s, every call has its result", async (signal, status) => {
    const agent = await setUp(arch);
    const command = "touch started; while kill -0 $PPID; do sleep 0.1; done";
    agent.server.script(
      reply(think("Hm."), call("bash", { command }), call("write_file", { path: "late", content: "" })),
      say("Back."),
    );
    const { child, exited } = await agent.start(["-p", "Go", "--yes"]);
    await vi.waitUntil(() => existsSync(agent.path("started")), 30_000);
    child.kill(signal);
    expect((await exited)[0]).toBe(status);
    expect((await agent.run(["-c", "-p", "Again"])).stdout).toBe("Back.\n");
    expect(agent.server.requests[1].body.messages[2].content.map((block) => block.is_error)).toEqual([true, true]);
    expect(existsSync(agent.path("late"))).toBe(false);
  });

  test("SIGINT stops a costly search", async () => {
    const files = Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`f${i}`, `${"a".repeat(60)}!`]));
    const agent = await setUp(arch, { files });
    agent.server.script(
      reply(call("write_file", { path: "started", content: "" }), call("grep", { pattern: "^(a+)+$" })),
    );
    const { child, exited } = await agent.start(["-p", "Go"]);
    await vi.waitUntil(() => existsSync(agent.path("started")), 30_000);
    child.kill("SIGINT");
    expect((await exited)[0]).toBe(130);
    expect((await agent.query("SELECT json FROM messages WHERE position = 3"))[0][0]).toMatch(/interrupted/i);
  });

  test("a damaged database is kept, with advice", async () => {
    const junk = "not a database ".repeat(99);
    const agent = await setUp(arch, { homeFiles: { ".codeosx/sessions.db": junk } });
    expect(await agent.run(["-p", "Go"])).toMatchObject({
      stderr: expect.stringMatching(/sessions\.db.*Move it aside/),
      status: 1,
    });
    expect(readFileSync(join(agent.home, ".codeosx/sessions.db"), "utf8")).toBe(junk);
  });
});

test.skipIf(!canSimulate)("a session moves between byte orders", async () => {
  const agent = await setUp("ppc");
  agent.server.otherwise = say("Yes.");
  await agent.run(["-p", "Big \u00e9"]);
  await run(await buildAgent(), ["-c", "-p", "Little"], { cwd: agent.workspace, env: agent.env });
  await agent.run(["-c", "-p", "Big again"]);
  expect(promptsOf(agent.server.requests[2])).toEqual(["Big \u00e9", "Little", "Big again"]);
});
