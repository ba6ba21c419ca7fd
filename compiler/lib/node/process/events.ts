// What `process.on` can hear: the program's exit, its failures, and signals.

import { runMicrotasks } from "../../core/microtasks.ts";
import { getExitCode, onExit, setBeforeExit } from "../../core/program.ts";
import { onUncaught } from "../../core/recovery.ts";
import type { Settlement } from "../../core/settlement.ts";
import { EventEmitter } from "../../events/emitter.ts";
import { hasReferencedTasks } from "../../events/loop.ts";
import { applyFunction } from "../../intrinsics.ts";
import { ts_signal_number } from "../../system/native/signals.ts";
import { onSignal } from "../../system/signals.ts";
import { onResize } from "../../system/terminal.ts";
import * as process from "../process.ts";

/** A Mac drops these while they are blocked, so they cannot be polled. */
const UNSUPPORTED = ["SIGCHLD", "SIGCONT"];

class ProcessEvents extends EventEmitter {
  /** For each signal that has listeners, the function that restores its default action. */
  private readonly watched = new Map<string, () => void>();

  protected override listenersChanged(name: string): void {
    if (name === "uncaughtException" || name === "uncaughtExceptionMonitor" || name === "unhandledRejection")
      onUncaught(offerFailure);
    else if (name === "beforeExit") setBeforeExit(announceEnd);
    else if (typeof name === "string" && ts_signal_number(name) !== 0) this.updateSignal(name);
  }

  private updateSignal(name: string): void {
    if (UNSUPPORTED.includes(name)) throw new TypeError(`process.on("${name}") is not supported.`);
    const stop = this.watched.get(name);
    if (this.listenerCount(name) === 0) {
      stop?.();
      this.watched.delete(name);
    } else if (stop === undefined) {
      const announce = (): void => void emit(name, name, ts_signal_number(name));
      this.watched.set(name, name === "SIGWINCH" ? onResize(announce) : onSignal(name, announce));
    }
  }
}

type Emit = (name: string, ...args: unknown[]) => boolean;

let isAnnouncingExit = false;
/** Packages replace `process.emit` so as to run after every listener. */
let replacement: Emit | undefined;

function announceExit(): void {
  if (!isAnnouncingExit) onExit((code) => emit("exit", code));
  isAnnouncingExit = true;
}

function startEvents(): ProcessEvents {
  announceExit();
  return new ProcessEvents();
}

export const events: EventEmitter = startEvents();

function emitToListeners(name: string, ...args: unknown[]): boolean {
  return events.emit(name, ...args);
}

export function getEmit(): Emit {
  return replacement ?? emitToListeners;
}

export function setEmit(given: Emit): void {
  announceExit();
  replacement = given;
}

export function emit(name: string, ...args: unknown[]): boolean {
  if (replacement === undefined) return events.emit(name, ...args);
  return !!applyFunction(replacement, process, [name, ...args]);
}

/** Returns whether the listeners have started more work. */
function announceEnd(): boolean {
  emit("beforeExit", getExitCode() ?? 0);
  runMicrotasks();
  return hasReferencedTasks();
}

function offerFailure(thrown: unknown, promise: Settlement | undefined): boolean {
  if (promise !== undefined && emit("unhandledRejection", thrown, promise)) return true;
  const origin = promise === undefined ? "uncaughtException" : "unhandledRejection";
  emit("uncaughtExceptionMonitor", thrown, origin);
  return emit("uncaughtException", thrown, origin);
}
