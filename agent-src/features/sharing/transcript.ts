// A session as it is exported, and the reading of one that may come from anywhere.

import {
  type Block,
  callBlock,
  inputJsonOf,
  isMedia,
  type MediaBlock,
  type Message,
  type TextBlock,
  type ToolResultBlock,
  textBlock,
  textOf,
} from "../../providers/messages.ts";
import { toolName } from "../../schema/foreign.ts";
import { isRecord } from "../../schema/validate.ts";
import type { MessageKind } from "../../sessions/history.ts";
import type { Session } from "../../sessions/session.ts";
import { unlessDamaged } from "../../sessions/store.ts";
import { encodeJson } from "../../text/json.ts";
import { redact } from "../../text/redact.ts";
import { sanitize } from "../../text/sanitize.ts";
import { pdfFromBase64 } from "../../tools/documents.ts";
import { imageFromBase64 } from "../../tools/images.ts";

export const FORMAT = "codeosx-session-1";

export interface Entry extends Message {
  kind: MessageKind;
}

/** Takes the pieces of an export in turn, so that a long session is never in memory all at once. */
export type Writer = (text: string) => void;

function eachEntry({ store, id, head }: Session, visit: (entry: Entry) => void): void {
  const sql = "SELECT kind, json FROM messages WHERE session = ? AND position <= ? ORDER BY position";
  store.database.each(sql, [id, head], (row) => {
    const { role, content } = unlessDamaged(() => JSON.parse(row.text(1)) as Message);
    visit({ kind: row.text(0) as MessageKind, role, content });
  });
}

export function writeJson(session: Session, write: Writer): void {
  const { title, agent, state } = session;
  const head = encodeJson({ format: FORMAT, title, agent, provider: state.provider, model: state.model });
  write(`${head.slice(0, -1)},"messages":[`);
  let separator = "\n";
  eachEntry(session, (entry) => {
    write(separator + encodeJson(entry));
    separator = ",\n";
  });
  write("\n]}\n");
}

/** The fence is longer than any run of backticks inside it. */
function fenced(text: string): string {
  let fence = "```";
  for (const run of text.match(/`{3,}/g) ?? []) if (run.length >= fence.length) fence = `${run}\``;
  return `${fence}\n${text}\n${fence}`;
}

export function writeMarkdown(session: Session, write: Writer): void {
  write(sanitize(redact(`# ${session.title}\n`)));
  let speaker = "";
  eachEntry(session, ({ kind, role, content }) => {
    const parts: string[] = [];
    const next =
      kind === "summary"
        ? "Summary"
        : kind === "prompt" || kind === "steering"
          ? "User"
          : role === "assistant"
            ? "Assistant"
            : speaker;
    if (next !== speaker) parts.push(`## ${next}`);
    speaker = next;
    for (const block of content) {
      if (block.type === "text") parts.push(block.text);
      else if (block.type === "image") parts.push("(an image)");
      else if (block.type === "document") parts.push("(a PDF)");
      else if (block.type === "tool_use") parts.push(`Call of \`${block.name}\`:`, fenced(inputJsonOf(block)));
      else if (block.type === "tool_result")
        parts.push(block.is_error ? "Error:" : "Result:", fenced(textOf(block.content)));
    }
    for (const part of parts) write(sanitize(redact(`\n${part}\n`)));
  });
}

export function recordsIn(value: unknown): Record<string, unknown>[] {
  if (!Array.isArray(value) || !value.every(isRecord)) throw new Error("its messages are not in the expected form");
  return value;
}

export interface Rebuilt {
  entries: Entry[];
  /** How many blocks were of an unknown sort, or unreadable. */
  leftOut: number;
}

/** The text, images and PDFs among some blocks, less any that a service would refuse. */
function plainBlocks(content: unknown, rebuilt: Rebuilt): (TextBlock | MediaBlock)[] {
  const blocks: (TextBlock | MediaBlock)[] = [];
  for (const { type, text, source } of recordsIn(
    typeof content === "string" ? [{ type: "text", text: content }] : content,
  )) {
    const data = isRecord(source) ? String(source.data) : "";
    const media = type === "image" ? imageFromBase64(data) : type === "document" ? pdfFromBase64(data) : undefined;
    if (media) blocks.push(media);
    else if (type === "text" && typeof text === "string") {
      if (text.trim() !== "") blocks.push(textBlock(text));
    } else if (!/^tool_(use|result|changes)$|thinking|reasoning/.test(String(type))) rebuilt.leftOut++;
  }
  return blocks;
}

/**
 * Builds messages afresh from those of a file, so that the session can be continued whatever the file held. Thinking is
 * left out, since it is bound to a prompt that is not ours; each call gets a new id, and exactly one result.
 */
export function rebuild(messages: Record<string, unknown>[]): Rebuilt {
  const rebuilt: Rebuilt = { entries: [], leftOut: 0 };
  const { entries } = rebuilt;
  let callCount = 0;
  messages.forEach(({ role, kind, content }, index) => {
    if (role !== "user" && role !== "assistant") throw new Error(`message ${index + 1} has no valid role`);
    const blocks: Block[] = plainBlocks(content, rebuilt).filter((block) => role === "user" || block.type === "text");
    const results: Block[] = [];
    let answers: Map<unknown, Record<string, unknown>> | undefined;
    for (const { type, id, name, input, json } of role === "assistant" ? recordsIn(content) : []) {
      if (type !== "tool_use") continue;
      const newId = `imported_${++callCount}`;
      const written = typeof json === "string" ? json : JSON.stringify(input ?? {});
      blocks.push(callBlock(newId, toolName(String(name)) || "tool", written));
      answers ??= new Map(recordsIn(messages.at(index + 1)?.content ?? []).map((each) => [each.tool_use_id, each]));
      const answer = answers.get(id);
      // Calls that shared an id would each get a copy of one large result.
      answers.delete(id);
      const parts = plainBlocks(answer ? (answer.content ?? "") : "No result was recorded.", rebuilt);
      const result: ToolResultBlock = {
        type: "tool_result",
        tool_use_id: newId,
        content: textOf(parts) || "(no output)",
      };
      if (parts.some(isMedia)) result.content = parts;
      if (answer === undefined || answer.is_error === true) result.is_error = true;
      results.push(result);
    }
    if (blocks.length === 0) return;
    if (entries.length === 0 && role === "assistant") {
      entries.push({ kind: "prompt", role: "user", content: [textBlock("(The start is missing.)")] });
    }
    entries.push({
      kind: role === "user" && (kind === "prompt" || kind === "steering" || kind === "summary") ? kind : "step",
      role,
      content: blocks,
    });
    if (results.length > 0) entries.push({ kind: "step", role: "user", content: results });
  });
  return rebuilt;
}
