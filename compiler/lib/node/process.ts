/** @extensible */

import { nextTick as queueTick } from "../core/microtasks.ts";
import { ts_exit } from "../core/native.ts";
import { now } from "../events/clock.ts";
import type { Listener } from "../events/emitter.ts";
import { standardInput } from "../system/io.ts";
import { ts_processor_time } from "../system/native/clock.ts";
import {
  ts_process_argument,
  ts_process_effective_user,
  ts_process_gid,
  ts_process_id,
  ts_process_umask,
  ts_process_user,
} from "../system/native/process.ts";
import { sendSignal } from "../system/signals.ts";
import * as os from "./os.ts";
import { events } from "./process/events.ts";
import { stopPrintingWarnings } from "./process/warnings.ts";
import * as self from "./process.ts";
import { argv0 } from "./program-path.ts";
import { StandardInput } from "./streams/standard-input.ts";
import { StandardOutput } from "./streams/standard-output.ts";

export { exit, getExitCode as get$exitCode, setExitCode as set$exitCode } from "../core/program.ts";
export { environment as env } from "../system/environment.ts";
export { getEmit as get$emit, setEmit as set$emit } from "./process/events.ts";
export * as memoryUsage from "./process/memory-usage.ts";
export { emitWarning, noDeprecation, throwDeprecation } from "./process/warnings.ts";
export { changeDirectory as chdir, currentDirectory as cwd } from "./working-directory.ts";

export const arch: string = os.arch();
export const platform: string = os.platform();
export { argv0, execPath } from "./program-path.ts";

// biome-ignore lint/style/useConst: a program may assign it
export let argv: string[] = readArguments();
/** Only kept: `ps` does not show it. */
// biome-ignore lint/style/useConst: a program may assign it
export let title = "node";
// biome-ignore lint/style/useConst: a program may assign it
export let reallyExit = (code: number): never => ts_exit(code);
/** No parent can open a channel for messages. */
export const send = undefined;
export const connected = undefined;
export const execArgv: string[] = [];
export const pid: number = ts_process_id(false);
export const stdin = new StandardInput(standardInput());
export const stdout = new StandardOutput(1);
export const stderr = new StandardOutput(2);

/** The Node whose behaviour the library follows, which is what a package that tests the version wants to know. */
export const versions: Record<string, string> = { node: "20.20.0" };
export const version: string = `v${versions.node}`;
export const release = { name: "node" };
export const features = {};

/** The program stands for both Node and the script, so the arguments start at index 2. */
function readArguments(): string[] {
  const words = [argv0, argv0];
  for (let word = ts_process_argument(1); word !== undefined; word = ts_process_argument(words.length - 1))
    words.push(word);
  return words;
}

export function get$ppid(): number {
  return ts_process_id(true);
}

export function getuid(): number {
  return ts_process_user();
}

export function geteuid(): number {
  return ts_process_effective_user();
}

export function getgid(): number {
  return ts_process_gid();
}

export function umask(mask?: number): number {
  const previous = ts_process_umask(mask ?? 0);
  if (mask === undefined) ts_process_umask(previous);
  return previous;
}

export function kill(target: number, signal: string | number = "SIGTERM"): boolean {
  sendSignal(target, signal);
  return true;
}

export function nextTick<A extends unknown[]>(callback: (...args: A) => void, ...args: A): void {
  queueTick(() => callback(...args));
}

export function uptime(): number {
  return now() / 1000;
}

export * as hrtime from "./hrtime.ts";

interface CpuUsage {
  user: number;
  system: number;
}

export function cpuUsage(since?: CpuUsage): CpuUsage {
  return {
    user: Math.round(ts_processor_time(false) * 1000) - (since?.user ?? 0),
    system: Math.round(ts_processor_time(true) * 1000) - (since?.system ?? 0),
  };
}

export function on(name: string, listener: Listener): unknown {
  events.on(name, listener);
  return self;
}

export function once(name: string, listener: Listener): unknown {
  events.once(name, listener);
  return self;
}

export function prependListener(name: string, listener: Listener): unknown {
  events.prependListener(name, listener);
  return self;
}

export function prependOnceListener(name: string, listener: Listener): unknown {
  events.prependOnceListener(name, listener);
  return self;
}

export function off(name: string, listener: Listener): unknown {
  events.off(name, listener);
  return self;
}

export function removeAllListeners(name?: string): unknown {
  if (name === undefined || name === "warning") stopPrintingWarnings();
  events.removeAllListeners(name);
  return self;
}

export function listeners(name: string): Listener[] {
  return events.listeners(name);
}

export function listenerCount(name: string): number {
  return events.listenerCount(name);
}

export function setMaxListeners(count: number): unknown {
  events.setMaxListeners(count);
  return self;
}

export function getMaxListeners(): number {
  return events.getMaxListeners();
}

export { off as removeListener, on as addListener };
