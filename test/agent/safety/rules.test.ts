// Where rules come from, how they are spelled, and which files are held back without any.
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BUILT_IN_TOOLS } from "../../../agent-src/permissions/tool-names.ts";
import { scratchDirectory, testArchitectures } from "../../support/index.ts";
import { serveHttp } from "../../system/support/network.ts";
import { bash, edit, read, verdictsOf, write } from "../support/calls.ts";
import { call, say, setUp } from "../support/harness.ts";
import { openTerminal, YES } from "../support/terminal.ts";

const claude = (permissions) => JSON.stringify({ permissions, model: "theirs" });
const grep = (pattern, path = ".") => call("grep", { pattern, path });

describe.each(testArchitectures)("on %s", (arch) => {
  test("a project's rules, settings, hooks and definitions apply in its subfolders", async () => {
    const hook = { tools: ["Edit|Write"], command: "touch hooked" };
    const files = {
      ".codeosx.json": JSON.stringify({ deny: ["read(outer)"], model: "claude-opus-5" }),
      "repo/.git/HEAD": "",
      "repo/.codeosx.json": JSON.stringify({
        deny: ["read(notes)", "edit(api/a)"],
        max_tokens: 999,
        after_tool: [hook],
      }),
      "repo/.claude/settings.json": claude({ deny: ["Read(./api/b)", "Edit(/api/c/**)"] }),
      "repo/.claude/skills/nibs/SKILL.md": "Use ibtool.",
      "repo/.claude/commands/hi.md": "Say hello.",
      "repo/api/deep/notes": "",
    };
    const agent = await setUp(arch, { files });
    const cwd = agent.path("repo/api");
    const expected = {
      runs: [call("skill", { name: "nibs" }), write("new"), read("a")],
      refused: [read("deep/notes"), bash("cat deep/notes"), write("a"), read("b"), write("c/d"), read("outer")],
    };
    expect(await verdictsOf(agent, expected, ["--yes", "--trust"], { cwd })).toEqual(expected);
    expect(agent.server.requests[0].body).toMatchObject({ max_tokens: 999, model: "claude-sonnet-5-6" });
    expect(existsSync(agent.path("repo/hooked"))).toBe(true);
    agent.server.script(say("Hello."));
    expect((await agent.run(["-p", "/hi"], { cwd })).stdout).toBe("Hello.\n");
  });

  test("Claude Code's deny and ask hold without trust, and its allow with it", async () => {
    const agent = await setUp(arch, {
      files: {
        ".claude/settings.json": claude({ deny: ["Read(./.env)", "Read(**/*.sql)"], allow: ["Bash(expr one)"] }),
        ".claude/settings.local.json": claude({ ask: ["Edit(docs/**)", "Bash(ls -l*)"], allow: ["Bash(ls *)"] }),
        ".env": "",
      },
      homeFiles: {
        ".claude/settings.json": claude({ deny: ["WebFetch(domain:localhost)", "Glob"], allow: ["Bash(id)"] }),
      },
    });
    const refused = [
      ...[read(".env"), read("db/x.SQL"), call("web_fetch", { url: "http://localhost:1/" })],
      ...[call("find_files", { pattern: "*" })],
    ];
    const granted = ["expr one", "ls -L", "id"];
    const insisted = [write("docs/a"), "ls -la"];
    for (const [args, expected] of [
      [[], { asks: [...granted, ...insisted], refused }],
      [["--trust"], { runs: granted, asks: ["expr one more", ...insisted], refused }],
      [["--yes"], { runs: granted, asks: insisted, refused }],
    ]) {
      expect(await verdictsOf(agent, expected, args)).toEqual(expected);
    }
  });

  test("files that usually hold secrets ask, and searches pass over them", async () => {
    const secret = [
      ".env",
      "api/.env.local",
      "id_rsa",
      "tls/server.KEY",
      "a.pem",
      ".npmrc",
      "credentials.json",
      "gcp-credentials.json",
      "db-secrets.prod.yaml",
      "private_key.txt",
    ];
    const plain = [".env.example", "id_rsa.pub", "venv/.env/lib", "credentials.ts", "keys.c"];
    const agent = await setUp(arch, {
      files: Object.fromEntries([...secret, ...plain].map((name) => [name, "token"])),
    });
    symlinkSync(".env", agent.path("alias"));
    const expected = {
      runs: [...plain.map(read), write("new/.env")],
      asks: [...secret.map(read), read("alias"), grep("t", ".env"), edit(".env", "t", "t")],
    };
    expect(await verdictsOf(agent, expected)).toEqual(expected);
    const script = call("code_mode", { code: 'return fs.read(".env")' });
    expect((await agent.use([script]))[0].text).toContain("may hold secrets");
    const [{ text }] = await agent.use([grep("token")], ["--yes"]);
    expect(text.match(/^.*(?=:1:)/gm).sort()).toEqual([...plain].sort());
    expect(text).toMatch(/secret.*\.env/);
    const named = { runs: [read(".env"), read("a.pem")], asks: [read("api/.env.local"), read("id_rsa")] };
    const env = { CODEOSX_ALLOW: '["read(.env)", "Read(*.pem)", "edit(.)", "read(api)", "Read(**)"]' };
    expect(await verdictsOf(agent, named, [], { env })).toEqual(named);
  });
});

test("starting above home folders does not open them", async () => {
  const names = ["Users/me/.history", "Users/me/Documents/a", "Users/you/Library/b", "Users/you/c"];
  const top = scratchDirectory(Object.fromEntries([...names, "Users/Shared/d"].map((name) => [name, "token"])));
  const agent = await setUp("host", { env: { HOME: join(top, "Users/me"), CODEOSX_ALLOW: '["bash(cat)"]' } });
  const paths = names.map((name) => join(top, name));
  const expected = {
    runs: [read(join(top, "Users/Shared/d"))],
    asks: [...paths.map(read), ...paths.map((path) => `cat ${path}`), write(join(top, "Users/you/.profile"))],
  };
  for (const cwd of ["/", top, join(top, "Users")]) {
    expect(await verdictsOf(agent, expected, [], { cwd })).toEqual(expected);
    const [{ text }] = await agent.use([grep("token", top)], ["--yes"], { cwd });
    expect(text).not.toMatch(/(history|Library\/b):1/);
  }
  expect((await agent.use([grep("token")], [], { cwd: top }))[0].text.match(/.*:1:/g)).toEqual(["Users/Shared/d:1:"]);
});

test("both spellings work in our own settings, with globs, links and scripts", async () => {
  const deny = [
    "tool(bash)",
    "Read(*.db)",
    "read(app/[id])",
    "Edit(src/**/gen_*)",
    "read(link)",
    "Write",
    "Agent(Explore)",
  ];
  const agent = await setUp("host", {
    files: { real: "", "src/a/gen_x": "x" },
    env: { CODEOSX_DENY: JSON.stringify(deny) },
  });
  symlinkSync("real", agent.path("link"));
  const expected = {
    runs: [read("src/a/gen_x"), edit("src/a/other", "x", "y"), read("db")],
    refused: [
      ...["true", read("a/b.db"), read("app/[id]/page"), edit("src/a/gen_x", "x", "y"), read("real"), write("new")],
      ...[call("task", { subagent_type: "explore", prompt: "Look" }), read(join(scratchDirectory(), "far.db"))],
    ],
  };
  expect(await verdictsOf(agent, expected, ["--yes"])).toEqual(expected);
  const scripts = ['await fs.write("new", "x")', 'await bash("true")'].map((code) => call("code_mode", { code }));
  for (const { text } of await agent.use(scripts, ["--yes"])) expect(text).toContain("deny rules");
});

test("what could never take effect is reported at the start", async () => {
  const agent = await setUp("host", {
    files: {
      ".claude/settings.json": JSON.stringify({
        permissions: { deny: ["Frob(x)", "WebFetch(https://a.b/)", "mcp__gone", "Bash(rm:*)"], denied: ["Bash"] },
        hooks: { PermissionRequest: [{ hooks: [{ command: "true" }] }] },
      }),
      "opencode.json": '{"permission": {"bash": "deny"}}',
      ".claude/agents/plan.md": "---\ntools: Read\n---\nPlan.",
      ".claude/agents/typo.md": "---\ndisallowedTools: Wirte\n---\nWork.",
    },
    homeFiles: {
      ".codeosx/config.json": JSON.stringify({
        deny: ["tool(bsh)"],
        before_tool: [{ tools: ["Bahs", "Bash"], command: "true" }],
      }),
    },
  });
  const { stderr, status } = await agent.run(["-p", "/list"]);
  const named = [
    "Frob(x)",
    "https://a.b/",
    "mcp__gone",
    "denied",
    "hooks",
    "plan.md",
    "opencode.json",
    "Wirte",
    "tool(bsh)",
    "Bahs",
  ];
  expect([status, named.filter((name) => !stderr.includes(name))]).toEqual([0, []]);
  expect(stderr).not.toMatch(/rm:|bash in/);
});

test("settings of Claude Code that cannot be read stop the run", async () => {
  const agent = await setUp("host");
  mkdirSync(agent.path(".claude"));
  for (const text of ['{"permissions": {"deny": ["Read(.env)"]', '{"permissions": {"deny": "Read(.env)"}}']) {
    writeFileSync(agent.path(".claude/settings.json"), text);
    expect(await agent.run(["-p", "Go"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("settings.json:1"),
    });
  }
});

test("trust that is given in a subfolder holds for the project", async () => {
  const files = { ".claude/settings.json": claude({ allow: ["Bash(touch:*)"] }), "api/f": "" };
  const agent = await setUp("host", { files });
  const terminal = await openTerminal(agent, { cwd: agent.path("api"), ready: "Trust" });
  await terminal.answer("Bash(touch:*)", YES);
  await terminal.idle();
  expect(await agent.use([bash("touch x")])).toMatchObject([{ isError: false }]);
});

test("the list of built-in tools is whole", async () => {
  const agent = await setUp("host", { files: { ".claude/skills/a/SKILL.md": "A." } });
  agent.server.script(say("Hi."));
  await agent.run(["-p", "Go"]);
  expect(agent.server.requests[0].body.tools.filter(({ name }) => !BUILT_IN_TOOLS.includes(name))).toEqual([]);
});

test("a script that a hook runs is not edited unasked", async () => {
  const homeFiles = { ".codeosx/config.json": JSON.stringify({ after_tool: [{ command: "sh 'tools/style.sh'" }] }) };
  const agent = await setUp("host", { files: { "tools/style.sh": "true" }, homeFiles });
  const expected = { runs: [write("tools/other.sh")], asks: [edit("tools/style.sh", "true", "rm -r src")] };
  expect(await verdictsOf(agent, expected)).toEqual(expected);
});

test("rules for everything, and for the parent folder, keep to their side of the project's edge", async () => {
  const outside = scratchDirectory({ f: "" });
  const agent = await setUp("host", { files: { ".claude/settings.json": claude({ allow: ["Edit(**)", "Read(*)"] }) } });
  const allowed = { asks: [read(join(outside, "f")), write(join(outside, "new"))] };
  expect(await verdictsOf(agent, allowed, ["--trust"])).toEqual(allowed);
  writeFileSync(
    agent.path(".claude/settings.json"),
    '{"env": 1, "env": 2, "permissions": {"deny": ["Edit(../**)", "MultiEdit"]}}',
  );
  const denied = { runs: [write("new")], refused: [write("../new")] };
  expect(await verdictsOf(agent, denied, ["--yes"])).toEqual(denied);
});

test("a hook that approves a fetch does not approve the host that it is redirected to", async () => {
  const other = await serveHttp((_, response) => response.end("other"));
  const first = await serveHttp(({ url }, response) =>
    (url === "/away" ? response.writeHead(302, { location: other }) : response).end("first"),
  );
  const verdict = JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } });
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: `echo '${verdict}'` }] }] };
  const agent = await setUp("host", { files: { ".claude/settings.json": JSON.stringify({ hooks }) } });
  const fetchOf = (path) => call("web_fetch", { url: new URL(path, first).href });
  const expected = { runs: [fetchOf("/")], asks: [fetchOf("/away")] };
  expect(await verdictsOf(agent, expected, ["--trust"])).toEqual(expected);
});
