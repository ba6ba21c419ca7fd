import { randomBytes } from "node:crypto";
import { expect } from "vitest";
import { call, makeIdentity, reply, say, setUp } from "../agent/support/harness.ts";
import { openTerminal } from "../agent/support/terminal.ts";
import type { Program } from "../support/index.ts";

/** One conversation on a terminal that uses names, TLS, files, the shell and the database. */
export async function converse(program: Program): Promise<void> {
  const tls = makeIdentity();
  const agent = await setUp(program.arch, {
    program,
    tls,
    env: { SSL_CERT_FILE: tls.rootFile },
    files: { "src/in.txt": "caf\u00e9\n" },
    homeFiles: { ".codeosx/entropy": randomBytes(64) },
  });
  agent.server.script(
    reply(call("read_file", { path: "src/in.txt" }), call("grep", { pattern: "c.f" })),
    reply(
      call("edit_file", { path: "src/in.txt", edits: [{ old_text: "caf", new_text: "th" }] }),
      call("bash", { command: "cat src/in.txt; exit 3" }),
    ),
    say("All **done**."),
  );
  const terminal = await openTerminal(agent, { args: ["--yes"] });
  await terminal.enter("Change it", "All done.");
  await terminal.press("\x04");
  expect(await terminal.exited()).toMatchObject({ status: 0 });

  const texts = (request: number) => agent.server.results(request).map(({ text }) => text);
  expect(texts(1)).toEqual(["1\tcaf\u00e9", expect.stringContaining("src/in.txt")]);
  expect(texts(2)[1]).toBe("th\u00e9\n[exit status 3]");
  expect(await agent.query("PRAGMA integrity_check")).toEqual([["ok"]]);
  expect(await agent.query("SELECT count(*) FROM messages")).toEqual([[6]]);
}
