// tsc2c:sockets: TCP over IPv4.

import { Timeout } from "../events/loop.ts";
import { formatAddress } from "../net/address.ts";
import { addressesOf, findAddresses } from "../net/lookup.ts";
import { check, checkRange, errorOf, isError } from "./errors.ts";
import { Channel } from "./io.ts";
import { ts_describe_error, ts_error_named, ts_would_block } from "./native/errors.ts";
import * as sockets from "./native/sockets.ts";

/** How long an address may stay silent while another is still untried. */
const ATTEMPT_TIMEOUT = 10_000;

/** A host's addresses, such as "127.0.0.1". Nothing else runs while the name server is asked. */
export function lookup(host: string): string[] {
  return addressesOf(host).map(formatAddress);
}

/** Tries each of the host's addresses in turn. `timeoutMs` is the time allowed for the last. */
export async function connect(host: string, port: number, signal?: AbortSignal, timeoutMs = 30_000): Promise<Channel> {
  checkRange("port", port, 1, 65535);
  signal?.throwIfAborted();
  const addresses = await findAddresses(host, signal);
  let result = 0;
  for (let i = 0; i < addresses.length; i++) {
    result = sockets.ts_socket_connect(addresses[i], port);
    if (result < 0) continue;
    const channel = new Channel(result);
    const giveUp = (): void => channel.close();
    const timer = new Timeout(giveUp, i + 1 < addresses.length ? Math.min(timeoutMs, ATTEMPT_TIMEOUT) : timeoutMs);
    signal?.addEventListener("abort", giveUp);
    await channel.ready(true);
    timer.close();
    signal?.removeEventListener("abort", giveUp);
    result = channel.fd < 0 ? ts_error_named("ETIMEDOUT") : sockets.ts_socket_outcome(channel.fd);
    if (result === 0) return channel;
    channel.close();
    signal?.throwIfAborted();
  }
  const error = errorOf(result, "connect");
  error.message = `cannot connect to ${host}:${port} (${ts_describe_error(result)})`;
  throw error;
}

/** Tells the peer that nothing more will be written. Reading goes on. */
export function endWriting(socket: Channel): void {
  check(sockets.ts_socket_shutdown(socket.fd), "shutdown");
}

export class Listener {
  readonly port: number;
  private readonly socket: Channel;

  constructor(fd: number) {
    this.socket = new Channel(fd);
    this.port = check(sockets.ts_socket_port(fd), "getsockname");
  }

  /** The next connection, or undefined once the listener is closed. */
  async accept(): Promise<Channel | undefined> {
    while (this.socket.fd >= 0) {
      const fd = sockets.ts_socket_accept(this.socket.fd);
      if (ts_would_block(fd)) await this.socket.ready(false);
      else if (!isError(fd, "ECONNABORTED")) return new Channel(check(fd, "accept"));
    }
    return undefined;
  }

  close(): void {
    this.socket.close();
  }
}

/** Port 0 picks a free one. Pass "0.0.0.0" to be reachable from other machines. */
export function listen(port: number, host = "127.0.0.1"): Listener {
  checkRange("port", port, 0, 65535);
  return new Listener(check(sockets.ts_socket_listen(addressesOf(host)[0], port), "listen", `${host}:${port}`));
}
