// Only a deliberate key answers a question.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { testArchitectures } from "../../support/index.ts";
import { bash } from "../support/calls.ts";
import { call, reply, say, setUp } from "../support/harness.ts";
import { NO, openTerminal, YES } from "../support/terminal.ts";

describe.each(testArchitectures)("on %s", (arch) => {
  test("prose at an approval stays in the draft, however it is typed", async () => {
    const agent = await setUp(arch, { files: { "keep.txt": "" } });
    agent.server.script(reply(bash("rm keep.txt")), say("Kept."), say("Noted."));
    const terminal = await openTerminal(agent);
    await terminal.press("Go\r");
    await terminal.see("Ctrl-O yes");
    await sleep(1000);
    await terminal.press(..."and y", "\r", "yes\r", "\x1b[200~a\x0f\r\x1b[201~", "log\x0f\x14 text");
    await terminal.see(/Esc no\?\n> and y\n {2}yes\n {2}a\n {2}log text$/);
    await terminal.answer("Esc no?", NO);
    await terminal.see(/Kept\.\n\n> and y\n/);
    await terminal.enter("", "Noted.");
    expect(existsSync(agent.path("keep.txt"))).toBe(true);
    expect(agent.server.requests.at(-1).body.messages.at(-1).content.at(-1).text).toBe("and y\nyes\na\nlog text");
  });

  test("prose does not trust a project, nor does a key that was pressed before the question", async () => {
    const agent = await setUp(arch, { files: { ".codeosx.json": '{"allow": ["bash"]}' } });
    const wrap = (command) => ["sh", "-c", 'stty -iexten; echo Soon; sleep 0.5; exec "$@"', "sh", ...command];
    const terminal = await openTerminal(agent, { wrap, ready: "Soon" });
    await terminal.press(YES);
    await terminal.see("Trust this project?");
    await terminal.press(..."yes");
    await terminal.answer(/Esc no\?\n> yes$/, NO);
    await terminal.see(/not trusted.*\n> yes$/s);
  });
});

test("a question from the model waits while there is a draft", async () => {
  const agent = await setUp("host");
  const ask = call("ask_user", { questions: [{ question: "Which?", options: [{ label: "Red" }] }] });
  agent.server.script(reply(bash("sleep 0.5"), ask), say("Thanks."));
  const terminal = await openTerminal(agent, { args: ["--yes"] });
  await terminal.press("Go\r", "use ");
  await terminal.see("Ctrl-O to answer");
  await terminal.press("1");
  await terminal.answer("> use 1", YES);
  await terminal.press("1\r");
  await terminal.see(/Thanks\.\n\n> use 1$/);
  expect(agent.server.results()[1].text).toBe("Which?\nAnswer: Red");
});

test("a key that is held does not answer the next question", async () => {
  const agent = await setUp("host");
  agent.server.script(reply(bash("touch a"), bash("touch b")), say("Done."));
  const terminal = await openTerminal(agent);
  await terminal.press("Go\r");
  await terminal.answer("touch a", YES);
  await sleep(150);
  await terminal.press(YES);
  await terminal.answer(/touch b.*no\?$/s, NO);
  await terminal.see("Done.");
  expect(["a", "b"].map((name) => existsSync(agent.path(name)))).toEqual([true, false]);
});
