// The files that a build has read, so that `--watch` knows what to look at.
import { readFileSync, statSync } from "node:fs";

/** Each path with its stamp from before it was read. An edit during the build thus counts as a change. */
export type Inputs = Map<string, string>;

let inputs: Inputs = new Map();

export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "absent";
  }
}

export function noteInput(path: string): string {
  const stamp = stampOf(path);
  inputs.set(path, stamp);
  return stamp;
}

/** Without its byte order mark. */
export function readInput(path: string): string {
  noteInput(path);
  return new TextDecoder().decode(readFileSync(path));
}

export function addInputs(more: Inputs): void {
  for (const [path, stamp] of more) inputs.set(path, stamp);
}

/** What was read since the last call. */
export function takeInputs(): Inputs {
  const taken = inputs;
  inputs = new Map();
  return taken;
}
