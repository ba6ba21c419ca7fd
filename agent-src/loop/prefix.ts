// Thinking signatures and the prompt cache are bound to the system prompt and the tools. So a session keeps both, and
// when they have to change, its earlier thinking is dropped once and for all.

import { DROP_THINKING } from "../sessions/history.ts";
import { encodeJson } from "../text/json.ts";
import type { Conversation } from "./conversation.ts";
import { buildSystemPrompt } from "./prompt/system.ts";

/** Call it before a turn. With `refresh`, the system prompt is written anew, as is right after a compaction. */
export async function preparePrefix(conversation: Conversation, signal: AbortSignal, refresh = false): Promise<void> {
  const { app, session, provider } = conversation;
  const isFresh = refresh || session.head === 0;
  const storedSystem = session.readPrompt("system");
  const storedTools = session.readPrompt("tools") ?? "";
  // A switch to an agent with fewer tools leaves the list alone: dispatch enforces the difference.
  const wasOffered = (name: string): boolean => !isFresh && storedTools.includes(`{"name":${JSON.stringify(name)},`);
  const available = (await app.tools(signal)).filter((tool) => tool.offeredTo?.(conversation) ?? true);
  conversation.tools = available.filter((tool) => conversation.hasTool(tool.name) || wasOffered(tool.name));
  const definitions = conversation.tools.map(({ name, description, input }) => ({
    name,
    description,
    input_schema: input.json,
  }));
  const tools = encodeJson(definitions);
  const system = isFresh || storedSystem === undefined ? await buildSystemPrompt(conversation, signal) : storedSystem;
  conversation.system = system;
  conversation.encodedTools = provider.encodeTools(definitions);
  if (isFresh) session.state.announcedAgent = "";
  if (system === storedSystem && tools === storedTools && session.state.format === provider.format) return;
  if (session.head > 0) conversation.history.reencode(provider, DROP_THINKING);
  session.state.format = provider.format;
  session.commit(() => {
    session.writePrompt("system", system);
    session.writePrompt("tools", tools);
  });
}
