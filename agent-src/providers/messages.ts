// The stored form of a conversation. It is the Messages API's own, so that the usual case needs no translation.

import { messageOf } from "../errors.ts";
import { isRecord, isShallow } from "../schema/validate.ts";
import { clipMiddle } from "../text/format.ts";
import { compactJson, encodeJson, safeJson } from "../text/json.ts";

const MAX_QUOTED_INPUT = 1000;
/** A call goes back with every later request, so one too deep for the service's parser would end the session. */
const MAX_INPUT_DEPTH = 100;
const MAX_BLOCK_LENGTH = 16 * 1024 * 1024;

export interface TextBlock {
  type: "text";
  text: string;
}

export type ImageType = "image/png" | "image/jpeg" | "image/gif" | "image/webp";

export interface ImageBlock {
  type: "image";
  source: { type: "base64"; media_type: ImageType; data: string };
}

export interface DocumentBlock {
  type: "document";
  source: { type: "base64"; media_type: "application/pdf"; data: string };
}

export type MediaBlock = ImageBlock | DocumentBlock;

export interface ThinkingBlock {
  type: "thinking";
  thinking: string;
  signature: string;
}

export interface RedactedThinkingBlock {
  type: "redacted_thinking";
  data: string;
}

/** Reasoning that only the provider that made it can read. `kind` and `data` mean whatever that provider likes. */
export interface ReasoningBlock {
  type: "reasoning";
  kind: string;
  data: string;
}

export interface ToolUseBlock {
  type: "tool_use";
  id: string;
  name: string;
  input: unknown;
  /** The input as the model wrote it, if parsing lost something, such as digits. No service knows this field. */
  json?: string;
  /** Why the input could not be read, and so is empty. No service knows this field either. */
  fault?: string;
}

export interface ToolResultBlock {
  type: "tool_result";
  tool_use_id: string;
  content: string | (TextBlock | MediaBlock)[];
  is_error?: boolean;
}

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: unknown;
}

/** First in a reply, it has the change of tools that the model was told of just before. No service knows this block. */
export interface ToolChangesBlock {
  type: "tool_changes";
  /** One of these may replace a tool of its name. */
  added: ToolDefinition[];
  removed: string[];
}

export type Block =
  | TextBlock
  | MediaBlock
  | ThinkingBlock
  | RedactedThinkingBlock
  | ReasoningBlock
  | ToolUseBlock
  | ToolResultBlock
  | ToolChangesBlock;

export interface Message {
  role: "user" | "assistant";
  content: Block[];
}

export function textBlock(text: string): TextBlock {
  return { type: "text", text };
}

export function userMessage(text: string): Message {
  return { role: "user", content: [textBlock(text)] };
}

/** The text blocks of a message or a tool result, joined. */
export function textOf(content: string | readonly Block[]): string {
  if (typeof content === "string") return content;
  const parts: string[] = [];
  for (const block of content) if (block.type === "text") parts.push(block.text);
  return parts.join("\n\n");
}

/** The images and documents of a tool result. */
export function mediaOf({ content }: ToolResultBlock): MediaBlock[] {
  const media: MediaBlock[] = [];
  if (typeof content !== "string") for (const part of content) if (part.type !== "text") media.push(part);
  return media;
}

export function isMedia(block: Block): block is MediaBlock {
  return block.type === "image" || block.type === "document";
}

/** A streamed text or call with its next piece. */
export function withPiece(start: string, piece: string): string {
  if (start.length + piece.length > MAX_BLOCK_LENGTH)
    throw new Error("The service sent a text or a call of more than 16 MB.");
  return start + piece;
}

/** A call whose input the model wrote as `written`. */
export function callBlock(id: string, name: string, written: string): ToolUseBlock {
  const call: ToolUseBlock = { type: "tool_use", id, name, input: {} };
  try {
    const input: unknown = JSON.parse(written);
    if (!isRecord(input)) throw new Error("it is another kind of value");
    if (!isShallow(input, MAX_INPUT_DEPTH)) throw new Error(`it has over ${MAX_INPUT_DEPTH} levels`);
    const json = compactJson(written);
    if (json !== JSON.stringify(input)) call.json = json;
    call.input = input;
  } catch (error) {
    call.fault = `The input is not a valid JSON object (${messageOf(error)}): ${clipMiddle(written, MAX_QUOTED_INPUT)}`;
  }
  return call;
}

export function inputJsonOf({ input, json }: ToolUseBlock): string {
  return json === undefined ? encodeJson(input) : safeJson(json);
}

export function callsOf(message: Message): ToolUseBlock[] {
  const calls: ToolUseBlock[] = [];
  for (const block of message.content) if (block.type === "tool_use") calls.push(block);
  return calls;
}

export function isThinking(block: Block): boolean {
  return block.type === "thinking" || block.type === "redacted_thinking" || block.type === "reasoning";
}

/** Words from codeosx itself, set apart from the user's. */
export function noteBlock(text: string): TextBlock {
  return textBlock(`<codeosx-note>${text}</codeosx-note>`);
}

export function isNote(block: Block): boolean {
  return block.type === "text" && block.text.startsWith("<codeosx-note>");
}

/** What the user or the model said in a message, without our notes. */
export function spokenText(message: Message): string {
  return textOf(message.content.filter((block) => !isNote(block)));
}
