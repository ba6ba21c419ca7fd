// TLS between a secure socket and the stream beneath it.

import { nextTick } from "../../core/microtasks.ts";
import { encodeUtf8 } from "../../system/bytes.ts";
import type { Stream } from "../../system/io.ts";
import type { TlsStream } from "../../system/tls.ts";
import { bufferOver } from "../buffer.ts";
import type { Callback } from "../streams/lifecycle.ts";
import type { Socket } from "./socket.ts";
import type { Carrier, Receiver } from "./wire.ts";

/** A socket as the stream that the TLS engine takes. */
export class SocketStream implements Stream {
  private readonly socket: Socket;
  private wake: (() => void) | undefined;

  constructor(socket: Socket) {
    this.socket = socket;
    for (const name of ["readable", "end", "close"]) socket.on(name, () => this.wake?.());
  }

  async read(): Promise<Uint8Array | undefined> {
    const { socket } = this;
    while (!socket.destroyed && !socket.readableEnded) {
      const bytes = socket.read();
      if (bytes instanceof Uint8Array) return bytes;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    if (socket.errored) throw socket.errored;
    return undefined;
  }

  write(bytes: Uint8Array): Promise<void> {
    // The answer to the peer's last alert may come after this side has finished.
    if (this.socket.writableEnded) return Promise.resolve();
    return new Promise((resolve, reject) => this.socket.write(bytes, (error) => (error ? reject(error) : resolve())));
  }

  close(): void {
    this.socket.destroy();
  }

  keepAlive(on: boolean): void {
    if (on) this.socket.ref?.();
    else this.socket.unref?.();
  }

  finish(callback: Callback): void {
    this.socket.end(() => callback());
  }
}

/** It leaves each promise by a tick, so that a listener's exception is not taken for the connection's. */
export class SecureCarrier implements Carrier {
  private readonly secure: TlsStream;
  private readonly plain: SocketStream;
  private readonly receiver: Receiver;
  private isReading = false;

  constructor(secure: TlsStream, plain: SocketStream, receiver: Receiver) {
    this.secure = secure;
    this.plain = plain;
    this.receiver = receiver;
  }

  read(): void {
    if (this.isReading) return;
    this.isReading = true;
    this.secure.read().then(
      (bytes) => nextTick(() => this.deliver(bytes)),
      (error) => void this.receiver.destroy(error),
    );
  }

  write(data: string | Uint8Array, callback: Callback): void {
    const bytes = typeof data === "string" ? encodeUtf8(data) : data;
    this.secure.write(bytes).then(
      () => {
        this.receiver.noteSent(bytes.length);
        nextTick(() => callback());
      },
      (error) => nextTick(() => callback(error)),
    );
  }

  /** TLS 1.2's closing alert would make the peer drop its answer, so only the connection beneath is ended. */
  finish(callback: Callback): void {
    this.plain.finish(callback);
  }

  close(): void {
    this.secure.close();
  }

  setReferenced(isReferenced: boolean): void {
    this.secure.keepAlive(isReferenced);
  }

  private deliver(bytes: Uint8Array | undefined): void {
    this.isReading = false;
    this.receiver.receive(bytes === undefined ? null : bufferOver(bytes));
  }
}
