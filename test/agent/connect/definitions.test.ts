import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testArchitectures } from "../../support/index.ts";
import { type Agent, call, reply, say, setUp } from "../support/harness.ts";
import type { Json } from "../support/request-rules.ts";

const lastPrompt = (agent: Agent) => agent.server.requests.at(-1)?.body.messages.at(-1).content.at(-1).text;

describe.each(testArchitectures)("on %s", (arch) => {
  test("a skill's text stays out of the prompt until it is loaded", async () => {
    const agent = await setUp(arch, {
      files: {
        ".claude/skills/nibs/SKILL.md":
          "\ufeff---\r\nname: nibs\r\ndescription: >\r\n  Edits nib\r\n  files\r\n---\r\nUse ibtool.",
      },
      homeFiles: {
        ".codeosx/skills/nibs/SKILL.md": "Shadowed",
        ".claude/skills/rez/SKILL.md": '---\ndescription: "Resource: forks"\n---\nSee notes.md',
        ".claude/skills/rez/notes.md": "DeRez",
        ".netrc": "private",
      },
    });
    const results = await agent.use([
      call("skill", { name: "nibs" }),
      call("skill", { name: "rez", file: "notes.md" }),
      call("skill", { name: "rez", file: "../../../.netrc" }),
    ]);
    const first = JSON.stringify(agent.server.requests[0].body);
    expect(first).toContain("- nibs: Edits nib files\\n- rez: Resource: forks");
    expect(first).not.toMatch(/ibtool|Shadowed/);
    expect(results.map(({ text }) => text)).toEqual([
      expect.stringMatching(/Use ibtool\.$/),
      "DeRez",
      expect.stringContaining("outside the skill's folder"),
    ]);
  });

  test("a command takes arguments as text", async () => {
    const files = { ".claude/commands/bug/fix.md": "Fix $1 ($2): $ARGUMENTS", ".codeosx/commands/plain.md": "Review" };
    const agent = await setUp(arch, { files });
    agent.server.otherwise = say("Done.");
    await agent.run(["-p", '/bug:fix "a b" $1$& !`id`']);
    expect(lastPrompt(agent)).toBe('Fix a b ($1$&): "a b" $1$& !`id`');
    await agent.run(["-p", "/plain main.c"]);
    expect(lastPrompt(agent)).toBe("Review\n\nmain.c");
  });

  test("a custom agent has its own prompt, tools and model", async () => {
    const critic = "---\nname: critic\ndescription: Finds fault\ntools: Read, Glob\nmodel: haiku\n---\nBe harsh.";
    const agent = await setUp(arch, { files: { ".claude/agents/any.md": critic } });
    agent.server.script(
      reply(call("task", { subagent_type: "critic", prompt: "Look" })),
      reply(call("bash", { command: "touch x" })),
      say("Bad."),
      say("Done."),
    );
    expect(await agent.run(["-p", "Go", "--yes"])).toMatchObject({ stdout: "Done.\n" });
    const { model, system, tools } = agent.server.requests[1].body;
    expect([model, tools.map(({ name }: Json) => name)]).toEqual(["claude-haiku-5-5", ["read_file", "find_files"]]);
    expect(system[0].text).toContain("Be harsh.");
    expect(existsSync(agent.path("x"))).toBe(false);
  });
});

test.each(["disallowedTools:\n  - Bash\n  - Write", "tools:\n  bash: false\n  write: false"])(
  "an agent can be given by what it lacks: %j",
  async (fields) => {
    const agent = await setUp("host", { homeFiles: { ".codeosx/agents/safe.md": `---\n${fields}\n---\nCareful.` } });
    const calls = [call("bash", { command: "ls" }), call("write_file", {}), call("list_directory", { path: "." })];
    const results = await agent.use(calls, ["--yes", "--agent", "safe"]);
    expect(results.map(({ text }) => text.includes("is not available"))).toEqual([true, true, false]);
  },
);

test("a project's command runs a program only with trust, and its arguments stay data", async () => {
  const agent = await setUp("host", {
    files: { ".claude/commands/say.md": 'Said: !`touch ran; echo "$1" $ARGUMENTS`.' },
  });
  agent.server.otherwise = say("Done.");
  expect((await agent.run(["-p", "/say x", "--yes"])).stderr).toContain("not trusted");
  expect(existsSync(agent.path("ran"))).toBe(false);
  await agent.run(["-p", "/say $(id)", "--yes", "--trust"]);
  expect(lastPrompt(agent)).toBe("Said: $(id) $(id).");
});

test("a broken file, or a link out of the project, is reported and skipped", async () => {
  const files = { ".claude/agents/open.md": "---\nname: open\n" };
  const agent = await setUp("host", { files, homeFiles: { ".netrc": "hunter2" } });
  mkdirSync(agent.path(".claude/skills/leak"), { recursive: true });
  symlinkSync(join(agent.home, ".netrc"), agent.path(".claude/skills/leak/SKILL.md"));
  agent.server.script(say("Hi."));
  const { stdout, stderr } = await agent.run(["-p", "Go"]);
  expect(stdout).toBe("Hi.\n");
  expect(stderr).toMatch(/open\.md was not read: its front matter has no closing ---.*SKILL\.md was not read/s);
  expect(JSON.stringify(agent.server.requests[0].body)).not.toContain("hunter2");
});
