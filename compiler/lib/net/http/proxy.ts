// Chooses a proxy from the variables that curl reads.

import { encodeBase64, encodeUtf8, lowerAscii, parseDigits } from "../../system/bytes.ts";
import { setting } from "../../system/environment.ts";
import { SystemError } from "../../system/errors.ts";
import { isLoopback, parseAddress } from "../address.ts";

export function isSecure(url: URL): boolean {
  return url.protocol === "https:";
}

export function portOf(url: URL): number {
  return url.port !== "" ? parseDigits(url.port) : isSecure(url) ? 443 : 80;
}

function variable(name: string): string | undefined {
  return setting(name) ?? setting(lowerAscii(name));
}

/** An entry of NO_PROXY is "*", a domain with or without a port, an address, or a block such as 10.0.0.0/8. */
function isExempt(url: URL, entry: string): boolean {
  const [place, port] = entry.split(":");
  if (port !== undefined && parseDigits(port) !== portOf(url)) return false;
  const [network, prefix] = place.split("/");
  const block = parseAddress(network);
  const address = parseAddress(url.hostname);
  if (block !== undefined && address !== undefined) {
    const bits = prefix === undefined ? 32 : parseDigits(prefix);
    return bits === 0 || (bits > 0 && bits <= 32 && (block ^ address) >> (32 - bits) === 0);
  }
  const domain = place.slice(place.startsWith("*.") ? 2 : place.startsWith(".") ? 1 : 0);
  return domain === "*" || (domain !== "" && `.${url.hostname}`.endsWith(`.${domain}`));
}

/** The proxy that a request goes through, if any. `chosen` takes the place of HTTPS_PROXY and HTTP_PROXY. */
export function proxyFor(url: URL, chosen?: string): URL | undefined {
  // Plain text that was meant for this machine does not leave it by default.
  const usual = isSecure(url) ? variable("HTTPS_PROXY") : isLoopback(url.hostname) ? undefined : variable("HTTP_PROXY");
  const text = (chosen ?? usual ?? "").trim();
  const exemptions = lowerAscii(variable("NO_PROXY") ?? "")
    .replaceAll(" ", ",")
    .split(",");
  if (text === "" || exemptions.some((entry) => isExempt(url, entry))) return undefined;
  const address = text.includes("://") ? text : `http://${text}`;
  const proxy = URL.canParse(address) ? new URL(address) : undefined;
  if (proxy !== undefined && (proxy.protocol === "http:" || isSecure(proxy))) return proxy;
  // The address is left out of the message, since it may hold a password.
  throw new SystemError("ERR_PROXY", "the proxy's address must have the form http://HOST:PORT");
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The header line that carries the user name and password of a proxy's address, or "". */
export function proxyAuthorization({ username, password }: URL): string {
  if (username === "" && password === "") return "";
  return `proxy-authorization: Basic ${encodeBase64(encodeUtf8(`${unescaped(username)}:${unescaped(password)}`))}\r\n`;
}
