// The client's side of TLS.

import { nextTick } from "../core/microtasks.ts";
import { startTls, type TlsStream } from "../system/tls.ts";
import { type Endpoint, portNumber } from "./net/addresses.ts";
import { SecureCarrier, SocketStream } from "./net/secure-carrier.ts";
import { authoritiesOf, checkSupported, type SecureOptions } from "./net/secure-options.ts";
import { createConnection, placeOf, Socket, type SocketOptions } from "./net/socket.ts";
import type { Callback } from "./streams/lifecycle.ts";

export class TLSSocket extends Socket {
  readonly encrypted = true;
  readonly alpnProtocol = false;
  readonly authorizationError = null;
  authorized = false;
  servername: string | undefined;
  private readonly beneath: Socket;
  private session: TlsStream | undefined;

  constructor(beneath: Socket, options?: SocketOptions) {
    super(options);
    this.beneath = beneath;
    beneath.on("error", (error: unknown) => this.destroy(error));
  }

  getProtocol(): string | null {
    return this.destroyed ? null : "TLSv1.2";
  }

  isSessionReused(): boolean {
    return this.session?.resumed ?? false;
  }

  override address(): Partial<Endpoint> {
    return this.beneath.address?.() ?? {};
  }

  override setNoDelay(isOn?: boolean): this {
    this.beneath.setNoDelay?.(isOn);
    return this;
  }

  override setKeepAlive(isOn?: boolean): this {
    this.beneath.setKeepAlive?.(isOn);
    return this;
  }

  override _destroy(error: unknown, callback: Callback): void {
    super._destroy(error, callback);
    this.beneath.destroy();
  }

  /** @internal */
  shakeHands(host: string, port: number, authorities: Uint8Array | undefined): void {
    const plain = new SocketStream(this.beneath);
    this.connecting = true;
    this.beneath.once("connect", () => this.emit("connect"));
    startTls(plain, host, port, authorities).then(
      (session) => nextTick(() => this.establish(session, plain)),
      (error) => void this.destroy(this.beneath.errored ?? error),
    );
  }

  protected override peer(): Endpoint | undefined {
    const { remoteAddress: address, remotePort: port = 0 } = this.beneath;
    return address === undefined ? undefined : { address, family: "IPv4", port };
  }

  private establish(session: TlsStream, plain: SocketStream): void {
    if (this.destroyed) return;
    this.session = session;
    this.authorized = true;
    this.useCarrier(new SecureCarrier(session, plain, this));
    this.emit("secureConnect");
    if (!this.isPaused()) this.read(0);
  }
}

/** Takes options, or a port, a host and options, and then a listener. */
export function connect(first: SecureOptions | number | string, ...rest: unknown[]): TLSSocket {
  const more = rest.find((argument) => typeof argument === "object") as SecureOptions | undefined;
  const options: SecureOptions = more === undefined ? placeOf(first, rest[0]) : { ...placeOf(first, rest[0]), ...more };
  checkSupported(options);
  const { host, port, path, localAddress, localPort, lookup, keepAlive } = options;
  const authorities = authoritiesOf(options);
  const place = { host, port, path, localAddress, localPort, lookup, keepAlive, allowHalfOpen: true };
  const socket = new TLSSocket(options.socket ?? createConnection(place), options);
  const listener = rest.find((argument) => typeof argument === "function");
  if (listener !== undefined) socket.once("secureConnect", listener as () => void);
  if (options.timeout) socket.setTimeout(options.timeout);
  socket.servername = options.servername;
  socket.shakeHands(options.servername || host || "localhost", portNumber(port ?? 443), authorities);
  return socket;
}
