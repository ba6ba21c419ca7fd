import type { AsString } from "../../intrinsics.ts";
import { Body, type BodyInit, readerFor } from "./body.ts";
import { isStrictFieldValue } from "./fields.ts";
import { Headers, type HeadersInit, setDefault } from "./headers.ts";
import { parseUrl } from "./request.ts";

interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: HeadersInit;
}

interface ResponseHead {
  type: "basic" | "default" | "error";
  url: string;
  redirected: boolean;
  status: number;
  statusText: string;
  headers: Headers;
}

export function isRedirect(status: number): boolean {
  return (status >= 301 && status <= 303) || status === 307 || status === 308;
}

export class Response extends Body {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Response";
  /** @internal */
  head: ResponseHead;

  constructor(body?: BodyInit, init?: ResponseInit) {
    super();
    const headers = new Headers(init?.headers);
    this.head = { type: "default", url: "", redirected: false, status: 200, statusText: "", headers };
    if (init === undefined && body === undefined) return;
    const status = init?.status === undefined ? 200 : Number(init.status) & 0xffff;
    const statusText = init?.statusText === undefined ? "" : `${init.statusText}`;
    if (status < 200 || status > 599)
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    if (!isStrictFieldValue(statusText)) throw new TypeError("Invalid statusText");
    this.head.status = status;
    this.head.statusText = statusText;
    this.reader = readerFor(body, headers);
    if (this.reader !== undefined && (status === 204 || status === 205 || status === 304))
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
  }

  static error(): Response {
    const response = new Response();
    response.head.type = "error";
    response.head.status = 0;
    response.head.headers.isImmutable = true;
    return response;
  }

  static redirect(url: AsString, status = 302): Response {
    const location = parseUrl(url).href;
    if (!isRedirect(status)) throw new RangeError(`Invalid status code ${status}`);
    const response = new Response(null, { status, headers: { location } });
    response.head.headers.isImmutable = true;
    return response;
  }

  static json(value: unknown, init?: ResponseInit): Response {
    const text: string | undefined = JSON.stringify(value);
    if (text === undefined) throw new TypeError("Value is not JSON serializable");
    const headers = new Headers(init?.headers);
    setDefault(headers, "content-type", "application/json");
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers });
  }

  get type(): ResponseHead["type"] {
    return this.head.type;
  }

  get url(): string {
    return this.head.url;
  }

  get redirected(): boolean {
    return this.head.redirected;
  }

  get status(): number {
    return this.head.status;
  }

  get ok(): boolean {
    return this.head.status >= 200 && this.head.status < 300;
  }

  get statusText(): string {
    return this.head.statusText;
  }

  get headers(): Headers {
    return this.head.headers;
  }

  clone(): Response {
    const copy = new Response();
    copy.reader = this.cloneReader();
    copy.head = { ...this.head, headers: new Headers(this.head.headers) };
    copy.head.headers.isImmutable = this.head.headers.isImmutable;
    return copy;
  }

  /** The next bytes of the body, or undefined at its end. */
  read(): Promise<Uint8Array | undefined> {
    return this.reader?.read() ?? Promise.resolve(undefined);
  }

  /** Drops the rest of the body. Call it unless the body is read to its end, or the connection stays open. */
  cancel(): void {
    this.reader?.cancel();
  }
}
