import { nextTick } from "../../core/microtasks.ts";
import { EventEmitter, type Listener } from "../../events/emitter.ts";
import { Timeout, Watch } from "../../events/loop.ts";
import { parseAddress } from "../../net/address.ts";
import { isError, SystemError } from "../../system/errors.ts";
import { ts_would_block } from "../../system/native/errors.ts";
import { ts_file_close } from "../../system/native/files.ts";
import { ts_socket_accept, ts_socket_listen } from "../../system/native/sockets.ts";
import { addressesNamed } from "../dns/lookup.ts";
import type { Callback } from "../streams/lifecycle.ts";
import { refuseOption } from "../unsupported-option.ts";
import { type Endpoint, localEndpoint, notedEndpoint, portNumber, socketError } from "./addresses.ts";
import { type Place, placeOf, Socket } from "./socket.ts";

/** So that a flood of connections leaves time for those that are open. */
const ACCEPTS_PER_TURN = 16;
/** How long connections are left waiting when there is no descriptor or memory for another. */
const SHORTAGE_PAUSE = 100;

export interface ServerOptions {
  allowHalfOpen?: boolean;
  pauseOnConnect?: boolean;
  keepAlive?: boolean;
  highWaterMark?: number;
}

export class Server extends EventEmitter {
  maxConnections: number | undefined;
  private readonly socketOptions: ServerOptions;
  private descriptor = -1;
  private acceptor: Watch | Timeout | undefined;
  private keepsLoopAlive = true;
  private openSockets = 0;
  /** Tells a look-up that the server has since been closed, or told to listen elsewhere. */
  private listenCount = 0;

  constructor(first?: ServerOptions | Listener, second?: Listener) {
    super();
    const { allowHalfOpen, pauseOnConnect, keepAlive, highWaterMark } = typeof first === "object" && first ? first : {};
    this.socketOptions = { allowHalfOpen, pauseOnConnect, keepAlive, highWaterMark };
    const listener = typeof first === "function" ? first : second;
    if (listener !== undefined) this.on("connection", listener);
  }

  get listening(): boolean {
    return this.descriptor >= 0;
  }

  /** Takes a port and a host, or options, then a backlog, which is ignored, and a listener. Each may be left out. */
  listen(first?: Place | Listener | null, second?: unknown, third?: unknown, fourth?: unknown): this {
    if (this.listening)
      throw new SystemError(
        "ERR_SERVER_ALREADY_LISTEN",
        "Listen method has been called more than once without closing.",
      );
    const options = placeOf(typeof first === "function" ? 0 : (first ?? 0), second);
    refuseOption("path", options.path);
    refuseOption("fd", options.fd);
    const port = portNumber(options.port ?? 0);
    const listener = [first, second, third, fourth].findLast((argument) => typeof argument === "function");
    if (listener !== undefined) this.once("listening", listener as Listener);
    if (options.signal?.aborted) nextTick(() => void this.close());
    else options.signal?.addEventListener("abort", () => this.close());

    const count = ++this.listenCount;
    const { host } = options;
    if (!host || host === "::") this.bind("0.0.0.0", port);
    else {
      addressesNamed(host).then(
        (addresses) => count === this.listenCount && this.bind(addresses[0], port),
        (error) => nextTick(() => void this.emit("error", error)),
      );
    }
    return this;
  }

  address(): Endpoint | null {
    return localEndpoint(this.descriptor) ?? null;
  }

  close(callback?: Callback): this {
    const error = this.listening ? undefined : new SystemError("ERR_SERVER_NOT_RUNNING", "Server is not running.");
    if (typeof callback === "function") this.once("close", () => callback(error));
    this.listenCount++;
    this.stopAccepting();
    if (this.listening) ts_file_close(this.descriptor);
    this.descriptor = -1;
    this.announceIfClosed();
    return this;
  }

  getConnections(callback: (error: null, count: number) => void): this {
    nextTick(() => callback(null, this.openSockets));
    return this;
  }

  ref(): this {
    this.keepsLoopAlive = true;
    this.acceptor?.ref();
    return this;
  }

  unref(): this {
    this.keepsLoopAlive = false;
    this.acceptor?.unref();
    return this;
  }

  private bind(address: string, port: number): void {
    const result = ts_socket_listen(parseAddress(address) ?? 0, port);
    if (result < 0) return void nextTick(() => void this.emit("error", socketError(result, "listen", address, port)));
    this.descriptor = result;
    this.startAccepting();
    nextTick(() => void (this.listening && this.emit("listening")));
  }

  private startAccepting(): void {
    this.acceptor = new Watch(this.descriptor, false, () => this.acceptWaiting(), true);
    if (!this.keepsLoopAlive) this.acceptor.unref();
  }

  private stopAccepting(): void {
    if (this.acceptor instanceof Watch) this.acceptor.cancel();
    else this.acceptor?.close();
    this.acceptor = undefined;
  }

  private acceptWaiting(): void {
    for (let i = 0; i < ACCEPTS_PER_TURN && this.listening; i++) {
      const result = ts_socket_accept(this.descriptor);
      if (ts_would_block(result)) return;
      if (result >= 0) this.admit(result, notedEndpoint());
      else if (!isError(result, "ECONNABORTED")) {
        this.stopAccepting();
        this.acceptor = new Timeout(() => this.startAccepting(), SHORTAGE_PAUSE);
        if (!this.keepsLoopAlive) this.acceptor.unref();
        return;
      }
    }
  }

  private admit(fd: number, peer: Endpoint): void {
    if (this.openSockets >= (this.maxConnections ?? Infinity)) {
      const local = localEndpoint(fd);
      ts_file_close(fd);
      const near = { localAddress: local?.address, localPort: local?.port, localFamily: local?.family };
      this.emit("drop", { ...near, remoteAddress: peer.address, remotePort: peer.port, remoteFamily: peer.family });
      return;
    }
    const socket = new Socket(this.socketOptions);
    socket.server = this;
    socket.adoptDescriptor(fd, peer);
    this.openSockets++;
    socket.whenReleased = (): void => {
      this.openSockets--;
      this.announceIfClosed();
    };
    if (this.socketOptions.pauseOnConnect) socket.pause();
    else socket.read(0);
    this.emit("connection", socket);
  }

  private announceIfClosed(): void {
    if (!this.listening && this.openSockets === 0) nextTick(() => void this.emit("close"));
  }
}

export function createServer(first?: ServerOptions | Listener, second?: Listener): Server {
  return new Server(first, second);
}
