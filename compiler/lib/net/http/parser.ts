// Parses one HTTP/1.x message from bytes as they arrive, however they are split. Subclasses read its first line, and
// say how its body is framed.

import { findByte, parseDigits } from "../../system/bytes.ts";
import { ts_text_from_latin1_range } from "../../system/native/bytes.ts";
import { isFieldValue, isNamed, isStrictFieldValue, isToken, unpadded } from "./fields.ts";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

// What comes next. The first five are lines.
const FIRST_LINE = 0;
const HEADER = 1;
const CHUNK_SIZE = 2;
const CHUNK_END = 3;
const TRAILER = 4;
const CHUNK = 5;
const BODY = 6;
const COMPLETE = 7;

/** In place of a body's length. */
export const CHUNKED = -1;
export const UNTIL_CLOSE = Number.POSITIVE_INFINITY;

export abstract class MessageParser {
  /** Names and values in turn, as they were sent. */
  rawHeaders: string[] = [];
  rawTrailers: string[] = [];
  /** Body bytes that the caller has yet to take. They are views of what was parsed. */
  body: Uint8Array[] = [];
  /** What follows "HTTP/1.". */
  minorVersion = 1;
  /** The bytes that the body has declared so far. */
  protected declaredSize = 0;
  /** Of the body or the chunk. */
  protected remaining = 0;
  /** For the head, and for each run of chunk framing and trailers. */
  private readonly mostLineBytes: number;
  /** Whether to refuse what old servers send: bare line feeds, folded lines, control characters and padded sizes. */
  private readonly isStrict: boolean;
  private state = FIRST_LINE;
  private line = "";
  private lineBytes = 0;

  constructor(mostLineBytes: number, isStrict: boolean) {
    this.mostLineBytes = mostLineBytes;
    this.isStrict = isStrict;
  }

  hasHead(): boolean {
    return this.state > HEADER;
  }

  isComplete(): boolean {
    return this.state === COMPLETE;
  }

  /** Goes on to the end of the head, of the message or of the bytes, and returns how far it got. */
  parse(bytes: Uint8Array, at: number): number {
    const stop = this.hasHead() ? COMPLETE : CHUNK_SIZE;
    while (at < bytes.length && this.state < stop) {
      at = this.state < CHUNK ? this.readLine(bytes, at) : this.readBody(bytes, at);
    }
    return at;
  }

  /** The values of a header, joined by commas, or undefined. The name is in small letters. */
  header(name: string): string | undefined {
    const { rawHeaders } = this;
    let joined: string | undefined;
    for (let i = 0; i + 1 < rawHeaders.length; i += 2) {
      if (isNamed(rawHeaders[i], name))
        joined = joined === undefined ? rawHeaders[i + 1] : `${joined},${rawHeaders[i + 1]}`;
    }
    return joined;
  }

  /** Is given the first line each time that it grows. Returns false if it should be skipped once it is whole. */
  protected abstract acceptFirstLine(line: string, isWhole: boolean): boolean;

  /** Once the head is there: a length, CHUNKED or UNTIL_CLOSE. */
  protected abstract bodyLength(): number;

  /** `code` is the one that Node's parser has for this fault. */
  protected abstract fault(code: string, problem: string): Error;

  protected checkDeclaredSize(): void {}

  /** Expects another head, which counts towards the same limit. */
  protected restart(): void {
    this.rawHeaders = [];
    this.state = FIRST_LINE;
  }

  /** The peer has closed the connection. Returns whether the message is complete. */
  protected finish(): boolean {
    if (this.remaining === UNTIL_CLOSE) this.state = COMPLETE;
    return this.isComplete();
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
    const next = feed < 0 ? end : end + 1;
    this.lineBytes += next - start;
    if (this.lineBytes > this.mostLineBytes)
      throw this.fault("HPE_HEADER_OVERFLOW", `its headers are longer than ${this.mostLineBytes >> 10} KB`);
    let line = this.line + ts_text_from_latin1_range(bytes, start, end);
    this.line = feed < 0 ? line : "";
    const hasReturn = line.charCodeAt(line.length - 1) === CARRIAGE_RETURN;
    if (hasReturn) line = line.slice(0, -1);
    if (this.state === FIRST_LINE) {
      if (this.acceptFirstLine(line, feed >= 0) && feed >= 0) this.state = HEADER;
    } else if (feed >= 0) this.acceptLine(line);
    if (this.isStrict && feed >= 0 && !hasReturn)
      throw this.fault("HPE_CR_EXPECTED", "a line ends in a bare line feed");
    return next;
  }

  private acceptLine(line: string): void {
    const { state } = this;
    if (state === CHUNK_SIZE) this.acceptChunkSize(line);
    else if (line === "") {
      if (state === HEADER) this.expect(this.bodyLength(), BODY, COMPLETE);
      else this.state = state === CHUNK_END ? CHUNK_SIZE : COMPLETE;
    } else if (state === CHUNK_END) throw this.fault("HPE_STRICT", "a chunk is longer than its size");
    else this.acceptField(line, state === HEADER ? this.rawHeaders : this.rawTrailers);
  }

  private acceptField(line: string, fields: string[]): void {
    if (this.isStrict ? isStrictFieldValue(line) : isFieldValue(line)) {
      const colon = line.indexOf(":");
      const name = line.slice(0, Math.max(colon, 0));
      if (isToken(name)) {
        fields.push(name);
        fields.push(unpadded(line, colon + 1));
        return;
      }
      if (!this.isStrict && fields.length > 0 && (line[0] === " " || line[0] === "\t")) {
        fields.push(unpadded(`${fields.pop()} ${unpadded(line, 0)}`, 0));
        return;
      }
    }
    throw this.fault("HPE_INVALID_HEADER_TOKEN", "a header is malformed");
  }

  private acceptChunkSize(line: string): void {
    const digits = line.split(";")[0];
    const size = parseDigits(this.isStrict ? digits : unpadded(digits, 0), 16);
    // A line break inside quotes ends the line for some parsers and not for others.
    const isUnclear =
      this.isStrict && (!isStrictFieldValue(line) || line.includes("\\") || line.split('"').length % 2 === 0);
    if (size < 0 || size > Number.MAX_SAFE_INTEGER || isUnclear)
      throw this.fault("HPE_INVALID_CHUNK_SIZE", "a chunk has no size");
    this.expect(size, CHUNK, TRAILER);
  }

  private expect(size: number, stateIfSome: number, stateIfNone: number): void {
    this.remaining = size;
    this.state = size === CHUNKED ? CHUNK_SIZE : size > 0 ? stateIfSome : stateIfNone;
    if (size <= 0) return;
    this.declaredSize += size;
    this.checkDeclaredSize();
  }
}
