// tsc2c:child: child processes, with process groups and without event emitters.

import { Timeout } from "../events/loop.ts";
import { type ChildOptions, type Exit, launch, nextPollDelay, pollExit } from "../node/child/launch.ts";
import { Channel } from "./io.ts";
import { ts_signal_send } from "./native/signals.ts";
import { signalNumber } from "./signals.ts";

export { type ChildOptions, type Exit, findProgram, type Stdio } from "../node/child/launch.ts";

/** A running program. Its pipes outlive it: close each when done with it. */
export class Child {
  readonly pid: number;
  /** By the child's descriptor. Only pipes have a channel. */
  readonly channels: (Channel | undefined)[];
  readonly stdin: Channel | undefined;
  readonly stdout: Channel | undefined;
  readonly stderr: Channel | undefined;
  readonly exited: Promise<Exit>;
  private readonly leadsGroup: boolean;
  private isReferenced = true;
  private poller: Timeout | undefined;

  constructor(file: string, args: readonly string[], options: ChildOptions) {
    const { pid, pipes } = launch(file, args, options);
    this.pid = pid;
    this.leadsGroup = options.isolation !== undefined;
    this.channels = pipes.map((fd) => (fd < 0 ? undefined : new Channel(fd)));
    this.stdin = this.channels[0];
    this.stdout = this.channels[1];
    this.stderr = this.channels[2];
    this.exited = new Promise((resolve) => this.pollAfter(1, resolve));
  }

  /** Signals the child, or its whole group if it is isolated. Returns whether any process was there. */
  kill(signal: string | number = "SIGTERM"): boolean {
    return this.leadsGroup ? ts_signal_send(-this.pid, signalNumber(signal)) === 0 : this.killLeader(signal);
  }

  /** Signals the child alone. */
  killLeader(signal: string | number): boolean {
    // Once it is reaped, its id may be another process's.
    return this.poller !== undefined && ts_signal_send(this.pid, signalNumber(signal)) === 0;
  }

  /** Whether the child and its pipes keep the program running, as they do at first. */
  keepAlive(on: boolean): void {
    this.isReferenced = on;
    if (on) this.poller?.ref();
    else this.poller?.unref();
    for (const channel of this.channels) channel?.keepAlive(on);
  }

  private pollAfter(delay: number, resolve: (exit: Exit) => void): void {
    this.poller = new Timeout(() => {
      this.poller = undefined;
      const exit = pollExit(this.pid);
      if (exit === undefined) this.pollAfter(nextPollDelay(delay), resolve);
      else resolve(exit);
    }, delay);
    if (!this.isReferenced) this.poller.unref();
  }
}

/** Searches PATH for `file`, and throws at once if it cannot be started. */
export function startChild(file: string, args: readonly string[] = [], options: ChildOptions = {}): Child {
  return new Child(file, args, options);
}
