import { utcText } from "../../date/format.ts";
import { Timeout } from "../../events/loop.ts";
import { isStrictFieldValue } from "../../net/http/fields.ts";
import { ArgumentError } from "../../system/errors.ts";
import type { Callback } from "../streams/lifecycle.ts";
import { type FieldValue, forEachField, type GivenFields, Head } from "./head.ts";
import type { IncomingMessage } from "./incoming.ts";
import { OutgoingMessage } from "./outgoing.ts";
import { STATUS_CODES } from "./status.ts";

/** @name RangeError */
class StatusError extends RangeError {
  /** @enumerable */
  code = "ERR_HTTP_INVALID_STATUS_CODE";
}

/** Empty once its second is over. */
let dateLine = "";

function currentDateLine(): string {
  if (dateLine !== "") return dateLine;
  const time = Date.now();
  dateLine = `Date: ${utcText(time)}\r\n`;
  new Timeout(
    () => {
      dateLine = "";
    },
    1000 - (time % 1000),
  ).unref();
  return dateLine;
}

export interface ResponseOwner {
  /** The whole response has been handed to the kernel. */
  responseFinished(): void;
}

export class ServerResponse extends OutgoingMessage {
  statusCode = 200;
  statusMessage: string | undefined;
  readonly req: IncomingMessage;
  /**
   * Whether the client holds its body back until it is told to continue.
   * @internal
   */
  isContinueAwaited = false;
  private responseOwner: ResponseOwner | undefined;

  constructor(request: IncomingMessage) {
    super();
    this.req = request;
    this.sendDate = true;
    this._hasBody = request.method !== "HEAD";
    if (request.httpVersionMinor === 0) this.useChunkedEncodingByDefault = this.shouldKeepAlive = false;
  }

  writeHead(given: number, second?: string | GivenFields, third?: GivenFields): this {
    this.checkUnsent("write");
    const status = given | 0;
    if (status < 100 || status > 999) throw new StatusError(`Invalid status code: ${given}`);
    const reason = typeof second === "string" ? second : this.statusMessage || STATUS_CODES[status] || "unknown";
    if (!isStrictFieldValue(reason)) throw new ArgumentError("ERR_INVALID_CHAR", "Invalid character in statusMessage");
    this.statusCode = status;
    this.statusMessage = reason;

    const fields = typeof second === "string" ? third : (third ?? second);
    const isMerged = this.heldFields !== undefined;
    if (fields && isMerged) this.mergeFields(fields);
    const head = this.startHead(
      status === 200 && reason === "OK" ? "HTTP/1.1 200 OK\r\n" : `HTTP/1.1 ${status} ${reason}\r\n`,
    );
    if (fields && !isMerged) forEachField(fields, (name, value) => head.add(name, value));
    if (this.sendDate && !head.hasDate) head.text += currentDateLine();
    if (status === 204 || status === 304 || status < 200) this._hasBody = false;
    // The client may or may not send the body that it announced.
    if (this.isContinueAwaited) this.shouldKeepAlive = false;
    this.settleHead(head, true);
    return this;
  }

  writeContinue(callback?: Callback): void {
    this.isContinueAwaited = false;
    this.putHead("HTTP/1.1 100 Continue\r\n\r\n", callback);
  }

  writeProcessing(callback?: Callback): void {
    this.putHead("HTTP/1.1 102 Processing\r\n\r\n", callback);
  }

  writeEarlyHints(hints: Record<string, FieldValue>, callback?: Callback): void {
    const { link } = hints;
    const links = Array.isArray(link) ? link.join(", ") : link;
    if (!links) return;
    const head = new Head("HTTP/1.1 103 Early Hints\r\n");
    head.add("Link", links);
    forEachField(hints, (name, value) => name !== "link" && head.add(name, value));
    this.putHead(`${head.text}\r\n`, callback);
  }

  override _implicitHeader(): void {
    this.writeHead(this.statusCode);
  }

  /** @internal */
  belongTo(owner: ResponseOwner, keepAliveTerms: string): void {
    this.responseOwner = owner;
    this.keepAliveTerms = keepAliveTerms;
  }

  protected override announceFinish(): void {
    this.responseOwner?.responseFinished();
    super.announceFinish();
  }

  /** A name that is repeated in a list keeps all its values. */
  private mergeFields(fields: GivenFields): void {
    if (!Array.isArray(fields))
      return void forEachField(fields, (name, value) => this.setHeader(name, value as FieldValue));
    forEachField(fields, (name) => this.removeHeader(name));
    forEachField(fields, (name, value) => this.appendHeader(name, value as FieldValue));
  }
}
