// The client's side only.

import { decodeLatin1 } from "../system/bytes.ts";
import { type AgentOptions, Agent as PlainAgent } from "./http/agent.ts";
import { ClientRequest, type Scheme } from "./http/client.ts";
import type { RequestOptions, ResponseListener, Target } from "./http/client-options.ts";
import { authoritiesOf, checkSupported, type SecureOptions } from "./net/secure-options.ts";
import type { Socket } from "./net/socket.ts";
import { connect } from "./tls.ts";

export class Agent extends PlainAgent {
  constructor(options?: AgentOptions) {
    super(options);
    this.defaultPort = 443;
    this.protocol = "https:";
  }

  override createConnection(options: SecureOptions): Socket {
    return connect(options);
  }

  /** A connection is shared only by requests that would have verified it alike. */
  override getName(options: SecureOptions = {}): string {
    checkSupported(options);
    const authorities = authoritiesOf(options);
    return `${super.getName(options)}:${options.servername ?? ""}:${authorities ? `ca ${decodeLatin1(authorities)}` : ""}`;
  }
}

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
