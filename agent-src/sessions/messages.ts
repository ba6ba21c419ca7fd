// The stored form of a conversation. It is the Messages API's own, so that the usual case needs no translation.

export interface TextBlock {
  type: "text";
  text: string;
}

export type ImageType = "image/png" | "image/jpeg" | "image/gif" | "image/webp";

export interface ImageBlock {
  type: "image";
  source: { type: "base64"; media_type: ImageType; data: string };
}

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
}

export interface ToolResultBlock {
  type: "tool_result";
  tool_use_id: string;
  content: string | (TextBlock | ImageBlock)[];
  is_error?: boolean;
}

export type Block =
  TextBlock | ImageBlock | ThinkingBlock | RedactedThinkingBlock | ReasoningBlock | ToolUseBlock | ToolResultBlock;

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

/** What the user or the model said in a message, without our notes. */
export function spokenText(message: Message): string {
  return textOf(message.content.filter((block) => block.type === "text" && !block.text.startsWith("<codeosx-note>")));
}
