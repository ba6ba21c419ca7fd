// A home folder that commit 85fb407 wrote opens whole. record.test.ts shows what was done in it.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCommand, scratchDirectory } from "../../support/index.ts";
import { bash } from "../support/calls.ts";
import { call, reply, say, setUp } from "../support/harness.ts";
import { ARCHIVE, PASSWORD, RECORDED_ROOT, speakerOf } from "./recording.ts";

/** Only paths change. The messages and prompts stay as they were written. */
const MOVE_SESSIONS = `import sqlite3, sys
file, *roots = sys.argv[1:]
with sqlite3.connect(file) as store:
    store.execute("UPDATE sessions SET folder = replace(folder, ?, ?), state = replace(state, ?, ?)", roots * 2)
    store.execute("UPDATE changes SET path = CAST(replace(path, ?, ?) AS BLOB)", roots)
    store.execute("UPDATE seen_files SET path = replace(path, ?, ?)", roots)`;

async function unpacked() {
  const root = scratchDirectory();
  const [HOME, cwd] = ["home", "project"].map((name) => join(root, name));
  const [store, trusted] = ["sessions.db", "trusted"].map((name) => join(HOME, ".codeosx", name));
  for (const command of [
    ["tar", "-xzf", ARCHIVE],
    ["python3", "-c", MOVE_SESSIONS, store, RECORDED_ROOT, root],
  ])
    expect(await runCommand(command, { cwd: root })).toMatchObject({ stderr: "", status: 0 });
  writeFileSync(trusted, readFileSync(trusted, "utf8").replace(RECORDED_ROOT, root));
  const agent = await setUp("host", { env: { HOME, CODEOSX_EXPORT_PASSWORD: PASSWORD } });
  const ask = async (...args: string[]): Promise<string> => {
    const result = await agent.run(args, { cwd });
    expect(result).toMatchObject({ stderr: "", status: 0 });
    return result.stdout;
  };
  const contents = (name: string) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : undefined);
  return { agent, cwd, ask, contents };
}

const TALK = /Edit the notes.*Looking\..*first café.*Edited\./s;

describe("in the earlier home", () => {
  test("sessions are listed, and go on with their messages and their model", async () => {
    const { agent, ask } = await unpacked();
    expect(await ask("-p", "/list")).toMatch(/goal.*\n.*team.*\n.*notes/);
    agent.server.script(say("Yes."));
    expect(await ask("--resume", "notes", "-p", "Sure?")).toBe("Yes.\n");
    const { model, messages } = agent.server.requests[0].body;
    expect(model).toBe("the-chosen-model");
    expect(JSON.stringify(messages)).toMatch(TALK);
    expect(JSON.stringify(messages)).not.toContain("Make a file");
  });

  test("changes are redone and undone", async () => {
    const { ask, contents } = await unpacked();
    const after = async (command: string) => {
      await ask("--resume", "notes", "-p", command);
      return [contents("notes.txt"), contents("made.txt")];
    };
    expect(await after("/redo")).toEqual(["second café\n", "made\n"]);
    expect(await after("/undo")).toEqual(["second café\n", undefined]);
    expect(await after("/undo")).toEqual(["first café\n", undefined]);
  });

  test("the goal resumes", async () => {
    const { agent, ask } = await unpacked();
    expect(await ask("-c", "-p", "/goal")).toMatch(/out of budget, 60060 of 50000.*Make it build/s);
    agent.server.script(reply(call("goal_finish", { status: "complete", summary: "It builds." })), say("Met."));
    expect(await ask("-c", "-p", "/goal resume")).toMatch(/Goal \(complete.*It builds/s);
  });

  test("the board is there, and the teammate remembers", async () => {
    const { agent, ask } = await unpacked();
    expect(await ask("--resume", "team", "-p", "/tasks")).toMatch(
      /1\. \[x\] draft\n2\. \[.\] review\n3\. \[ \] ship \(waits for 2\)/,
    );
    expect(await ask("--resume", "team", "-p", "/team")).toMatch(/reviewer.*1 of 4 teammates/s);
    agent.server.script(reply(call("team_send", { to: "reviewer", text: "Which word?" })));
    agent.server.otherwise = ({ body }) => say(speakerOf(body) === "lead" ? "Noted." : "Quince.");
    await ask("--resume", "team", "-p", "Ask again");
    const { body } = agent.server.requests.findLast(({ body }) => speakerOf(body) === "reviewer");
    expect(JSON.stringify(body.messages)).toMatch(/word quince.*I will remember.*Which word\?/);
  });

  test("the settings apply, and the project is still trusted", async () => {
    const { agent, cwd } = await unpacked();
    const results = await agent.use([bash("mkdir own"), bash("touch trusted"), bash("rmdir own")], [], { cwd });
    expect(results.map(({ isError }) => isError)).toEqual([false, false, true]);
    expect(agent.server.requests[0].body.model).toBe("the-chosen-model");
  });

  test.each(["talk.json", "sealed.json"])("the export %s is imported", async (name) => {
    const { agent, ask } = await unpacked();
    await ask("-p", `/import ${name}`);
    agent.server.script(say("Yes."));
    await ask("-c", "-p", "Sure?");
    expect(JSON.stringify(agent.server.requests[0].body.messages)).toMatch(
      new RegExp(`${TALK.source}.*Make a file.*Sure`),
    );
  });

  test("a session reads in Markdown as it did", async () => {
    const { ask, contents } = await unpacked();
    for (const command of ["/redo", "/export again.md"]) await ask("--resume", "notes", "-p", command);
    expect(contents("again.md")).toMatch(TALK);
    expect(contents("again.md")).toBe(contents("talk.md"));
  });
});
