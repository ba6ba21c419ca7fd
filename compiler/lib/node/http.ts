import { Agent } from "./http/agent.ts";
import { ClientRequest, type Scheme } from "./http/client.ts";
import type { RequestOptions, ResponseListener, Target } from "./http/client-options.ts";

export { METHODS } from "../net/http/request-parser.ts";
export { validateHeaderName, validateHeaderValue } from "./http/head.ts";
export { IncomingMessage } from "./http/incoming.ts";
export { OutgoingMessage } from "./http/outgoing.ts";
export { ServerResponse } from "./http/response.ts";
export { createServer, maxHeaderSize, Server } from "./http/server.ts";
export { STATUS_CODES } from "./http/status.ts";
export { Agent, ClientRequest };

export const globalAgent = new Agent({ keepAlive: true, timeout: 5000 });

const scheme: Scheme = { usualAgent: () => globalAgent, newAgent: () => new Agent() };

export function request(
  first: Target,
  second?: RequestOptions | ResponseListener,
  third?: ResponseListener,
): ClientRequest {
  return new ClientRequest(first, second, third, scheme);
}

export function get(
  first: Target,
  second?: RequestOptions | ResponseListener,
  third?: ResponseListener,
): ClientRequest {
  return request(first, second, third).end();
}
