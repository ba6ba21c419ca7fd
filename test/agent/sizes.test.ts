// Each input just under its limit, where quadratic time would not finish, and just over it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { isSoak } from "../support/index.ts";
import { serveHttp } from "../system/support/network.ts";
import { type Agent, call, eventsOf, reply, say, setUp, startStream } from "./support/harness.ts";

const KB = 1024;
const MB = KB * KB;
const STEPS = isSoak ? 5000 : 300;

const filled = (unit: string, size: number) => unit.repeat(size / Buffer.byteLength(unit));
const peakOf = (pid) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * KB;

/** Gives all that codeosx said to the user and to the model about its first calls. */
async function outcomeOf(agent: Agent, calls, args = ["-p", "Go"], input?: string): Promise<string> {
  if (calls.length > 0) agent.server.script(reply(...calls));
  agent.server.otherwise = { content: ["Done."], inputTokens: 10 };
  const { stdout, stderr, signal } = await agent.run([...args, "--yes", "--trust"], { input });
  expect(signal).toBeUndefined();
  return stdout + stderr + JSON.stringify(calls.length > 0 ? agent.server.results() : "");
}

const withFile = (name: string, text: (size: number) => string, args?: string[]) => async (size: number) =>
  outcomeOf(await setUp("host", { files: { [name]: text(size) } }), [], args);

const exportOf = (size: number) => {
  const turn = ["user", "assistant"].map((role) => ({ role, content: [{ type: "text", text: "word ".repeat(2000) }] }));
  const messages = Array(Math.floor(size / JSON.stringify(turn).length))
    .fill(turn)
    .flat();
  return JSON.stringify({ format: "codeosx-session-1", messages });
};

async function withEvent(size: number) {
  const agent = await setUp("host");
  const padding = { type: "novelty", padding: "x".repeat(size) };
  agent.server.script(({ body, response }) => startStream(response, [padding, ...eventsOf(say("Done."), body)]).end());
  return outcomeOf(agent, []);
}

async function withPage(size: number) {
  const page = filled("<ul><li>One <a href='/x'>link</a> &amp; more</ul>\n", size);
  const url = await serveHttp((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(page));
  return outcomeOf(await setUp("host"), [call("web_fetch", { url })]);
}

async function withMcpMessage(size: number) {
  const server = `require("readline").createInterface(process.stdin).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    const result = { protocolVersion: "2025-11-25", capabilities: { tools: {} }, tools: [{ name: "t", inputSchema: {} }] };
    if (method === "tools/call") result.content = [{ type: "text", text: "word ".repeat(${size} / 5) }];
    console.log(JSON.stringify(method === "server/discover" ? { id, error: { code: -32601 } } : { id, result }));
  });`;
  const mcpServers = { m: { command: process.execPath, args: ["-e", server] } };
  const agent = await setUp("host", { files: { ".mcp.json": JSON.stringify({ mcpServers }) } });
  return outcomeOf(agent, [call("mcp__m__t", {})]);
}

async function withCall(size: number) {
  const agent = await setUp("host");
  agent.server.script(({ body, response }) => {
    const events = eventsOf(reply(call("todos_read", {})), body);
    const delta = { type: "input_json_delta", partial_json: " ".repeat(size / 100) };
    const padding = Array(100).fill({ type: "content_block_delta", index: 0, delta });
    const start = events.findIndex(({ type }) => type === "content_block_delta");
    startStream(response, events.toSpliced(start, 0, ...padding)).end();
  });
  return outcomeOf(agent, []);
}

async function withLevels(levels: number) {
  const input = JSON.parse(`${'{"a":'.repeat(levels)}1${"}".repeat(levels)}`);
  return outcomeOf(await setUp("host"), [call("todos_read", input)]);
}

// The deny rule shows that the gate read to the end.
const withCommand = async (size: number) =>
  outcomeOf(await setUp("host", { env: { CODEOSX_DENY: '["bash(rm)"]' } }), [
    call("bash", { command: `${filled(`tee ${"x".repeat(50)} | `, size)}rm x` }),
  ]);
const withScript = async (size: number) =>
  outcomeOf(await setUp("host"), [
    call("code_mode", { code: `let n = 0;${filled("n += 1; // One more step on the way.\n", size)}return "ran"` }),
  ]);
const withPattern = async (size: number) =>
  outcomeOf(await setUp("host", { files: { f: "" } }), [call("find_files", { pattern: filled("?*", size) })]);
const withInput = async (size: number) =>
  outcomeOf(await setUp("host"), [], ["-p", "/list"], filled("a line of a log\n", size));
const rules = (size: number) => `{"deny": [${filled('"bash(rm -r)",\n', size)}]}`;
const skill = (size: number) => `---\ndescription: >\n${filled("  Long.\n", size)}---\nText`;

test.each([
  ["a settings file", MB, withFile(".codeosx.json", rules), /^Done/, /larger than 1 MB/],
  ["instructions", 256 * KB, withFile("AGENTS.md", (size) => filled("A rule.\r\n", size)), /^Done\.\n""$/, /256 KB/],
  ["a skill", 256 * KB, withFile(".claude/skills/a/SKILL.md", skill), /^Done\.\n""$/, /256 KB/],
  ["an import", 32 * MB, withFile("in.json", exportOf, ["-p", "/import in.json"]), /Imported/, /32 MB/],
  ["standard input", 10 * MB, withInput, /^(?!.*larger than)/s, /larger than 10 MB/],
  ["a streamed event", 16 * MB, withEvent, /^Done/, /more than 16 MB/],
  ["a streamed call", 16 * MB, withCall, /^Done/, /more than 16 MB/],
  ["a call's nesting", 100, withLevels, /a is not known/, /over 100 levels/],
  ["a command", MB, withCommand, /deny rules/, /over 1 MB/],
  ["an MCP message", 16 * MB, withMcpMessage, /word word/, /more than 16 MB/],
  ["a web page", 10 * MB, withPage, /One link </, /larger than 10 MB/],
  ["a script", 500_000, withScript, /"ran"/, /500,?000/],
  ["a glob", 4096, withPattern, /No files/, /4,?096/],
])("%s is taken below its limit and refused above it", async (_, limit, outcomeAt, taken, refused) => {
  expect(await outcomeAt(Math.floor(limit * 0.97))).toMatch(taken);
  expect(await outcomeAt(Math.floor(limit * 1.03))).toMatch(refused);
});

describe.skipIf(process.platform !== "linux")("memory", () => {
  test("for a loose edit of a large file is a few times its size", async () => {
    const agent = await setUp("host");
    const half = filled("int value = other + 1; /* \u201cnote\u201d */ \r\n", 4 * MB);
    writeFileSync(agent.path("f"), `${half}it\u2019s \r\nhere${half}`);
    let peak = Number.NaN;
    agent.server.script(
      reply(call("edit_file", { path: "f", edits: [{ old_text: "it's\nhere", new_text: "a\nb" }] })),
      () => {
        peak = peakOf(child.pid);
        return say("Done.");
      },
    );
    const { child, exited } = await agent.start(["-p", "Go"]);
    await exited;
    expect(agent.read("f") === `${half}a\r\nb${half}`).toBe(true);
    expect(peak).toBeLessThan(48 * MB);
  });

  test("and descriptors do not grow over a long run", async () => {
    const env = { CODEOSX_MAX_ITERATIONS: "9999", CODEOSX_COMPACT_TOKENS: "30000" };
    const agent = await setUp("host", { files: { f: "a line\n".repeat(150) }, env });
    const work = (step: number) => {
      if (step % 10 === 0) return call("bash", { command: "echo hi" });
      if (step % 10 === 5) return call("write_file", { path: "g", content: `${step}` });
      return step % 10 === 7 ? call("grep", { pattern: "^b" }) : call("read_file", { path: "f" });
    };
    const samples = [];
    let steps = 0;
    agent.server.answerLongRun(() => {
      if (++steps === STEPS / 2 || steps === STEPS) {
        samples.push({ peak: peakOf(child.pid), descriptors: readdirSync(`/proc/${child.pid}/fd`).length });
      }
      return steps < STEPS ? ["So far.", work(steps)] : ["Done."];
    });
    const { child, exited } = await agent.start(["-p", "Go", "--yes"]);
    expect((await exited)[0]).toBe(0);
    expect(samples[1].descriptors).toBe(samples[0].descriptors);
    expect(samples[1].peak - samples[0].peak).toBeLessThan(512 * KB);
  });
});
