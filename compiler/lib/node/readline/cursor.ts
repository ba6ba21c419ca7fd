// Moving about a terminal, with the sequences of a VT100.

import { nextTick } from "../../core/microtasks.ts";

export type Done = (error?: unknown) => void;

export interface Output {
  write(text: string, done?: Done): boolean;
}

type MaybeOutput = Output | null | undefined;

function send(output: MaybeOutput, text: string, done: Done | undefined): boolean {
  if (output && text !== "") return output.write(text, done);
  if (typeof done === "function") nextTick(() => done(null));
  return true;
}

export function cursorTo(output: MaybeOutput, x: number, y?: number | Done, done?: Done): boolean {
  const text = typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`;
  return send(output, typeof x === "number" ? text : "", typeof y === "function" ? y : done);
}

function step(distance: number, back: string, forward: string): string {
  return distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forward}` : "";
}

export function moveCursor(output: MaybeOutput, dx: number, dy: number, done?: Done): boolean {
  return send(output, step(dx, "D", "C") + step(dy, "A", "B"), done);
}

export function clearLine(output: MaybeOutput, direction: number, done?: Done): boolean {
  return send(output, direction < 0 ? "\x1b[1K" : direction > 0 ? "\x1b[0K" : "\x1b[2K", done);
}

export function clearScreenDown(output: MaybeOutput, done?: Done): boolean {
  return send(output, "\x1b[0J", done);
}
