// Offers MCP tools and resources to the model, and MCP prompts to the user as slash commands.

import type { App } from "../../loop/app.ts";
import type { Command, CommandContext, Feature } from "../../loop/feature.ts";
import { defineLoopTool, type LoopTool } from "../../loop/tool.ts";
import { type Fields, RpcError, verbatim, verbatimJson } from "../../net/rpc.ts";
import type { ImageBlock } from "../../providers/messages.ts";
import { distinctNames, foreignSchema, toolName } from "../../schema/foreign.ts";
import { object, oneOf, optional, string } from "../../schema/schema.ts";
import { splitArguments } from "../../text/arguments.ts";
import { clip, oneLine, plural } from "../../text/format.ts";
import { encodeJson, renameMembers } from "../../text/json.ts";
import { imageFromBase64 } from "../../tools/images.ts";
import { type ToolResult, writtenInput } from "../../tools/tool.ts";
import { type Listed, McpClient } from "./client.ts";
import { MCP_SERVERS, MCP_TIMEOUT, type ServerConfig } from "./settings.ts";

const MAX_DESCRIPTION = 2000;

/** A piece of a result or of a prompt, or the contents of a resource. */
interface Content {
  type?: string;
  text?: string | null;
  data?: string;
  blob?: string;
  mimeType?: string | null;
  uri?: string;
  resource?: Content;
}

let clients: McpClient[] = [];

function present(contents: Content[]): ToolResult {
  const lines: string[] = [];
  const images: ImageBlock[] = [];
  for (const content of contents) {
    const { type, text, data, blob, mimeType, uri } = content.resource ?? content;
    const image = mimeType?.startsWith("image/") ? imageFromBase64(data ?? blob ?? "") : undefined;
    if (image) images.push(image);
    const note = type === "resource_link" ? "a link" : image ? "attached" : "which cannot be shown";
    lines.push(text ?? `[${uri ?? type}: ${mimeType ?? "data"}, ${note}]`);
  }
  return { text: lines.join("\n"), images };
}

/** A tool or a prompt, with a name that no other has. */
interface Offer {
  client: McpClient;
  listed: Listed;
  name: string;
}

function fullName(client: McpClient, listed: Listed): string {
  return `mcp__${client.name}__${listed.name}`;
}

function offersOf(listOf: (client: McpClient) => Listed[]): Offer[] {
  const offers = clients.flatMap((client) =>
    listOf(client).map((listed): Offer => ({ client, listed, name: fullName(client, listed) })),
  );
  const names = distinctNames(
    offers.map(({ name }) => name),
    toolName,
  );
  return offers.map(({ client, listed }, i): Offer => ({ client, listed, name: names[i] }));
}

function serverTool({ client, listed, name }: Offer): LoopTool {
  const schema = foreignSchema(listed.inputSchema);
  const plainName = toolName(fullName(client, listed));
  return {
    name,
    description: clip(listed.description || listed.name, MAX_DESCRIPTION),
    input: schema,
    unchecked: true,
    summarize: (input) => encodeJson(input),
    async run(input, context) {
      const json = renameMembers(writtenInput(input, context), schema.ownKeys);
      // A rule that restricts the tool by its own name must hold although another has taken that.
      if (name !== plainName) await context.app.gate.checkRestricted("tool", plainName, json, context);
      await context.app.gate.checkNamed("tool", name, json, context);
      const params = { name: listed.name, arguments: verbatim(json) };
      const request = (): Promise<Fields> => client.request("tools/call", params, context.signal);
      // A server on this machine may change files, as a command does.
      const answer = await (client.config.url ? request() : context.app.watcher.during(context.conversation, request));
      const contents = (answer.content ?? []) as Content[];
      const result = present(contents);
      // Text stands for the structured result too, if there is any. The oldest protocol has only toolResult.
      const { structuredContent, toolResult } = answer;
      const structured = verbatimJson(structuredContent);
      if (structured !== undefined && !contents.some(({ text }) => text)) {
        result.text = `${structured}\n${result.text}`.trimEnd();
      }
      if (toolResult !== undefined) result.text ||= encodeJson(toolResult);
      result.isError = answer.isError === true;
      return result;
    },
  };
}

async function listResources(client: McpClient, signal: AbortSignal): Promise<string> {
  let warnings = "";
  const warn = (text: string): void => {
    warnings += `\n[${text}]`;
  };
  const resources = await client.list("resources/list", "resources", signal, warn);
  try {
    resources.push(...(await client.list("resources/templates/list", "resourceTemplates", signal, warn)));
  } catch (error) {
    // A server need not have templates.
    if (!(error instanceof RpcError)) throw error;
  }
  const rows = resources.map(
    (each) => `${each.uri ?? each.uriTemplate} ${oneLine(each.description ?? each.name, 200)}`,
  );
  return rows.join("\n") + warnings;
}

function resourceTool(owners: McpClient[]): LoopTool {
  const names = owners.map((client) => client.name);
  return defineLoopTool({
    name: "mcp_resource",
    description: "Read a resource of an MCP server, or without a uri list its resources.",
    input: object({ server: oneOf(names), uri: optional(string()) }),
    summarize: ({ server, uri }) => `${server} ${uri ?? ""}`,
    async run({ server, uri }, context) {
      const client = owners[names.indexOf(server)];
      await context.app.gate.checkNamed("tool", toolName(`mcp__${server}__resource`), uri ?? "(the list)", context);
      if (!uri) return listResources(client, context.signal);
      return present((await client.request("resources/read", { uri }, context.signal)).contents as Content[]);
    },
  });
}

function promptCommand({ client, listed: prompt, name }: Offer): Command {
  const parameters = prompt.arguments ?? [];
  const usage = parameters.map((each) => (each.required ? each.name : `[${each.name}]`).toUpperCase()).join(" ");
  return {
    name,
    usage,
    description: oneLine(prompt.description ?? "", 100),
    async run(argument, { app, send, signal }) {
      const words = splitArguments(argument);
      const values: Fields = {};
      parameters.forEach((parameter, i) => {
        const value = words.slice(i, i === parameters.length - 1 ? words.length : i + 1).join(" ");
        if (value !== "") values[parameter.name] = value;
        else if (parameter.required) throw new Error(`Usage: /${name} ${usage}`);
      });
      const answer = await client.request("prompts/get", { name: prompt.name, arguments: values }, signal);
      const { text, images } = present((answer.messages as { content: Content }[]).map((message) => message.content));
      if (text.trim() === "") throw new Error("The server gave an empty prompt.");
      if (images?.length) app.notice(`Only the prompt's text is sent, without its ${plural(images.length, "image")}.`);
      await send(text);
    },
  };
}

async function refreshAll(signal: AbortSignal): Promise<void> {
  for (const refreshed of clients.map((client) => client.refresh(signal))) await refreshed;
  signal.throwIfAborted();
}

async function showServers(argument: string, { print, signal }: CommandContext): Promise<void> {
  if (argument !== "") {
    const verb = /^(login|logout) +/.exec(argument);
    const name = argument.slice(verb?.[0].length ?? 0);
    const client = clients.find((each) => each.name === name);
    if (client === undefined) throw new Error(`There is no MCP server "${name}".`);
    if (verb?.[1] === "logout") {
      await client.logOut();
      print(`The tokens for ${name} are forgotten.`);
      return;
    }
    if (verb) {
      await client.logIn(signal);
      if (client.problem !== undefined) throw new Error(`${name} is not connected.`);
    } else {
      await client.restart();
    }
  }
  await refreshAll(signal);
  if (clients.length === 0) print("No MCP servers are in use. Name some in .mcp.json, and trust the project.");
  for (const { name, state, tools, prompts, hasResources } of clients) {
    const offers = `${plural(tools.length, "tool")}, ${plural(prompts.length, "prompt")}${hasResources ? ", resources" : ""}`;
    print(`${name} (${offers}): ${state}`);
  }
}

export const mcpFeature: Feature = {
  settings: [MCP_SERVERS, MCP_TIMEOUT],
  start(app: App) {
    const enabled = app.settings.entries(MCP_SERVERS).filter(([, config]) => !(config as ServerConfig).disabled);
    clients = enabled.map(([name, config, folder]) => new McpClient(name, config as ServerConfig, folder, app));
  },
  toolNames: () =>
    clients
      .flatMap(({ name, tools }) => {
        if (tools.length === 0) return [`${toolName(`mcp__${name}`)}__*`];
        return [toolName(`mcp__${name}__resource`)];
      })
      .concat(offersOf((client) => client.tools).map(({ name }) => name)),
  hasStaleTools: () => clients.some((client) => client.needsListing),
  async tools(_app, signal) {
    await refreshAll(signal);
    const tools = offersOf((client) => client.tools).map(serverTool);
    const owners = clients.filter((client) => client.hasResources);
    if (owners.length > 0) tools.push(resourceTool(owners));
    return tools;
  },
  prompt: () =>
    clients
      .filter((client) => client.instructions !== "")
      .map(
        ({ name, instructions }) => `The MCP server ${name} says of its tools:\n${clip(instructions, MAX_DESCRIPTION)}`,
      )
      .join("\n\n"),
  commands() {
    const commands: Command[] = [
      {
        name: "mcp",
        usage: "[[login|logout] SERVER]",
        description: "show the MCP servers, or restart one",
        run: showServers,
      },
    ];
    return commands.concat(offersOf((client) => client.prompts).map(promptCommand));
  },
  async stop() {
    for (const closed of clients.map((client) => client.close())) await closed;
  },
};
