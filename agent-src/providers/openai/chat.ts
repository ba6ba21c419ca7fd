// Chat Completions, as OpenAI and the servers that imitate it speak it.

import { encodeJson, parseJson } from "../../text/json.ts";
import { strangeFinish } from "../errors.ts";
import {
  type Block,
  inputJsonOf,
  isMedia,
  type MediaBlock,
  mediaOf,
  textBlock,
  textOf,
  withPiece,
} from "../messages.ts";
import type { ModelInfo, StreamEvent } from "../provider.ts";
import { noUsage, type Reply, type StopReason } from "../provider.ts";
import type { Progress } from "../service.ts";
import { markedText, withCacheMark, withQuirks } from "./quirks.ts";
import {
  type CacheCounts,
  type Collector,
  type Dialect,
  DOCUMENT_NAME,
  dataUrl,
  givenId,
  parseEvent,
  resultText,
  usageOf,
  wholeCall,
} from "./shared.ts";

interface WireUsage {
  prompt_tokens?: number | null;
  completion_tokens?: number | null;
  prompt_tokens_details?: CacheCounts | null;
  /** DeepSeek's name for the cached tokens. */
  prompt_cache_hit_tokens?: number | null;
}

interface CallPiece {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
  /** Gemini signs its thinking here, and refuses a call that comes back without it. */
  extra_content?: unknown;
}

/** Mistral may send its content as a list of these. */
interface Part {
  text?: string | null;
  thinking?: { text?: string | null }[] | null;
}

/** A piece of OpenRouter's `reasoning_details`, which carry the signatures of the model behind it. */
type Detail = Record<string, unknown>;

interface Delta {
  content?: string | Part[] | null;
  refusal?: string | null;
  reasoning_content?: string | null;
  reasoning?: string | null;
  reasoning_details?: Detail[] | null;
  extra_content?: unknown;
  tool_calls?: CallPiece[] | null;
}

interface Choice {
  delta?: Delta | null;
  finish_reason?: string | null;
  /** OpenRouter gives the model's own reason here. */
  native_finish_reason?: string | null;
  /** Moonshot puts the usage inside the choice. */
  usage?: WireUsage | null;
}

export interface Chunk {
  choices?: Choice[] | null;
  usage?: WireUsage | null;
}

interface DraftCall {
  index: number;
  id: string;
  name: string;
  json: string;
  extra?: unknown;
}

/** The kinds of reasoning block that are not a field of text in the message. The first two hold a field's JSON. */
const DETAILS = "reasoning_details";
const MESSAGE_EXTRA = "extra_content";
const CALL_EXTRA = "call_extra_content";
const THINKING_PART = "thinking_part";

function joined(parts: readonly { text?: string | null }[]): string {
  return parts.map((part) => part.text ?? "").join("");
}

/** The reasons that we know, among them those of Together, Hugging Face, Mistral and gateways to Anthropic. */
function stopReasonOf(reason: string, native: string): StopReason {
  // A gateway may say "stop" whatever happened. Every model has its own word for a good end, so the bad ones are listed.
  if (/malformed|unexpected|error|fail|abort|cancel|other/i.test(native)) throw strangeFinish(native);
  if (/max_\w*tokens/i.test(native)) return "max_tokens";
  if (/safety|recitation|prohibited|refusal/i.test(native)) return "refusal";
  const name = reason.toLowerCase();
  if (["stop", "eos", "eos_token", "end_turn", "stop_sequence"].includes(name)) return "end";
  if (["tool_calls", "function_call", "tool_use"].includes(name)) return "tool_use";
  if (name === "length" || name === "max_tokens") return "max_tokens";
  if (name === "model_length") return "context_full";
  if (name === "content_filter") return "refusal";
  throw strangeFinish(reason);
}

/** Some servers repeat the name with each piece, so the input so far is parsed only where two objects seem to meet. */
function startsAnother(before: string, piece: string): boolean {
  return /^\s*\{/.test(piece) && before.slice(-100).trimEnd().endsWith("}") && parseJson(before) !== undefined;
}

class ChatCollector implements Collector {
  hasEnded = false;
  private text = "";
  private refusal = "";
  private reasoning = "";
  /** A server that streams reasoning may want it back under the same name. */
  private reasoningField = "";
  private stopReason: StopReason = "end";
  private usage = noUsage();
  private readonly calls: DraftCall[] = [];
  private readonly details: Detail[] = [];
  private extra: unknown;

  constructor(private readonly emit: (event: StreamEvent) => void) {}

  accept(data: string): Progress {
    if (data.trim() === "[DONE]") return "done";
    const chunk = parseEvent(data) as Chunk;
    const choice = chunk.choices?.at(0);
    const usage = chunk.usage ?? choice?.usage;
    if (usage) {
      const cache = usage.prompt_tokens_details ?? { cached_tokens: usage.prompt_cache_hit_tokens };
      this.usage = usageOf(usage.prompt_tokens ?? 0, cache, usage.completion_tokens ?? 0);
    }
    const reason = choice?.finish_reason;
    if (reason) {
      const stopReason = stopReasonOf(reason, choice?.native_finish_reason ?? "");
      // A last chunk may say "stop" again after the true reason.
      if (stopReason !== "end") this.stopReason = stopReason;
      this.hasEnded = true;
    }
    return (choice?.delta && this.extend(choice.delta)) || reason ? "progress" : "idle";
  }

  finish(): Reply {
    if (!this.hasEnded) throw strangeFinish("");
    const content: Block[] = [];
    if (this.reasoning !== "") content.push({ type: "reasoning", kind: this.reasoningField, data: this.reasoning });
    if (this.details.length > 0) content.push({ type: "reasoning", kind: DETAILS, data: encodeJson(this.details) });
    if (this.extra) content.push({ type: "reasoning", kind: MESSAGE_EXTRA, data: encodeJson(this.extra) });
    if (this.text.trim() !== "") content.push(textBlock(this.text));
    for (const { id, name, json, extra } of this.calls) {
      const call = wholeCall(id, name, json, this.stopReason !== "end" && this.stopReason !== "tool_use");
      if (call && extra) content.push({ type: "reasoning", kind: CALL_EXTRA, data: encodeJson(extra) });
      if (call) content.push(call);
    }
    const detail = this.refusal || undefined;
    return { content, stopReason: detail ? "refusal" : this.stopReason, detail, usage: this.usage };
  }

  /** Returns whether the delta held anything. */
  private extend(delta: Delta): boolean {
    const content = delta.content ?? "";
    const thinkingPart = typeof content === "string" ? "" : joined(content.flatMap((part) => part.thinking ?? []));
    const thought = delta.reasoning_content || delta.reasoning || thinkingPart;
    if (thought) {
      this.reasoningField = delta.reasoning_content
        ? "reasoning_content"
        : delta.reasoning
          ? "reasoning"
          : THINKING_PART;
      this.reasoning = withPiece(this.reasoning, thought);
      this.emit({ type: "thinking", text: thought });
    }
    for (const detail of delta.reasoning_details ?? []) this.extendDetails(detail);
    this.extra = delta.extra_content ?? this.extra;
    const text = typeof content === "string" ? content : joined(content);
    if (text) {
      this.text = withPiece(this.text, text);
      this.emit({ type: "text", text });
    }
    this.refusal += delta.refusal ?? "";
    for (const piece of delta.tool_calls ?? []) this.extendCall(piece);
    return Boolean(
      thought || content.length || delta.refusal || delta.tool_calls?.length || delta.reasoning_details?.length,
    );
  }

  /** Text comes in pieces, of which the last has the signature. Anything else comes whole. */
  private extendDetails(piece: Detail): void {
    const last = this.details.at(-1);
    const field = piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" ? "summary" : "";
    if (
      field === "" ||
      last === undefined ||
      Array.isArray(last) ||
      last.type !== piece.type ||
      last.index !== piece.index ||
      last.signature
    ) {
      this.details.push(piece);
      return;
    }
    const text = `${last[field] ?? ""}${piece[field] ?? ""}`;
    for (const key of Object.keys(piece)) last[key] ||= piece[key];
    last[field] = text;
  }

  /** Some servers leave out the index, and some give every call the same one. */
  private extendCall(piece: CallPiece): void {
    const index = piece.index ?? -1;
    const id = piece.id ?? "";
    let call = this.calls.findLast((each) => each.index === index && (id === "" || each.id === "" || each.id === id));
    const name = piece.function?.name;
    const given = piece.function?.arguments ?? "";
    const json = typeof given === "string" ? given : JSON.stringify(given);
    // Gemini may give neither, and then only a name after a whole input shows that another call has begun.
    if (call === undefined || (id === "" && name && startsAnother(call.json, json))) {
      call = { index, id, name: "", json: "" };
      this.calls.push(call);
    }
    call.id ||= id;
    call.extra = piece.extra_content ?? call.extra;
    if (name && call.name === "") {
      call.name = name;
      this.emit({ type: "tool_pending", name });
    }
    call.json = withPiece(call.json, json);
  }
}

function encodeAssistant(content: readonly Block[], items: unknown[]): void {
  const text = textOf(content);
  const message: Record<string, unknown> = { role: "assistant", content: text };
  const calls: unknown[] = [];
  let extra_content: unknown;
  for (const block of content) {
    if (block.type === "tool_use") {
      const called = { name: block.name, arguments: inputJsonOf(block) };
      calls.push({ id: givenId(block.id), type: "function", function: called, extra_content });
      extra_content = undefined;
    } else if (block.type === "reasoning") {
      const { kind, data } = block;
      if (kind === CALL_EXTRA) extra_content = parseJson(data);
      else if (kind !== THINKING_PART)
        message[kind] = kind === DETAILS || kind === MESSAGE_EXTRA ? parseJson(data) : data;
      else message.content = [{ type: "thinking", thinking: [textBlock(data)] }, ...(text ? [textBlock(text)] : [])];
    }
  }
  if (calls.length > 0) message.tool_calls = calls;
  if (calls.length > 0 || text !== "") items.push(message);
}

function mediaPart(block: MediaBlock): unknown {
  if (block.type === "document") return { type: "file", file: { filename: DOCUMENT_NAME, file_data: dataUrl(block) } };
  return { type: "image_url", image_url: { url: dataUrl(block) } };
}

/** A result holds text alone, so its files follow in a user message, after all the results. */
function encodeUser(content: readonly Block[], items: unknown[]): void {
  const parts: unknown[] = [];
  for (const block of content) {
    if (block.type === "tool_result") {
      items.push({ role: "tool", tool_call_id: givenId(block.tool_use_id), content: resultText(block) });
    }
    const media = block.type === "tool_result" ? mediaOf(block) : isMedia(block) ? [block] : [];
    for (const each of media) parts.push(mediaPart(each));
  }
  const text = textOf(content);
  if (parts.length > 0) parts.unshift(textBlock(text || "The files of the results above, in order:"));
  if (parts.length > 0 || text !== "") items.push({ role: "user", content: parts.length > 0 ? parts : text });
}

function wantsCacheMarks({ id }: ModelInfo, refused: readonly string[]): boolean {
  return id.startsWith("anthropic/") && !refused.includes("cache_control");
}

export const CHAT: Dialect = {
  format: "openai-chat",
  path: "/chat/completions",
  limitFields: ["max_tokens", "max_completion_tokens"],
  // Mistral refuses each field that it does not know.
  extras: ["stream_options", "reasoning_effort", "cache_control"],
  encodeTool: ({ name, description, input_schema }) => ({
    type: "function",
    function: { name, description, parameters: input_schema },
  }),
  encodeMessage: (role, content, items) => (role === "user" ? encodeUser : encodeAssistant)(content, items),
  prepare({ system, effort, model }, fields, refused) {
    if (!refused.includes("stream_options")) fields.stream_options = { include_usage: true };
    if (model.thinking !== "none" && !refused.includes("reasoning_effort")) fields.reasoning_effort = effort;
    const content = wantsCacheMarks(model, refused) ? markedText(system) : system;
    return `"messages":[${encodeJson({ role: "system", content })},`;
  },
  adapt({ history, model }, quirks, refused) {
    const fitted = withQuirks(history, quirks);
    return wantsCacheMarks(model, refused) ? withCacheMark(fitted) : fitted;
  },
  collect: (request) => new ChatCollector(request.emit),
};
