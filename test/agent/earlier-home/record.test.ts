// Writes the archive that opening.test.ts reads. It only runs if EARLIER_CODEOSX names a host build of commit 85fb407.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCommand } from "../../support/index.ts";
import { edit, read, write } from "../support/calls.ts";
import { call, reply, say, setUp, think } from "../support/harness.ts";
import { openTerminal } from "../support/terminal.ts";
import { ARCHIVE, PASSWORD, RECORDED_ROOT, speakerOf } from "./recording.ts";

const path = process.env.EARLIER_CODEOSX;
const SETTINGS = { model: "the-chosen-model", allow: ["bash(mkdir)"], goal_tokens: 50_000 };

test.runIf(path)("commit 85fb407 fills a home folder", async () => {
  const [HOME, cwd] = ["home", "project"].map((name) => join(RECORDED_ROOT, name));
  mkdirSync(RECORDED_ROOT);
  onTestFinished(() => rmSync(RECORDED_ROOT, { recursive: true }));
  for (const folder of [join(HOME, ".codeosx"), cwd]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(HOME, ".codeosx/config.json"), JSON.stringify(SETTINGS));
  writeFileSync(join(cwd, ".codeosx.json"), JSON.stringify({ allow: ["bash(touch)"] }));
  writeFileSync(join(cwd, "notes.txt"), "first café\n");
  const agent = await setUp("host", { program: { path: path as string, arch: "host" }, env: { HOME } });
  const ask = async (...args: string[]) => {
    const env = { CODEOSX_EXPORT_PASSWORD: PASSWORD };
    return (await agent.run(args, { cwd, env })).status;
  };

  const terminal = await openTerminal(agent, { cwd, ready: "Trust this project?" });
  await terminal.answer(/\[n\]o\?$/, "y");
  await terminal.idle();
  await terminal.press("/cost\r");
  await terminal.idle();
  await terminal.press("\x04");

  agent.server.script(
    reply(think("Hm."), "Looking.", read("notes.txt")),
    reply(edit("notes.txt", "first", "second")),
    say("Edited."),
  );
  expect(await ask("-p", "Edit the notes")).toBe(0);
  agent.server.script(reply(write("made.txt", "made\n")), say("Made."));
  expect(await ask("-c", "-p", "Make a file")).toBe(0);
  expect(await ask("-c", "-p", "/save notes")).toBe(0);
  for (const target of ["talk.md", "talk.json", "sealed.json --encrypt"])
    expect(await ask("-c", "-p", `/export ${target}`)).toBe(0);
  expect(await ask("-c", "-p", "/undo")).toBe(0);

  const todos = [
    { content: "draft", status: "completed" },
    { content: "review", status: "failed" },
    { content: "ship", depends_on: [2] },
  ];
  const opening = reply(
    call("todos_write", { todos }),
    call("team_spawn", { name: "reviewer", prompt: "Remember the word quince." }),
  );
  agent.server.otherwise = ({ body }) =>
    speakerOf(body) !== "lead" ? say("I will remember.") : body.messages.length === 1 ? opening : say("Noted.");
  expect(await ask("-p", "Form a team")).toBe(0);
  expect(await ask("-c", "-p", "/save team")).toBe(0);

  agent.server.otherwise = () => ({ ...reply(call("goal_read", {})), inputTokens: 20_000 });
  expect(await ask("-p", "/goal Make it build")).toBe(3);
  expect(await ask("-c", "-p", "/save goal")).toBe(0);

  const owner = ["--owner=0", "--group=0", "--numeric-owner"];
  expect(await runCommand(["tar", ...owner, "-czf", ARCHIVE, "home", "project"], { cwd: RECORDED_ROOT })).toMatchObject(
    { status: 0 },
  );
});
