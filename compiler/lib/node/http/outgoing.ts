// A response at the server, or a request at the client: how its body is framed and handed to the socket.

import { nextTick } from "../../core/microtasks.ts";
import { chunkHeading, listsWord } from "../../net/http/fields.ts";
import { encodeLatin1, parseDigits } from "../../system/bytes.ts";
import { ArgumentError, SystemError } from "../../system/errors.ts";
import { ts_text_size } from "../../system/native/bytes.ts";
import { encodeText } from "../encodings.ts";
import type { Socket } from "../net/socket.ts";
import { type Callback, getDefaultHighWaterMark, invalidChunk, notImplemented } from "../streams/lifecycle.ts";
import type { AnyStream } from "../streams/status.ts";
import { FieldHolder } from "./field-holder.ts";
import { forEachField, type GivenFields, Head, isAscii } from "./head.ts";

/** A string stands for its UTF-8. */
type Data = string | Uint8Array;

/** Text up to this length is copied behind what precedes it, so that both take one write. */
const LONGEST_JOINED = 16384;

function dataOf(chunk: unknown, encoding: unknown): Data {
  if (typeof chunk === "string")
    return typeof encoding !== "string" || encoding === "utf8" || encoding === "" ? chunk : encodeText(chunk, encoding);
  if (chunk instanceof Uint8Array) return chunk;
  throw chunk === null
    ? new ArgumentError("ERR_STREAM_NULL_VALUES", "May not write null values to stream")
    : invalidChunk();
}

function sizeOf(data: Data): number {
  return typeof data === "string" ? ts_text_size(data) : data.length;
}

export class OutgoingMessage extends FieldHolder {
  socket: Socket | null = null;
  writable = true;
  destroyed = false;
  closed = false;
  errored: unknown = null;
  /** Whether `end` was called. */
  finished = false;
  chunkedEncoding = false;
  shouldKeepAlive = true;
  useChunkedEncodingByDefault = true;
  strictContentLength = false;
  _contentLength: number | null = null;
  _hasBody = true;
  /**
   * Whether the connection must close after this message.
   * @internal
   */
  isLastOnSocket = false;
  /** What a Keep-Alive header promises, or "". */
  protected keepAliveTerms = "";
  private isHeadSent = false;
  private isFlushed = false;
  private awaitsDrain = false;
  private trailerText = "";
  private bodyBytes = 0;
  private corkCount = 0;
  /** What was written before there was a socket. */
  private backlog: { data: Data; callback: Callback | undefined }[] | undefined;
  private backlogSize = 0;

  get connection(): Socket | null {
    return this.socket;
  }

  get writableEnded(): boolean {
    return this.finished;
  }

  get writableFinished(): boolean {
    return this.isFlushed || (this.finished && !this.destroyed && this.writableLength === 0);
  }

  get writableLength(): number {
    return this.backlogSize + (this.socket?.writableLength ?? 0);
  }

  get writableHighWaterMark(): number {
    return this.socket?.writableHighWaterMark ?? getDefaultHighWaterMark(false);
  }

  get writableNeedDrain(): boolean {
    return this.awaitsDrain && !this.destroyed && !this.finished;
  }

  get writableCorked(): number {
    return this.corkCount;
  }

  get writableObjectMode(): boolean {
    return false;
  }

  cork(): void {
    if (this.socket === null) return;
    this.corkCount++;
    this.socket.cork();
  }

  uncork(): void {
    if (this.corkCount === 0) return;
    this.corkCount--;
    this.socket?.uncork();
  }

  setTimeout(milliseconds: number, listener?: () => void): this {
    if (listener !== undefined) this.on("timeout", listener);
    this.withSocket((socket) => socket.setTimeout(milliseconds));
    return this;
  }

  addTrailers(fields: GivenFields): void {
    const trailers = new Head("");
    forEachField(fields, (name, value) => trailers.add(name, value));
    this.trailerText = trailers.text;
  }

  flushHeaders(): void {
    if (!this._header) this._implicitHeader();
    this.send("", "", "", undefined);
  }

  write(chunk: unknown, second?: string | Callback, third?: Callback): boolean {
    const callback = typeof second === "function" ? second : third;
    const data = dataOf(chunk, second);
    if (this.refusesWrite(callback)) return false;
    if (!this._header) this._implicitHeader();
    if (!this._hasBody) {
      if (callback !== undefined) nextTick(() => callback());
      return true;
    }
    const { socket } = this;
    if (socket !== null && !socket.writableCorked) {
      // The writes of one tick go out together.
      socket.cork();
      nextTick(() => socket.uncork());
    }
    const hasRoom = this.sendBody(data, false, callback);
    if (!hasRoom) this.awaitsDrain = true;
    return hasRoom;
  }

  end(first?: unknown, second?: string | Callback, third?: Callback): this {
    const last = typeof first === "function" ? (first as Callback) : typeof second === "function" ? second : third;
    const callback = typeof last === "function" ? last : undefined;
    const data = !first || typeof first === "function" ? "" : dataOf(first, second);
    if (data.length > 0 && this.finished && this.refusesWrite(callback)) return this;
    if (this.finished && this.isFlushed)
      callback?.(new SystemError("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished"));
    else if (callback !== undefined) this.once("finish", callback);
    if (this.finished) return this;
    if (!this._header) {
      this._contentLength = sizeOf(data);
      this._implicitHeader();
    }
    this.sendBody(this._hasBody ? data : "", true, (error) => {
      if (error || this.closed) return;
      this.isFlushed = true;
      this.announceFinish();
    });
    this.finished = true;
    this.corkCount = 0;
    while (this.socket?.writableCorked) this.socket.uncork();
    return this;
  }

  destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    this.withSocket((socket) => socket.destroy(error));
    return this;
  }

  override pipe<T extends AnyStream>(target: T): T {
    this.emit("error", new SystemError("ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"));
    return target;
  }

  _implicitHeader(): void {
    throw notImplemented("_implicitHeader");
  }

  /** @internal */
  attachSocket(socket: Socket): void {
    const { backlog } = this;
    this.socket = socket;
    if (backlog === undefined) return;
    this.backlog = undefined;
    this.backlogSize = 0;
    socket.cork();
    for (const { data, callback } of backlog) socket.write(data, callback);
    socket.uncork();
    if (!socket.writableNeedDrain) this.announceDrain();
  }

  /** @internal */
  announceDrain(): void {
    if (!this.writableNeedDrain) return;
    this.awaitsDrain = false;
    this.emit("drain");
  }

  /** @internal */
  announceClose(): void {
    if (this.closed) return;
    this.destroyed = true;
    this.closed = true;
    this.emit("close");
  }

  protected announceFinish(): void {
    this.emit("finish");
  }

  protected withSocket(use: (socket: Socket) => void): void {
    if (this.socket !== null) use(this.socket);
    else this.once("socket", use);
  }

  /** The held fields, after the first line. */
  protected startHead(firstLine: string): Head {
    const head = new Head(firstLine);
    if (this.heldFields !== undefined) for (const { name, value } of this.heldFields.values()) head.add(name, value);
    return head;
  }

  /** Adds the fields that say whether the connection stays open and where the body ends. */
  protected settleHead(head: Head, mayEndByClosing: boolean): void {
    let { text } = head;
    const isChunked = head.isChunked();
    const hasKnownEnd = head.length !== undefined || isChunked || this.useChunkedEncodingByDefault || !mayEndByClosing;
    if (head.connection !== undefined) this.shouldKeepAlive = !listsWord(head.connection, "close");
    else if (!this._removedConnection) {
      this.shouldKeepAlive &&= hasKnownEnd;
      text += this.shouldKeepAlive ? "Connection: keep-alive\r\n" : "Connection: close\r\n";
      if (this.shouldKeepAlive && !head.hasKeepAlive) text += this.keepAliveTerms;
    }
    if (!this.shouldKeepAlive) this.isLastOnSocket = true;

    this.chunkedEncoding = isChunked && this._hasBody;
    if (head.length !== undefined) this._contentLength = parseDigits(head.length);
    else if (!isChunked && this._hasBody) {
      const isFree = head.coding === undefined && this.useChunkedEncodingByDefault;
      if (isFree && !head.hasTrailer && !this._removedContLen && typeof this._contentLength === "number")
        text += `Content-Length: ${this._contentLength}\r\n`;
      else if (isFree && !this._removedTE) {
        text += "Transfer-Encoding: chunked\r\n";
        this.chunkedEncoding = true;
      } else if (mayEndByClosing) this.isLastOnSocket = true;
    }
    if (head.hasTrailer && !this.chunkedEncoding)
      throw new SystemError("ERR_HTTP_TRAILER_INVALID", "Trailers are invalid with this transfer encoding");
    this._header = `${text}\r\n`;
  }

  /** For a head or trailers, which are Latin-1. */
  protected putHead(text: string, callback: Callback | undefined): boolean {
    return this.put(isAscii(text) ? text : encodeLatin1(text), callback);
  }

  private refusesWrite(callback: Callback | undefined): boolean {
    if (!this.finished && !this.destroyed) return false;
    const error = this.finished
      ? new SystemError("ERR_STREAM_WRITE_AFTER_END", "write after end")
      : new SystemError("ERR_STREAM_DESTROYED", "Cannot call write after a stream was destroyed");
    const isReported = !this.destroyed;
    nextTick(() => {
      callback?.(error);
      if (isReported && !this.closed) this.emit("error", error);
    });
    return true;
  }

  private sendBody(data: Data, isLast: boolean, callback: Callback | undefined): boolean {
    if (!this.chunkedEncoding) {
      if (this._contentLength !== null && this._hasBody) this.countBody(sizeOf(data), this._contentLength, isLast);
      return this.send("", data, "", callback);
    }
    const ending = isLast ? `0\r\n${this.trailerText}\r\n` : "";
    if (data.length === 0) return this.send("", "", ending, callback);
    return this.send(chunkHeading(sizeOf(data)), data, `\r\n${ending}`, callback);
  }

  /** After a body of the wrong length, the peer would look for the next message in the wrong place. */
  private countBody(size: number, stated: number, isLast: boolean): void {
    const total = this.bodyBytes + size;
    if (total > stated || (isLast && total < stated)) {
      const problem = `Response body's content-length of ${total} byte(s) does not match the content-length of ${stated} byte(s) set in header`;
      if (this.strictContentLength) throw new SystemError("ERR_HTTP_CONTENT_LENGTH_MISMATCH", problem);
      this.isLastOnSocket = true;
    }
    this.bodyBytes = total;
  }

  private send(heading: string, data: Data, after: string, callback: Callback | undefined): boolean {
    const before = this.isHeadSent ? heading : `${this._header}${heading}`;
    this.isHeadSent = true;
    if (typeof data === "string" && data.length <= LONGEST_JOINED && isAscii(before) && isAscii(after))
      return this.put(`${before}${data}${after}`, callback);
    const { socket } = this;
    socket?.cork();
    if (before !== "") this.putHead(before, undefined);
    let hasRoom = this.put(data, after === "" ? callback : undefined);
    if (after !== "") hasRoom = this.putHead(after, callback);
    socket?.uncork();
    return hasRoom;
  }

  private put(data: Data, callback: Callback | undefined): boolean {
    if (this.socket !== null) return this.socket.writable && this.socket.write(data, callback);
    this.backlog ??= [];
    this.backlog.push({ data, callback });
    this.backlogSize += data.length;
    return this.backlogSize < this.writableHighWaterMark;
  }
}
