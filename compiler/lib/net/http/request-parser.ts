// A request is refused wherever a proxy in front of the server could find its end in another place.

import { parseDigits } from "../../system/bytes.ts";
import { SystemError } from "../../system/errors.ts";
import { isNamed, isTarget, listsWord } from "./fields.ts";
import { CHUNKED, MessageParser } from "./parser.ts";

export const METHODS = (
  "ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE NOTIFY " +
  "OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK " +
  "UNLOCK UNSUBSCRIBE"
).split(" ");

/** The length of " HTTP/1.1". */
const VERSION_LENGTH = 9;

export function parseError(code: string, problem: string): SystemError {
  return new SystemError(code, `Parse Error: ${problem}`);
}

function methodOf(line: string, isWhole: boolean): string | undefined {
  if (line.startsWith("GET ")) return "GET";
  const space = line.indexOf(" ");
  if (space < 0) return isWhole ? undefined : METHODS.find((method) => method.startsWith(line));
  return METHODS.find((method) => method.length === space && line.startsWith(method));
}

export class RequestParser extends MessageParser {
  method = "";
  target = "";
  /** Whether the client means to send another request on this connection. */
  isReusable = false;
  hasHost = false;
  /** Whether the client asks to leave HTTP for another protocol, or for a tunnel. */
  isUpgrade = false;
  private readonly mostBodyBytes: number;

  constructor(mostHeadBytes: number, mostBodyBytes: number) {
    super(mostHeadBytes, true);
    this.mostBodyBytes = mostBodyBytes;
  }

  protected fault(code: string, problem: string): Error {
    return parseError(code, problem);
  }

  protected acceptFirstLine(line: string, isWhole: boolean): boolean {
    // Old clients follow a body with a line break.
    if (line === "") return false;
    const method = methodOf(line, isWhole);
    if (method === undefined) throw this.fault("HPE_INVALID_METHOD", "the method is unknown");
    if (!isWhole) return false;
    this.method = method;
    this.minorVersion = line.endsWith(" HTTP/1.1") ? 1 : line.endsWith(" HTTP/1.0") ? 0 : -1;
    if (this.minorVersion < 0) throw this.fault("HPE_INVALID_VERSION", "the version is not HTTP/1.0 or HTTP/1.1");
    const target = line.slice(method.length + 1, line.length - VERSION_LENGTH);
    const hasKnownForm = target[0] === "/" || target === "*" || method === "CONNECT" || target.indexOf("://") > 0;
    if (!hasKnownForm || !isTarget(target)) throw this.fault("HPE_INVALID_URL", "the address is malformed");
    this.target = target;
    return true;
  }

  protected bodyLength(): number {
    const connection = this.header("connection") ?? "";
    this.isReusable = !listsWord(connection, "close") && (this.minorVersion > 0 || listsWord(connection, "keep-alive"));
    this.isUpgrade =
      this.method === "CONNECT" || (listsWord(connection, "upgrade") && this.header("upgrade") !== undefined);
    const host = this.header("host");
    this.hasHost = host !== undefined;
    if (host?.includes(",")) throw this.fault("HPE_INVALID_HEADER_TOKEN", "it names several hosts");

    const coding = this.header("transfer-encoding");
    const stated = this.header("content-length");
    if (coding !== undefined) {
      if (stated === undefined && this.minorVersion > 0 && isNamed(coding, "chunked")) return CHUNKED;
      throw this.fault("HPE_INVALID_TRANSFER_ENCODING", "its transfer encoding is not plain chunks alone");
    }
    const length = stated === undefined ? 0 : parseDigits(stated);
    if (length < 0 || length > Number.MAX_SAFE_INTEGER)
      throw this.fault("HPE_INVALID_CONTENT_LENGTH", "its length is unclear");
    return length;
  }

  protected override checkDeclaredSize(): void {
    if (this.declaredSize > this.mostBodyBytes)
      throw this.fault("HPE_BODY_OVERFLOW", `its body is longer than ${this.mostBodyBytes} bytes`);
  }
}
