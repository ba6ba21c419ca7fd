// fetch: options, redirects and the shape of errors.

import { SystemError } from "../../system/errors.ts";
import { type BodyInit, readerFor } from "./body.ts";
import { type BodyReader, WholeReader } from "./body-readers.ts";
import { ACCEPTED_CODINGS, type BodyDecoder, decoderFor } from "./decoding.ts";
import { type BodySource, Exchange, type Order } from "./exchange.ts";
import { Headers, type HeadersInit, setDefault } from "./headers.ts";
import { isSecure } from "./proxy.ts";
import { checkBodyAllowed, normalMethod, parseUrl, Request } from "./request.ts";
import { isRedirect, Response } from "./response.ts";

const MOST_REDIRECTS = 20;
/** Not sent on when a redirect leads to another origin. */
const CREDENTIALS = ["authorization", "proxy-authorization", "cookie", "x-api-key"];

export interface FetchOptions {
  method?: string;
  headers?: HeadersInit;
  body?: BodyInit | BodySource;
  /** Must be given with a body that is a stream. */
  duplex?: "half";
  signal?: AbortSignal | null;
  redirect?: "follow" | "manual" | "error";
  /** With false, no compression is asked for, and the body is given as it was sent. */
  decompress?: boolean;
  /** Takes the place of HTTPS_PROXY and HTTP_PROXY. "" means none. */
  proxy?: string;
  /** For connecting, and again for the TLS handshake. 30 seconds by default. */
  connectTimeoutMs?: number;
  /** How long to wait with no byte moving. 300 seconds by default. */
  idleTimeoutMs?: number;
}

function wholeBody(bytes: Uint8Array): BodySource {
  return { length: bytes.length, piece: (index) => (index === 0 ? bytes : undefined) };
}

function isBodySource(body: FetchOptions["body"]): body is BodySource {
  return typeof body === "object" && typeof (body as BodySource | null)?.piece === "function";
}

function orderOf(input: string | URL | Request, options: FetchOptions): Order {
  const given = options.body;
  const request =
    input instanceof Request ? new Request(input, { ...options, body: isBodySource(given) ? "" : given }) : undefined;
  const url = parseUrl(request?.url ?? (input instanceof URL ? input.href : `${input}`));
  const method = request?.method ?? normalMethod(options.method ?? "GET");
  const headers = request?.headers ?? new Headers(options.headers);
  const source = isBodySource(given) ? given : undefined;
  const reader =
    source !== undefined ? undefined : request ? request.takeReader() : readerFor(given as BodyInit, headers);
  const body = reader instanceof WholeReader ? wholeBody(reader.bytes) : source;
  const stream = reader instanceof WholeReader ? undefined : reader;
  if (body !== undefined || stream !== undefined)
    checkBodyAllowed(method, request === undefined && stream !== undefined, options.duplex);
  setDefault(headers, "accept", "*/*");
  setDefault(headers, "user-agent", "tsc2c");
  // A part of a compressed body could not be inflated.
  setDefault(
    headers,
    "accept-encoding",
    options.decompress === false || headers.has("range") ? "identity" : ACCEPTED_CODINGS,
  );
  return {
    url,
    method,
    headers,
    body,
    stream,
    signal: request ? (request.sourceSignal() as AbortSignal | undefined) : (options.signal ?? undefined),
    proxy: options.proxy,
    connectTimeoutMs: options.connectTimeoutMs ?? 30_000,
    idleTimeoutMs: options.idleTimeoutMs ?? 300_000,
  };
}

function checkUrl(url: URL): void {
  if (url.protocol !== "http:" && !isSecure(url))
    throw new SystemError("ERR_INVALID_URL", `${url.protocol} is not http: or https:`);
  if (url.username !== "" || url.password !== "")
    throw new SystemError("ERR_INVALID_URL", "a URL must not include credentials");
}

function followRedirect(request: Order, status: number, location: string): void {
  if (!URL.canParse(location, request.url.href))
    throw new SystemError("ERR_REDIRECT", "a redirect leads to an invalid URL");
  const url = new URL(location, request.url.href);
  if (url.origin !== request.url.origin) {
    for (const name of CREDENTIALS) request.headers.delete(name);
  }
  request.url = url;
  if (request.stream !== undefined && status !== 303)
    throw new SystemError("ERR_REDIRECT", "a body that is a stream cannot follow a redirect");
  if (status === 303 ? request.method === "HEAD" : status > 302 || request.method !== "POST") return;
  request.method = "GET";
  request.body = undefined;
  request.stream = undefined;
  request.headers.delete("content-type");
}

/** Node's message is only the first words. The cause is added because few programs print it. */
function failure(heading: string, cause: unknown, signal: AbortSignal | undefined): unknown {
  return signal?.aborted ? signal.reason : new TypeError(`${heading}: ${(cause as Error).message}`, { cause });
}

class NetworkBody implements BodyReader {
  isUsed = false;
  private readonly exchange: Exchange;
  private readonly signal: AbortSignal | undefined;
  private readonly decoder: BodyDecoder | undefined;
  private isCancelled = false;

  constructor(exchange: Exchange, signal: AbortSignal | undefined, decoder: BodyDecoder | undefined) {
    this.decoder = decoder;
    this.exchange = exchange;
    this.signal = signal;
  }

  async read(): Promise<Uint8Array | undefined> {
    this.isUsed = true;
    try {
      if (this.isCancelled) return undefined;
      this.signal?.throwIfAborted();
      return await (this.decoder?.read(() => this.exchange.read()) ?? this.exchange.read());
    } catch (error) {
      this.exchange.release(false);
      if (this.isCancelled) return undefined;
      throw failure("terminated", error, this.signal);
    }
  }

  cancel(): void {
    this.isUsed = true;
    this.isCancelled = true;
    this.exchange.release(false);
  }
}

function responseOf(request: Order, exchange: Exchange, headers: Headers, decompress: boolean): Response {
  const { status, statusText } = exchange.response;
  const response = new Response();
  headers.isImmutable = true;
  response.head = {
    type: "basic",
    url: request.url.href.split("#")[0],
    redirected: false,
    status,
    statusText,
    headers,
  };
  if (request.method === "HEAD" || status === 204 || status === 304) return response;
  try {
    response.reader = new NetworkBody(exchange, request.signal, decompress ? decoderFor(headers) : undefined);
  } catch (error) {
    exchange.release(false);
    throw error;
  }
  return response;
}

export async function fetch(input: string | URL | Request, options: FetchOptions = {}): Promise<Response> {
  const request = orderOf(input, options);
  const redirect = options.redirect ?? (input instanceof Request ? input.redirect : undefined);
  try {
    for (let redirects = 0; ; redirects++) {
      checkUrl(request.url);
      const exchange = new Exchange(request);
      await exchange.start();
      const { status } = exchange.response;
      const headers = exchange.response.toHeaders();
      const location = headers.get("location");
      if (!isRedirect(status) || location === null || redirect === "manual") {
        const response = responseOf(request, exchange, headers, options.decompress !== false);
        response.head.redirected = redirects > 0;
        return response;
      }
      exchange.release(false);
      if (redirect === "error") throw new SystemError("ERR_REDIRECT", "unexpected redirect");
      if (redirects === MOST_REDIRECTS) throw new SystemError("ERR_REDIRECT", "redirect count exceeded");
      followRedirect(request, status, location);
    }
  } catch (error) {
    throw failure("fetch failed", error, request.signal);
  }
}
