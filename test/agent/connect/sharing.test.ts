import { createDecipheriv, pbkdf2Sync, randomBytes } from "node:crypto";
import { statSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Architecture } from "../../../targets/target.ts";
import { testArchitectures } from "../../support/index.ts";
import { call, reply, say, setUp, think } from "../support/harness.ts";
import { openTerminal } from "../support/terminal.ts";
import { png } from "./support/images.ts";

const password = (CODEOSX_EXPORT_PASSWORD: string) => ({ env: { CODEOSX_EXPORT_PASSWORD } });

async function withSession(arch: Architecture) {
  // Mac OS X 10.0 has no random device to take a salt from.
  const homeFiles = { ".codeosx/entropy": randomBytes(64) };
  const agent = await setUp(arch, { files: { "a.md": "```\nx\n```\n" }, homeFiles });
  agent.server.script(reply(think("Hm."), "Looking.", call("read_file", { path: "a.md" })), say("It is é."));
  await agent.run(["-p", "What is it?"]);
  return agent;
}

/** Imports a file on another machine, continues the session, and gives the messages that the service got. */
async function continued(arch: Architecture, content: string, options = {}) {
  const agent = await setUp(arch, { files: { "in.json": content } });
  expect(await agent.run(["-p", "/import in.json"], options)).toMatchObject({ stderr: "", status: 0 });
  agent.server.script(say("Yes."));
  expect((await agent.run(["-c", "-p", "Sure?"])).stdout).toBe("Yes.\n");
  return agent.server.requests[0].body.messages;
}

const ORIGINAL = [
  { content: [{ text: "What is it?" }] },
  { content: [{ text: "Looking." }, { name: "read_file", input: { path: "a.md" } }] },
  { content: [{ content: "1\t```\n2\tx\n3\t```" }] },
  { content: [{ text: "It is é." }] },
  { content: [{ text: "Sure?" }] },
];

describe.each(testArchitectures)("on %s", (arch) => {
  test("JSON goes out and comes back, and Markdown is for reading", async () => {
    const agent = await withSession(arch);
    for (const name of ["out.json", "out.md"]) await agent.run(["-c", "-p", `/export ${name}`]);
    expect(await continued(arch, `\ufeff${agent.read("out.json").replaceAll("\n", "\r\n")}`)).toMatchObject(ORIGINAL);
    expect(agent.read("out.md")).toMatch(/## User\n\nWhat is it\?\n\n## Assistant\n.*\n````\n1\t```.*It is é\.\n$/s);
    expect(statSync(agent.path("out.json")).mode & 0o777).toBe(0o600);
    expect((await agent.run(["-c", "-p", "/export a.md"])).stderr).toContain("exists already");
  });

  test("an encrypted export opens with OpenSSL's primitives, and with the password alone", async () => {
    const agent = await withSession(arch);
    await agent.run(["-c", "-p", "/export out.json --encrypt"], password("open sesame"));
    const envelope = JSON.parse(agent.read("out.json"));
    const [salt, nonce, data] = ["salt", "nonce", "data"].map((key) => Buffer.from(envelope[key], "base64"));
    const key = pbkdf2Sync("open sesame", salt, envelope.iterations, 32, "sha256");
    const decipher = createDecipheriv("chacha20-poly1305", key, nonce, { authTagLength: 16 });
    decipher.setAAD(Buffer.from(envelope.format), { plaintextLength: data.length - 16 }).setAuthTag(data.subarray(-16));
    const plain = Buffer.concat([decipher.update(data.subarray(0, -16)), decipher.final()]);
    expect(JSON.parse(plain.toString()).title).toBe("What is it?");
    expect(await continued("host", agent.read("out.json"), password("open sesame"))).toMatchObject(ORIGINAL);
  });

  test("OpenCode's export can be continued", async () => {
    const url = `data:image/png;base64,${png(1, 1).toString("base64")}`;
    const tool = (state: object) => ({
      type: "tool",
      callID: "call:0",
      tool: "read",
      state: { input: { a: 1 }, ...state },
    });
    const message = (id: string, role: string, ...parts: object[]) => ({ info: { id, role }, parts });
    const messages = [
      message("1", "user", { type: "text", text: "Look" }, { type: "file", mime: "image/png", url }),
      message(
        "2",
        "assistant",
        { type: "step-start" },
        { type: "reasoning", text: "Hm." },
        { type: "text", text: "" },
        tool({ status: "completed", output: "alpha" }),
        tool({ status: "error", error: "No such file" }),
        { type: "step-finish" },
        { type: "step-start" },
        { type: "text", text: "Again." },
        tool({ status: "running" }),
      ),
      message("3", "user", { type: "text", text: "Reverted" }),
    ];
    const info = { id: "ses_1", title: "Theirs", revert: { messageID: "3" } };
    expect(await continued(arch, JSON.stringify({ info, messages }))).toMatchObject([
      { content: [{ text: "Look" }, { type: "image" }] },
      { content: [{ name: "read" }, { name: "read" }] },
      { content: [{ content: "alpha" }, { content: "No such file", is_error: true }] },
      { content: [{ text: "Again." }, { input: { a: 1 } }] },
      { content: [{ is_error: true }] },
      { content: [{ text: "Sure?" }] },
    ]);
  });
});

test("a bad file is refused by its cause, and leaves no session", async () => {
  const source = await withSession("host");
  await source.run(["-c", "-p", "/export out.json --encrypt"], password("right"));
  const sealed = JSON.parse(source.read("out.json"));
  const agent = await setUp("host");
  for (const [content, cause] of [
    [sealed, "the password is wrong"],
    [{ ...sealed, iterations: 1e9 }, "damaged"],
    ['{"format": "codeosx-sess', "not a whole JSON export"],
    [{ name: "package" }, "neither OpenCode nor"],
    [{ format: "codeosx-session-1", messages: [1] }, "not in the expected form"],
    [{ format: "codeosx-session-1", messages: [{ role: "system", content: [] }] }, "message 1 has no valid role"],
  ]) {
    writeFileSync(agent.path("in.json"), typeof content === "string" ? content : JSON.stringify(content));
    expect(await agent.run(["-p", "/import in.json"], password("wrong"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  expect((await agent.run(["-p", "/list"])).stdout).toContain("No sessions");
});

test("a password that is typed is never shown", async () => {
  const agent = await withSession("host");
  const terminal = await openTerminal(agent, { args: ["-c"] });
  await terminal.press("/export out.json --encrypt\r");
  await terminal.see("Password?");
  await terminal.press("hunter2", "\r");
  await terminal.see("again?");
  await terminal.press("hunter2");
  await terminal.enter("", "Exported 4 messages");
  expect(terminal.raw().toString()).not.toContain("hunter2");
  expect(await continued("host", agent.read("out.json"), password("hunter2"))).toMatchObject(ORIGINAL);
});

test("an import pairs many calls with their results, and uses each result once", async () => {
  const ids = Array.from({ length: 50_000 }, (_, id) => id);
  const messages = [
    { role: "assistant", content: [...ids, 0].map((id) => ({ type: "tool_use", id })) },
    { role: "user", content: ids.map((id) => ({ type: "tool_result", tool_use_id: id, content: `${id}` })) },
  ];
  const agent = await setUp("host", { files: { "a.json": JSON.stringify({ format: "codeosx-session-1", messages }) } });
  expect((await agent.run(["-p", "/import a.json"])).status).toBe(0);
  const [[ending]] = await agent.query("SELECT substr(json, -300) FROM messages WHERE position = 3");
  expect(ending).toMatch(/"49999".*No result was recorded/);
});

test("the prompt continues what -p imported, though the folder has an earlier conversation", async () => {
  const messages = [{ role: "user", content: [{ type: "text", text: "From elsewhere" }] }];
  const agent = await setUp("host", { files: { "a.json": JSON.stringify({ format: "codeosx-session-1", messages }) } });
  agent.server.script(say("Done."));
  const earlier = await openTerminal(agent);
  await earlier.enter("From here", "Done.");
  await agent.run(["-p", "/import a.json"]);
  const terminal = await openTerminal(agent, { args: ["-c"] });
  await terminal.idle();
  expect(terminal.screen()).toContain('Session "Imported"');
});

test("an import says how many parts it could not read", async () => {
  const content = [{ type: "text", text: "See these." }, { type: "document" }, { type: "text" }, { type: "thinking" }];
  const file = JSON.stringify({ format: "codeosx-session-1", messages: [{ role: "user", content }] });
  const agent = await setUp("host", { files: { "in.json": file } });
  const { stderr, status } = await agent.run(["-p", "/import in.json"]);
  expect({ stderr, status }).toEqual({ stderr: expect.stringContaining("Left out 2 parts"), status: 0 });
});
