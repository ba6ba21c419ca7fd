// One client of a server. Its requests are taken one at a time: the next is not parsed until the last response has
// been handed to the kernel, so a client that sends without reading costs no memory.

import { nextTick } from "../../core/microtasks.ts";
import { isNamed } from "../../net/http/fields.ts";
import { parseError, RequestParser } from "../../net/http/request-parser.ts";
import { SystemError } from "../../system/errors.ts";
import { Buffer } from "../buffer.ts";
import type { Socket } from "../net/socket.ts";
import { connectionReset, type IncomingMessage } from "./incoming.ts";
import type { ResponseOwner, ServerResponse } from "./response.ts";
import type { Server } from "./server.ts";
import { STATUS_CODES } from "./status.ts";

/** How long what a client still sends is dropped before closing. A reset could take the response with it. */
const LINGERING = 2000;
/** A client that goes by the Keep-Alive header should be the one to close. */
const KEEP_ALIVE_GRACE = 1000;

function statusFor(code: string | undefined): number {
  if (code === "HPE_HEADER_OVERFLOW") return 431;
  return code === "HPE_BODY_OVERFLOW" ? 413 : code === "ERR_HTTP_REQUEST_TIMEOUT" ? 408 : 400;
}

export class Connection implements ResponseOwner {
  readonly socket: Socket;
  private readonly server: Server;
  /** Undefined between requests. */
  private parser: RequestParser | undefined;
  private request: IncomingMessage | undefined;
  /** Undefined once it is finished. */
  private response: ServerResponse | undefined;
  /** Bytes of a request whose turn has not come. */
  private early: Buffer | undefined;
  private requestCount = 0;
  /** Whether no more HTTP will be read. */
  private isOver = false;
  private isPeerDone = false;
  // The times are set by the first check that finds them at -1, so that a request never asks for the clock.
  private phaseStart = -1;
  private stallStart = -1;
  private sentAtStall = 0;

  private readonly onData = (bytes: Buffer): void => this.accept(bytes);
  private readonly onEnd = (): void => this.peerEnded();
  private readonly onError = (error: SystemError): void => this.refuse(error);
  private readonly onDrain = (): void => this.response?.announceDrain();
  private readonly onTimeout = (): void => this.timedOut();

  constructor(server: Server, socket: Socket) {
    this.server = server;
    this.socket = socket;
    socket.on("data", this.onData).on("end", this.onEnd).on("error", this.onError);
    socket.on("drain", this.onDrain).on("timeout", this.onTimeout);
    socket.on("close", () => this.closed());
    if (server.timeout > 0) socket.setTimeout(server.timeout);
  }

  isIdle(): boolean {
    return this.parser === undefined && this.response === undefined && this.early === undefined;
  }

  /** Ends the connection if it has passed a limit on time. */
  check(time: number): void {
    const { server, socket, parser } = this;
    if (this.phaseStart < 0) this.phaseStart = time;
    if (this.stallStart < 0 || socket.writableLength === 0 || socket.bytesSent !== this.sentAtStall) {
      this.stallStart = time;
      this.sentAtStall = socket.bytesSent;
    }
    const isPast = (limit: number): boolean => limit > 0 && time - this.phaseStart >= limit;
    if (server.sendTimeout > 0 && time - this.stallStart >= server.sendTimeout) socket.destroy();
    else if (this.isOver) {
      if (socket.writableLength > 0) this.phaseStart = time;
      else if (isPast(LINGERING)) socket.destroy();
    } else if (parser !== undefined || this.requestCount === 0) {
      if (isPast(server.requestTimeout) || (!parser?.hasHead() && isPast(server.headersTimeout)))
        this.refuse(new SystemError("ERR_HTTP_REQUEST_TIMEOUT", "Request timeout"));
    } else if (this.isIdle() && server.keepAliveTimeout > 0 && isPast(server.keepAliveTimeout + KEEP_ALIVE_GRACE))
      socket.destroy();
  }

  responseFinished(): void {
    const { request, response } = this;
    if (request === undefined || response === undefined) return;
    this.response = undefined;
    response.socket = null;
    request.ownsSocket = false;
    request.dumpUnlessRead();
    nextTick(() => response.announceClose());
    if (this.parser === undefined) this.request = undefined;
    if (response.isLastOnSocket || this.server.isClosing) this.hangUp();
    else if (this.parser === undefined) this.awaitRequest();
  }

  private awaitRequest(): void {
    this.request = undefined;
    this.phaseStart = -1;
    if (this.early === undefined) return;
    nextTick(() => {
      const { early } = this;
      this.early = undefined;
      this.socket.resume();
      if (early !== undefined) this.accept(early);
      if (this.isPeerDone && this.isIdle()) this.hangUp();
    });
  }

  private accept(bytes: Buffer): void {
    for (let at = 0; at < bytes.length && !this.isOver && !this.socket.destroyed; ) {
      if (this.parser === undefined) {
        if (this.response !== undefined) {
          // There is more only if the program has resumed the socket.
          this.early = this.early === undefined ? bytes.subarray(at) : Buffer.concat([this.early, bytes]);
          return void this.socket.pause();
        }
        this.parser = new RequestParser(this.server.maxHeaderSize, this.server.maxBodySize);
        this.phaseStart = -1;
      }
      const { parser } = this;
      const hadHead = parser.hasHead();
      try {
        at = parser.parse(bytes, at);
      } catch (error) {
        return void this.refuse(error as SystemError);
      }
      if (!parser.hasHead()) return;
      if (!hadHead && !this.begin(parser, bytes, at)) return;
      if (parser.isComplete()) this.parser = undefined;
      this.request?.takeBody(parser);
      if (parser.isComplete() && this.response === undefined) this.awaitRequest();
    }
  }

  /** Returns false if the connection has left HTTP. */
  private begin(parser: RequestParser, bytes: Buffer, end: number): boolean {
    const { server, socket } = this;
    if (server.maxHeadersCount && parser.rawHeaders.length > 2 * server.maxHeadersCount) {
      this.refuse(parseError("HPE_HEADER_OVERFLOW", `it has more than ${server.maxHeadersCount} headers`));
      return false;
    }
    const request = new server.requestClass(socket);
    request.takeHead(parser);
    request.method = parser.method;
    request.url = parser.target;
    if (parser.isUpgrade && (parser.method === "CONNECT" || server.listenerCount("upgrade") > 0)) {
      this.handOver(request, bytes.subarray(end));
      return false;
    }
    const response = new server.responseClass(request);
    this.request = request;
    this.response = response;
    const isLast = ++this.requestCount === server.maxRequestsPerSocket || server.isClosing;
    response.shouldKeepAlive = parser.isReusable && !isLast;
    // Whatever the program says, nothing that follows a client's last request is taken for another.
    response.isLastOnSocket = !response.shouldKeepAlive;
    response.belongTo(this, server.keepAliveTerms());
    response.attachSocket(socket);
    if (this.requestCount > 1 && socket.timeout && socket.timeout !== server.timeout) socket.setTimeout(server.timeout);
    this.dispatch(parser, request, response);
    return true;
  }

  private dispatch(parser: RequestParser, request: IncomingMessage, response: ServerResponse): void {
    const { server } = this;
    const expectation = parser.minorVersion > 0 ? parser.header("expect") : undefined;
    if (!parser.hasHost && parser.minorVersion > 0 && server.requireHostHeader)
      response.writeHead(400, ["Connection", "close"]).end();
    else if (expectation === undefined) server.emit("request", request, response);
    else if (!isNamed(expectation, "100-continue")) {
      if (!server.emit("checkExpectation", request, response)) response.writeHead(417).end();
    } else {
      response.isContinueAwaited = true;
      if (server.emit("checkContinue", request, response)) return;
      response.writeContinue();
      server.emit("request", request, response);
    }
  }

  private handOver(request: IncomingMessage, rest: Buffer): void {
    const { server, socket } = this;
    this.isOver = true;
    server.clients.delete(this);
    socket.off("data", this.onData).off("end", this.onEnd).off("error", this.onError);
    socket.off("drain", this.onDrain).off("timeout", this.onTimeout);
    socket.readableFlowing = null;
    request.upgrade = request.complete = true;
    request.push(null);
    if (!server.emit(request.method === "CONNECT" ? "connect" : "upgrade", request, socket, rest)) socket.destroy();
  }

  /** Sends what is left and closes, at once if the client has nothing more on its way. */
  private hangUp(): void {
    const { socket } = this;
    const isQuiet = this.isPeerDone || (this.isIdle() && !this.isOver);
    this.isOver = true;
    this.phaseStart = -1;
    this.early = undefined;
    if (isQuiet && socket.writableLength === 0) socket.destroy();
    else socket.resume().end();
  }

  private refuse(error: SystemError): void {
    const { socket, response } = this;
    if (this.isOver) return;
    const isAnswerable = response === undefined ? this.request === undefined : !response.headersSent;
    this.isOver = true;
    this.phaseStart = -1;
    if (!this.server.emit("clientError", error, socket)) {
      const status = statusFor(error.code);
      if (!isAnswerable || !socket.writable) socket.destroy();
      else {
        socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
        this.hangUp();
      }
    }
    this.abandon();
  }

  private peerEnded(): void {
    this.isPeerDone = true;
    if (this.isOver || this.early !== undefined) return;
    if (this.parser !== undefined) this.refuse(parseError("HPE_INVALID_EOF_STATE", "the request is cut short"));
    else if (!this.response?.finished) this.hangUp();
    else this.response.isLastOnSocket = true;
  }

  private timedOut(): void {
    const { request, response, socket } = this;
    const requestHeard = request !== undefined && !request.complete && request.emit("timeout", socket);
    const responseHeard = response?.emit("timeout", socket);
    if (!this.server.emit("timeout", socket) && !requestHeard && !responseHeard) socket.destroy();
  }

  /** Tells the program that its exchange is lost. The socket may still be lingering. */
  private abandon(): void {
    const { request, response } = this;
    this.request = undefined;
    this.response = undefined;
    if (request !== undefined) request.ownsSocket = false;
    request?.destroy(connectionReset("aborted"));
    response?.announceClose();
  }

  private closed(): void {
    this.isOver = true;
    this.server.clients.delete(this);
    this.abandon();
  }
}
