import { lowerAscii, parseDigits } from "../../system/bytes.ts";
import { SystemError } from "../../system/errors.ts";
import { listsWord } from "./fields.ts";
import { Headers } from "./headers.ts";
import { CHUNKED, MessageParser, UNTIL_CLOSE } from "./parser.ts";

export class ResponseParser extends MessageParser {
  status = 0;
  statusText = "";
  hasBytes = false;
  /** Whether the connection can carry another request once this response is complete. */
  isReusable = true;
  private readonly method: string;

  constructor(method: string, mostHeadBytes = 65536) {
    super(mostHeadBytes, false);
    this.method = method;
  }

  /** Takes the next bytes, or undefined when the server has closed the connection. Interim responses are skipped. */
  accept(bytes: Uint8Array | undefined): void {
    if (bytes === undefined) {
      if (this.end()) return;
      const moment = this.hasBytes ? "in the middle of its answer" : "without answering";
      throw new SystemError("ECONNRESET", `the server closed the connection ${moment}`);
    }
    this.hasBytes = true;
    let at = 0;
    while (at < bytes.length && !this.isComplete()) {
      at = this.parse(bytes, at);
      this.skipIfInterim();
    }
    if (at < bytes.length) this.isReusable = false;
  }

  skipIfInterim(): void {
    if (this.isComplete() && this.status < 200) this.restart();
  }

  /** The server has closed the connection. Returns whether the response is complete. */
  end(): boolean {
    this.isReusable = false;
    return this.finish();
  }

  toHeaders(): Headers {
    const headers = new Headers();
    for (let i = 0; i < this.rawHeaders.length; i += 2) headers.append(this.rawHeaders[i], this.rawHeaders[i + 1]);
    return headers;
  }

  protected fault(_code: string, problem: string): Error {
    return new SystemError("ERR_HTTP_PROTOCOL", `the server's answer is not valid HTTP: ${problem}`);
  }

  protected acceptFirstLine(line: string, isWhole: boolean): boolean {
    if (!"HTTP/1.".startsWith(line.slice(0, 7)))
      throw this.fault("HPE_INVALID_CONSTANT", "it does not start with HTTP/1");
    if (!isWhole) return false;
    this.status = parseDigits(line.slice(9, 13).trim());
    if (line.charAt(8) !== " " || this.status < 100 || this.status > 999)
      throw this.fault("HPE_INVALID_STATUS", "it has no status");
    this.statusText = line.slice(13);
    this.minorVersion = line.charAt(7) === "0" ? 0 : 1;
    if (this.minorVersion === 0) this.isReusable = false;
    return true;
  }

  protected bodyLength(): number {
    const { status, method } = this;
    if (status < 200) return 0;
    if (listsWord(this.header("connection") ?? "", "close")) this.isReusable = false;
    if (method === "CONNECT" || method === "HEAD" || status === 204 || status === 304) return 0;
    const coding = lowerAscii(this.header("transfer-encoding") ?? "");
    if (coding === "chunked") return CHUNKED;
    if (coding !== "" && coding !== "identity")
      throw this.fault("HPE_INVALID_TRANSFER_ENCODING", "its transfer encoding is unknown");
    const lengths = this.header("content-length")?.split(",");
    if (lengths === undefined) return UNTIL_CLOSE;
    const length = parseDigits(lengths[0]);
    if (length < 0 || length > Number.MAX_SAFE_INTEGER || lengths.some((other) => other !== lengths[0]))
      throw this.fault("HPE_INVALID_CONTENT_LENGTH", "its length is unclear");
    return length;
  }
}
