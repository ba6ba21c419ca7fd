// What `process.on` can hear: the program's exit, and signals.

import { onExit } from "../core/program.ts";
import { EventEmitter } from "../events/emitter.ts";
import { onSignal } from "../system/signals.ts";
import { onResize } from "../system/terminal.ts";

const UNSUPPORTED = ["uncaughtException", "unhandledRejection", "beforeExit", "SIGCHLD", "SIGCONT"];

export class ProcessEvents extends EventEmitter {
  /** For each signal that has listeners, the function that restores its default action. */
  private readonly watched = new Map<string, () => void>();

  constructor() {
    super();
    onExit((code) => this.emit("exit", code));
  }

  protected override listenersChanged(name: string): void {
    if (UNSUPPORTED.includes(name)) throw new TypeError(`process.on("${name}") is not supported.`);
    if (!name.startsWith("SIG")) return;
    const stop = this.watched.get(name);
    if (this.listenerCount(name) === 0) {
      stop?.();
      this.watched.delete(name);
    } else if (stop === undefined) {
      const announce = (): void => void this.emit(name, name);
      this.watched.set(name, name === "SIGWINCH" ? onResize(announce) : onSignal(name, announce));
    }
  }
}
