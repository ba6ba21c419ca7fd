import { nextTick } from "../../core/microtasks.ts";
import { ownValue } from "../../intrinsics.ts";
import type { MessageParser } from "../../net/http/parser.ts";
import { lowerAscii } from "../../system/bytes.ts";
import { SystemError } from "../../system/errors.ts";
import { bufferOver } from "../buffer.ts";
import type { Socket } from "../net/socket.ts";
import type { Callback } from "../streams/lifecycle.ts";
import { Readable } from "../streams/readable.ts";

type Fields = Record<string, string | string[] | undefined>;

/** Of these, Node keeps the first and drops any repetition. */
const SINGLE_FIELDS = (
  "age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since " +
  "last-modified location max-forwards proxy-authorization referer retry-after server user-agent"
).split(" ");

function joinedFields(raw: string[]): Fields {
  const fields: Fields = {};
  for (let i = 0; i + 1 < raw.length; i += 2) {
    const name = lowerAscii(raw[i]);
    const value = raw[i + 1];
    if (name === "__proto__") continue;
    const earlier = Object.hasOwn(fields, name) ? (ownValue(fields, name) as string | string[]) : undefined;
    if (earlier === undefined) fields[name] = name === "set-cookie" ? [value] : value;
    else if (typeof earlier !== "string") earlier.push(value);
    else if (!SINGLE_FIELDS.includes(name)) fields[name] = `${earlier}${name === "cookie" ? "; " : ", "}${value}`;
  }
  return fields;
}

function listedFields(raw: string[]): Record<string, string[]> {
  const fields: Record<string, string[]> = {};
  for (let i = 0; i + 1 < raw.length; i += 2) {
    const name = lowerAscii(raw[i]);
    if (Object.hasOwn(fields, name)) (ownValue(fields, name) as string[]).push(raw[i + 1]);
    else if (name !== "__proto__") fields[name] = [raw[i + 1]];
  }
  return fields;
}

export function connectionReset(message: string): Error {
  return new SystemError("ECONNRESET", message);
}

/** A request at the server, or a response at the client. */
export class IncomingMessage extends Readable {
  socket: Socket;
  httpVersionMajor = 1;
  httpVersionMinor = 1;
  httpVersion = "1.1";
  complete = false;
  aborted = false;
  upgrade = false;
  url = "";
  method: string | null = null;
  statusCode: number | null = null;
  statusMessage: string | null = null;
  declare rawHeaders: string[];
  declare rawTrailers: string[];
  /**
   * False once destroying this message should leave the socket alone, which may be carrying another.
   * @internal
   */
  ownsSocket = true;
  /** Whether the socket was paused for this message. */
  private isHoldingSocket = false;
  private isConsumed = false;
  private joinedHeaders: Fields | undefined;
  private isDumped = false;

  constructor(socket: Socket) {
    super();
    this.socket = socket;
    this.rawHeaders = [];
    this.rawTrailers = [];
    // Reading ahead would count as the program's interest in the body.
    this._readableState.readingMore = true;
  }

  get connection(): Socket {
    return this.socket;
  }

  get headers(): Fields {
    this.joinedHeaders ??= joinedFields(this.rawHeaders);
    return this.joinedHeaders;
  }

  set headers(fields: Fields) {
    this.joinedHeaders = fields;
  }

  get headersDistinct(): Record<string, string[]> {
    return listedFields(this.rawHeaders);
  }

  get trailers(): Fields {
    return joinedFields(this.rawTrailers);
  }

  get trailersDistinct(): Record<string, string[]> {
    return listedFields(this.rawTrailers);
  }

  setTimeout(milliseconds: number, listener?: () => void): this {
    if (listener !== undefined) this.on("timeout", listener);
    this.socket.setTimeout(milliseconds);
    return this;
  }

  override _read(): void {
    this.isConsumed = true;
    this._readableState.readingMore = false;
    this.releaseSocket();
  }

  override _destroy(error: unknown, callback: Callback): void {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit("aborted");
      if (this.ownsSocket) this.socket?.destroy();
    }
    this.releaseSocket();
    // Old programs do not expect a message to fail.
    const reported = error && this.listenerCount("error") > 0 ? error : undefined;
    nextTick(() => callback(reported));
  }

  /**
   * A server that gives up on reading a request can still answer it.
   * @internal
   */
  spareSocket(): void {
    if (this.method !== null) this.ownsSocket = false;
  }

  /** @internal */
  takeHead({ rawHeaders, minorVersion }: MessageParser): void {
    this.rawHeaders = rawHeaders;
    this.httpVersionMinor = minorVersion;
    this.httpVersion = minorVersion === 0 ? "1.0" : "1.1";
  }

  /**
   * Takes as much of the body as the parser has.
   * @internal
   */
  takeBody(parser: MessageParser): void {
    for (let bytes = parser.body.shift(); bytes !== undefined; bytes = parser.body.shift()) {
      if (this.isDumped || this.push(bufferOver(bytes)) || this.destroyed) continue;
      this.isHoldingSocket = true;
      this.socket.pause();
    }
    if (!parser.isComplete()) return;
    this.complete = true;
    this.rawTrailers = parser.rawTrailers;
    this.releaseSocket();
    this.push(null);
  }

  /**
   * Drops the body, unless the program is reading it.
   * @internal
   */
  dumpUnlessRead(): void {
    if (this.isConsumed || this._readableState.resumeScheduled) return;
    this.isDumped = true;
    this.removeAllListeners("data");
    this.resume();
  }

  private releaseSocket(): void {
    if (!this.isHoldingSocket) return;
    this.isHoldingSocket = false;
    this.socket.resume();
  }
}
