import { isRecord } from "../../schema/validate.ts";
import { parseJson } from "../../text/json.ts";
import { brokenStream, remedyIn, strangeFinish } from "../errors.ts";
import { type Block, callBlock, withPiece } from "../messages.ts";
import type { StreamEvent } from "../provider.ts";
import { noUsage, ProviderError, type Reply, type StopReason } from "../provider.ts";
import type { Progress } from "../service.ts";
import type { WireBlock, WireDelta, WireError, WireEvent, WireUsage } from "./wire.ts";

interface Draft {
  start: WireBlock;
  /** Its text, thinking or JSON input so far. */
  body: string;
  signature: string;
  isClosed: boolean;
}

function stopReasonOf(reason: string): StopReason {
  switch (reason) {
    case "tool_use":
    case "max_tokens":
    case "refusal":
      return reason;
    case "pause_turn":
    case "server_timeout":
      return "pause";
    case "model_context_window_exceeded":
      return "context_full";
    case "schema_enforcement_failed":
      throw new ProviderError("The service could not keep the reply within the tools' schemas.", "retry");
    case "end_turn":
    case "stop_sequence":
      return "end";
    default:
      throw strangeFinish(reason);
  }
}

/** An error that came in the stream, after a status of 200. */
function streamErrorOf(error: WireError): ProviderError {
  const type = error.type ?? "api_error";
  const passes = ["overloaded_error", "api_error", "timeout_error", "rate_limit_error"].includes(type);
  const message = error.message ?? "";
  const failure = new ProviderError(`The reply broke off (${type}): ${message}`, passes ? "retry" : remedyIn(message));
  failure.serviceCode = error.details?.error_code ?? type;
  return failure;
}

/** Gathers the events of one streamed message. */
export class ReplyBuilder {
  id = "";
  readonly usage = noUsage();
  private readonly drafts = new Map<number, Draft>();
  private reason = "";
  private detail: string | undefined;

  constructor(private readonly emit: (event: StreamEvent) => void) {}

  accept(data: string): Progress {
    const parsed = parseJson(data);
    if (!isRecord(parsed)) throw brokenStream("event");
    const event = parsed as unknown as WireEvent;
    const draft = this.drafts.get(event.index ?? -1);
    switch (event.type) {
      case "message_start":
        this.id = event.message?.id ?? "";
        this.count(event.message?.usage);
        break;
      case "content_block_start":
        if (event.content_block) this.open(event.index ?? 0, event.content_block);
        break;
      case "content_block_delta":
        if (draft && event.delta) this.extend(draft, event.delta);
        break;
      case "content_block_stop":
        if (draft) draft.isClosed = true;
        break;
      case "message_delta":
        this.reason = event.delta?.stop_reason ?? this.reason;
        this.explain(event.delta);
        this.count(event.usage);
        break;
      case "message_stop":
        return "done";
      case "error":
        throw streamErrorOf(event.error ?? {});
      default:
        return "idle";
    }
    return "progress";
  }

  finish(): Reply {
    const stopReason = stopReasonOf(this.reason);
    const wasCut = stopReason === "max_tokens" || stopReason === "context_full" || stopReason === "refusal";
    const drafts = [...this.drafts.values()];
    const content: Block[] = [];
    for (const draft of drafts) {
      const block = completed(draft, wasCut && draft === drafts[drafts.length - 1]);
      if (block) content.push(block);
      else if (draft.start.type === "tool_use" && !wasCut) throw brokenStream("call");
    }
    return { content, stopReason, detail: this.detail, usage: this.usage };
  }

  /** Whether the reply that we keep says all that the service's own copy does, and leaves it the user's turn. */
  canBeContinued({ content, stopReason }: Reply): boolean {
    const isSound = content.every((block) => block.type !== "tool_use" || block.fault === undefined);
    return this.id !== "" && isSound && (stopReason === "end" || stopReason === "tool_use");
  }

  private open(index: number, start: WireBlock): void {
    const draft = { start, body: "", signature: start.signature ?? "", isClosed: false };
    this.drafts.set(index, draft);
    this.extend(draft, { text: start.text, thinking: start.thinking });
    if (start.type === "tool_use") this.emit({ type: "tool_pending", name: start.name ?? "" });
  }

  private extend(draft: Draft, delta: WireDelta): void {
    draft.body = withPiece(draft.body, delta.text ?? delta.thinking ?? delta.partial_json ?? "");
    if (delta.signature) draft.signature = delta.signature;
    if (delta.text) this.emit({ type: "text", text: delta.text });
    if (delta.thinking) this.emit({ type: "thinking", text: delta.thinking });
  }

  private explain(delta: WireDelta | undefined): void {
    const details = delta?.stop_details;
    if (details) this.detail = [details.category ?? "", details.explanation ?? ""].filter((part) => part).join(": ");
  }

  /** Counts are running totals, and some may be missing. */
  private count(usage: WireUsage | undefined): void {
    const total = this.usage;
    total.input = usage?.input_tokens ?? total.input;
    total.output = usage?.output_tokens ?? total.output;
    total.cacheRead = usage?.cache_read_input_tokens ?? total.cacheRead;
    total.cacheWrite = usage?.cache_creation_input_tokens ?? total.cacheWrite;
  }
}

/** The block as it may be sent back, or undefined if the service would refuse it or it is not whole. */
function completed({ start, body, signature, isClosed }: Draft, mayBeCut: boolean): Block | undefined {
  if (start.type === "text") return body.trim() === "" ? undefined : { type: "text", text: body };
  if (start.type === "thinking") return signature === "" ? undefined : { type: "thinking", thinking: body, signature };
  if (start.type === "tool_use") {
    // A call that was cut off before its first piece looks just like one that takes no input.
    const written = body === "" && !mayBeCut ? JSON.stringify(start.input ?? {}) : body;
    const call = callBlock(start.id ?? "", start.name ?? "", written);
    return !isClosed || (mayBeCut && call.fault) ? undefined : call;
  }
  // Redacted thinking and the blocks of the service's own tools go back as they came.
  if (body !== "") start.input = parseJson(body) ?? {};
  return start as Block;
}
