import { requireKey } from "../../config/keys.ts";
import { UsageError } from "../../errors.ts";
import type { Message } from "../../sessions/messages.ts";
import { encodeJson } from "../../text/json.ts";
import { refusalFor } from "../errors.ts";
import {
  type ModelInfo,
  type ModelRequest,
  type Provider,
  ProviderError,
  type Reply,
  type ToolDefinition,
} from "../provider.ts";
import { bodyAround, Service } from "../service.ts";
import { CHAT } from "./chat.ts";
import { RESPONSES } from "./responses.ts";
import type { Dialect } from "./shared.ts";

const KEY_VARIABLE = "OPENAI_API_KEY";
const OFFICIAL_HOST = "api.openai.com";
/** These APIs do not report a model's limits. A smaller context is found out by a refusal, which leads to compaction. */
const ASSUMED_TOKENS = 128_000;

export class OpenAiProvider implements Provider {
  readonly name = "openai";
  readonly defaultModel = "gpt-5.6-sol";
  readonly format: string;
  readonly searchTools: string | undefined;
  readonly url: URL;
  private readonly service: Service;
  private readonly dialect: Dialect;
  /** By model, how many names for the output limit it has refused. */
  private readonly refusedLimits = new Map<string, number>();

  constructor(proxy: string | undefined) {
    const headers = (): Record<string, string> => this.headers();
    this.service = new Service("OPENAI_BASE_URL", `https://${OFFICIAL_HOST}/v1`, proxy, headers, refusalFor("OPENAI"));
    this.url = this.service.url;
    const mode = process.env.OPENAI_API_MODE?.trim() || (this.url.hostname === OFFICIAL_HOST ? "responses" : "chat");
    if (mode !== "chat" && mode !== "responses") throw new UsageError("OPENAI_API_MODE must be responses or chat.");
    this.dialect = mode === "chat" ? CHAT : RESPONSES;
    this.format = this.dialect.format;
    this.searchTools = this.dialect.searchTools;
  }

  checkKey(): void {
    this.headers();
  }

  async describeModel(id: string): Promise<ModelInfo> {
    const thinking = /^(gpt-[34]|chatgpt)|-chat/.test(id) ? "none" : "adaptive";
    return { id, contextTokens: ASSUMED_TOKENS, outputTokens: ASSUMED_TOKENS / 2, thinking };
  }

  encodeMessage({ role, content }: Message): string {
    const items: unknown[] = [];
    this.dialect.encodeMessage(role, content, items);
    return encodeJson(items).slice(1, -1);
  }

  encodeTools(tools: readonly ToolDefinition[]): string {
    return encodeJson(tools.map((tool) => this.dialect.encodeTool(tool)));
  }

  async stream(request: ModelRequest): Promise<Reply> {
    const { dialect } = this;
    const model = request.model.id;
    const refused = this.refusedLimits.get(model) ?? 0;
    const limitField = dialect.limitFields.at(refused);
    const fields: Record<string, unknown> = { model, stream: true };
    if (limitField) fields[limitField] = request.maxTokens;
    const tools = request.tools === "[]" ? "" : `"tools":${request.tools},`;
    if (request.forbidTools && tools !== "") fields.tool_choice = "none";
    const opening = dialect.prepare(request, fields);
    const body = bodyAround(`${encodeJson(fields).slice(0, -1)},${tools}${opening}`, request.history, "]}");
    const collector = dialect.collect(request);
    try {
      const isDone = await this.service.stream(dialect.path, body, request, ({ data }) =>
        data === "" ? "idle" : collector.accept(data),
      );
      if (isDone || collector.hasEnded) return collector.finish();
    } catch (error) {
      // A model may know the limit by another name, or allow less than we ask. At last its own limit is left to apply.
      const isRefusal = error instanceof ProviderError && (error.status === 400 || error.status === 422);
      if (!limitField || !isRefusal || !error.message.includes(limitField)) throw error;
      this.refusedLimits.set(model, refused + 1);
      return this.stream(request);
    }
    throw new ProviderError("The service's answer ended before the reply did.", "retry");
  }

  /** A server on the local network may need no key. */
  private headers(): Record<string, string> {
    if (this.url.hostname !== OFFICIAL_HOST && !process.env[KEY_VARIABLE]?.trim()) return {};
    return { authorization: `Bearer ${requireKey(KEY_VARIABLE)}` };
  }
}
