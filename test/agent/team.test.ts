import { describe, expect, test, vi } from "vitest";
import { testArchitectures } from "../support/index.ts";
import { call, failWith, reply, say, setUp } from "./support/harness.ts";
import { openTerminal, YES } from "./support/terminal.ts";

const BOARD = [
  { content: "left" },
  { content: "right" },
  { content: "join", depends_on: [1, 2] },
  { content: "ship", depends_on: [3] },
];
const spawn = (name: string) => call("team_spawn", { name, prompt: "Work from the board." });
const whoAsks = (body) => /You are the teammate (\w+)/.exec(JSON.stringify(body.system))?.[1] ?? "lead";
const lastText = (body) => JSON.stringify(body.messages.at(-1));

/** A lead that sets up the board and then listens, and teammates that log each item that they are given. */
function playTeam(beforeItem: (name: string, item: string) => unknown) {
  return async ({ body }) => {
    const name = whoAsks(body);
    if (name === "lead") {
      return body.messages.length > 1
        ? say("Noted.")
        : reply(call("todos_write", { todos: BOARD }), spawn("ann"), spawn("bo"));
    }
    const held = /.*hold item (\d) of the to-do list: (\w+)(.*)/.exec(JSON.stringify(body.messages));
    if (held === null || held[3].includes("tool_result")) return say(`Finished ${held?.[2] ?? "reading"}.`);
    await beforeItem(name, held[2]);
    return reply(
      call("bash", { command: `echo ${held[2]} ${name} >> log` }),
      call("todos_update", { id: Number(held[1]), status: "completed" }),
    );
  };
}

describe.each(testArchitectures)("on %s", (arch) => {
  test("two teammates finish a board in order, across a kill", async () => {
    const agent = await setUp(arch);
    const [never, working] = [new Promise(() => {}), new Set()];
    let isAtJoin = false;
    agent.server.otherwise = playTeam((name, item) => {
      working.add(name);
      isAtJoin ||= item === "join";
      // Neither may finish until both have begun, which takes concurrency.
      return isAtJoin ? never : vi.waitFor(() => expect(working.size).toBe(2), 60_000);
    });
    const { child, exited } = await agent.start(["-p", "Go", "--yes"]);
    await vi.waitFor(() => expect(isAtJoin).toBe(true), 60_000);
    child.kill("SIGKILL");
    await exited;
    expect((await agent.run(["-c", "-p", "/team"])).stdout).toMatch(/interrupted[\s\S]*2 of 4 teammates/);
    expect((await agent.run(["-c", "-p", "/tasks"])).stdout).toMatch(
      /3\. \[>\] join \(\w+\)\n4\. \[ \] ship \(waits for 3\)/,
    );

    agent.server.otherwise = playTeam(() => {});
    const { stdout, status } = await agent.run(["-c", "-p", "Go on", "--yes", "--output-format", "json"]);
    expect(status).toBe(0);
    const items = agent.read("log").match(/^\w+/gm);
    expect([...items.slice(0, 2).sort(), ...items.slice(2)]).toEqual(["left", "right", "join", "ship"]);
    const heard = JSON.stringify(agent.server.requests.findLast(({ body }) => whoAsks(body) === "lead")?.body.messages);
    for (const { content } of BOARD) expect(heard.split(`Finished ${content}.`), content).toHaveLength(2);
    const leadRequests = agent.server.requests.filter(({ body }) => whoAsks(body) === "lead").length;
    expect(JSON.parse(stdout).usage.output).toBeGreaterThanOrEqual((leadRequests + 8) * 20);
  });

  test("a message wakes a teammate, which remembers; approvals name who asks", async () => {
    const agent = await setUp(arch);
    const steps = {
      lead: [
        reply(spawn("ann")),
        say("Waiting."),
        reply(call("team_send", { to: "ann", text: "Again" })),
        say("Waiting."),
        say("Over."),
      ],
      ann: [reply(call("bash", { command: "touch made" })), say("First."), say("Second.")],
    };
    const hasWaited = (count) => vi.waitFor(() => expect(steps.lead.length).toBeLessThanOrEqual(count), 60_000);
    agent.server.otherwise = async ({ body }) => {
      if (whoAsks(body) === "ann") await hasWaited(steps.ann.length > 1 ? 3 : 1);
      return steps[whoAsks(body)].shift();
    };
    const terminal = await openTerminal(agent);
    await terminal.press("Go\r");
    await terminal.answer(/ann.*Run this command/, YES);
    await terminal.see("Over.");
    const last = agent.server.requests.findLast(({ body }) => whoAsks(body) === "ann")?.body;
    expect(JSON.stringify(last.messages)).toMatch(/First\..*From lead: Again/);
  });

  test("the team's size and spending are capped", async () => {
    const agent = await setUp(arch, { env: { CODEOSX_TEAM_SIZE: "1", CODEOSX_TEAM_TOKENS: "2500" } });
    agent.server.script(reply(spawn("ann"), spawn("bo")));
    agent.server.otherwise = ({ body }) =>
      whoAsks(body) === "lead" ? say("Noted.") : { ...reply(call("todos_read", {})), inputTokens: 1000 };
    expect((await agent.run(["-p", "Go"])).status).toBe(0);
    const [lead, ann] = ["lead", "ann"].map((name) =>
      agent.server.requests.filter(({ body }) => whoAsks(body) === name),
    );
    expect(ann).toHaveLength(3);
    expect(JSON.stringify(lead.at(-1)?.body.messages)).toMatch(
      /team is full.*ann, who was stopped \(The team has used its 2500/,
    );
  });

  test("the board refuses circles, missing items and early claims", async () => {
    const agent = await setUp(arch);
    const results = await agent.use([
      call("todos_write", { todos: BOARD }),
      call("todos_update", { id: 1, depends_on: [4] }),
      call("todos_add", { content: "x", depends_on: [9] }),
      call("todos_update", { id: 3, status: "in_progress" }),
      call("todos_update", { id: 1, status: "completed" }),
    ]);
    expect(results.map(({ text }) => text).join("\n")).toMatch(
      /circle.*\n.*no item 9.*\n.*waits for 1, 2.*\n[\s\S]*join \(waits for 2\)/,
    );
  });

  test("a goal goes on past the limit on iterations, until it is met", async () => {
    const agent = await setUp(arch, { env: { CODEOSX_MAX_ITERATIONS: "2" } });
    const finish = call("goal_finish", { status: "complete", summary: "It builds." });
    agent.server.script(say("Started."), reply(call("goal_read", {})), say("More to do."), reply(finish), say("Met."));
    const { stdout, status } = await agent.run(["-p", "/goal Make it build"]);
    expect([stdout, status]).toEqual([expect.stringMatching(/Met\.\nGoal \(complete, \d+ of 500000 .*\nIt builds/), 0]);
    expect(lastText(agent.server.requests[1].body)).toContain("Make it build");
  });

  test("a goal stops at its budget, resumes after a restart, and is blocked by mere talk", async () => {
    const agent = await setUp(arch, { env: { CODEOSX_GOAL_TOKENS: "50000" } });
    agent.server.otherwise = () => ({ ...reply(call("todos_read", {})), inputTokens: 20_000 });
    expect(await agent.run(["-p", "/goal Never"])).toMatchObject({
      status: 3,
      stdout: expect.stringContaining("out of budget, 60060"),
    });
    agent.server.otherwise = say("Hm.");
    expect(await agent.run(["-c", "-p", "/goal resume"])).toMatchObject({
      status: 3,
      stdout: expect.stringContaining("Goal (blocked"),
    });
    expect(agent.server.requests).toHaveLength(6);
  });

  test("a goal can be paused in the middle of its turn", async () => {
    const agent = await setUp(arch);
    const terminal = await openTerminal(agent);
    agent.server.script(async () => {
      await terminal.press("/goal pause\r");
      await terminal.see("Goal (paused");
      return say("Stopping here.");
    });
    await terminal.enter("/goal Tidy up", "Stopping here.");
    expect(agent.server.requests).toHaveLength(1);
  });
});

test("a message that a teammate cannot take in is reported once", async () => {
  const agent = await setUp("host", {
    files: { ".codeosx/agents/small.md": "---\nmodel: claude-haiku-4-5\n---\nWork." },
    env: { CODEOSX_COMPACT_TOKENS: "900000" },
  });
  const spawn = call("team_spawn", { name: "ann", agent: "small", prompt: "word ".repeat(300_000) });
  agent.server.script({ content: [spawn], inputTokens: 10 });
  const tooLong = failWith(400, "invalid_request_error", "prompt is too long: 375000 tokens > 200000 maximum");
  agent.server.otherwise = (request) =>
    request.body.model.includes("haiku") ? tooLong(request) : { content: ["Done."], inputTokens: 10 };
  await agent.run(["-p", "Go"]);
  await agent.run(["-c", "-p", "Again"]);
  expect(JSON.stringify(agent.server.requests.at(-1).body.messages).match(/who was stopped/g)).toHaveLength(1);
});

test("a goal that the model gives up ends with status 3, and later prompts do not", async () => {
  const agent = await setUp("host");
  agent.server.script(
    reply(call("goal_finish", { status: "blocked", summary: "No disk." })),
    say("Stuck."),
    say("Hi."),
  );
  expect(await agent.run(["-p", "/goal Build"])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("not met"),
  });
  expect((await agent.run(["-c", "-p", "Hello"])).status).toBe(0);
});
