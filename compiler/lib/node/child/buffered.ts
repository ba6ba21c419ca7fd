// `exec` and `execFile`, which collect a child's output for a callback.

import { AbortError } from "../../events/abort.ts";
import { Timeout } from "../../events/loop.ts";
import { concatBytes } from "../../system/bytes.ts";
import type { SystemError } from "../../system/errors.ts";
import type { Readable } from "../streams/readable.ts";
import { isPromisified } from "../util/promisify.ts";
import {
  type Arguments,
  Command,
  CommandError,
  DEFAULT_MAX_BUFFER,
  type Output,
  outputOf,
  type SpawnOptions,
} from "./options.ts";
import { ChildProcess } from "./process.ts";

type Callback = (error: Error | null, stdout: Output | { stdout: Output; stderr: Output }, stderr: Output) => void;

function runBuffered(command: Command, callback: Callback | undefined): ChildProcess {
  const { encoding = "utf8", maxBuffer = DEFAULT_MAX_BUFFER, timeout, killSignal } = command.options;
  const wantsOneResult = isPromisified(callback);
  const child = new ChildProcess(command);
  let fault: CommandError | undefined;
  let abortion: AbortError | undefined;
  const noteFault = (code: string, message: string): void => {
    fault ??= new CommandError(message);
    fault.code ??= code;
  };
  // The child's own children may hold the pipes open.
  const stop = (): void => {
    child.stdout?.destroy();
    child.stderr?.destroy();
    child.kill(killSignal);
  };
  const collect = (stream: Readable | null, name: string): Uint8Array[] => {
    const pieces: Uint8Array[] = [];
    let room = maxBuffer;
    stream?.on("data", (chunk: Uint8Array) => {
      pieces.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room >= 0) return;
      noteFault("ERR_CHILD_PROCESS_STDIO_MAXBUFFER", `${name} maxBuffer length exceeded`);
      stop();
    });
    return pieces;
  };
  const output = collect(child.stdout, "stdout");
  const complaints = collect(child.stderr, "stderr");
  const timer = timeout ? new Timeout(stop, timeout) : undefined;
  child.on("error", (error: SystemError) => {
    if (error instanceof AbortError) abortion = error;
    noteFault(error.code, error.message);
    stop();
  });
  child.on("close", () => {
    timer?.close();
    const stdout = outputOf(concatBytes(output), encoding);
    const stderr = outputOf(concatBytes(complaints), encoding);
    if (child.exitCode !== 0) fault ??= new CommandError(`Command failed: ${command.line}\n${stderr}`);
    if (fault !== undefined) {
      fault.code ??= child.exitCode;
      fault.signal = child.signalCode;
      fault.killed = child.killed;
      fault.cmd = command.line;
      fault.stdout = stdout;
      fault.stderr = stderr;
    }
    callback?.(abortion ?? fault ?? null, wantsOneResult ? { stdout, stderr } : stdout, stderr);
  });
  return child;
}

export function exec(line: string, second?: SpawnOptions | Callback, third?: Callback): ChildProcess {
  if (typeof second === "function") return runBuffered(new Command(line, undefined, undefined, true), second);
  return runBuffered(new Command(line, undefined, second, true), third);
}

export function execFile(
  file: string,
  second?: Arguments | Callback,
  third?: SpawnOptions | Callback,
  fourth?: Callback,
): ChildProcess {
  if (typeof second === "function") return runBuffered(new Command(file, undefined, undefined), second);
  if (typeof third === "function") return runBuffered(new Command(file, second, undefined), third);
  return runBuffered(new Command(file, second, third), fourth);
}
