import { sleep } from "tsc2c:io";
import { EFFORT, IDLE_TIMEOUT, MAX_RETRIES, MAX_TOKENS, PROGRESS_TIMEOUT } from "../config/core-settings.ts";
import { redact } from "../config/keys.ts";
import type { Settings } from "../config/settings.ts";
import {
  type Effort,
  type EncodedHistory,
  type ModelInfo,
  ProviderError,
  type Reply,
  type Timeouts,
} from "../providers/provider.ts";
import { DROP_IMAGES, DROP_THINKING, followedBy } from "../sessions/history.ts";
import { userMessage } from "../sessions/messages.ts";
import type { Conversation } from "./conversation.ts";
import type { StreamEvent } from "./events.ts";

const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 8000;
/** A longer wait is left for the user to decide on. */
const MAX_ASKED_DELAY_MS = 300_000;

function timeoutsOf(settings: Settings): Timeouts {
  return { idleMs: settings.get(IDLE_TIMEOUT) * 1000, progressMs: settings.get(PROGRESS_TIMEOUT) * 1000 };
}

export function outputLimit(settings: Settings, model: ModelInfo): number {
  return Math.min(settings.get(MAX_TOKENS), model.outputTokens);
}

function delayBefore(attempt: number, error: ProviderError): number {
  if (error.retryAfterMs > 0) return error.retryAfterMs;
  return Math.min(MAX_DELAY_MS, FIRST_DELAY_MS << Math.min(attempt - 1, 8)) * (1 - Math.random() / 4);
}

/** Takes out of the history what the service refused. False if there was nothing to take. */
function repair(conversation: Conversation, error: ProviderError): boolean {
  if (error.remedy !== "drop_thinking" && error.remedy !== "drop_images") return false;
  // Removing an image changes what later thinking was signed over.
  const drop = error.remedy === "drop_images" ? DROP_IMAGES | DROP_THINKING : DROP_THINKING;
  return conversation.history.reencode(conversation.provider, drop);
}

/**
 * Asks the model for its next message, with retries. With `aside`, it asks about that history instead, for text alone
 * that is not shown.
 */
export async function requestReply(
  conversation: Conversation,
  signal: AbortSignal,
  aside?: () => EncodedHistory,
): Promise<Reply> {
  const settings = conversation.app.settings;
  const model = await conversation.describeModel(signal);
  for (let attempt = 1; ; attempt++) {
    if (aside === undefined) conversation.emit({ type: "request" });
    try {
      const reply = await conversation.provider.stream({
        model,
        system: conversation.system,
        tools: conversation.encodedTools,
        history: aside?.() ?? conversation.history,
        forbidTools: aside !== undefined,
        maxTokens: outputLimit(settings, model),
        effort: settings.get(EFFORT),
        sessionId: conversation.session.id,
        timeouts: timeoutsOf(settings),
        signal,
        emit: (event: StreamEvent): void => {
          if (aside === undefined) conversation.emit(event);
        },
      });
      conversation.spend(reply.usage, model);
      return reply;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ProviderError)) throw error;
      const mayRetry = error.remedy === "retry" && attempt <= settings.get(MAX_RETRIES);
      if (!mayRetry && !repair(conversation, error)) throw error;
      const delayMs = mayRetry ? Math.round(delayBefore(attempt, error)) : 0;
      if (delayMs > MAX_ASKED_DELAY_MS) {
        throw new Error(`${error.message} It asks for a wait of ${Math.ceil(delayMs / 60_000)} minutes.`);
      }
      conversation.emit({ type: "retry", reason: redact(error.message), attempt, delayMs });
      await sleep(delayMs, signal);
    }
  }
}

export interface LoneRequest {
  system: string;
  prompt: string;
  /** Encoded for the provider. */
  tools: string;
  maxTokens?: number;
  effort?: Effort;
}

/** Makes one attempt at a request that has nothing of the session's prompt or history, and shows none of the reply. */
export async function requestAlone(
  conversation: Conversation,
  request: LoneRequest,
  signal: AbortSignal,
): Promise<Reply> {
  const { app, provider, session } = conversation;
  const model = await conversation.describeModel(signal);
  const reply = await provider.stream({
    model,
    system: request.system,
    tools: request.tools,
    history: followedBy(undefined, userMessage(request.prompt), provider),
    forbidTools: false,
    maxTokens: request.maxTokens ?? outputLimit(app.settings, model),
    effort: request.effort,
    sessionId: session.id,
    timeouts: timeoutsOf(app.settings),
    signal,
    emit: (): void => {},
  });
  conversation.spend(reply.usage, model);
  return reply;
}
