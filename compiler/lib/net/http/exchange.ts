// One request and its response: connecting, tunnelling, sending and receiving, with timeouts and abortion.

import { Timeout } from "../../events/loop.ts";
import { concatBytes, encodeLatin1 } from "../../system/bytes.ts";
import { SystemError } from "../../system/errors.ts";
import { connect } from "../../system/sockets.ts";
import { startTls } from "../../system/tls.ts";
import type { BodyReader } from "./body-readers.ts";
import { chunkHeading } from "./fields.ts";
import { type Headers, joinValues } from "./headers.ts";
import { type Connection, keepConnection, takeConnection } from "./pool.ts";
import { isSecure, portOf, proxyAuthorization, proxyFor } from "./proxy.ts";
import { ResponseParser } from "./response-parser.ts";

/** Small pieces of a body are gathered up to this size, and large ones cut down to it. It fills one TLS record. */
const BATCH_SIZE = 16384;
const NOTHING = new Uint8Array(0);

/** A request body that is never in memory all at once. It is read again from piece 0 when a request is repeated. */
export interface BodySource {
  /** In bytes. */
  length: number;
  /** Undefined after the last piece. */
  piece(index: number): Uint8Array | undefined;
  /** Is told how many of the bytes the system has taken so far. */
  onSent?: (count: number) => void;
}

export interface Order {
  url: URL;
  method: string;
  headers: Headers;
  body: BodySource | undefined;
  /** In place of `body`, one of unknown length, which can be sent only once. */
  stream: BodyReader | undefined;
  signal: AbortSignal | undefined;
  proxy: string | undefined;
  connectTimeoutMs: number;
  idleTimeoutMs: number;
}

function formatHead({ url, method, headers, body, stream }: Order, proxy: URL | undefined): string {
  const isForwarded = proxy !== undefined && !isSecure(url);
  let head = `${method} ${isForwarded ? url.origin : ""}${url.pathname}${url.search} HTTP/1.1\r\nhost: ${url.host}\r\n`;
  if (isForwarded) head += proxyAuthorization(proxy);
  for (const [name, values] of headers.fields) {
    const isFraming = name === "host" || name === "content-length" || name === "transfer-encoding";
    if (!isFraming) head += `${name}: ${joinValues(name, values)}\r\n`;
  }
  if (stream !== undefined) head += "transfer-encoding: chunked\r\n";
  else if (body !== undefined || method === "POST" || method === "PUT")
    head += `content-length: ${body?.length ?? 0}\r\n`;
  return `${head}\r\n`;
}

export class Exchange {
  response: ResponseParser;
  private readonly request: Order;
  private connection: Connection | undefined;
  private timer: Timeout | undefined;
  /** Set when this side ends the exchange, to stand for whatever error the closed socket then causes. */
  private timeout: SystemError | undefined;
  private readonly abort = (): void => this.release(false);

  constructor(request: Order) {
    this.request = request;
    this.response = new ResponseParser(request.method);
  }

  /** Sends the request, and returns when the head of the response is there. */
  async start(): Promise<void> {
    const { url, signal, stream } = this.request;
    const proxy = proxyFor(url, this.request.proxy);
    const route = `${url.origin} ${proxy?.href}`;
    // A stream could not be sent again, were a kept connection to fail.
    for (let kept = stream === undefined ? takeConnection(route) : undefined; ; kept = undefined) {
      try {
        this.connection = kept;
        signal?.throwIfAborted();
        signal?.addEventListener("abort", this.abort);
        if (kept === undefined) await this.open(route, proxy);
        this.response = new ResponseParser(this.request.method);
        await this.send(formatHead(this.request, proxy));
        if (stream !== undefined) await this.sendChunks(stream);
        while (!this.response.hasHead()) await this.receive();
        return;
      } catch (error) {
        this.release(false);
        // The server may have closed a kept connection just as the request set out.
        const wasStale = kept !== undefined && !this.response.hasBytes && error instanceof SystemError;
        if (!wasStale || this.timeout !== undefined) throw this.timeout ?? error;
      }
    }
  }

  /** The next bytes of the body, or undefined at its end. */
  async read(): Promise<Uint8Array | undefined> {
    const { response } = this;
    try {
      this.request.signal?.throwIfAborted();
      while (response.body.length === 0 && !response.isComplete()) await this.receive();
    } catch (error) {
      this.release(false);
      throw this.timeout ?? error;
    }
    const pieces = response.body;
    response.body = [];
    return pieces.length > 1 ? concatBytes(pieces) : pieces.shift();
  }

  /** Gives up the connection, to the pool or for good. */
  release(isReusable: boolean): void {
    const { connection } = this;
    this.connection = undefined;
    this.timer?.close();
    this.request.signal?.removeEventListener("abort", this.abort);
    if (connection === undefined) return;
    if (isReusable) keepConnection(connection);
    else connection.stream.close();
  }

  private current(): Connection {
    if (this.connection === undefined) throw new SystemError("ECONNABORTED", "the request was cancelled");
    return this.connection;
  }

  /** Returns the connection, which is closed unless the timer is stopped or set again in time. */
  private within(milliseconds: number): Connection {
    const connection = this.current();
    this.timer?.close();
    this.timer = new Timeout(() => {
      const message = `timed out: nothing came from ${this.request.url.host} for ${milliseconds / 1000} seconds`;
      this.timeout = new SystemError("ETIMEDOUT", message);
      this.release(false);
    }, milliseconds);
    return connection;
  }

  private async open(route: string, proxy: URL | undefined): Promise<void> {
    const { url, signal, connectTimeoutMs } = this.request;
    const first = proxy ?? url;
    const socket = await connect(first.hostname, portOf(first), signal, connectTimeoutMs).catch((error) => {
      if (proxy !== undefined && error instanceof SystemError)
        error.message = `the proxy is unreachable: ${error.message}`;
      throw error;
    });
    this.connection = { route, socket, stream: socket, idleSince: 0 };
    signal?.throwIfAborted();
    const connection = this.within(connectTimeoutMs);
    if (isSecure(first)) connection.stream = await startTls(socket, first.hostname, portOf(first));
    if (proxy === undefined || !isSecure(url)) return;

    const target = `${url.hostname}:${portOf(url)}`;
    const head = `CONNECT ${target} HTTP/1.1\r\nhost: ${target}\r\n${proxyAuthorization(proxy)}\r\n`;
    await connection.stream.write(encodeLatin1(head));
    const answer = new ResponseParser("CONNECT");
    while (!answer.hasHead()) answer.accept(await connection.stream.read());
    if (answer.status >= 300) {
      // tinyproxy answers a wrong password with 401.
      const wantsPassword = answer.status === 407 || answer.status === 401;
      const remedy = proxy.username === "" ? "give" : "check";
      const advice = wantsPassword ? `: ${remedy} its user and password, as in http://USER:PASSWORD@HOST:PORT` : "";
      throw new SystemError(
        "ERR_PROXY",
        `the proxy ${proxy.host} refused to connect to ${target} (status ${answer.status})${advice}`,
      );
    }
    connection.stream = await startTls(connection.stream, url.hostname, portOf(url));
  }

  private async send(head: string): Promise<void> {
    const { body, idleTimeoutMs } = this.request;
    const batch = new Uint8Array(Math.min(head.length + (body?.length ?? 0), BATCH_SIZE));
    let unsent = head.length + (body?.length ?? 0);
    let piece: Uint8Array | undefined = encodeLatin1(head);
    let size = 0;
    for (let index = 0; piece !== undefined && piece.length <= unsent; piece = body?.piece(index++)) {
      for (let offset = 0; offset < piece.length; ) {
        const count = Math.min(piece.length - offset, batch.length - size);
        batch.set(piece.subarray(offset, offset + count), size);
        offset += count;
        size += count;
        unsent -= count;
        if (size < batch.length && unsent > 0) continue;
        try {
          await this.within(idleTimeoutMs).stream.write(batch.subarray(0, size));
        } catch (error) {
          return this.allowHangUp(error);
        }
        size = 0;
        body?.onSent?.(Math.max(0, body.length - unsent));
      }
    }
    if (piece !== undefined || unsent > 0) throw new RangeError("the request body does not have its stated length");
  }

  private async sendChunks(stream: BodyReader): Promise<void> {
    const { signal, idleTimeoutMs } = this.request;
    const cancel = (): void => stream.cancel();
    signal?.addEventListener("abort", cancel);
    try {
      for (let bytes: Uint8Array | undefined = NOTHING; bytes !== undefined; ) {
        // Waiting for the program's own stream is no fault of the server's.
        this.timer?.close();
        bytes = await stream.read();
        if (bytes?.length === 0) continue;
        const chunk = concatBytes([
          encodeLatin1(chunkHeading(bytes?.length ?? 0)),
          bytes ?? NOTHING,
          encodeLatin1("\r\n"),
        ]);
        await this.within(idleTimeoutMs).stream.write(chunk);
      }
    } catch (error) {
      cancel();
      this.allowHangUp(error);
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** A server may refuse a request and hang up before it has all of it. Reading then finds its answer or the fault. */
  private allowHangUp(error: unknown): void {
    const { code, syscall } = error as SystemError;
    if ((code !== "EPIPE" && code !== "ECONNRESET") || (this.request.stream && syscall !== "write")) throw error;
    this.response.isReusable = false;
  }

  private async receive(): Promise<void> {
    const bytes = await this.within(this.request.idleTimeoutMs).stream.read();
    this.timer?.close();
    // A connection that this side closed must not pass for the end of the body.
    this.current();
    this.response.accept(bytes);
    if (this.response.isComplete()) this.release(this.response.isReusable);
  }
}
