import { AbortSignal } from "../../events/abort.ts";
import { lowerAscii } from "../../system/bytes.ts";
import { Body, type BodyInit, readerFor } from "./body.ts";
import { WholeReader } from "./body-readers.ts";
import { isToken } from "./fields.ts";
import { Headers, type HeadersInit } from "./headers.ts";

const STANDARD_METHODS = ["GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS"];

/** Only `redirect` changes what `fetch` does, as there is no cache, no origin and no store of cookies. */
interface Policies {
  cache: string;
  credentials: string;
  integrity: string;
  keepalive: boolean;
  mode: string;
  redirect: "follow" | "manual" | "error";
  referrer: string;
  referrerPolicy: string;
}

interface RequestInit extends Partial<Policies> {
  method?: string;
  headers?: HeadersInit;
  body?: BodyInit;
  duplex?: "half";
  signal?: globalThis.AbortSignal | AbortSignal | null;
}

export function parseUrl(address: string): URL {
  if (!URL.canParse(address)) throw new TypeError(`Failed to parse URL from ${address}`);
  return new URL(address);
}

export function normalMethod(given: string): string {
  if (!isToken(given)) throw new TypeError(`'${given}' is not a valid HTTP method.`);
  return STANDARD_METHODS.find((name) => lowerAscii(name) === lowerAscii(given)) ?? given;
}

export function checkBodyAllowed(method: string, isNewStream: boolean, duplex: string | undefined): void {
  if (method === "GET" || method === "HEAD") throw new TypeError("Request with GET/HEAD method cannot have body.");
  if (isNewStream && duplex === undefined)
    throw new TypeError("RequestInit: duplex option is required when sending a body.");
}

export class Request extends Body {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Request";
  private readonly address: string;
  private readonly verb: string;
  private readonly fields: Headers;
  private readonly policies: Policies;
  private readonly followed: AbortSignal | undefined;
  private ownSignal: AbortSignal | undefined;

  constructor(input: string | URL | Request, init?: RequestInit) {
    super();
    const model = input instanceof Request ? input : undefined;
    const url = parseUrl(model?.address ?? `${input}`);
    if (url.username !== "" || url.password !== "")
      throw new TypeError("Request cannot be constructed from a URL that includes credentials");
    this.address = url.href;
    this.verb = init?.method === undefined ? (model?.verb ?? "GET") : normalMethod(`${init.method}`);
    if (["connect", "trace", "track"].includes(lowerAscii(this.verb)))
      throw new TypeError(`'${this.verb}' HTTP method is unsupported.`);
    this.fields = new Headers(init?.headers ?? model?.fields);
    this.followed = init?.signal === undefined ? model?.followed : ((init.signal as AbortSignal | null) ?? undefined);
    const usual = model?.policies;
    this.policies = {
      cache: init?.cache ?? usual?.cache ?? "default",
      credentials: init?.credentials ?? usual?.credentials ?? "same-origin",
      integrity: init?.integrity ?? usual?.integrity ?? "",
      keepalive: init?.keepalive ?? usual?.keepalive ?? false,
      mode: init?.mode ?? usual?.mode ?? "cors",
      redirect: init?.redirect ?? usual?.redirect ?? "follow",
      referrer: init?.referrer ?? usual?.referrer ?? "about:client",
      referrerPolicy: init?.referrerPolicy ?? usual?.referrerPolicy ?? "",
    };
    const given = readerFor(init?.body, this.fields);
    if ((given ?? model?.reader) === undefined) return;
    checkBodyAllowed(this.verb, given !== undefined && !(given instanceof WholeReader), init?.duplex);
    this.reader = given ?? model?.takeReader();
  }

  get url(): string {
    return this.address;
  }

  get method(): string {
    return this.verb;
  }

  get headers(): Headers {
    return this.fields;
  }

  get signal(): AbortSignal {
    this.ownSignal ??= AbortSignal.any(this.followed === undefined ? [] : [this.followed]);
    return this.ownSignal;
  }

  /**
   * What `signal` follows. Listening to it directly leaves nothing behind on a signal that outlives many requests.
   * @internal
   */
  sourceSignal(): AbortSignal | undefined {
    return this.followed;
  }

  get cache(): string {
    return this.policies.cache;
  }

  get credentials(): string {
    return this.policies.credentials;
  }

  get integrity(): string {
    return this.policies.integrity;
  }

  get keepalive(): boolean {
    return this.policies.keepalive;
  }

  get mode(): string {
    return this.policies.mode;
  }

  get redirect(): Policies["redirect"] {
    return this.policies.redirect;
  }

  get referrer(): string {
    return this.policies.referrer;
  }

  get referrerPolicy(): string {
    return this.policies.referrerPolicy;
  }

  get destination(): string {
    return "";
  }

  get duplex(): "half" {
    return "half";
  }

  get isReloadNavigation(): boolean {
    return false;
  }

  get isHistoryNavigation(): boolean {
    return false;
  }

  clone(): Request {
    const init = { ...this.policies, method: this.verb, headers: this.fields, signal: this.followed };
    const copy = new Request(this.address, init);
    copy.reader = this.cloneReader();
    return copy;
  }
}
