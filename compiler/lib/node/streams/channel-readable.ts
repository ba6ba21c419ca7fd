// A readable stream over a channel: standard input, or a child's output.

import { nextTick } from "../../core/microtasks.ts";
import type { Channel } from "../../system/io.ts";
import { bufferOver } from "../buffer.ts";
import type { Callback } from "./lifecycle.ts";
import { Readable } from "./readable.ts";

/** @name Socket */
export class ChannelReadable extends Readable {
  /** @internal */
  readonly channel: Channel;
  private isWaiting = false;
  private wasInterrupted = false;

  constructor(channel: Channel, highWaterMark?: number) {
    super({ highWaterMark });
    this.channel = channel;
  }

  ref(): this {
    this.channel.keepAlive(true);
    return this;
  }

  unref(): this {
    this.channel.keepAlive(false);
    return this;
  }

  override _read(): void {
    if (this.isWaiting) return;
    this.isWaiting = true;
    this.wasInterrupted = false;
    // Listeners run in a tick, where an exception is not taken for a rejection.
    this.channel.read().then(
      (bytes) => nextTick(() => this.receive(bytes)),
      (error) => this.destroy(error),
    );
  }

  override _destroy(error: unknown, callback: Callback): void {
    this.interrupt();
    // Closing descriptor 0 would hand its number to the next file opened.
    if (this.channel.fd !== 0) this.channel.close();
    callback(error);
  }

  /** Stops waiting for bytes, until the next `read`. */
  protected interrupt(): void {
    this.wasInterrupted = true;
    this._readableState.reading = false;
    this.channel.cancelRead();
  }

  private receive(bytes: Uint8Array | undefined): void {
    this.isWaiting = false;
    if (bytes !== undefined) this.push(bufferOver(bytes));
    else if (!this.wasInterrupted) {
      this.push(null);
      // An empty stream ends even if nobody reads it.
      this.read(0);
    } else if (this._readableState.reading) this._read();
  }
}
