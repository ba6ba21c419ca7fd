// /diff, /undo and /delete say what happened, and stay in their own folder.
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchDirectory, testArchitectures } from "../../support/index.ts";
import { bash, edit, read, write } from "../support/calls.ts";
import { call, setUp } from "../support/harness.ts";
import { NO, openTerminal, YES } from "../support/terminal.ts";

const command = async (agent, text) => (await agent.run(["-c", "-p", text])).stdout;

describe.each(testArchitectures)("on %s", (arch) => {
  test("what commands changed is named, and restored where its contents were kept", async () => {
    const script = "echo new >seen; echo new >unseen; rm gone; touch built";
    const files = { named: "old\n", seen: "old\n", unseen: "older\n", gone: "", "lib/run": "old\n", script };
    const agent = await setUp(arch, { files });
    chmodSync(agent.path("lib/run"), 0o750);
    const commands = ["perl -pi -e s/old/new/ named", "sh script", "rm -r lib"].map((text) => bash(text));
    await agent.use([read("seen"), ...commands, edit("named", "new", "newer")], ["--yes"]);
    const diff = await command(agent, "/diff");
    expect(diff).toContain("--- named\n+++ named\n@@ -1,1 +1,1 @@\n-old\n+newer\n");
    expect(diff).toContain("--- lib/run\n+++ /dev/null");
    expect(diff).toMatch(/Commands made .*: built.\nCommands changed .*: unseen.\nCommands removed .*: gone.\n$/);
    const lines = [
      ...["Undid: Go", "Restored named", "Restored seen", "Restored lib/run"],
      `What these held is kept in ${agent.home}/.codeosx/undone: seen`,
      ...["Could not restore what commands changed: unseen", "Could not restore what commands removed: gone"],
      ...["Left what commands made: built", ""],
    ];
    // With whole seconds, a change that keeps a file's size may be noticed after the others.
    expect((await command(agent, "/undo")).split("\n").sort()).toEqual(lines.sort());
    expect(["named", "seen", "lib/run", "unseen"].map((name) => agent.read(name))).toEqual([
      "old\n",
      "old\n",
      "old\n",
      "new\n",
    ]);
    const undone = join(agent.home, ".codeosx/undone");
    expect(readdirSync(undone).map((name) => readFileSync(join(undone, name), "utf8"))).toEqual(["new\n"]);
    expect(statSync(agent.path("lib/run")).mode & 0o777).toBe(0o750);
    await command(agent, "/redo");
    expect([agent.read("named"), existsSync(agent.path("lib/run"))]).toEqual(["newer\n", false]);
  });

  test("a session of another folder is neither undone nor deleted unasked", async () => {
    const agent = await setUp(arch, { files: { f: "old" } });
    await agent.use([edit("f", "old", "new")]);
    const cwd = join(scratchDirectory(), "copy");
    cpSync(agent.workspace, cwd, { recursive: true });
    const elsewhere = (...args) => agent.run(args, { cwd });
    expect(await elsewhere("-p", "/delete Go")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("not deleted"),
    });
    expect((await elsewhere("--session", "Go", "-p", "/diff")).stdout).toMatch(
      /^Changed outside the workspace.*\/f\.\n$/,
    );
    expect(await elsewhere("--session", "Go", "-p", "/undo")).toMatchObject({ status: 1 });
    expect(agent.read("f")).toBe("new");
    const terminal = await openTerminal(agent, { cwd, args: ["--session", "Go"] });
    await terminal.press("/delete Go\r");
    await terminal.answer("Delete this session of another folder?", NO);
    await terminal.press("/undo\r");
    await terminal.answer("Change these files", YES);
    await terminal.see("Restored");
    expect(agent.read("f")).toBe("old");
  });
});

test("a move and a new file are taken back, unless they may be all that is left", async () => {
  const agent = await setUp("host", { files: { "a/b": "text", big: "x".repeat(11 << 20) } });
  await agent.use([bash("mv a c; echo hi >new")], ["--yes"]);
  expect(await command(agent, "/undo")).toBe("Undid: Go\nRestored a/b\nRemoved new\nRemoved c/b\n");
  await agent.use([bash("gzip <big >small; rm big")], ["--yes"]);
  expect(await command(agent, "/undo")).toMatch(/Left small alone: it may be all.*\nCould not restore .*removed: big/);
});

test("a script's commands, a formatting hook and a background job are all accounted for", async () => {
  const hook = { tools: ["write_file"], command: 'echo formatted >>"$CODEOSX_FILE"' };
  const homeFiles = { ".codeosx/config.json": JSON.stringify({ after_tool: [hook] }) };
  const agent = await setUp("host", { files: { a: "a\n", b: "b\n", c: "c\n" }, homeFiles });
  const code = 'await bash("echo 1 >>a"); await fs.edit("a", "1", "2"); await bash("echo 3 >>a; echo 3 >>b")';
  const job = [bash("echo job >>c", { background: true }), call("bash_job", { id: 1, action: "read", wait: 30 })];
  await agent.use([call("code_mode", { code }), write("new")], ["--yes"]);
  await agent.use(job, ["--yes", "-c"]);
  expect(await command(agent, "/undo")).toBe("Undid: Go\nCould not restore what commands changed: c\n");
  expect(await command(agent, "/undo")).toBe("Undid: Go\nRestored a\nRestored b\nRemoved new\n");
  expect([agent.read("a"), agent.read("b")]).toEqual(["a\n", "b\n"]);
});

test("what the user changes between commands is not taken for theirs", async () => {
  const agent = await setUp("host", { files: { mine: "old" } });
  await agent.use([read("mine"), bash("touch a")], ["--yes"]);
  writeFileSync(agent.path("mine"), "the user's");
  await agent.use([bash("touch b")], ["--yes", "-c"]);
  expect(await command(agent, "/undo")).toBe("Undid: Go\nRemoved b\n");
});

test("a workspace that is too large to watch says so, and a named file is still restored", async () => {
  const files = Object.fromEntries(Array.from({ length: 2100 }, (_, i) => [`many/${i}`, "old"]));
  const agent = await setUp("host", { files });
  await agent.use([bash("echo new >many/7")], ["--yes"]);
  expect(await command(agent, "/undo")).toMatch(/^Undid: Go\nRestored many\/7\nThe workspace has too many files/);
});

test("a write that failed is not reported as undone", async () => {
  const agent = await setUp("host", { files: { f: "" } });
  expect(await agent.use([write("f/below")])).toMatchObject([{ isError: true }]);
  expect([await command(agent, "/diff"), await command(agent, "/undo")]).toEqual([
    "No change to a file is on record.\n",
    "Undid: Go\n",
  ]);
  expect(readdirSync(agent.workspace)).toEqual(["f"]);
});

test("/delete prefers this folder's session, and does not choose between two", async () => {
  const agent = await setUp("host");
  await agent.use([read("f")]);
  await agent.use([read("f")], [], { cwd: scratchDirectory() });
  expect((await agent.run(["-p", "/delete Go"])).status).toBe(0);
  await agent.use([read("f")]);
  await agent.use([read("f")]);
  expect((await agent.run(["-p", "/delete Go"])).stderr).toContain("More than one");
  expect(await agent.query("SELECT count(*) FROM sessions")).toEqual([[3]]);
});

test("a file that may have been moved in from anywhere is left", async () => {
  const agent = await setUp("host");
  await agent.use([bash(`FROM=${scratchDirectory({ photo: "" })}; mv "$FROM/photo" photo`)], ["--yes"]);
  expect(await command(agent, "/undo")).toBe("Undid: Go\nLeft what commands made: photo\n");
});

test("permissions, links, repositories and what a leftover process writes are named too", async () => {
  const agent = await setUp("host", { files: { run: "", late: "", "lib/.git/HEAD": "", "lib/a": "" } });
  symlinkSync("run", agent.path("link"));
  const later = bash("(sleep 0.5; echo x >late) >/dev/null 2>&1 &");
  const wait = call("code_mode", {
    code: 'while (!(await fs.read("late"))) await new Promise((go) => setTimeout(go, 50))',
  });
  await agent.use([bash("chmod +x run; ln -sfn lib link; rm -r lib"), later, wait], ["--yes"]);
  const diff = await command(agent, "/diff");
  for (const line of [/permissions.*: run\./, /changed.*: link\b/, /removed.*: lib\/\.git\./, /\blate\b/])
    expect(diff).toMatch(line);
});
