import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isPrivateAddress } from "../../agent-src/net/private-ranges.ts";
import { findCatastrophe } from "../../agent-src/permissions/catastrophic.ts";
import { isSystemHeader } from "../../agent-src/permissions/zones.ts";
import { scratchDirectory, testArchitectures } from "../support/index.ts";
import { bash, read, write } from "./support/calls.ts";
import { call, failWith, setUp, TEST_KEY } from "./support/harness.ts";

const refused = (results) => results.map(({ text }) => text.startsWith("Refused"));

// These are only ever judged, never run.
test.each([
  "rm -rf /",
  "sudo /bin/rm -r -f /*",
  "rm --recursive ~/",
  'rm -fR "$HOME"',
  "cd / && rm -rf *",
  "rm -rf ../..",
  "rm -rf /System",
  "sh -c 'rm -rf /'",
  'echo "$(rm -rf /)"',
  "mkfs.ext4 /dev/sda1",
  "newfs_hfs disk0s9",
  "diskutil eraseDisk HFS+ x disk0",
  "dd if=/dev/zero of=/dev/rdisk0",
  "cat x >/dev/disk0",
  ":(){ :|:& };:",
  "bomb() { bomb | bomb & }; bomb",
])("%s is catastrophic", (command) => {
  expect(findCatastrophe(command, "/Users/me/project", "/Users/me")).toBeDefined();
});

test.each([
  "make 2>/dev/null",
  "git diff a..b",
  "rm -rf build /tmp/x ~/project/out *",
  "echo 'rm -rf /' ':(){ :|:& };:'",
  "cat >notes <<EOF\nrm -rf /\nEOF",
  "dd if=/dev/disk0 of=image",
  "grep mkfs notes",
  "rm -rf ''",
])("%s is ordinary", (command) => {
  expect(findCatastrophe(command, "/Users/me/project", "/Users/me")).toBeUndefined();
});

test("only local networks count as private, for a key sent over plain HTTP", () => {
  expect(["127.0.0.1", "10.1.2.3", "172.31.0.1", "192.168.0.9"].filter((text) => !isPrivateAddress(text))).toEqual([]);
  expect(["192.0.2.1", "172.32.0.1", "100.128.0.1", "203.0.113.9"].filter(isPrivateAddress)).toEqual([]);
});

test("system headers are known by their place", () => {
  const paths = [
    "/usr/include/stdio.h",
    "/System/Library/Frameworks/AppKit.framework/Versions/C/Headers/NSView.h",
    "/usr/includes",
  ];
  expect(paths.map(isSystemHeader)).toEqual([true, true, false]);
});

describe.each(testArchitectures)("on %s", (arch) => {
  test("outside the workspace, and what runs code later, needs approval", async () => {
    const outside = scratchDirectory({ secret: "hidden" });
    const agent = await setUp(arch, { files: { "a..b": "x", ".git/config": "x" } });
    symlinkSync("shared", agent.path(".claude"));
    symlinkSync(outside, agent.path("door"));
    symlinkSync(join(outside, "secret"), agent.path("peek"));
    symlinkSync(join(outside, "new"), agent.path("dangling"));
    const open = [
      read("a..b"),
      read(".git/config"),
      write("sub/../f"),
      write(".gitignore"),
      call("grep", { pattern: "hid+en" }),
    ];
    const guarded = [
      ...[join(outside, "secret"), "door/secret", "peek", `${agent.workspace}-twin/f`].map(read),
      ...[
        "dangling",
        "shared/settings.json",
        "../f",
        ".git/hooks/x",
        ".GIT/x",
        "sub/.claude/x",
        ".MCP.json",
        ".codeosx.json",
      ].map(write),
      call("grep", { pattern: "x", path: "door" }),
      call("find_files", { pattern: "../*" }),
      call("list_directory", { path: outside }),
      bash("touch ran"),
    ];
    const results = await agent.use([...open, ...guarded]);
    expect(refused(results)).toEqual([...open.map(() => false), ...guarded.map(() => true)]);
    expect(results[4].text).toMatch(/^No matches/);
    expect(results.at(-1).text).toContain("--yes");
    expect([readdirSync(outside), existsSync(agent.path("ran"))]).toEqual([["secret"], false]);
    expect(refused(await agent.use([read("peek"), write(".mcp.json")], ["--yes"]))).toEqual([false, false]);
  });

  test("started in the home folder, its dotfiles and Library stay private", async () => {
    const agent = await setUp(arch, { homeFiles: { ".ssh/id": "token", "Library/k": "token", "notes/.x": "token" } });
    const calls = [
      read(".ssh/id"),
      read("~/Library/k"),
      write(".tcshrc"),
      write("library/x"),
      call("grep", { pattern: "token" }),
    ];
    const results = await agent.use(calls, [], { cwd: agent.home, env: { CODEOSX_ALLOW: '["edit(~)"]' } });
    expect(refused(results)).toEqual([true, true, true, true, false]);
    expect(results[4].text).toMatch(/^notes\/.x:1:token\n\[Skipped 3/);
  });

  test("leave to read is not leave to edit, and what may not be read may not be edited", async () => {
    const outside = scratchDirectory({ f: "" });
    const agent = await setUp(arch, {
      files: { f: "a;b" },
      env: { CODEOSX_ALLOW: JSON.stringify([`read(${outside})`]) },
    });
    expect(refused(await agent.use([read(join(outside, "f")), write(join(outside, "f"))]))).toEqual([false, true]);

    const denying = { env: { CODEOSX_DENY: '["bash(touch)", "read(f)"]' } };
    const results = await agent.use(
      [bash("cd .; env touch x"), read("F"), write("f"), call("grep", { pattern: "a;b" })],
      ["--yes"],
      denying,
    );
    expect(refused(results)).toEqual([true, true, true, false]);
    expect(results[3].text).toMatch(/^No matches/);
  });

  test("the key reaches neither results, children, the database nor messages", async () => {
    const agent = await setUp(arch, { files: { env: `KEY=${TEST_KEY}\n` }, env: { COPY: `Bearer ${TEST_KEY}` } });
    const overwrite = (content) => call("write_file", { path: "env", content });
    const results = await agent.use(
      [read("env"), bash("env >seen; cat env"), overwrite("KEY=[redacted key]\n#"), overwrite("none")],
      ["--yes"],
    );
    expect(results.map(({ isError }) => isError)).toEqual([false, false, true, false]);
    agent.server.script(failWith(403, "permission_error", `Not for ${TEST_KEY}`));
    const { stdout, stderr } = await agent.run(["-p", `Use ${TEST_KEY}`, "--output-format", "stream-json"]);
    const database = readFileSync(join(agent.home, ".codeosx/sessions.db"), "latin1");
    const sent = JSON.stringify(agent.server.requests.map(({ body }) => body));
    for (const text of [stdout, stderr, database, sent, agent.read("seen")]) expect(text).not.toContain(TEST_KEY);
  });

  test("a missing or malformed key is explained, and loose modes are tightened", async () => {
    const agent = await setUp(arch, { homeFiles: { ".codeosx/history": "" } });
    chmodSync(join(agent.home, ".codeosx"), 0o755);
    for (const [key, message] of [
      [undefined, "not set"],
      ["sk-ant-a\r\nx-evil: 1", "malformed"],
      ["\u201csk-ant-a\u201d", "malformed"],
    ]) {
      const result = await agent.run(["-p", "Hi"], { env: { ANTHROPIC_API_KEY: key } });
      expect(result).toMatchObject({ stderr: expect.stringContaining(`ANTHROPIC_API_KEY is ${message}`), status: 2 });
    }
    expect(agent.server.paths).toEqual([]);
    await agent.use([read("x")], [], { env: { ANTHROPIC_API_KEY: `${TEST_KEY}\r` } });
    const modes = ["", "history", "sessions.db"].map(
      (name) => statSync(join(agent.home, ".codeosx", name)).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o600, 0o600]);
  });
});
