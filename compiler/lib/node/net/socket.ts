import { nextTick } from "../../core/microtasks.ts";
import { Timeout } from "../../events/loop.ts";
import { concatBytes } from "../../system/bytes.ts";
import { ArgumentError, SystemError } from "../../system/errors.ts";
import { ts_socket_keep_alive, ts_socket_no_delay } from "../../system/native/sockets.ts";
import { connect } from "../../system/sockets.ts";
import { Buffer } from "../buffer.ts";
import { addressesNamed } from "../dns/lookup.ts";
import { bytesOf } from "../encodings.ts";
import { Duplex, type DuplexOptions } from "../streams/duplex.ts";
import type { Callback } from "../streams/lifecycle.ts";
import { refuseOption } from "../unsupported-option.ts";
import { type Endpoint, isIPv4, localEndpoint, portNumber, refusePath, socketError } from "./addresses.ts";
import { type Carrier, type Receiver, Wire } from "./wire.ts";

/** For an address that is not the host's last, and for the last. */
const SHORT_PATIENCE = 10_000;
const LONG_PATIENCE = 120_000;

export interface SocketOptions extends Pick<DuplexOptions, "allowHalfOpen" | "highWaterMark" | "signal"> {
  port?: number | string | null;
  host?: string | null;
  timeout?: number;
  noDelay?: boolean;
  keepAlive?: boolean;
  path?: unknown;
  fd?: unknown;
  localAddress?: unknown;
  localPort?: unknown;
  lookup?: unknown;
  onread?: unknown;
}

export type Place = SocketOptions | number | string;
type Handler = () => void;

/** Reads the arguments `(options)` or `(port, host)`. */
export function placeOf(first: Place, host: unknown): SocketOptions {
  if (typeof first === "object") return first;
  refusePath(first);
  return { port: first, host: typeof host === "string" ? host : undefined };
}

export class Socket extends Duplex implements Receiver {
  connecting = false;
  bytesRead = 0;
  timeout: number | undefined;
  server: unknown = null;
  /**
   * What the kernel has taken.
   * @internal
   */
  bytesSent = 0;
  /**
   * Tells the server, whatever the program does to the socket's listeners.
   * @internal
   */
  whenReleased: Handler | undefined;
  protected carrier: Carrier | undefined;
  private descriptor = -1;
  private farEnd: Endpoint | undefined;
  private idleTimer: Timeout | undefined;
  private attempt: AbortController | undefined;
  /** The write or the end that came before the connection. */
  private postponed: Handler | undefined;
  private keepsLoopAlive = true;
  private probesPeer = false;
  private delaysWrites = false;

  constructor(options?: SocketOptions) {
    const { allowHalfOpen = false, highWaterMark, signal } = options ?? {};
    super({ allowHalfOpen, highWaterMark, signal, emitClose: false, decodeStrings: false });
    refuseOption("fd", options?.fd);
    refuseOption("onread", options?.onread);
    if (options?.keepAlive) this.probesPeer = true;
  }

  get pending(): boolean {
    return this.carrier === undefined;
  }

  get readyState(): string {
    if (this.connecting) return "opening";
    return this.readable ? (this.writable ? "open" : "readOnly") : this.writable ? "writeOnly" : "closed";
  }

  get bytesWritten(): number {
    let count = this.bytesSent;
    for (const { chunk, encoding } of this._writableState.buffered)
      count += Buffer.byteLength(chunk as string, encoding);
    return count;
  }

  get bufferSize(): number {
    return this.writableLength;
  }

  get remoteAddress(): string | undefined {
    return this.peer()?.address;
  }

  get remotePort(): number | undefined {
    return this.peer()?.port;
  }

  get remoteFamily(): string | undefined {
    return this.peer()?.family;
  }

  get localAddress(): string | undefined {
    return this.address().address;
  }

  get localPort(): number | undefined {
    return this.address().port;
  }

  get localFamily(): string | undefined {
    return this.address().family;
  }

  address(): Partial<Endpoint> {
    return localEndpoint(this.descriptor) ?? {};
  }

  connect(first: Place, second?: string | Handler, third?: Handler): this {
    const options = placeOf(first, second);
    refuseOption("path", options.path ?? undefined);
    refuseOption("localAddress", options.localAddress);
    refuseOption("localPort", options.localPort);
    refuseOption("lookup", options.lookup);
    if (options.port === undefined)
      throw new ArgumentError("ERR_MISSING_ARGS", 'The "options" or "port" or "path" argument must be specified');
    const port = portNumber(options.port);
    if (this.connecting || this.carrier !== undefined || this.destroyed)
      throw new SystemError("EISCONN", "A socket connects only once. Make a new one.");
    const listener = typeof second === "function" ? second : third;
    if (listener !== undefined) this.once("connect", listener);
    this.connecting = true;
    this.attempt = new AbortController();
    this.reach(options.host || "localhost", port, this.attempt.signal).catch((error) => void this.destroy(error));
    return this;
  }

  setTimeout(milliseconds: number, listener?: Handler): this {
    if (this.destroyed) return this;
    if (!(milliseconds >= 0)) throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "msecs" argument must be a number');
    this.timeout = milliseconds;
    this.idleTimer?.close();
    const delay = Math.min(milliseconds, 2 ** 31 - 1);
    this.idleTimer = delay === 0 ? undefined : new Timeout(() => void this.emit("timeout"), delay).unref();
    if (listener === undefined) return this;
    return delay === 0 ? this.removeListener("timeout", listener) : this.once("timeout", listener);
  }

  setNoDelay(isOn = true): this {
    this.delaysWrites = !isOn;
    if (this.descriptor >= 0) ts_socket_no_delay(this.descriptor, !!isOn);
    return this;
  }

  /** The system chooses when to probe. */
  setKeepAlive(isOn = false): this {
    this.probesPeer = !!isOn;
    if (this.descriptor >= 0) ts_socket_keep_alive(this.descriptor, !!isOn);
    return this;
  }

  ref(): this {
    this.keepsLoopAlive = true;
    this.carrier?.setReferenced(true);
    return this;
  }

  unref(): this {
    this.keepsLoopAlive = false;
    this.carrier?.setReferenced(false);
    return this;
  }

  destroySoon(): void {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once("finish", () => this.destroy());
  }

  override _read(): void {
    this.carrier?.read();
  }

  override _write(chunk: unknown, encoding: string | undefined, callback: Callback): void {
    const data = typeof chunk === "string" && encoding === "utf8" ? chunk : bytesOf(chunk as string, encoding);
    if (this.carrier !== undefined) this.carrier.write(data, callback);
    else if (this.connecting) this.postponed = () => this._write(data, encoding, callback);
    else callback(new SystemError("ERR_SOCKET_CLOSED", "Socket is closed"));
  }

  _writev(writes: { chunk: unknown; encoding: string | undefined }[], callback: Callback): void {
    this._write(
      concatBytes(writes.map(({ chunk, encoding }) => bytesOf(chunk as string, encoding))),
      "buffer",
      callback,
    );
  }

  _final(callback: Callback): void {
    if (this.carrier !== undefined) this.carrier.finish(callback);
    else if (this.connecting) this.postponed = () => this._final(callback);
    else callback();
  }

  override _destroy(error: unknown, callback: Callback): void {
    const { carrier } = this;
    this.connecting = false;
    this.carrier = undefined;
    this.descriptor = -1;
    this.idleTimer?.close();
    this.attempt?.abort();
    carrier?.close();
    this.postponed?.();
    callback(error);
    nextTick(() => void this.emit("close", !!error));
    this.whenReleased?.();
  }

  /** @internal */
  adoptDescriptor(fd: number, farEnd: Endpoint): void {
    this.descriptor = fd;
    this.farEnd = farEnd;
    if (this.delaysWrites) this.setNoDelay(false);
    if (this.probesPeer) this.setKeepAlive(true);
    this.useCarrier(new Wire(fd, this));
  }

  /** @internal */
  receive(bytes: Buffer | null): boolean {
    this.idleTimer?.refresh();
    this.bytesRead += bytes?.length ?? 0;
    const wantsMore = this.push(bytes);
    // A socket that nobody reads still learns that it is over.
    if (bytes === null) this.read(0);
    return wantsMore;
  }

  /** @internal */
  noteSent(count: number): void {
    this.idleTimer?.refresh();
    this.bytesSent += count;
  }

  protected peer(): Endpoint | undefined {
    return this.farEnd;
  }

  protected useCarrier(carrier: Carrier): void {
    const { postponed } = this;
    this.carrier = carrier;
    this.connecting = false;
    this.attempt = undefined;
    this.postponed = undefined;
    this.idleTimer?.refresh();
    carrier.setReferenced(this.keepsLoopAlive);
    if (this._readableState.reading) carrier.read();
    postponed?.();
  }

  /** Tries each of the host's addresses in turn. */
  private async reach(host: string, port: number, signal: AbortSignal): Promise<void> {
    const addresses = await addressesNamed(host, signal);
    if (!isIPv4(host)) this.emit("lookup", null, addresses[0], 4, host);
    for (let address = addresses.shift(); address !== undefined; address = addresses.shift()) {
      try {
        const { fd } = await connect(address, port, signal, addresses.length > 0 ? SHORT_PATIENCE : LONG_PATIENCE);
        if (this.destroyed) return new Wire(fd, this).close();
        this.adoptDescriptor(fd, { address, family: "IPv4", port });
        // Outside the promise, so that a listener's exception is not taken for the socket's.
        return nextTick(() => this.announce());
      } catch (error) {
        const errno = error instanceof SystemError ? error.errno : undefined;
        if (errno === undefined) throw error;
        if (addresses.length === 0) throw socketError(errno, "connect", address, port);
      }
    }
  }

  private announce(): void {
    if (this.destroyed) return;
    this.emit("connect");
    this.emit("ready");
    if (!this.isPaused()) this.read(0);
  }
}

export function createConnection(first: Place, second?: string | Handler, third?: Handler): Socket {
  const options = placeOf(first, second);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, typeof second === "function" ? second : third);
}
