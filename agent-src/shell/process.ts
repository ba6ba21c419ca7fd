import { decodeUtf8 } from "tsc2c:bytes";
import { type Child, startChild } from "tsc2c:child";
import { type Channel, sleep } from "tsc2c:io";
import { childEnvironment } from "../config/keys.ts";
import { codeOf } from "../errors.ts";
import { Capture } from "./capture.ts";
import { endFamilies, Family } from "./family.ts";
import type { OutputLog } from "./output-log.ts";

/** Runs the command with descriptor 3 closed, then reports there where it ended up. Plain Bourne shell. */
const WRAPPER = 'eval "shift; $1" 3>&-; codeosx_status=$?; pwd >&3; exit $codeosx_status';
const NO_PROMPTS: Record<string, string> = {
  EDITOR: "true",
  VISUAL: "true",
  GIT_EDITOR: "true",
  // CVS would commit with the empty message that `true` leaves.
  CVSEDITOR: "false",
  PAGER: "cat",
  GIT_PAGER: "cat",
  GIT_TERMINAL_PROMPT: "0",
  TERM: "dumb",
  // It would send `cd` somewhere other than the gate has judged.
  CDPATH: "",
};
/** How long output is awaited after the shell has gone, in case something it left running holds the pipes. */
const DRAIN_MS = 200;
const KILLED_MS = 500;

export interface ShellOptions {
  directory: string;
  /** How many bytes of each stream to keep. */
  outputBytes: number;
  log?: OutputLog;
  /** Its standard input, which is otherwise /dev/null. */
  input?: Uint8Array;
  environment?: Record<string, string>;
  /** It is known not to leave a process behind, so none is looked for when codeosx exits. */
  leavesNothing?: boolean;
  /** Called when it and what it left running have ended, or if it cannot be started. */
  onGone?: () => void;
}

export interface Exit {
  /** As a shell gives it, or -1 if a signal ended the shell itself. */
  status: number;
  signal: string | undefined;
  /** Where the shell ended up, if it reached the end of the command. */
  directory: string | undefined;
}

export async function pump(
  channel: Channel | undefined,
  capture: Capture,
  copy?: (bytes: Uint8Array) => void,
): Promise<void> {
  try {
    for (let bytes = await channel?.read(); bytes !== undefined; bytes = await channel?.read()) {
      capture.add(bytes);
      copy?.(bytes);
    }
  } catch {
    // A pipe that cannot be read has ended, as far as the command's result goes.
  }
}

/** What WRAPPER has reported. If that cannot be read, the command still has its result. */
function reportedDirectory(channel: Channel | undefined): string | undefined {
  try {
    const report = channel?.readNow();
    return report?.length ? decodeUtf8(report).slice(0, -1) : undefined;
  } catch {
    return undefined;
  }
}

/** Resolves when `work` does, or after a time, and leaves no timer behind. Returns whether `work` came first. */
export async function within(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  const timer = new AbortController();
  const finish = (): void => timer.abort();
  work.then(finish, finish);
  try {
    await sleep(milliseconds, timer.signal);
    return false;
  } catch {
    return true;
  }
}

/** A command in /bin/sh, with no terminal, no keys, and a process group of its own. The caller asks the gate. */
export class ShellProcess {
  readonly stdout: Capture;
  readonly stderr: Capture;
  readonly finished: Promise<Exit>;
  readonly family: Family;
  readonly log: OutputLog | undefined;
  exit: Exit | undefined;
  private readonly child: Child;
  private readonly startedMs = performance.now();

  constructor(
    readonly command: string,
    options: ShellOptions,
  ) {
    this.stdout = new Capture(options.outputBytes);
    this.stderr = new Capture(options.outputBytes);
    this.log = options.log;
    this.family = new Family(options.leavesNothing, options.onGone);
    try {
      this.child = startChild("/bin/sh", ["-c", WRAPPER, "sh", command], {
        cwd: options.directory,
        env: {
          ...childEnvironment(),
          ...NO_PROMPTS,
          PWD: options.directory,
          ...options.environment,
          ...this.family.mark,
        },
        stdio: [options.input ? "pipe" : "ignore", "pipe", "pipe", "pipe"],
        isolation: "session",
      });
    } catch (error) {
      options.onGone?.();
      if (codeOf(error) !== "E2BIG") throw error;
      throw new Error("The command is too long for this system. Put it in a file with write_file, and run that.");
    }
    this.family.adopt(this.child);
    const stdin = this.child.stdin;
    // A command may well exit without reading its input.
    const closeInput = (): void => stdin?.close();
    if (options.input) stdin?.write(options.input).then(closeInput, closeInput);
    this.finished = this.watch();
  }

  get elapsedMs(): number {
    return performance.now() - this.startedMs;
  }

  /** Waits for the end, and kills the group on a timeout or an abort. Returns whether it ended by itself. */
  async wait(timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    if (await this.endsWithin(timeoutMs, signal)) return true;
    await this.kill();
    return false;
  }

  /** Waits for the end, a timeout or an abort, and kills nothing. */
  async endsWithin(timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    let onAbort = (): void => {};
    const ended = new Promise<void>((resolve) => {
      onAbort = () => resolve();
      this.finished.then(onAbort, onAbort);
    });
    signal.addEventListener("abort", onAbort);
    if (!signal.aborted) await within(ended, timeoutMs);
    signal.removeEventListener("abort", onAbort);
    return this.exit !== undefined;
  }

  /** Ends the shell and all that it started, even if the shell itself has gone. */
  async kill(): Promise<void> {
    await endFamilies([this.family]);
    // A process that is stuck in the kernel, as on a lost file server, must not hold up the agent.
    await within(this.finished, KILLED_MS);
  }

  private async watch(): Promise<Exit> {
    const { child, log } = this;
    const pumping = Promise.all([
      pump(child.stdout, this.stdout, (bytes) => log?.add(0, bytes)),
      pump(child.stderr, this.stderr, (bytes) => log?.add(1, bytes)),
    ]);
    const { code, signal } = await child.exited;
    await within(pumping, DRAIN_MS);
    const directory = reportedDirectory(child.channels[3]);
    for (const channel of child.channels) channel?.close();
    log?.close();
    this.exit = { status: code ?? -1, signal: signal ?? undefined, directory };
    return this.exit;
  }
}
