import { nextTick } from "../../core/microtasks.ts";
import type { Channel } from "../../system/io.ts";
import { isRawMode, isTerminal, setRawMode } from "../../system/terminal.ts";
import { ChannelReadable } from "./channel-readable.ts";

/** It reads nothing ahead, and nothing while paused, so that the program can end or hand its input to a child. */
export class StandardInput extends ChannelReadable {
  readonly fd = 0;

  constructor(channel: Channel) {
    super(channel, 0);
  }

  override pause(): this {
    // By then, an earlier `resume` has started its read.
    nextTick(() => {
      if (!this.readableFlowing && this.listenerCount("readable") === 0) this.interrupt();
    });
    return super.pause();
  }

  get isTTY(): true | undefined {
    return isTerminal(0) || undefined;
  }

  get isRaw(): boolean | undefined {
    return isTerminal(0) ? isRawMode() : undefined;
  }

  /** Only a terminal has it, which programs test for. */
  get setRawMode(): ((on: boolean) => this) | undefined {
    const change = (on: boolean): this => {
      setRawMode(!!on);
      return this;
    };
    return isTerminal(0) ? change : undefined;
  }
}
