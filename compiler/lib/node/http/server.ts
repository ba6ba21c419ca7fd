// An HTTP server: its limits, and one timer that holds all its connections to them.

import { now } from "../../events/clock.ts";
import type { Listener } from "../../events/emitter.ts";
import { Timeout } from "../../events/loop.ts";
import { checkRange } from "../../system/errors.ts";
import { type ServerOptions as NetOptions, Server as NetServer } from "../net/server.ts";
import type { Socket } from "../net/socket.ts";
import type { Callback } from "../streams/lifecycle.ts";
import { refuseOption } from "../unsupported-option.ts";
import { Connection } from "./connection.ts";
import { IncomingMessage } from "./incoming.ts";
import { ServerResponse } from "./response.ts";

export const maxHeaderSize = 16384;
const LONGEST_CHECK_INTERVAL = 1000;

export interface ServerOptions extends NetOptions {
  IncomingMessage?: typeof IncomingMessage;
  ServerResponse?: typeof ServerResponse;
  maxHeaderSize?: number;
  maxBodySize?: number;
  headersTimeout?: number;
  requestTimeout?: number;
  keepAliveTimeout?: number;
  sendTimeout?: number;
  connectionsCheckingInterval?: number;
  requireHostHeader?: boolean;
  insecureHTTPParser?: boolean;
}

function limit(name: string, given: number | undefined, usual: number): number {
  if (given === undefined) return usual;
  if (given !== Infinity) checkRange(name, given, 0, Number.MAX_SAFE_INTEGER);
  return given;
}

export class Server extends NetServer {
  maxHeaderSize: number;
  maxBodySize: number;
  maxHeadersCount: number | null = null;
  maxRequestsPerSocket = 0;
  headersTimeout: number;
  requestTimeout: number;
  keepAliveTimeout: number;
  sendTimeout: number;
  timeout = 0;
  connectionsCheckingInterval: number;
  requireHostHeader: boolean;
  /** @internal */
  readonly requestClass: typeof IncomingMessage;
  /** @internal */
  readonly responseClass: typeof ServerResponse;
  /** @internal */
  readonly clients = new Set<Connection>();
  /** @internal */
  isClosing = false;
  private checker: Timeout | undefined;
  private terms = "";
  private termsTimeout = 0;

  constructor(first?: ServerOptions | Listener, second?: Listener) {
    const options = typeof first === "object" && first !== null ? first : {};
    super({ allowHalfOpen: true, keepAlive: options.keepAlive, highWaterMark: options.highWaterMark });
    refuseOption("insecureHTTPParser", options.insecureHTTPParser);
    this.maxHeaderSize = limit("maxHeaderSize", options.maxHeaderSize, 0) || maxHeaderSize;
    this.maxBodySize = limit("maxBodySize", options.maxBodySize, 128 << 20);
    this.requestTimeout = limit("requestTimeout", options.requestTimeout, 300_000);
    this.headersTimeout = limit(
      "headersTimeout",
      options.headersTimeout,
      Math.min(60_000, this.requestTimeout || 60_000),
    );
    this.keepAliveTimeout = limit("keepAliveTimeout", options.keepAliveTimeout, 5000);
    this.sendTimeout = limit("sendTimeout", options.sendTimeout, 300_000);
    const interval = options.connectionsCheckingInterval;
    this.connectionsCheckingInterval = limit("connectionsCheckingInterval", interval, LONGEST_CHECK_INTERVAL);
    this.requireHostHeader = options.requireHostHeader !== false;
    this.requestClass = options.IncomingMessage ?? IncomingMessage;
    this.responseClass = options.ServerResponse ?? ServerResponse;
    const listener = typeof first === "function" ? first : second;
    if (listener !== undefined) this.on("request", listener);
    this.on("connection", (socket: Socket) => this.welcome(socket));
    this.on("listening", () => {
      this.isClosing = false;
    });
  }

  setTimeout(milliseconds: number, listener?: Listener): this {
    this.timeout = milliseconds;
    return listener === undefined ? this : this.on("timeout", listener);
  }

  /** Connections that are in use close once their responses are sent. */
  override close(callback?: Callback): this {
    this.isClosing = true;
    this.closeIdleConnections();
    return super.close(callback);
  }

  closeAllConnections(): void {
    for (const client of this.clients) client.socket.destroy();
  }

  closeIdleConnections(): void {
    for (const client of this.clients) if (client.isIdle()) client.socket.destroy();
  }

  /** @internal */
  keepAliveTerms(): string {
    const { keepAliveTimeout: timeout, maxRequestsPerSocket: most } = this;
    if (timeout === this.termsTimeout && !most) return this.terms;
    const terms = timeout ? `Keep-Alive: timeout=${Math.floor(timeout / 1000)}${most ? `, max=${most}` : ""}\r\n` : "";
    this.termsTimeout = most ? -1 : timeout;
    this.terms = terms;
    return terms;
  }

  private welcome(socket: Socket): void {
    this.clients.add(new Connection(this, socket));
    const interval = Math.min(this.connectionsCheckingInterval, LONGEST_CHECK_INTERVAL);
    this.checker ??= new Timeout(() => this.checkClients(), interval, true).unref();
  }

  private checkClients(): void {
    const time = now();
    for (const client of this.clients) client.check(time);
    if (this.clients.size > 0) return;
    this.checker?.close();
    this.checker = undefined;
  }
}

export function createServer(first?: ServerOptions | Listener, second?: Listener): Server {
  return new Server(first, second);
}
