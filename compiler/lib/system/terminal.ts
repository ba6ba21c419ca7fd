// tsc2c:terminal

import { onExit } from "../core/program.ts";
import { Timeout } from "../events/loop.ts";
import { check, checkRange } from "./errors.ts";
import {
  ts_is_terminal,
  ts_terminal_abandon,
  ts_terminal_set_farewell,
  ts_terminal_set_raw,
  ts_terminal_size,
} from "./native/terminal.ts";
import { sendSignal } from "./signals.ts";

const RESIZE_POLL_INTERVAL = 200;
/** At up to three bytes each, these fit the buffer in C. */
const LONGEST_FAREWELL = 21;

let isRaw = false;
let restoresAtExit = false;

export function isTerminal(fd: number): boolean {
  return ts_is_terminal(fd);
}

export function terminalSize(fd = 1): { columns: number; rows: number } | undefined {
  const size = ts_terminal_size(fd);
  return size === 0 ? undefined : { columns: size & 0xffff, rows: size >> 16 };
}

export function isRawMode(): boolean {
  return isRaw;
}

function restore(): void {
  // A failure means that the terminal is gone, and then there is nothing to restore.
  if (isRaw) ts_terminal_set_raw(false);
  isRaw = false;
}

/** In raw mode, keys arrive at once and unechoed, Ctrl-C and Ctrl-Z among them. "\n" still starts a new line. */
export function setRawMode(on: boolean): void {
  if (!on) restore();
  else if (!isRaw) {
    check(ts_terminal_set_raw(true), "setRawMode");
    isRaw = true;
    if (!restoresAtExit) onExit(() => ts_terminal_abandon());
    restoresAtExit = true;
  }
}

/** Sets what to write should the program end in raw mode, even for lack of memory: it can undo the terminal's modes. */
export function setFarewell(text: string): void {
  checkRange("length of the farewell", text.length, 0, LONGEST_FAREWELL);
  ts_terminal_set_farewell(text);
}

/** Does what Ctrl-Z does outside raw mode, and returns when the shell continues the program. */
export function suspend(): void {
  const wasRaw = isRaw;
  restore();
  sendSignal(0, "SIGTSTP");
  setRawMode(wasRaw);
}

/** Returns a function that stops watching. The size is polled, since a Mac drops a blocked SIGWINCH. */
export function onResize(callback: () => void, fd = 1): () => void {
  let size = ts_terminal_size(fd);
  const compare = (): void => {
    const before = size;
    size = ts_terminal_size(fd);
    if (size !== before) callback();
  };
  const poller = new Timeout(compare, RESIZE_POLL_INTERVAL, true).unref();
  return () => {
    poller.close();
  };
}
