// MCP's streamable HTTP transport.

import { decodeUtf8, encodeBase64, encodeUtf8 } from "tsc2c:bytes";
import type { Response } from "tsc2c:http";
import { sleep } from "tsc2c:io";
import { readBody } from "../../net/body.ts";
import {
  encodeRpc,
  type Fields,
  MAX_MESSAGE_BYTES,
  type RpcPeer,
  type Transport,
  verbatimJson,
} from "../../net/rpc.ts";
import { EventParser } from "../../net/sse.ts";
import { isRecord } from "../../schema/validate.ts";
import { within } from "../../shell/process.ts";
import { parseJson } from "../../text/json.ts";
import { HttpRefusal, isEventStream, type Remote } from "./remote.ts";

const RESUME_DELAY_MS = 1000;
const GOODBYE_MS = 1000;

/** The server has forgotten the session, and so has not run the request. */
export class SessionLost extends Error {}

function headerValue(text: string): string {
  return /[^ -~]|^ | $|^$|^=\?base64\?/.test(text) ? `=?base64?${encodeBase64(encodeUtf8(text))}?=` : text;
}

/** Copies into headers the arguments that a tool's schema marks for it. */
function mirrorArguments(schema: unknown, value: unknown, headers: Record<string, string>): void {
  if (!isRecord(schema) || value === undefined || value === null) return;
  const { properties } = schema;
  const name = schema["x-mcp-header"];
  if (typeof name === "string") headers[`mcp-param-${name}`] = headerValue(String(value));
  if (!isRecord(properties) || !isRecord(value)) return;
  for (const key of Object.keys(properties)) {
    if (Object.hasOwn(value, key)) mirrorArguments(properties[key], value[key], headers);
  }
}

export class HttpTransport implements Transport {
  /** The protocol version, once it is agreed. */
  version = "";
  private session = "";
  private readonly closed = new AbortController();

  constructor(
    private readonly peer: RpcPeer,
    private readonly remote: Remote,
    private readonly schemaOf: (tool: unknown) => unknown,
  ) {}

  async send(message: Fields, signal: AbortSignal): Promise<void> {
    const { method, params } = message;
    const id = method === undefined ? undefined : message.id;
    const headers: Record<string, string> = { "content-type": "application/json" };
    // The generation without a handshake repeats parts of the body in headers, for gateways to route by.
    if (isRecord(params) && params._meta !== undefined) {
      headers["mcp-method"] = String(method);
      const name = params.name ?? params.uri;
      if (typeof name === "string") headers["mcp-name"] = headerValue(name);
      const given = params.arguments;
      const json = verbatimJson(given);
      if (json !== undefined) mirrorArguments(this.schemaOf(name), parseJson(json), headers);
    }
    const parser = new EventParser();
    await this.consume(await this.fetch("POST", headers, signal, encodeRpc(message)), parser, id);
    // A server may hang up on a slow request, and send its answer on a stream that resumes this one.
    for (let { id: lastEvent, retryMs } = parser; this.peer.isWaitingFor(id); ) {
      if (lastEvent === "") throw new Error("The server hung up without an answer.");
      await sleep(retryMs ?? RESUME_DELAY_MS, signal);
      const resumed = new EventParser();
      await this.consume(await this.fetch("GET", { "last-event-id": lastEvent }, signal), resumed, id, true);
      lastEvent = resumed.id || lastEvent;
      retryMs = resumed.retryMs ?? retryMs;
    }
  }

  /** Takes the messages that the server starts by itself, until it hangs up. Returns false if it offers none. */
  async listen(): Promise<boolean> {
    let isOffered = false;
    try {
      const response = await this.fetch("GET", {}, this.closed.signal);
      isOffered = isEventStream(response);
      await this.consume(response, new EventParser(), undefined);
    } catch {}
    return isOffered;
  }

  get hasSession(): boolean {
    return this.session !== "";
  }

  async close(): Promise<void> {
    if (this.session !== "") await within(this.fetch("DELETE", {}, this.closed.signal), GOODBYE_MS);
    this.closed.abort();
  }

  private fetch(method: string, extra: Record<string, string>, signal: AbortSignal, body?: string): Promise<Response> {
    const headers: Record<string, string> = {
      ...extra,
      accept: "application/json, text/event-stream",
    };
    if (this.version !== "") headers["mcp-protocol-version"] = this.version;
    if (this.session !== "") headers["mcp-session-id"] = this.session;
    return this.remote.fetch(method, this.remote.url, headers, signal, body);
  }

  /** Passes on what a response holds. If `id` is a request's, it stops at that request's answer. */
  private async consume(response: Response, parser: EventParser, id: unknown, isResumed = false): Promise<void> {
    const { ok, status, headers } = response;
    if (ok) this.session ||= headers.get("mcp-session-id") ?? "";
    if (isEventStream(response)) {
      try {
        for (let bytes = await response.read(); bytes !== undefined; bytes = await response.read()) {
          for (const event of parser.push(bytes)) this.peer.receive(event.data);
          if (id !== undefined && !this.peer.isWaitingFor(id)) break;
        }
      } catch (error) {
        // A broken connection is resumed like one that the server ended.
        if (!(error instanceof TypeError) || (parser.id === "" && !isResumed)) throw error;
      } finally {
        response.cancel();
      }
      return;
    }
    const body = decodeUtf8(await readBody(response, MAX_MESSAGE_BYTES));
    const refusal = new HttpRefusal(status, body);
    // The specification says 404, and the official servers say 400.
    const isLost = status === 404 || (status === 400 && /session/i.test(body));
    if (isLost && this.session !== "" && !isResumed) throw new SessionLost(refusal.message);
    this.peer.receive(body);
    if (status === 401)
      throw new Error(`${refusal.message} Check its "headers", or leave Authorization out to log in.`);
    if (!ok || this.peer.isWaitingFor(id)) throw refusal;
  }
}
