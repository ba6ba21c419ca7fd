import { nextTick } from "../../core/microtasks.ts";
import { AbortError } from "../../events/abort.ts";
import { EventEmitter } from "../../events/emitter.ts";
import { Timeout } from "../../events/loop.ts";
import { type Child, type Exit, startChild } from "../../system/child.ts";
import { Channel, yieldToEvents } from "../../system/io.ts";
import { ChannelReadable } from "../streams/channel-readable.ts";
import { ChannelWritable } from "../streams/channel-writable.ts";
import type { Command } from "./options.ts";

export class ChildProcess extends EventEmitter {
  readonly pid: number | undefined;
  readonly stdin: ChannelWritable | null;
  readonly stdout: ChannelReadable | null;
  readonly stderr: ChannelReadable | null;
  readonly stdio: (ChannelReadable | ChannelWritable | null)[];
  readonly spawnfile: string;
  readonly spawnargs: string[];
  exitCode: number | null = null;
  signalCode: string | null = null;
  killed = false;
  private readonly child: Child | undefined;
  /** The exit and the ends of the output streams, which "close" waits for. */
  private unfinished = 1;

  constructor(command: Command) {
    super();
    const options = command.childOptions();
    try {
      this.child = startChild(command.file, command.args, options);
      this.pid = this.child.pid;
      this.supervise(this.child, command);
    } catch (thrown) {
      const error = command.startFailure(thrown, "spawn");
      nextTick(() => {
        this.exitCode = error.errno ?? null;
        this.emit("error", error);
        this.finish();
      });
    }
    // Even a child that failed to start has its streams, which end at once.
    const pipe = (fd: number): Channel | undefined =>
      (options.stdio?.[fd] ?? "pipe") === "pipe" ? (this.child?.channels[fd] ?? new Channel(-1)) : undefined;
    const input = pipe(0);
    this.stdin = input === undefined ? null : new ChannelWritable(input);
    if (this.child === undefined) this.stdin?.destroy();
    this.stdout = this.readerOf(pipe(1));
    this.stderr = this.readerOf(pipe(2));
    this.stdio = [this.stdin, this.stdout, this.stderr];
    this.spawnfile = command.file;
    this.spawnargs = [command.file, ...command.args];
  }

  kill(signal: string | number = "SIGTERM"): boolean {
    const wasSent = this.child?.killLeader(signal) ?? false;
    this.killed ||= wasSent;
    return wasSent;
  }

  ref(): void {
    this.child?.keepAlive(true);
  }

  unref(): void {
    this.child?.keepAlive(false);
  }

  private readerOf(channel: Channel | undefined): ChannelReadable | null {
    if (channel === undefined) return null;
    this.unfinished++;
    return new ChannelReadable(channel).on("close", () => this.countDown());
  }

  private supervise(child: Child, { options: { timeout, signal, killSignal } }: Command): void {
    const timer = timeout ? new Timeout(() => void this.kill(killSignal), timeout) : undefined;
    const abort = (): void => {
      if (this.kill(killSignal)) this.emit("error", new AbortError(signal?.reason));
    };
    nextTick(() => this.emit("spawn"));
    if (signal?.aborted) nextTick(abort);
    else signal?.addEventListener("abort", abort);
    child.exited.then((exit: Exit) => {
      timer?.close();
      signal?.removeEventListener("abort", abort);
      this.exitCode = exit.code;
      this.signalCode = exit.signal;
      this.stdin?.destroy();
      this.emit("exit", exit.code, exit.signal);
      this.finish();
    });
  }

  /** Drains the output that nobody has asked for by the next turn, so that "close" comes. */
  private async finish(): Promise<void> {
    await yieldToEvents();
    for (const stream of [this.stdout, this.stderr]) {
      if (stream?.readableFlowing === null) stream.resume();
    }
    this.countDown();
  }

  private countDown(): void {
    if (--this.unfinished === 0) this.emit("close", this.exitCode, this.signalCode);
  }
}
