// Parses one HTTP/1.x response from bytes as they arrive, however they are split.

import { decodeLatin1, findByte, lowerAscii, parseDigits } from "../../system/bytes.ts";
import { SystemError } from "../../system/errors.ts";
import { Headers, isFieldValue, isToken } from "./headers.ts";

/** For the heads of a response together, and for each run of chunk framing and trailers. */
const MOST_LINE_BYTES = 65536;
const LINE_FEED = 10;

// What comes next. The first five are lines.
const STATUS = 0;
const HEADER = 1;
const CHUNK_SIZE = 2;
const CHUNK_END = 3;
const TRAILER = 4;
const CHUNK = 5;
const SIZED_BODY = 6;
const BODY_UNTIL_CLOSE = 7;
const COMPLETE = 8;

function protocolError(problem: string): SystemError {
  return new SystemError("ERR_HTTP_PROTOCOL", `the server's answer is not valid HTTP: ${problem}`);
}

export class ResponseParser {
  status = 0;
  statusText = "";
  headers = new Headers();
  /** Body bytes that the caller has yet to take. */
  body: Uint8Array[] = [];
  hasBytes = false;
  /** Whether the connection can carry another request once this response is complete. */
  isReusable = true;
  private readonly method: string;
  private state = STATUS;
  private line = "";
  private lineBytes = 0;
  /** The latest header, which a folded line may yet continue. */
  private field = "";
  private remaining = 0;

  constructor(method: string) {
    this.method = method;
  }

  hasHead(): boolean {
    return this.state > HEADER;
  }

  isComplete(): boolean {
    return this.state === COMPLETE;
  }

  /** Takes the next bytes, or undefined when the server has closed the connection. */
  accept(bytes: Uint8Array | undefined): void {
    if (bytes === undefined) this.end();
    else this.push(bytes);
  }

  private push(bytes: Uint8Array): void {
    this.hasBytes = true;
    let at = 0;
    while (at < bytes.length && this.state !== COMPLETE) {
      at = this.state < CHUNK ? this.readLine(bytes, at) : this.readBody(bytes, at);
    }
    if (at < bytes.length) this.isReusable = false;
  }

  private end(): void {
    this.isReusable = false;
    if (this.state === BODY_UNTIL_CLOSE) this.state = COMPLETE;
    if (this.state === COMPLETE) return;
    throw new SystemError(
      "ECONNRESET",
      `the server closed the connection ${this.hasBytes ? "in the middle of its answer" : "without answering"}`,
    );
  }

  private readBody(bytes: Uint8Array, start: number): number {
    const end = Math.min(bytes.length, start + this.remaining);
    this.body.push(bytes.subarray(start, end));
    this.lineBytes = 0;
    this.remaining -= end - start;
    if (this.remaining === 0) this.state = this.state === CHUNK ? CHUNK_END : COMPLETE;
    return end;
  }

  private readLine(bytes: Uint8Array, start: number): number {
    const feed = findByte(bytes, LINE_FEED, start);
    const end = feed < 0 ? bytes.length : feed;
    this.lineBytes += end - start + 1;
    if (this.lineBytes > MOST_LINE_BYTES) throw protocolError("its headers are longer than 64 KB");
    this.line += decodeLatin1(bytes.subarray(start, end));
    if (this.state === STATUS && !"HTTP/1.".startsWith(this.line.slice(0, 7))) {
      throw protocolError("it does not start with HTTP/1");
    }
    if (feed < 0) {
      this.lineBytes--;
      return end;
    }
    const line = this.line.endsWith("\r") ? this.line.slice(0, -1) : this.line;
    this.line = "";
    this.acceptLine(line);
    return end + 1;
  }

  private acceptLine(line: string): void {
    if (this.state === STATUS) this.acceptStatus(line);
    else if (this.state === HEADER) this.acceptHeader(line);
    else if (this.state === CHUNK_SIZE) {
      this.remaining = parseDigits(line.split(";")[0].trim(), 16);
      if (this.remaining < 0) throw protocolError("a chunk has no size");
      this.state = this.remaining === 0 ? TRAILER : CHUNK;
    } else if (line === "") this.state = this.state === CHUNK_END ? CHUNK_SIZE : COMPLETE;
    else if (this.state === CHUNK_END) throw protocolError("a chunk is longer than its size");
  }

  private acceptStatus(line: string): void {
    this.status = parseDigits(line.slice(9, 13).trim());
    if (line.charAt(8) !== " " || this.status < 100 || this.status > 999) throw protocolError("it has no status");
    this.statusText = line.slice(13);
    if (line.charAt(7) === "0") this.isReusable = false;
    this.headers = new Headers();
    this.state = HEADER;
  }

  private acceptHeader(line: string): void {
    if (line.startsWith(" ") || line.startsWith("\t")) {
      this.field += ` ${line.trim()}`;
      return;
    }
    if (this.field !== "") {
      const colon = this.field.indexOf(":");
      const name = this.field.slice(0, Math.max(colon, 0));
      if (!isToken(name) || !isFieldValue(this.field)) throw protocolError("a header is malformed");
      this.headers.append(name, this.field.slice(colon + 1));
    }
    this.field = line;
    if (line === "") this.state = this.stateAfterHead();
  }

  private lowerHeader(name: string): string {
    return lowerAscii(this.headers.get(name) ?? "");
  }

  private stateAfterHead(): number {
    const { status } = this;
    if (status < 200) return STATUS;
    if (this.lowerHeader("connection").includes("close")) this.isReusable = false;
    const isTunnel = this.method === "CONNECT";
    if (isTunnel || this.method === "HEAD" || status === 204 || status === 304) return COMPLETE;
    const coding = this.lowerHeader("transfer-encoding");
    if (coding === "chunked") return CHUNK_SIZE;
    if (coding !== "" && coding !== "identity") throw protocolError("its transfer encoding is unknown");
    const lengths = this.headers.fields.get("content-length");
    if (lengths === undefined) {
      this.remaining = Number.POSITIVE_INFINITY;
      return BODY_UNTIL_CLOSE;
    }
    this.remaining = parseDigits(lengths[0]);
    if (this.remaining < 0 || lengths.some((length) => length !== lengths[0]))
      throw protocolError("its length is unclear");
    return this.remaining === 0 ? COMPLETE : SIZED_BODY;
  }
}
