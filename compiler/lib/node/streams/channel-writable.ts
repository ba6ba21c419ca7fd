// The streams that Node's modules hand out for writing: a child's input, a file.

import { nextTick } from "../../core/microtasks.ts";
import { EventEmitter } from "../../events/emitter.ts";
import { SystemError } from "../../system/errors.ts";
import type { Channel } from "../../system/io.ts";
import { bytesOf } from "../encodings.ts";

const HIGH_WATER_MARK = 16384;

export type WriteCallback = (error?: unknown) => void;

export class Writable extends EventEmitter {
  /** @internal */
  readonly channel: Channel;
  destroyed = false;
  writableEnded = false;
  writableLength = 0;
  private readonly encoding: string | undefined;
  highWaterMark = HIGH_WATER_MARK;
  private pendingWrites = 0;
  private needsDrain = false;

  constructor(channel: Channel, encoding?: string) {
    super();
    this.channel = channel;
    this.encoding = encoding;
  }

  get writable(): boolean {
    return !this.destroyed && !this.writableEnded;
  }

  write(data: string | Uint8Array, second?: string | WriteCallback, third?: WriteCallback): boolean {
    const callback = typeof second === "function" ? second : third;
    if (this.writableEnded) this.destroy(new SystemError("ERR_STREAM_WRITE_AFTER_END", "write after end"));
    const bytes = bytesOf(data, typeof second === "string" ? second : this.encoding);
    this.pendingWrites++;
    this.writableLength += bytes.length;
    this.needsDrain ||= this.writableLength >= this.highWaterMark;
    const succeed = (): void => {
      this.pendingWrites--;
      this.writableLength -= bytes.length;
      callback?.(null);
      this.settle();
    };
    this.channel.write(bytes).then(succeed, (error) => {
      callback?.(error);
      this.destroy(error);
    });
    return this.writableLength < this.highWaterMark;
  }

  end(data?: string | Uint8Array | WriteCallback, second?: string | WriteCallback, third?: WriteCallback): this {
    const callback = typeof data === "function" ? data : typeof second === "function" ? second : third;
    if (callback !== undefined) this.once("finish", callback);
    if (data !== undefined && typeof data !== "function")
      this.write(data, typeof second === "string" ? second : undefined);
    this.writableEnded = true;
    nextTick(() => this.settle());
    return this;
  }

  close(callback?: WriteCallback): void {
    this.end(callback);
  }

  destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.channel.close();
    nextTick(() => {
      if (error !== undefined) this.emit("error", error);
      this.emit("close");
    });
    return this;
  }

  private settle(): void {
    if (this.pendingWrites > 0 || this.destroyed) return;
    if (this.writableEnded) {
      this.destroy();
      this.emit("finish");
    } else if (this.needsDrain) {
      this.needsDrain = false;
      this.emit("drain");
    }
  }
}
