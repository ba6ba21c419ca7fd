// One end of a JSON-RPC 2.0 connection, which MCP, LSP and ACP all are.

import { messageOf } from "../errors.ts";
import { isRecord } from "../schema/validate.ts";
import { encodeJson, memberJson, parseJson, safeJson, withMember } from "../text/json.ts";

export type Fields = Record<string, unknown>;

export interface Transport {
  /** Rejects if the message was not delivered, or its answer can no longer come. */
  send(message: Fields, signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

/** Takes a notification or answers a request. Undefined says that the method is not known. */
export type Handler = (method: string, params: Fields) => unknown;

export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
export const METHOD_NOT_FOUND = -32601;
const INTERNAL_ERROR = -32603;

/** An end that is alive said no. A handler throws one to choose the code of its answer. */
export class RpcError extends Error {
  constructor(
    message: string,
    readonly rpcCode = INTERNAL_ERROR,
  ) {
    super(message);
  }
}

function errorIn(member: unknown): RpcError {
  if (!isRecord(member)) return new RpcError(String(member));
  return new RpcError(String(member.message), typeof member.code === "number" ? member.code : INTERNAL_ERROR);
}

/** The `error` member of an answer. */
export function errorFields(error: unknown): Fields {
  return { code: error instanceof RpcError ? error.rpcCode : INTERNAL_ERROR, message: messageOf(error) };
}

/** With a class instead, a computed key might reach its prototype from any JSON, and each access would grow. */
const VERBATIM = Symbol("verbatim");

/** An MCP tool's arguments or structured result, which keep their digits and order by travelling as JSON. */
export function verbatim(json: string): object {
  return { [VERBATIM]: json };
}

export function verbatimJson(value: unknown): string | undefined {
  return isRecord(value) ? (value as { [VERBATIM]?: string })[VERBATIM] : undefined;
}

export function encodeRpc(message: Fields): string {
  const { params } = message;
  const json = isRecord(params) ? verbatimJson(params.arguments) : undefined;
  if (!isRecord(params) || json === undefined) return encodeJson(message);
  const whole = withMember(encodeJson({ ...params, arguments: undefined }), "arguments", json);
  return withMember(encodeJson({ ...message, params: undefined }), "params", whole);
}

interface Waiter {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export class RpcPeer {
  transport: Transport | undefined;
  /** Why the connection has ended, once it has. */
  failure: string | undefined;
  private readonly waiters = new Map<number, Waiter>();
  private readonly ended = new AbortController();
  private lastId = 0;
  private answering = 0;

  /** `cancel` tells the other end that we have stopped waiting for a request. */
  constructor(
    private readonly handle: Handler,
    private readonly cancel: (id: number) => void,
  ) {}

  async request(method: string, params: unknown, timeoutMs: number, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    if (this.failure !== undefined) throw new Error(this.failure);
    const id = ++this.lastId;
    const exchange = new AbortController();
    const answer = new Promise<unknown>((resolve, reject) => this.waiters.set(id, { resolve, reject }));
    const reject = (error: unknown): void => this.waiters.get(id)?.reject(error);
    const giveUp = (): void => {
      this.cancel(id);
      exchange.abort();
      reject(new Error(signal.aborted ? "Interrupted." : `No answer to ${method} came within ${timeoutMs / 1000} s.`));
    };
    // While we are answering, perhaps by asking the user, the wait is not the other end's fault.
    const timer = setInterval(() => {
      if (this.answering === 0) giveUp();
    }, timeoutMs);
    signal.addEventListener("abort", giveUp);
    this.transport?.send({ jsonrpc: "2.0", id, method, params }, exchange.signal).catch(reject);
    try {
      return await answer;
    } finally {
      clearInterval(timer);
      signal.removeEventListener("abort", giveUp);
      this.waiters.delete(id);
      if (this.failure !== undefined) exchange.abort();
    }
  }

  isWaitingFor(id: unknown): boolean {
    return typeof id === "number" && this.waiters.has(id);
  }

  /** Never rejects: a request that follows will find out what is wrong. */
  notify(method: string, params: unknown): Promise<void> {
    return this.post({ jsonrpc: "2.0", method, params });
  }

  /** Text that is not a message is passed over, since servers print banners. */
  receive(text: string): void {
    const message = parseJson(text);
    if (!isRecord(message)) return;
    const { id, method, params, result, error } = message;
    if (typeof method === "string") {
      this.answer(id, method, isRecord(params) ? params : {});
    } else if (typeof id === "number") {
      const waiter = this.waiters.get(id);
      this.waiters.delete(id);
      if (isRecord(result) && result.structuredContent !== undefined) {
        result.structuredContent = verbatim(safeJson(memberJson(memberJson(text, "result"), "structuredContent")));
      }
      if (error) waiter?.reject(errorIn(error));
      else if (result === undefined) waiter?.reject(new RpcError("The answer has neither a result nor an error."));
      else waiter?.resolve(result);
    }
  }

  /** Fails every request, now and later, and ends the transport. */
  async close(reason: string): Promise<void> {
    if (this.failure !== undefined) return;
    this.failure = reason;
    for (const waiter of this.waiters.values()) waiter.reject(new Error(reason));
    this.ended.abort();
    await this.transport?.close();
  }

  private async post(message: Fields): Promise<void> {
    await this.transport?.send(message, this.ended.signal).catch((): void => {});
  }

  private async answer(id: unknown, method: string, params: Fields): Promise<void> {
    const reply: Fields = { jsonrpc: "2.0", id };
    this.answering++;
    try {
      reply.result = await this.handle(method, params);
      if (reply.result === undefined) reply.error = { code: METHOD_NOT_FOUND, message: "Method not found" };
    } catch (error) {
      reply.error = errorFields(error);
    }
    this.answering--;
    if (id !== undefined) await this.post(reply);
  }
}
