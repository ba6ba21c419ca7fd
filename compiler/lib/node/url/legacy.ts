// Node's older API for URLs, which also takes relative ones and normalises little.

import { toAscii } from "../../url/idna.ts";
import { parse as parseQuery, stringify } from "../querystring.ts";
import { wrongType } from "../util/arguments.ts";

/** The schemes that are always followed by two slashes. */
const SLASHED = /^(https?|ftp|gopher|file|wss?):$/;
const ESCAPED = /[\t\n\r "'<>\\^`{|}]/g;
/** Stands in for the origin of a relative base. */
const NO_ORIGIN = "resolve://";

export class Url {
  /** @enumerable */
  protocol: string | null = null;
  /** @enumerable */
  slashes: boolean | null = null;
  /** @enumerable */
  auth: string | null = null;
  /** @enumerable */
  host: string | null = null;
  /** @enumerable */
  port: string | null = null;
  /** @enumerable */
  hostname: string | null = null;
  /** @enumerable */
  hash: string | null = null;
  /** @enumerable */
  search: string | null = null;
  /** @enumerable */
  query: string | object | null = null;
  /** @enumerable */
  pathname: string | null = null;
  /** @enumerable */
  path: string | null = null;
  /** @enumerable */
  href: string | null = null;

  format(): string {
    return format(this);
  }
}

function escapeUnit(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

/** Returns what follows the host. */
function readAuthority(url: Url, text: string): string {
  const at = text.lastIndexOf("@", text.search(/[/?#]|$/));
  if (at >= 0) url.auth = decodeURIComponent(text.slice(0, at));
  const rest = text.slice(at + 1);
  const end = rest.search(/[/?#\s"%';<>\\^`{|}]|$/);
  const [, written = "", port] = /^(.*?)(?::(\d*))?$/.exec(rest.slice(0, end)) ?? [];
  // After a colon, anything but a port belongs to the path, as in git+ssh://host:owner/name.
  const colon = written.startsWith("[") ? -1 : written.indexOf(":");
  const lower = (colon < 0 ? written : written.slice(0, colon)).toLowerCase();
  const name = /[^\0-\x7f]/.test(lower) ? (toAscii(lower) ?? lower) : lower;
  url.port = port || null;
  url.host = port ? `${name}:${port}` : name;
  url.hostname = name.startsWith("[") ? name.slice(1, -1) : name;
  return (colon < 0 ? "" : `/${written.slice(colon)}`) + rest.slice(end);
}

export function parse(text: string | Url, parsesQuery?: boolean, slashesMeanHost?: boolean): Url {
  if (text instanceof Url) return text;
  if (typeof text !== "string") throw wrongType("url", "of type string", text);
  const url = new Url();
  let rest = text.trim().replace(/^[^?#]*/, (start) => start.replaceAll("\\", "/"));
  const protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? "";
  url.protocol = protocol || null;
  rest = rest.slice(protocol.length);
  if (protocol !== "javascript:") {
    const hasSlashes = rest.startsWith("//") && (slashesMeanHost || protocol !== "" || /^\/\/[^@/]+@[^@/]/.test(rest));
    if (hasSlashes) url.slashes = true;
    if (hasSlashes || (protocol !== "" && !SLASHED.test(protocol)))
      rest = readAuthority(url, rest.slice(hasSlashes ? 2 : 0));
    rest = rest.replace(ESCAPED, escapeUnit);
  }
  const [, pathname, search, hash] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(rest) ?? [];
  url.hash = hash ?? null;
  url.search = search ?? null;
  url.query = parsesQuery ? parseQuery(search?.slice(1)) : (search?.slice(1) ?? null);
  url.pathname = pathname || (url.hostname && SLASHED.test(protocol) ? "/" : null);
  url.path = (url.pathname ?? "") + (search ?? "") || null;
  url.href = format(url);
  return url;
}

function marked(mark: string, text: string | null | undefined): string {
  return !text ? "" : text.startsWith(mark) ? text : mark + text;
}

function authorityOf({ auth, host, hostname, port }: Partial<Url>): string {
  const name = hostname?.includes(":") && !hostname.startsWith("[") ? `[${hostname}]` : hostname;
  const place = host || (name ? name + (port ? `:${port}` : "") : "");
  return auth && place ? `${encodeURIComponent(auth).replaceAll("%3A", ":")}@${place}` : place;
}

export function format(
  url: string | URL | Partial<Url>,
  options?: { auth?: boolean; fragment?: boolean; search?: boolean },
): string {
  if (typeof url === "string") return format(parse(url));
  if (url instanceof URL) {
    const copy = new URL(url.href);
    if (options?.auth === false) copy.username = copy.password = "";
    if (options?.fragment === false) copy.hash = "";
    if (options?.search === false) copy.search = "";
    return copy.href;
  }
  const protocol = !url.protocol ? "" : url.protocol.endsWith(":") ? url.protocol : `${url.protocol}:`;
  const authority = authorityOf(url);
  const path = (url.pathname ?? "").replace(/[#?]/g, escapeUnit);
  const hasSlashes = url.slashes || (authority !== "" && SLASHED.test(protocol));
  const middle = hasSlashes
    ? `//${authority}${marked("/", path)}`
    : (protocol === "file:" ? "//" : "") + authority + path;
  const search = url.search || (typeof url.query === "object" ? stringify(url.query) : "");
  return protocol + middle + marked("?", search.replaceAll("#", "%23")) + marked("#", url.hash);
}

export function resolve(from: string, to: string): string {
  const { href, protocol, host } = new URL(to, new URL(from, `${NO_ORIGIN}/`));
  if (!href.startsWith(NO_ORIGIN)) return href;
  if (host !== "") return href.slice(protocol.length);
  return href.slice(NO_ORIGIN.length + (from.startsWith("/") || to.startsWith("/") ? 0 : 1));
}
