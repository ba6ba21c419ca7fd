// Commands that only read, and redirections into the workspace, need no approval.
import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, existsSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scratchDirectory, testArchitectures } from "../../support/index.ts";
import { bash, verdictsOf, write } from "../support/calls.ts";
import { call, reply, say, setUp } from "../support/harness.ts";
import { NO, openTerminal, YES } from "../support/terminal.ts";

const files = { f: "a;b\n", "src/a.c": "int a;\n", "conf/.env": "KEY=1\n", "1": "" };
const shell = (agent, script) =>
  execFileSync("sh", ["-ec", script], { cwd: agent.workspace, env: { PATH: process.env.PATH, HOME: agent.home } });
const commit = "git -c user.name=Test -c user.email=test@invalid commit -qm Change";
const expectVerdicts = async (agent, expected, args = [], options = {}) =>
  expect(await verdictsOf(agent, expected, args, options)).toEqual(expected);

describe.each(testArchitectures)("on %s", (arch) => {
  test("a command that only reads runs unasked, and any other form asks", async () => {
    const outside = scratchDirectory({ f: "" });
    const agent = await setUp(arch, { files, env: { DEPLOY_TOKEN: "hidden" } });
    symlinkSync(outside, agent.path("door"));
    await expectVerdicts(agent, {
      runs: [
        ...["ls", "ls -la src conf", "pwd && wc -l src/*.c", "cat f | sort -t';' -k2 | uniq -c", "head -n 5 <f"],
        ...[
          "grep -rnA 3 -- -x src",
          "grep .env f",
          "find . -name '*.c' -type f",
          "sed -n '1,2p;4p' f",
          "cut -d/ -f1 f",
        ],
        ...["diff -u f src/a.c", "[ -f f ] && echo $PWD || printf '%s\\n' no", "cd src; tail -5 a.c 2>&1; cd .."],
      ],
      asks: [
        ...[
          "ls --unknown",
          "ls -L",
          "sort -o g f",
          "sort -ro g f",
          "sort --out=g f",
          "uniq f g",
          "tail -f f",
          "date 0101",
        ],
        ...["find . -delete", "find . -fprint g", "find -L .", "sed -n 'w g' f", "sed -i p f", "printf %n PATH", "cd"],
        ...[
          "./ls",
          "/bin/ls",
          "env ls",
          "A=1 ls",
          "ls; touch g",
          "ls $(touch g)",
          "echo $DEPLOY_TOKEN",
          "'git status'",
        ],
        ...[
          "cat conf/.env",
          "cat c*/.e*",
          "grep -r KEY",
          "grep -rm 1 KEY",
          "grep -- -x conf/.env",
          "grep -f conf/.env f",
        ],
        ...["head f -n conf/.env", "diff -r src conf", `cat ${"./".repeat(600)}conf/.env`, "rg KEY conf"],
        ...[`cat ${outside}/f`, "cat door/f", "ls ..", "ls ~", "cat </nowhere/at/all"],
      ],
    });
    expect(existsSync(agent.path("g"))).toBe(false);
  });

  test("a redirection into the workspace is an edit, which /undo takes back", async () => {
    const outside = scratchDirectory();
    const env = { CODEOSX_DENY: '["edit(src)"]', CODEOSX_ALLOW: '["bash(expr)"]' };
    const agent = await setUp(arch, { files: { ...files, ".git/config": "", big: "" }, env });
    truncateSync(agent.path("big"), 11 * 1024 * 1024);
    await expectVerdicts(agent, {
      runs: ["echo new >f", "cat >notes <<'END'\none\nEND", "expr 1 + 1 >>notes 2>&1"],
      asks: [
        ...[`ls >${outside}/f`, "ls >.git/config", "ls >conf/.env", "ls >big", "uname -x >g", "ls >CVS/Root"],
        ...["echo x <.git/config >/dev/stdin", "ls >-o; sort *"],
      ],
      refused: ["ls >src/a.c"],
    });
    expect([agent.read("f"), agent.read("notes")]).toEqual(["new\n", "one\n2\n"]);
    await agent.run(["-c", "-p", "/undo"]);
    expect([agent.read("f"), existsSync(agent.path("notes"))]).toEqual(["a;b\n", false]);
  });

  test("the plan agent and its subagents only read, and a finished plan offers to start building", async () => {
    const agent = await setUp(arch, { files, env: { CODEOSX_ALLOW: '["bash"]' } });
    const task = call("task", { subagent_type: "general", prompt: "Look" });
    agent.server.script(
      reply(bash("cat f"), bash("touch g"), bash("ls >g"), task),
      reply(bash("wc -c f"), bash("rm f"), write("g")),
      say("Report."),
      say("It holds a and b."),
      say("1. Write g.\n2. Rest."),
      say("Plan\n1. Write g."),
      reply(write("g")),
      say("Built."),
    );
    const terminal = await openTerminal(agent, { args: ["--agent", "plan"] });
    await terminal.enter("What is in f?", "It holds a and b.");
    const errorsAt = (i) => agent.server.requests[i].body.messages.at(-1).content.map(({ is_error }) => !!is_error);
    expect([errorsAt(2), errorsAt(3)]).toEqual([
      [false, true, true],
      [false, true, true, false],
    ]);
    expect(agent.server.requests[0].body.tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["web_fetch", "web_search"]),
    );
    await terminal.press("Plan it\r");
    await terminal.answer("Start building?", NO);
    await terminal.see(/plan>$/);
    expect(existsSync(agent.path("g"))).toBe(false);
    await terminal.press("Shorter\r");
    await terminal.answer(/Start building\?.*Start building\?/s, YES);
    await terminal.see(/Built\.\n\n>$/);
    expect(agent.read("g")).toBe("x");
  });
});

test("a search's filters count only where every version of the program reads them alike", async () => {
  const agent = await setUp("host", { files: { ...files, "app/conf/secrets.yml": "" } });
  await expectVerdicts(agent, {
    runs: [
      ...["grep -r KEY --include='*.[ch]'", "grep -r KEY --include='test_*.c'", "rg KEY -g '*.{c,h}'"],
      ...["rg KEY -g '!{.env,secrets.yml}'", "rg KEY app -g '!app/conf'", "rg KEY app -g '*.yml' -g '!secrets*'"],
    ],
    asks: [
      ...["grep -r KEY conf --exclude='{.env,x}'", "grep -r KEY --exclude-dir='{conf,app}'"],
      ...["grep -r KEY --include='*conf*'", "grep -r KEY --include='.[[:alpha:]]nv'", "rg KEY -g '{conf/*,x}'"],
      ...["rg KEY app -g '!secrets*' -g '*.yml'", "rg KEY app -g '!conf/*'", "rg KEY conf -g '!./conf'"],
    ],
  });
});

test("a file that git or a hook will run is changed only with approval", async () => {
  const hooks = ["sh check", '"./my tools/lint.sh"'].map((command) => ({ tools: ["none"], command }));
  const scripts = { check: "", "my tools/lint.sh": "", ".husky/_/pre-commit": "", "docs/pre-commit": "" };
  const env = { CODEOSX_ALLOW: '["bash(rm)"]' };
  const agent = await setUp("host", {
    files: { ...scripts, ".codeosx.json": JSON.stringify({ after_tool: hooks }) },
    env,
  });
  shell(agent, "git init -q; git config core.hooksPath .husky/_");
  const expected = {
    runs: [write("docs/pre-commit"), write("my tools/notes")],
    asks: [
      ...[write("check"), write("my tools/lint.sh"), "rm -r 'my tools'"],
      ...[write(".husky/_/pre-commit"), write(".husky/pre-push"), "echo x >.husky/commit-msg"],
    ],
  };
  await expectVerdicts(agent, expected, ["--trust"]);
});

test("a program that PATH finds in the project asks", async () => {
  const agent = await setUp("host", { files: { "bin/cat": "#!/bin/sh\n", "src/grep": "#!/bin/sh\n", f: "" } });
  for (const name of ["bin/cat", "src/grep"]) chmodSync(agent.path(name), 0o755);
  const env = { PATH: `${agent.path("bin")}::${process.env.PATH}` };
  const expected = { runs: ["ls", "grep a f"], asks: ["cat f", "cd src && grep a ../f", "cd src && egrep a ../f"] };
  await expectVerdicts(agent, expected, [], { env });
});

test("a redirection asks where a rule or a hook stands before the tools that edit", async () => {
  const agent = await setUp("host");
  const hook = JSON.stringify([{ tools: ["Edit|Write"], command: "false" }]);
  for (const env of [{ CODEOSX_DENY: '["Write"]' }, { CODEOSX_BEFORE_TOOL: hook }]) {
    await expectVerdicts(agent, { runs: ["ls"], asks: ["ls >g"] }, [], { env });
  }
});

test("git reads unasked, but shows no secret and nothing outside the workspace", async () => {
  const agent = await setUp("host", { files: { ...files, "diff/x": "", "test.key": "" } });
  shell(agent, `git init -q; git add f src diff; ${commit}; echo more >>f`);
  await expectVerdicts(agent, {
    runs: [
      ...["git status -sb", "git diff", "git --no-pager diff --stat HEAD", "git log --oneline -5 -- '*.c'", "git show"],
      ...[
        "git -C src log -n 1",
        "git branch -a",
        "git blame -L 1,1 f",
        "git grep -n int",
        "git show HEAD:f",
        "git diff >g",
      ],
    ],
    asks: [
      ...["git diff --output=g", "git diff --ext-diff", "git -c core.pager=x log", "git grep -O int", "git branch new"],
      ...["git log --format=%G?", "git log -p", "git show HEAD~..HEAD", "git show HEAD:gone.pem", "git status -v"],
      ...["git diff --no-index src conf", "git tag v1", "git stash", "echo x >src/HEAD; git -C src status"],
    ],
  });
  const inner = { runs: ["git status", "git diff ."], asks: ["git diff", "git show HEAD:f", "git diff :/f"] };
  await expectVerdicts(agent, inner, [], { cwd: agent.path("src") });
  shell(agent, "git add test.key");
  await expectVerdicts(agent, {
    runs: ["git diff --cached --stat", "git diff --cached src"],
    asks: ["git diff --cached", "git diff --cached src '*.k?y'", "git grep a"],
  });
});

test("git asks in a checkout whose settings could run a program, until it is trusted", async () => {
  const agent = await setUp("host", { files: { f: "", "lib/g": "", "bare/HEAD": "ref: refs/heads/main\n" } });
  shell(agent, `cd lib; git init -q; git add g; ${commit}; cd ..; git init -q; git add f lib 2>/dev/null; ${commit}`);
  await expectVerdicts(agent, { runs: ["git status"], asks: ["git -C bare status"] });
  const settings = [
    "[core]\n\tfsmonitor = touch ran",
    "[core] fsmonitor = touch ran",
    "[core]\n# \r[user]\nfsmonitor = touch ran",
    "[diff]\nexternal = touch ran",
    '[diff "x"]\ntextconv = touch ran',
    '[filter "x"]\nclean = touch ran',
    "[pager]\nstatus = touch ran",
    "[include]\npath = ../f",
  ];
  for (const [name, added] of [...settings.map((text) => [".git/config", text]), ["lib/.git/config", settings[0]]]) {
    const before = agent.read(name);
    appendFileSync(agent.path(name), `${added}\n`);
    expect((await agent.use([bash("git status")]))[0].text, added).toMatch(/^Refused.*git might run a program/);
    writeFileSync(agent.path(name), before);
  }
  shell(agent, "git config core.hooksPath hooks; mkdir hooks; touch hooks/post-index-change");
  await expectVerdicts(agent, { asks: ["git status"] });
  await expectVerdicts(agent, { runs: ["git status"] }, ["--trust"]);
  expect(existsSync(agent.path("ran"))).toBe(false);
});

test("cvs reads unasked only from the user's own repositories", async () => {
  const local = scratchDirectory();
  const bin = scratchDirectory({ cvs: "#!/bin/sh\n" });
  chmodSync(`${bin}/cvs`, 0o755);
  const checkout = { "CVS/Root": `${local}\n`, "CVS/Entries": "/f/1.1///\n", "src/CVS/Root": `:local:${local}\n` };
  const homeFiles = { ".cvspass": "/1 :pserver:me@localhost:2401/cvs A\n" };
  const env = { PATH: `${bin}:${process.env.PATH}`, CVSROOT: ":ext:me@localhost:/cvs" };
  const agent = await setUp("host", { files: { ...files, ...checkout }, homeFiles, env });
  await expectVerdicts(agent, {
    runs: ["cvs diff -u", "cvs -q diff -r 1.1 f", "cvs -nq update", "cvs log f", "cvs status"],
    asks: ["cvs update", "cvs -n update -C", "cvs -d /elsewhere diff", "cvs -e x log", write("src/CVS/Root")],
  });
  const roots = {
    runs: [env.CVSROOT, ":pserver:me@localhost:/cvs"],
    asks: [":ext;CVS_RSH=./f:localhost:/cvs", "localhost:/cvs", ":fork:/cvs", agent.path("src")],
  };
  for (const [verdict, root] of Object.entries(roots).flatMap(([key, all]) => all.map((each) => [key, each]))) {
    writeFileSync(agent.path("src/CVS/Root"), `${root}\n`);
    await expectVerdicts(agent, { [verdict]: ["cvs diff"] });
  }
  rmSync(agent.path("src/CVS/Root"));
  writeFileSync(agent.path("CVS/Entries"), "/id_rsa/1.1///\n");
  writeFileSync(agent.path("id_rsa"), "");
  await expectVerdicts(agent, { runs: ["cvs diff src", "cvs status"], asks: ["cvs diff"] });
});
