import { existsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Architecture } from "../../../targets/target.ts";
import { runCommand, scratchDirectory, testArchitectures } from "../../support/index.ts";
import { call, say, setUp } from "../support/harness.ts";

async function inRepository(arch: Architecture) {
  const homeFiles = { ".gitconfig": "[user]\nname = Test\nemail = test@example.org\n" };
  const agent = await setUp(arch, { files: { "a.txt": "one\n" }, homeFiles });
  const git = async (...args: string[]) =>
    (await runCommand(["git", ...args], { cwd: agent.workspace, env: { HOME: agent.home } })).stdout.trim();
  await git("init", "-b", "trunk");
  await git("add", ".");
  await git("commit", "-m", "First");
  writeFileSync(agent.path("a.txt"), "two\n");
  return { agent, git };
}

test.each(testArchitectures)("status, /branch and /commit on %s", async (arch) => {
  const { agent, git } = await inRepository(arch);
  writeFileSync(agent.path("stray"), "");
  await agent.use([call("write_file", { path: "new *.c", content: "x" })]);
  expect(agent.server.requests[0].body.system[0].text).toContain(" M a.txt\n?? stray");
  await agent.run(["-p", "/branch topic"]);
  const message = "It's $(touch run) `done`";
  expect(await agent.run(["-c", "-p", `/commit ${message}`])).toMatchObject({ status: 0 });
  expect([await git("log", "-1", "--format=%s"), await git("status", "--short")]).toEqual([message, "?? stray"]);
  expect((await agent.run(["-p", "/branch"])).stdout).toBe("* topic\n  trunk\n");
  await agent.run(["-p", "/branch trunk"]);
  expect(agent.read("a.txt")).toBe("one\n");
});

test("/branch with a file's name leaves the file alone, and /commit alone asks the model", async () => {
  const { agent } = await inRepository("host");
  await agent.run(["-p", "/branch a.txt"]);
  expect(agent.read("a.txt")).toBe("two\n");
  agent.server.script(say("Committed."));
  expect((await agent.run(["-p", "/commit"])).stdout).toBe("Committed.\n");
});

test("a repository's own settings cannot run a program for the status until it is trusted", async () => {
  const { agent, git } = await inRepository("host");
  await git("config", "core.fsmonitor", "touch ran; false");
  agent.server.otherwise = say("Hi.");
  await agent.run(["-p", "Go", "--yes"]);
  expect(existsSync(agent.path("ran"))).toBe(false);
  await agent.run(["-p", "Go", "--trust"]);
  expect(existsSync(agent.path("ran"))).toBe(true);
});

test("without git the commands say so, and /diff still works", async () => {
  const agent = await setUp("host", { env: { PATH: scratchDirectory() } });
  await agent.use([call("write_file", { path: "a", content: "new\n" })]);
  for (const command of ["/commit x", "/branch"]) {
    expect((await agent.run(["-p", command])).stderr).toContain("git is not installed here. /diff still shows");
  }
  expect((await agent.run(["-c", "-p", "/diff"])).stdout).toContain("+new");
});
