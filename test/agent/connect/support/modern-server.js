// A server of the 2026 protocol alone, on the official SDK. Run as a program, it speaks over stdio.

import { acceptedContent, fromJsonSchema, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

export function createModernServer() {
  const server = new McpServer({ name: "modern", version: "1" });
  const answer = (text) => ({ content: [{ type: "text", text }] });
  const inputSchema = fromJsonSchema({
    type: "object",
    properties: { city: { type: "string", "x-mcp-header": "City" } },
  });
  server.registerTool("greet", { inputSchema }, ({ city }) => answer(`Hello, ${city}`));
  server.registerTool("ask", {}, ({ mcpReq }) => {
    const form = acceptedContent(mcpReq.inputResponses, "form");
    if (form) return answer(`Colour: ${form.colour}`);
    const oneOf = ["bondi", "graphite"].map((name) => ({ const: name, title: name }));
    const requestedSchema = { type: "object", properties: { colour: { type: "string", oneOf, default: "bondi" } } };
    return inputRequired({ inputRequests: { form: inputRequired.elicit({ message: "Pick one", requestedSchema }) } });
  });
  server.registerTool("order", {}, ({ mcpReq }) => {
    const form = acceptedContent(mcpReq.inputResponses, "form");
    if (form) return answer(JSON.stringify(form));
    const anyOf = ["ppc", "i386"].map((name) => ({ const: name, title: name }));
    const properties = {
      cities: { type: "array", items: { type: "string", enum: ["Oslo", "Paris, Texas", "Rome"] } },
      chips: { type: "array", items: { anyOf } },
    };
    const request = inputRequired.elicit({ message: "Pick some", requestedSchema: { type: "object", properties } });
    return inputRequired({ inputRequests: { form: request } });
  });
  server.registerResource("note", "note://one", {}, ({ href }) => ({ contents: [{ uri: href, text: "A note" }] }));
  return server;
}

if (process.argv[1] === import.meta.filename) serveStdio(createModernServer, { legacy: "reject" });
