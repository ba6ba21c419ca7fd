// A writable stream over a channel: a child's input.

import { concatBytes } from "../../system/bytes.ts";
import type { Channel } from "../../system/io.ts";
import { type Callback, report } from "./lifecycle.ts";
import { Writable } from "./writable.ts";
import type { QueuedWrite } from "./writable-state.ts";

export function joinedBytes(writes: QueuedWrite[]): Uint8Array {
  return writes.length === 1
    ? (writes[0].chunk as Uint8Array)
    : concatBytes(writes.map(({ chunk }) => chunk as Uint8Array));
}

/** @name Socket */
export class ChannelWritable extends Writable {
  private readonly channel: Channel;

  constructor(channel: Channel) {
    super();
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

  _writev(writes: QueuedWrite[], callback: Callback): void {
    report(this.channel.write(joinedBytes(writes)), callback);
  }

  override _destroy(error: unknown, callback: Callback): void {
    this.channel.close();
    callback(error);
  }
}
