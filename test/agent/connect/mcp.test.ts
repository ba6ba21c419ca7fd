// biome-ignore-all lint/suspicious/noTemplateCurlyInString: .mcp.json names variables that way

import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { createServer as createEverything } from "@modelcontextprotocol/server-everything/dist/server/index.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { testArchitectures } from "../../support/index.ts";
import { serveHttp } from "../../system/support/network.ts";
import { call, reply, say, TEST_KEY, think } from "../support/harness.ts";
import type { Json } from "../support/request-rules.ts";
import { openTerminal, YES } from "../support/terminal.ts";
import { ALLOWED, official, own, runConformance, stdio, texts, withServers } from "./support/mcp.ts";
import { createModernServer } from "./support/modern-server.js";

/** server-everything over HTTP with sessions, on loopback alone. */
async function serveEverything(redirects: Record<string, string> = {}) {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  const seen: string[] = [];
  const url = await serveHttp(async (request, response) => {
    const location = redirects[request.url ?? ""];
    if (location) return response.writeHead(307, { location }).end();
    seen.push(`${request.method} ${request.headers.authorization}`);
    const id = request.headers["mcp-session-id"];
    let transport = sessions.get(String(id));
    if (id === undefined) {
      const fresh = randomUUID();
      const { server, cleanup } = createEverything();
      onTestFinished(() => cleanup(fresh));
      transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => fresh });
      sessions.set(fresh, transport);
      await server.connect(transport);
    }
    if (transport) await transport.handleRequest(request, response);
    else response.writeHead(404).end();
  });
  return { url, sessions, seen };
}

/** server-everything over the older transport, at /sse. */
function serveOldSse(endpoint = "/messages") {
  let transport: SSEServerTransport;
  return serveHttp(async (request, response) => {
    if (request.url?.startsWith("/messages")) return transport.handlePostMessage(request, response);
    if (request.method !== "GET") return response.writeHead(405).end();
    if (endpoint.startsWith("http")) {
      return response
        .writeHead(200, { "content-type": "text/event-stream" })
        .write(`event: endpoint\ndata: ${endpoint}\n\n`);
    }
    const { server, cleanup } = createEverything();
    transport = new SSEServerTransport(endpoint, response);
    onTestFinished(() => cleanup(transport.sessionId));
    await server.connect(transport);
  });
}

function serveModern(handler = createMcpHandler(createModernServer, { legacy: "reject" })) {
  return serveHttp(async (request, response) => {
    const options = { method: request.method, headers: request.headers as Json, body: await buffer(request) };
    const answer = await handler.fetch(new Request("http://127.0.0.1/", options));
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    Readable.from(answer.body ?? []).pipe(response);
  });
}

describe.each(testArchitectures)("on %s", (arch) => {
  test("tools and resources of the official servers, over stdio", async () => {
    const agent = await withServers(arch, {
      all: { ...stdio(official("server-everything")), env: { GIVEN: "${UNSET:-fallback}" } },
      fs: { type: "stdio", ...stdio(official("server-filesystem"), "."), autoApprove: [] },
    });
    const [sum, image, environment, file, refused, list, resource] = await agent.use(
      [
        call("mcp__all__get-sum", { a: 2, b: 3 }),
        call("mcp__all__get-tiny-image", {}),
        call("mcp__all__get-env", {}),
        call("mcp__fs__read_text_file", { path: agent.path("a.txt") }),
        call("mcp__fs__read_text_file", { path: agent.path("missing") }),
        call("mcp_resource", { server: "all" }),
        call("mcp_resource", { server: "all", uri: "demo://resource/dynamic/text/1" }),
      ],
      ALLOWED,
    );
    expect(sum.text).toContain("is 5");
    expect(image.text).toMatchObject([{ type: "text" }, { source: { media_type: "image/png" } }]);
    expect(JSON.parse(environment.text)).toMatchObject({ GIVEN: "fallback" });
    expect(environment.text).not.toMatch(new RegExp(`${TEST_KEY}|redacted`));
    expect([file.text, refused.isError]).toEqual(["alpha", true]);
    expect(list.text).toMatch(/static\/document.*dynamic\/text\/\{/s);
    expect(resource.text).toContain("Resource 1");
  });

  test("HTTP with sessions: a forgotten one is replaced, and the last is ended", async () => {
    const { url, sessions, seen } = await serveEverything();
    const all = { type: "http", url, headers: { Authorization: "Bearer ${TOKEN}" } };
    const agent = await withServers(arch, { all }, { TOKEN: "t" });
    agent.server.script(() => {
      sessions.clear();
      return reply(call("mcp__all__echo", { message: "é" }));
    }, say("Done."));
    await agent.run(["-p", "Go", ...ALLOWED]);
    expect(texts(agent.server.results())).toEqual(["Echo: é"]);
    expect(seen.at(-1)).toBe("DELETE Bearer t");
  });

  test("the older SSE transport, named or found out", async () => {
    const agent = await withServers(arch, {
      a: { type: "sse", url: await serveOldSse() },
      b: { url: await serveOldSse() },
    });
    const calls = ["a", "b"].map((name) => call(`mcp__${name}__echo`, { message: name }));
    expect(texts(await agent.use(calls, ALLOWED))).toEqual(["Echo: a", "Echo: b"]);
  });

  test.each(["stdio", "http"])("the protocol without a handshake, over %s", async (type) => {
    const m = type === "http" ? { url: await serveModern() } : stdio(own("modern-server.js"));
    const agent = await withServers(arch, { m });
    const calls = [
      call("mcp__m__greet", { city: "Zürich\r\nX: y" }),
      call("mcp__m__ask", {}),
      call("mcp_resource", { server: "m", uri: "note://one" }),
    ];
    expect(texts(await agent.use(calls, ALLOWED))).toEqual(["Hello, Zürich\r\nX: y", "Colour: bondi", "A note"]);
  });
});

test("a prompt is a slash command, a tool needs approval, and /mcp shows the state", async () => {
  const { url } = await serveEverything();
  const agent = await withServers("host", {
    all: { url },
    bad: { command: "no-such-program" },
    off: { disabled: true },
  });
  agent.server.script(reply(call("mcp__all__echo", { message: "x" })), say("Done."));
  const { stderr } = await agent.run(["-p", '/mcp__all__args-prompt "San Jose" CA', "--trust"]);
  expect(agent.server.requests[0].body.messages[0].content[0].text).toContain("San Jose, CA");
  expect(stderr).toMatch(/server bad failed.*allow rule tool\(mcp__all__echo\)/s);
  expect((await agent.run(["-p", "/mcp", "--trust"])).stdout).toMatch(
    /^all \(\d+ tools, 4 prompts, resources\): connected, protocol 2025-11-25\nbad .*not connected: .*ENOENT.*\n$/,
  );
});

test("a redirect or an endpoint is followed within the server's origin, and no further", async () => {
  const strays: unknown[] = [];
  const other = await serveHttp((request, response) => response.end(String(strays.push(request.url))));
  const { url } = await serveEverything({ "/near": "/mcp/", "/far": other });
  const agent = await withServers("host", {
    near: { url: `${url}/near` },
    far: { url: `${url}/far` },
    old: { type: "sse", url: await serveOldSse(other) },
  });
  expect((await agent.run(["-p", "/mcp", "--trust"])).stdout).toMatch(
    /^near .*: connected.*\nfar .*leads to http.*\nold .*leads to http/,
  );
  expect(strays).toEqual([]);
});

test("a server without a handshake announces a new tool", async () => {
  let hasGrown = false;
  const create = () => {
    const server = createModernServer();
    if (hasGrown) server.registerTool("grown", {}, () => ({ content: [{ type: "text", text: "Here" }] }));
    return server;
  };
  const handler = createMcpHandler(create, { legacy: "reject" });
  const agent = await withServers("host", { m: { url: await serveModern(handler) } });
  const terminal = await openTerminal(agent, { args: ALLOWED });
  agent.server.script(say("One."), reply(call("mcp__m__grown", {})), say("Two."));
  await terminal.enter("Go", "One.");
  hasGrown = true;
  handler.notify.toolsChanged();
  await terminal.press("Again");
  await terminal.enter("", "Two.");
  expect(texts(agent.server.results())).toEqual(["Here"]);
});

test.each(["false", "true"])("a tool that a call brings works in the same turn, with threads %s", async (threads) => {
  const agent = await withServers(
    "host",
    { u: stdio(own("unreliable-server.js")) },
    { CODEOSX_MESSAGE_THREADS: threads },
  );
  agent.server.script(reply(think("Grow."), call("mcp__u__grow", {})), reply(call("mcp__u__grown", {})), say("Done."));
  expect((await agent.run(["-p", "Go", ...ALLOWED])).stdout).toBe("Done.\n");
  expect(texts(agent.server.results())).toEqual(["call 2"]);
});

test("a server that dies or hangs costs one call, and one that was only slow keeps its state", async () => {
  const agent = await withServers("host", { u: stdio(own("unreliable-server.js")) }, { CODEOSX_MCP_TIMEOUT: "5" });
  const names = ["count", "ignore", "count", "die", "count", "freeze", "count"];
  const calls = names.map((name) => call(`mcp__u__${name}`, {}));
  expect(texts(await agent.use(calls, ALLOWED))).toEqual([
    "call 1",
    "No answer to tools/call came within 5 s.",
    "call 2",
    "The server ended (status 3). Out of cheese",
    "call 1",
    "No answer to tools/call came within 5 s.",
    "call 1",
  ]);
});

test("an answer is fetched again after the connection breaks, and the call is not repeated", async () => {
  const calls: number[] = [];
  const url = await serveHttp(async (request, response) => {
    const stream = () => response.writeHead(200, { "content-type": "text/event-stream" });
    const answer = (id: number, result: Json) => stream().end(`data: ${JSON.stringify({ id, result })}\n\n`);
    if (request.headers["last-event-id"] === "7")
      return answer(calls[0], { content: [{ type: "text", text: "late" }] });
    const { id, method } = JSON.parse(String(await buffer(request)));
    if (method === "initialize") return answer(id, { protocolVersion: "2025-11-25", capabilities: { tools: {} } });
    if (method !== "tools/call") return answer(id, { tools: [{ name: "slow", inputSchema: { type: "object" } }] });
    calls.push(id);
    stream().write("id: 7\nretry: 1\ndata:\n\n", () => response.socket?.end());
  });
  const agent = await withServers("host", { m: { url } });
  expect(texts(await agent.use([call("mcp__m__slow", {})], ALLOWED))).toEqual(["late"]);
  expect(calls).toHaveLength(1);
});

test("on a terminal: a form is filled in, new tools appear, and Ctrl-C ends a call", async () => {
  const agent = await withServers("host", { m: { url: await serveModern() }, u: stdio(own("unreliable-server.js")) });
  const terminal = await openTerminal(agent, { args: ALLOWED });
  agent.server.script(reply(call("mcp__u__grow", {}), call("mcp__m__ask", {})), say("Done."));
  await terminal.press("Go\r");
  await terminal.see("Pick one");
  await terminal.answer(/Esc no\?$/, YES);
  await terminal.see("colour:");
  await terminal.enter("2", "Done.");
  expect(agent.server.results()[1].text).toBe("Colour: graphite");
  agent.server.script(reply(call("mcp__u__grown", {}), call("mcp__u__freeze", {})));
  await terminal.press("More\r");
  await terminal.see("call 2");
  await terminal.press("\x03");
  await terminal.see("Interrupted");
  // Only an orderly exit ends the frozen server.
  await terminal.press("\x04");
  expect(await terminal.exited()).toMatchObject({ status: 0 });
});

test("a form's lists take several choices, by number or by name", async () => {
  const agent = await withServers("host", { m: { url: await serveModern() } });
  const terminal = await openTerminal(agent, { args: ALLOWED });
  agent.server.script(reply(call("mcp__m__order", {})), say("Done."));
  await terminal.press("Go\r");
  await terminal.see("Pick some");
  await terminal.answer(/Esc no\?$/, YES);
  await terminal.see("3. Rome");
  await terminal.press("2,3\r");
  await terminal.see("2. i386");
  await terminal.enter("i386, ppc", "Done.");
  expect(JSON.parse(agent.server.results()[0].text)).toEqual({
    cities: ["Paris, Texas", "Rome"],
    chips: ["i386", "ppc"],
  });
});

test.each(["initialize", "tools_call", "elicitation-sep1034-client-defaults", "sse-retry"])(
  "the conformance suite's client scenario %s",
  async (scenario) => {
    const agent = await withServers("host", { s: { url: "${SERVER_URL}" } });
    const { report, status } = await runConformance(agent, ["--scenario", scenario]);
    expect(report).toMatch(/Passed: ([1-9])\/\1, 0 failed/);
    expect(status).toBe(0);
  },
);
