import { proxyFor } from "tsc2c:http";
import { lookup } from "tsc2c:sockets";
import { UsageError } from "../errors.ts";
import { isPrivateAddress } from "./private-ranges.ts";

/** Throws if a request to this address would carry its key unencrypted beyond the local network. */
export function checkKeyStaysPrivate(url: URL, proxy: string | undefined): void {
  if (url.protocol === "https:") return;
  for (const hop of [url, proxyFor(url, proxy)]) {
    if (hop === undefined || lookup(hop.hostname).every(isPrivateAddress)) continue;
    throw new UsageError(
      `Refusing to send the key over plain HTTP to the public address ${hop.hostname}. Use https://.`,
    );
  }
}

/** `source` names the variable or setting that the text came from. */
export function parseWebAddress(text: string, source: string): URL {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new UsageError(`${source} must be an address that starts with https:// or http://.`);
  }
  return new URL(text);
}
