// An MCP server over stdio that prints a banner, lists its tools a page at a time, and fails on request.

import { createInterface } from "node:readline";

const names = ["count", "die", "ignore", "freeze", "grow"];
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n`);
let calls = 0;

console.log("Starting up...");
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") {
    send({ id, result: { protocolVersion: "2024-11-05", capabilities: { tools: {} } } });
  } else if (method === "tools/list") {
    const page = Number(params.cursor ?? 0);
    const tools = [
      { name: names[page], inputSchema: { type: "object", anyOf: [], nullable: true } },
      { name: "malformed", description: 1 },
    ];
    send({ id, result: { tools, nextCursor: page + 1 < names.length ? String(page + 1) : undefined } });
  } else if (params?.name === "die") {
    console.error("Out of cheese");
    process.exit(3);
  } else if (params?.name === "freeze") {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  } else if (id !== undefined && params?.name !== "ignore") {
    if (params?.name === "grow") {
      names.push("grown");
      send({ method: "notifications/tools/list_changed" });
    }
    if (method === "tools/call") calls++;
    send({ id, result: { content: [{ type: "text", text: `call ${calls}` }] } });
  }
}
