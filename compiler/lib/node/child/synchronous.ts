// Running a program to its end. The event loop stands still meanwhile, so the pipes have a loop of their own.

import { ts_write_stderr } from "../../core/native.ts";
import { now, waitForDescriptors } from "../../events/clock.ts";
import { concatBytes } from "../../system/bytes.ts";
import { errorOf, type SystemError } from "../../system/errors.ts";
import { ts_error_named, ts_would_block } from "../../system/native/errors.ts";
import { ts_select_add, ts_select_clear } from "../../system/native/events.ts";
import { ts_file_close, ts_file_read, ts_file_write } from "../../system/native/files.ts";
import { sendSignal } from "../../system/signals.ts";
import { bytesOf } from "../encodings.ts";
import { type Exit, type Launched, launch, nextPollDelay, pollExit } from "./launch.ts";
import {
  type Arguments,
  Command,
  CommandError,
  DEFAULT_MAX_BUFFER,
  type Output,
  outputOf,
  type SpawnOptions,
} from "./options.ts";

const BLOCK_SIZE = 65536;

class Run {
  readonly pid: number;
  /** By descriptor; undefined where there is no pipe to read. */
  readonly received: (Uint8Array[] | undefined)[];
  /** Why the child was killed. */
  fault: string | undefined;
  private readonly pipes: number[];
  private readonly options: SpawnOptions;
  private readonly block = new Uint8Array(BLOCK_SIZE);
  private input: Uint8Array;
  private room: number;

  constructor({ pid, pipes }: Launched, options: SpawnOptions) {
    this.pid = pid;
    this.pipes = pipes;
    this.options = options;
    this.received = pipes.map((fd, index) => (fd >= 0 && index > 0 ? [] : undefined));
    this.input = bytesOf(options.input ?? "", undefined);
    this.room = options.maxBuffer ?? DEFAULT_MAX_BUFFER;
  }

  finish(): Exit {
    const deadline = now() + (this.options.timeout || Number.POSITIVE_INFINITY);
    let exit: Exit | undefined;
    for (let delay = 1; ; ) {
      this.transfer();
      exit ??= pollExit(this.pid);
      const hasPipes = this.pipes.some((fd) => fd >= 0);
      if (exit !== undefined && !hasPipes) return exit;
      if (this.fault === undefined && (this.room < 0 || now() >= deadline)) {
        this.fault = this.room < 0 ? "ENOBUFS" : "ETIMEDOUT";
        if (exit === undefined) sendSignal(this.pid, this.options.killSignal ?? "SIGTERM");
        for (let index = 0; index < this.pipes.length; index++) this.close(index);
      }
      ts_select_clear();
      for (let index = 0; index < this.pipes.length; index++) ts_select_add(this.pipes[index], index === 0);
      delay = waitForDescriptors(delay) > 0 ? 1 : nextPollDelay(delay);
    }
  }

  private transfer(): void {
    for (let index = 0; index < this.pipes.length; index++) {
      const fd = this.pipes[index];
      if (fd < 0) continue;
      const count =
        index === 0 ? ts_file_write(fd, this.input, 0, this.input.length) : ts_file_read(fd, this.block, 0, BLOCK_SIZE);
      if (ts_would_block(count)) continue;
      if (count <= 0) this.close(index);
      else if (index === 0) this.input = this.input.subarray(count);
      else {
        this.received[index]?.push(this.block.slice(0, count));
        this.room -= count;
      }
    }
  }

  private close(index: number): void {
    if (this.pipes[index] >= 0) ts_file_close(this.pipes[index]);
    this.pipes[index] = -1;
  }
}

interface SpawnResult {
  error?: SystemError;
  status: number | null;
  signal: string | null;
  output: (Output | null)[] | null;
  pid: number;
  stdout: Output | null;
  stderr: Output | null;
}

function runToEnd(command: Command): SpawnResult {
  const { options } = command;
  const childOptions = command.childOptions();
  if (options.input !== undefined) childOptions.stdio = ["pipe", ...(childOptions.stdio ?? []).slice(1)];
  let run: Run;
  try {
    run = new Run(launch(command.file, command.args, childOptions), options);
  } catch (thrown) {
    const error = command.startFailure(thrown, "spawnSync");
    return { error, status: null, signal: null, output: null, pid: 0, stdout: null, stderr: null };
  }
  const { code, signal } = run.finish();
  const output = run.received.map((pieces) =>
    pieces === undefined ? null : outputOf(concatBytes(pieces), options.encoding),
  );
  const result: SpawnResult = { status: code, signal, output, pid: run.pid, stdout: output[1], stderr: output[2] };
  if (run.fault !== undefined)
    result.error = command.startFailure(errorOf(ts_error_named(run.fault), "spawnSync"), "spawnSync");
  return result;
}

function outputOrThrow(command: Command): Output | null {
  const { error, status, signal, stdout, stderr } = runToEnd(command);
  const complaint = stderr === null ? "" : typeof stderr === "string" ? stderr : stderr.toString();
  if (command.options.stdio === undefined) ts_write_stderr(complaint);
  if (error === undefined && status === 0) return stdout;
  const failure = new CommandError(error?.message ?? `Command failed: ${command.line}${complaint && `\n${complaint}`}`);
  failure.code = error?.code;
  failure.status = status;
  failure.signal = signal;
  failure.stdout = stdout;
  failure.stderr = stderr;
  throw failure;
}

export function spawnSync(file: string, args?: Arguments, options?: SpawnOptions): SpawnResult {
  return runToEnd(new Command(file, args, options));
}

export function execFileSync(file: string, args?: Arguments, options?: SpawnOptions): Output | null {
  return outputOrThrow(new Command(file, args, options));
}

export function execSync(line: string, options?: SpawnOptions): Output | null {
  return outputOrThrow(new Command(line, undefined, options, true));
}
