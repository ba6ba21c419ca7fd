import type { App } from "../loop/app.ts";
import type { Conversation } from "../loop/conversation.ts";
import type { Schema } from "../schema/schema.ts";
import type { ImageBlock, ToolUseBlock } from "../sessions/messages.ts";
import { encodeJson } from "../text/json.ts";

export interface ToolContext {
  readonly app: App;
  readonly conversation: Conversation;
  /** Aborts when the user interrupts. */
  readonly signal: AbortSignal;
  /** The model's call. A script's operations have none. */
  readonly call?: ToolUseBlock;
}

export interface ToolResult {
  /** What the model reads. */
  text: string;
  isError?: boolean;
  images?: ImageBlock[];
  /** A unified diff, for the user alone. */
  diff?: string;
  /** What to show the user in place of the start of `text`. */
  display?: string;
  /** The real path of a file that the call changed. */
  changedPath?: string;
}

/** A tool fails by throwing an Error whose message tells the model what to do next. */
export interface Tool<Input = unknown> {
  readonly name: string;
  readonly description: string;
  readonly input: Schema<Input>;
  /** The schema is someone else's, who also checks the input. */
  readonly unchecked?: boolean;
  /** Neighbouring calls to such tools run at the same time. Any other call runs alone. */
  readonly concurrent?: boolean;
  /** Says whom the tool is for. By default it is for every agent whose profile has it. */
  offeredTo?(conversation: Conversation): boolean;
  /** One line for the user, such as the path or the command. */
  summarize(input: Input): string;
  run(input: Input, context: ToolContext): string | ToolResult | Promise<string | ToolResult>;
}

/** Infers the input type from the schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool {
  return tool;
}

/** A call's input for another program, as the model wrote it. Only a script's input can hold a key that was read. */
export function writtenInput(input: unknown, { call }: ToolContext): string {
  return call === undefined ? encodeJson(input) : (call.json ?? JSON.stringify(call.input));
}
