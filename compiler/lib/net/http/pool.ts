// Connections that are kept open for the next request. They do not keep the program running.

import { now } from "../../events/clock.ts";
import type { Channel, Stream } from "../../system/io.ts";

/** Routers forget a quiet connection without a word, and a request on it would then wait for its timeout. */
const LONGEST_IDLE = 120_000;
const MOST_IDLE = 8;

export interface Connection {
  /** Names the server and the proxy. */
  route: string;
  socket: Channel;
  /** The socket, or TLS over it. */
  stream: Stream;
  idleSince: number;
}

const idle: Connection[] = [];

export function keepConnection(connection: Connection): void {
  connection.idleSince = now();
  if (idle.push(connection) > MOST_IDLE) idle.shift()?.stream.close();
}

export function takeConnection(route: string): Connection | undefined {
  for (let i = idle.length - 1; i >= 0; i--) {
    const connection = idle[i];
    // A server has nothing to say between requests but that it is closing.
    const isStale = now() - connection.idleSince > LONGEST_IDLE || connection.socket.isReadable();
    if (!isStale && connection.route !== route) continue;
    idle.splice(i, 1);
    if (!isStale) return connection;
    connection.stream.close();
  }
  return undefined;
}
