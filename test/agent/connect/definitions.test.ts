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
    const files = { ".codeosx/commands/bug/fix.md": "Fix $1 ($2): $ARGUMENTS", ".codeosx/commands/plain.md": "Review" };
    const agent = await setUp(arch, { files });
    agent.server.otherwise = say("Done.");
    await agent.run(["-p", '/bug:fix "a b" $1$& !`id`']);
    expect(lastPrompt(agent)).toBe('Fix a b ($1$&): "a b" $1$& !`id`');
    await agent.run(["-p", "/plain main.c"]);
    expect(lastPrompt(agent)).toBe("Review\n\nmain.c");
  });

  test("placeholders count as their folder does, and stay when they have no argument", async () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a placeholder of a skill
    const text = "$0|$1|$ARGUMENTS[0]|$ARGUMENTS|awk '{print $2}' $5.00 $1,000 \\$1 \\$HOME ${CLAUDE_SKILL_DIR}";
    const agent = await setUp(arch, { files: { ".claude/skills/c/SKILL.md": text, ".codeosx/commands/x.md": text } });
    agent.server.otherwise = say("Done.");
    const sent = async (line: string) => {
      await agent.run(["-p", line]);
      return lastPrompt(agent).split("\n").at(-1).replace(agent.workspace, "");
    };
    const rest = "awk '{print $2}' $5.00 $1,000 $1 \\$HOME";
    expect(await sent("/c")).toBe(`$0|$1|$ARGUMENTS[0]|$ARGUMENTS|${rest} /.claude/skills/c`);
    expect(await sent("/c a b")).toBe(`a|b|a|a b|${rest} /.claude/skills/c`);
    expect(await sent("/x a")).toBe(`$0|a|a|a|${rest} /.codeosx/commands`);
  });

  test("front matter is YAML, and a restriction that cannot be read refuses its definition", async () => {
    const files = {
      ".claude/agents/reader.md": "---\ntools: Read, Grep # no Write\nmodel: haiku # fast\n---\nRead.",
      ".claude/agents/broken.md": "---\ntools: [Read, Grep\n---\nRead.",
      ".claude/skills/deploy/SKILL.md": "---\ndisable-model-invocation: True\n---\nDeploy.",
    };
    const agent = await setUp(arch, { files });
    agent.server.script(say("Hi."));
    const { stderr } = await agent.run(["-p", "Go", "--agent", "reader"]);
    const { model, tools } = agent.server.requests[0].body;
    expect([model, tools.map(({ name }: Json) => name)]).toEqual(["claude-haiku-5-5", ["read_file", "grep"]]);
    expect(stderr).toContain("broken.md was not read: its tools cannot be read (a bracket is not closed");
    agent.server.script(say("Hi."));
    await agent.run(["-p", "Go"]);
    expect(JSON.stringify(agent.server.requests[1].body)).not.toMatch(/deploy|broken/i);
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
    files: { ".claude/commands/say.md": 'Said: !`touch ran; echo "$0" $ARGUMENTS`.' },
  });
  agent.server.otherwise = say("Done.");
  expect((await agent.run(["-p", "/say x", "--yes"])).stderr).toContain("not trusted");
  expect(existsSync(agent.path("ran"))).toBe(false);
  await agent.run(["-p", "/say $(id)", "--yes", "--trust"]);
  expect(lastPrompt(agent)).toBe("Said: $(id) $(id).");
});

test("a command's shell gets the arguments by the same count, except within single quotes", async () => {
  const homeFiles = { ".claude/commands/say.md": "!`echo $1 \"it's $ARGUMENTS[0]\" | awk '{print $1, $3}'`" };
  const agent = await setUp("host", { homeFiles });
  agent.server.otherwise = say("Done.");
  await agent.run(["-p", "/say a b", "--yes"]);
  expect(lastPrompt(agent)).toBe("b a");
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

test("piped input and words that no placeholder took follow a command's text", async () => {
  const files = { ".codeosx/commands/explain.md": "Explain $1.", ".claude/commands/sum.md": "awk '{print $1}'" };
  const agent = await setUp("host", { files });
  agent.server.otherwise = say("Done.");
  await agent.run(["-p", "/explain main.c"], { input: "an error" });
  expect(lastPrompt(agent)).toBe("Explain main.c.\n\nan error");
  await agent.run(["-p", "/sum total the bytes"]);
  expect(lastPrompt(agent)).toMatch(/\n\ntotal the bytes$/);
  expect((await agent.run(["-p", "/list"], { input: "all" })).stderr).toContain("piped input was not used");
});

test("a placeholder with no argument stays as written in a shell command too", async () => {
  const homeFiles = { ".codeosx/commands/say.md": '!`echo build/$1 "a/$ARGUMENTS" $ARGUMENTS[0] end`' };
  const agent = await setUp("host", { homeFiles });
  agent.server.otherwise = say("Done.");
  await agent.run(["-p", "/say", "--yes"]);
  expect(lastPrompt(agent)).toBe("build/$1 a/$ARGUMENTS $ARGUMENTS[0] end");
});
