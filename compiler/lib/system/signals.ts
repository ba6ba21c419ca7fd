// tsc2c:signals. A signal that has a listener is blocked, and polled for: see runtime-c/system/signals.h.

import { Timeout } from "../events/loop.ts";
import { ArgumentError, check } from "./errors.ts";
import { ts_signal_number, ts_signal_send, ts_signal_take, ts_signal_watch } from "./native/signals.ts";

const POLL_INTERVAL = 50;

interface Listener {
  number: number;
  callback: () => void;
}

let listeners: Listener[] = [];
let poller: Timeout | undefined;

export function signalNumber(signal: string | number): number {
  if (typeof signal === "number") return signal;
  const number = ts_signal_number(signal);
  if (number === 0) throw new ArgumentError("ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
  return number;
}

/** Calls the listeners of the signals that have arrived. The event loop does this by itself. */
export function deliverSignals(): void {
  for (let number = ts_signal_take(); number !== 0; number = ts_signal_take()) {
    for (const listener of listeners.slice()) {
      if (listener.number === number) listener.callback();
    }
  }
}

/** Replaces a signal's default action, until the returned function is called. It does not keep the program running. */
export function onSignal(signal: string, callback: () => void): () => void {
  const listener = { number: signalNumber(signal), callback };
  listeners.push(listener);
  ts_signal_watch(listener.number, true);
  poller ??= new Timeout(deliverSignals, POLL_INTERVAL, true).unref();
  return () => {
    listeners = listeners.filter((other) => other !== listener);
    if (!listeners.some((other) => other.number === listener.number)) ts_signal_watch(listener.number, false);
    if (listeners.length > 0) return;
    poller?.close();
    poller = undefined;
  };
}

/** A negative id names a process group. */
export function sendSignal(pid: number, signal: string | number): void {
  check(ts_signal_send(pid, signalNumber(signal)), "kill");
}
