import { COMPACT_TOKENS } from "../config/core-settings.ts";
import { type ModelInfo, ProviderError } from "../providers/provider.ts";
import { followedBy } from "../sessions/history.ts";
import { type Block, noteBlock, spokenText, textOf, userMessage } from "../sessions/messages.ts";
import { clipMiddle } from "../text/format.ts";
import type { Conversation } from "./conversation.ts";
import { preparePrefix } from "./prefix.ts";
import { outputLimit, requestReply } from "./request.ts";

const INSTRUCTION = `Summarise this conversation so that the work can go on from your summary alone. Call no tool. Give \
the user's requests and constraints in their own words; decisions and their reasons; the files read and changed, with \
exact paths and names; what was run and how it ended; what is left to do, and the very next step.`;
const MAX_QUOTED_BLOCK = 4000;
const MAX_TRANSCRIPT = 200_000;

/** The size of context, in tokens, at which it is compacted. */
export function compactionThreshold(conversation: Conversation, model: ModelInfo): number {
  const settings = conversation.app.settings;
  return Math.min(settings.get(COMPACT_TOKENS), model.contextTokens - outputLimit(settings, model));
}

function describe(block: Block): string {
  if (block.type === "text") return block.text;
  if (block.type === "tool_use") return `[call ${block.name} ${JSON.stringify(block.input)}]`;
  return block.type === "tool_result" ? `[result ${textOf(block.content)}]` : "";
}

/** An abridged transcript, for a context that is too long to be sent even once more. */
function transcriptOf({ history, session }: Conversation, length: number): string {
  const entry = (position: number): string => {
    const message = history.message(position);
    const blocks = message?.content.map((block) => clipMiddle(describe(block), MAX_QUOTED_BLOCK)) ?? [];
    return `${message?.role}: ${blocks.join("\n")}\n\n`;
  };
  let latest = "";
  let position = session.head;
  while (position > history.start && latest.length < length) latest = entry(position--) + latest;
  return entry(history.start) + (position > history.start ? "[messages left out]\n\n" : "") + latest;
}

async function summarise(conversation: Conversation, instruction: string, signal: AbortSignal): Promise<string> {
  const { history, provider } = conversation;
  try {
    const reply = await requestReply(conversation, signal, () =>
      followedBy(history, userMessage(instruction), provider),
    );
    if (reply.stopReason !== "context_full") return textOf(reply.content);
  } catch (error) {
    if (!(error instanceof ProviderError) || error.remedy !== "compact") throw error;
  }
  const model = await conversation.describeModel(signal);
  const length = Math.min(MAX_TRANSCRIPT, model.contextTokens, history.byteLength >> 1);
  const abridged = userMessage(transcriptOf(conversation, length) + instruction);
  const reply = await requestReply(conversation, signal, () => followedBy(undefined, abridged, provider));
  return textOf(reply.content);
}

/** Replaces the context with a summary. The messages stay in the store. `focus` is the user's wish for it. */
export async function compact(
  conversation: Conversation,
  signal: AbortSignal,
  isMidTurn: boolean,
  focus = "",
): Promise<void> {
  conversation.emit({ type: "compacting" });
  const before = conversation.contextTokens;
  const summary = await summarise(conversation, `${INSTRUCTION} ${focus}`.trim(), signal);
  if (summary.trim() === "") throw new Error("The model gave no summary, so the conversation was left as it is.");
  let text = `The conversation so far was replaced by this summary:\n\n${summary}`;
  const prompt = isMidTurn ? conversation.history.message(conversation.history.lastOf("prompt")) : undefined;
  if (prompt) text += `\n\nCarry on with the user's latest request:\n\n${clipMiddle(spokenText(prompt), 8000)}`;
  conversation.append({ role: "user", content: [noteBlock(text)] }, "summary");
  await preparePrefix(conversation, signal, true);
  const notice = `Compacted the conversation from about ${before} to ${conversation.contextTokens} tokens.`;
  conversation.emit({ type: "notice", level: "info", text: notice });
}
