// The arguments of `request` and `get`, brought into one form.

import type { AbortSignal } from "../../events/abort.ts";
import { ArgumentError } from "../../system/errors.ts";
import type { SecureOptions } from "../net/secure-options.ts";
import type { Agent, Connector } from "./agent.ts";
import type { GivenFields } from "./head.ts";
import type { IncomingMessage } from "./incoming.ts";

export interface RequestOptions extends SecureOptions {
  protocol?: string;
  hostname?: string;
  defaultPort?: number;
  method?: string;
  path?: string;
  headers?: GivenFields;
  auth?: string;
  setHost?: boolean;
  agent?: Agent | false | null;
  createConnection?: Connector;
  signal?: AbortSignal;
  maxHeaderSize?: number;
  socketPath?: unknown;
}

export type Target = string | URL | RequestOptions;
export type ResponseListener = (response: IncomingMessage) => void;

function optionsOfUrl(url: URL): RequestOptions {
  const { protocol, hostname, port, username, password } = url;
  const options: RequestOptions = { protocol, hostname, path: `${url.pathname}${url.search}` };
  if (port !== "") options.port = Number(port);
  if (username !== "" || password !== "")
    options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

export function requestOptions(first: Target, second: RequestOptions | ResponseListener | undefined): RequestOptions {
  const target = typeof first === "string" ? new URL(first) : first;
  const base = target instanceof URL ? optionsOfUrl(target) : target;
  const options = typeof second === "object" ? { ...base, ...second } : { ...base };
  const host = options.hostname || options.host || "localhost";
  if (typeof host !== "string")
    throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "options.hostname" property must be of type string.');
  options.host = host;
  return options;
}
