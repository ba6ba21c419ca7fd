// The streams that Node's modules hand out for reading: standard input, a child's output, a file.

import { nextTick } from "../../core/microtasks.ts";
import { EventEmitter } from "../../events/emitter.ts";
import type { Channel } from "../../system/io.ts";
import { type Buffer, bufferOver } from "../buffer.ts";
import { StringDecoder } from "../string_decoder.ts";
import type { Writable } from "./channel-writable.ts";
import { StandardOutput } from "./standard-output.ts";

export class Readable extends EventEmitter {
  /** @internal */
  readonly channel: Channel;
  destroyed = false;
  readableEnded = false;
  /** Null until the first listener or `pause`. */
  readableFlowing: boolean | null = null;
  private decoder: StringDecoder | undefined;
  private isPumping = false;
  private wasInterrupted = false;
  private failure: unknown;

  constructor(channel: Channel) {
    super();
    this.channel = channel;
  }

  get readable(): boolean {
    return !this.destroyed;
  }

  setEncoding(encoding: string): this {
    this.decoder = new StringDecoder(encoding);
    return this;
  }

  resume(): this {
    this.readableFlowing = true;
    if (!this.isPumping) this.pump();
    return this;
  }

  pause(): this {
    this.readableFlowing = false;
    this.wasInterrupted = true;
    this.channel.cancelRead();
    return this;
  }

  isPaused(): boolean {
    return this.readableFlowing === false;
  }

  ref(): this {
    this.channel.keepAlive(true);
    return this;
  }

  unref(): this {
    this.channel.keepAlive(false);
    return this;
  }

  pipe<T extends Writable | StandardOutput>(target: T, options?: { end?: boolean }): T {
    this.on("data", (chunk: Buffer | string) => {
      if (target.write(chunk)) return;
      this.pause();
      target.once("drain", () => this.resume());
    });
    if (options?.end !== false && !(target instanceof StandardOutput)) this.on("end", () => target.end());
    this.resume();
    return target;
  }

  destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.failure = error;
    // Closing descriptor 0 would hand its number to the next file opened.
    if (this.channel.fd === 0) this.channel.cancelRead();
    else this.channel.close();
    nextTick(() => {
      if (error !== undefined) this.emit("error", error);
      this.emit("close");
    });
    return this;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer | string, void> {
    // The loop receives a failure as an exception, and it must not also count as an unhandled event.
    this.on("error", () => {});
    this.readableFlowing = false;
    try {
      for (let chunk = await this.next(); chunk !== undefined; chunk = await this.next()) yield chunk;
      if (this.failure !== undefined) throw this.failure;
    } finally {
      this.destroy();
    }
  }

  protected override listenersChanged(name: string): void {
    if (name === "readable") throw new TypeError('The "readable" event is not supported. Use "data" or `for await`.');
    if (name === "data" && this.readableFlowing === null) this.resume();
  }

  /** Undefined when the stream has ended, failed or been paused. */
  private async next(): Promise<Buffer | string | undefined> {
    while (!this.destroyed && !this.readableEnded) {
      this.wasInterrupted = false;
      const bytes = await this.channel.read().catch((error) => void this.destroy(error));
      if (bytes === undefined && (this.wasInterrupted || this.destroyed)) return undefined;
      if (bytes === undefined) this.readableEnded = true;
      else if (this.decoder === undefined) return bufferOver(bytes);
      const text = bytes === undefined ? this.decoder?.end() : this.decoder?.write(bytes);
      if (text) return text;
    }
    if (!this.destroyed) this.emit("end");
    this.destroy();
    return undefined;
  }

  private async pump(): Promise<void> {
    this.isPumping = true;
    while (this.readableFlowing && !this.destroyed) {
      const chunk = await this.next();
      if (chunk !== undefined) this.emit("data", chunk);
    }
    this.isPumping = false;
  }
}
