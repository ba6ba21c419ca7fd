// A request of `node:http` or `node:https`. It connects, shakes hands and parses its response with the code of `fetch`.

import { nextTick } from "../../core/microtasks.ts";
import { AbortError, type AbortSignal } from "../../events/abort.ts";
import { isTarget } from "../../net/http/fields.ts";
import { ResponseParser } from "../../net/http/response-parser.ts";
import { encodeBase64, encodeUtf8 } from "../../system/bytes.ts";
import { ArgumentError } from "../../system/errors.ts";
import type { Buffer } from "../buffer.ts";
import type { Socket } from "../net/socket.ts";
import { refuseOption } from "../unsupported-option.ts";
import { type Agent, connectBy } from "./agent.ts";
import { type RequestOptions, type ResponseListener, requestOptions, type Target } from "./client-options.ts";
import { type FieldValue, forEachField, validateHeaderName } from "./head.ts";
import { connectionReset, IncomingMessage } from "./incoming.ts";
import { OutgoingMessage } from "./outgoing.ts";
import { maxHeaderSize } from "./server.ts";

const BODILESS_METHODS = ["GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT"];
/** Each has its own limit on size, so their number needs one too. */
const MOST_INTERIM_RESPONSES = 100;

/** What differs between HTTP and HTTPS. */
export interface Scheme {
  usualAgent(): Agent;
  newAgent(): Agent;
}

export class ClientRequest extends OutgoingMessage {
  method: string;
  path: string;
  host: string;
  protocol: string;
  agent: Agent | undefined;
  res: IncomingMessage | null = null;
  aborted = false;
  reusedSocket = false;
  timeout: number | undefined;
  private readonly mostHeadBytes: number;
  private answer: ResponseParser;
  private interimCount = 0;
  private hasFailed = false;
  private isSent = false;
  /** Whether the head was asked for before anything was known of a body. */
  private isHeadOnly = false;
  /** Removes this request's listeners from its socket. */
  private letGo: (() => void) | undefined;

  constructor(
    first: Target,
    second: RequestOptions | ResponseListener | undefined,
    third: ResponseListener | undefined,
    scheme: Scheme,
  ) {
    super();
    const options = requestOptions(first, second);
    const usual = scheme.usualAgent();
    refuseOption("socketPath", options.socketPath);
    this.agent =
      options.agent === false ? scheme.newAgent() : (options.agent ?? (options.createConnection ? undefined : usual));
    const expected = this.agent?.protocol ?? usual.protocol;
    this.protocol = options.protocol || usual.protocol;
    if (this.protocol !== expected)
      throw new ArgumentError(
        "ERR_INVALID_PROTOCOL",
        `Protocol "${this.protocol}" not supported. Expected "${expected}"`,
      );
    validateHeaderName(options.method || "GET", "Method");
    this.method = (options.method || "GET").toUpperCase();
    this.path = options.path || "/";
    this.checkPath();
    this.host = options.host as string;
    this.timeout = options.timeout ?? this.agent?.options?.timeout;
    this.useChunkedEncodingByDefault = !BODILESS_METHODS.includes(this.method);
    this.shouldKeepAlive = this.agent !== undefined && (this.agent.keepAlive || this.agent.maxSockets < Infinity);
    this.mostHeadBytes = options.maxHeaderSize || maxHeaderSize;
    this.answer = new ResponseParser(this.method, this.mostHeadBytes);

    const usualPort = options.defaultPort || this.agent?.defaultPort || usual.defaultPort;
    options.port ||= usualPort;
    this.takeFields(options, Number(options.port) === usualPort ? this.host : `${this.host}:${options.port}`);
    const listener = typeof second === "function" ? second : third;
    if (listener !== undefined) this.once("response", listener);
    const place = { ...options, path: undefined, signal: undefined };
    if (this.agent !== undefined) this.agent.addRequest(this, place);
    else if (options.createConnection)
      connectBy(options.createConnection, place, (error, socket) => this.onSocket(socket, error));
    if (options.signal) this.follow(options.signal);
  }

  override _implicitHeader(): void {
    this.checkUnsent("render");
    this.checkPath();
    // A body with neither a length nor chunks would be taken for the next request.
    if (this._contentLength !== 0 && this.method !== "CONNECT" && !this.isHeadOnly)
      this.useChunkedEncodingByDefault = true;
    this.settleHead(this.startHead(`${this.method} ${this.path} HTTP/1.1\r\n`), false);
  }

  override flushHeaders(): void {
    this.isHeadOnly = !this.hasHeader("expect");
    super.flushHeaders();
  }

  override setTimeout(milliseconds: number, listener?: () => void): this {
    this.timeout = milliseconds;
    if (listener !== undefined) this.once("timeout", listener);
    if (this.letGo !== undefined) this.socket?.setTimeout(milliseconds);
    return this;
  }

  setNoDelay(isOn?: boolean): void {
    this.withSocket((socket) => socket.setNoDelay(isOn));
  }

  setSocketKeepAlive(isOn?: boolean): void {
    this.withSocket((socket) => socket.setKeepAlive(isOn));
  }

  abort(): void {
    if (!this.aborted) nextTick(() => void this.emit("abort"));
    this.aborted = true;
    this.destroy();
  }

  override destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    if (this.letGo !== undefined) this.socket?.destroy(error);
    else if (this.socket === null) nextTick(() => this.giveUp(error));
    return this;
  }

  /** An agent calls it with the socket to use, or with the reason that there is none. */
  onSocket(socket: Socket | undefined, error?: unknown): void {
    if (socket === undefined) return void nextTick(() => this.giveUp(error));
    const onError = (failure: unknown): void => this.fail(failure);
    socket.on("error", onError);
    nextTick(() => {
      if (!this.destroyed) this.listenTo(socket, onError);
      else if (this.agent !== undefined && socket.emit("free")) socket.off("error", onError);
      else socket.destroy();
    });
  }

  protected override announceFinish(): void {
    this.isSent = true;
    super.announceFinish();
    this.releaseIfDone();
  }

  private checkPath(): void {
    if (!isTarget(this.path))
      throw new ArgumentError("ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
  }

  private takeFields({ headers, setHost, auth }: RequestOptions, host: string): void {
    if (Array.isArray(headers)) forEachField(headers, (name, value) => this.appendHeader(name, value as FieldValue));
    else if (headers) forEachField(headers, (name, value) => this.setHeader(name, value as FieldValue));
    if (setHost !== false && !this.hasHeader("host")) this.setHeader("Host", host);
    if (auth && !this.hasHeader("authorization"))
      this.setHeader("Authorization", `Basic ${encodeBase64(encodeUtf8(auth))}`);
    if (this.hasHeader("expect")) this.flushHeaders();
  }

  private follow(signal: AbortSignal): void {
    const abort = (): void => void this.destroy(new AbortError(signal.reason));
    if (signal.aborted) return void abort();
    signal.addEventListener("abort", abort);
    this.once("close", () => signal.removeEventListener("abort", abort));
  }

  private listenTo(socket: Socket, onError: (error: unknown) => void): void {
    const onData = (bytes: Buffer): void => this.accept(socket, bytes);
    const onEnd = (): void => this.peerEnded(socket);
    const onClose = (): void => this.socketClosed();
    const onDrain = (): void => this.announceDrain();
    const onTimeout = (): void => {
      this.emit("timeout");
      this.res?.emit("timeout");
    };
    socket.on("data", onData).on("end", onEnd).on("close", onClose).on("drain", onDrain).on("timeout", onTimeout);
    this.letGo = (): void => {
      this.letGo = undefined;
      socket.off("data", onData).off("end", onEnd).off("close", onClose).off("drain", onDrain);
      socket.off("timeout", onTimeout).off("error", onError);
    };
    if (this.timeout !== undefined) socket.setTimeout?.(this.timeout);
    this.attachSocket(socket);
    this.emit("socket", socket);
    if (socket.destroyed) this.socketClosed();
  }

  private accept(socket: Socket, bytes: Buffer): void {
    for (let at = 0; at < bytes.length && !socket.destroyed; ) {
      const { answer } = this;
      if (answer.isComplete()) return void socket.destroy();
      try {
        at = answer.parse(bytes, at);
      } catch (error) {
        return void socket.destroy(error);
      }
      if (!answer.hasHead()) return;
      if (this.res === null) {
        if (answer.status === 101 || this.method === "CONNECT") return void this.handOver(socket, bytes.subarray(at));
        if (answer.status < 200) this.noteInterim(socket);
        else this.begin(socket);
      }
      if (at < bytes.length && answer.isComplete()) answer.isReusable = false;
      if (this.res !== null) this.takeBody(this.res);
    }
  }

  private messageOn(socket: Socket): IncomingMessage {
    const message: IncomingMessage & { req?: ClientRequest } = new IncomingMessage(socket);
    message.takeHead(this.answer);
    message.statusCode = this.answer.status;
    message.statusMessage = this.answer.statusText;
    message.req = this;
    return message;
  }

  private noteInterim(socket: Socket): void {
    const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } =
      this.messageOn(socket);
    if (++this.interimCount > MOST_INTERIM_RESPONSES)
      return void socket.destroy(connectionReset("too many interim responses"));
    this.answer = new ResponseParser(this.method, this.mostHeadBytes);
    if (statusCode === 100) this.emit("continue");
    this.emit("information", {
      statusCode,
      statusMessage,
      httpVersion,
      httpVersionMajor,
      httpVersionMinor,
      headers,
      rawHeaders,
    });
  }

  private begin(socket: Socket): void {
    const response = this.messageOn(socket);
    this.res = response;
    response.on("end", () => this.releaseIfDone());
    if (!this.emit("response", response)) response.dumpUnlessRead();
  }

  private takeBody(response: IncomingMessage): void {
    if (!response.complete) response.takeBody(this.answer);
  }

  private handOver(socket: Socket, rest: Buffer): void {
    const event = this.method === "CONNECT" ? "connect" : "upgrade";
    const response = this.messageOn(socket);
    this.res = response;
    response.upgrade = response.complete = true;
    response.push(null);
    if (this.listenerCount(event) === 0) return void socket.destroy();
    this.letGo?.();
    socket.emit("agentRemove");
    socket.setTimeout?.(0);
    socket.readableFlowing = null;
    this.emit(event, response, socket, rest);
    this.announceClose();
  }

  private releaseIfDone(): void {
    const { socket, res: response } = this;
    if (socket === null || this.letGo === undefined || !response?.readableEnded) return;
    response.ownsSocket = false;
    if (this.isLastOnSocket || !this.answer.isReusable) return void socket.destroy();
    if (!this.isSent || socket.destroyed) return;
    this.letGo();
    socket.emit("free");
    this.destroyed = true;
    nextTick(() => this.announceClose());
  }

  private peerEnded(socket: Socket): void {
    if (this.res !== null && this.answer.end()) this.takeBody(this.res);
    socket.destroy();
  }

  private fail(error: unknown): void {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.emit("error", error);
  }

  private giveUp(error: unknown): void {
    if (error || !this.aborted) this.fail(error ?? connectionReset("socket hang up"));
    this.announceClose();
  }

  private socketClosed(): void {
    const { res: response } = this;
    if (response === null) this.fail(connectionReset("socket hang up"));
    else if (!response.complete) response.destroy(connectionReset("aborted"));
    this.announceClose();
  }
}
