// The files that a write puts beside its target. A note in the state folder names them for as long as they exist, so
// that after a crash the next start can remove them, and mend a target that was being rewritten in place.

import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { equalBytes } from "tsc2c:bytes";
import { PRIVATE_FILE } from "../config/state-folder.ts";
import { codeOf, messageOf } from "../errors.ts";
import { parseJson } from "../text/json.ts";

/** A note's name goes on with the draft's id, which starts with the id of its process. */
const NOTE_PREFIX = "writing-";

/** A write in place failed, and so did putting the old contents back. */
export class HalfWritten extends Error {}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(descriptor, bytes, done, bytes.length - done);
}

export function writeDurably(path: string, flags: string, mode: number, bytes: Uint8Array): void {
  const descriptor = fs.openSync(path, flags, mode);
  try {
    writeAll(descriptor, bytes);
    fs.ftruncateSync(descriptor, bytes.length);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function isFile(path: string): boolean {
  return fs.lstatSync(path, { throwIfNoEntry: false })?.isFile() === true;
}

function removeIfThere(path: string): void {
  if (isFile(path)) fs.unlinkSync(path);
}

/** Whether `current` is what a write of one over the other could leave if it stopped midway. */
function isMixture(current: Uint8Array, one: Uint8Array, other: Uint8Array): boolean {
  if (current.length < Math.min(one.length, other.length)) return false;
  const holds = (bytes: Uint8Array, at: number): boolean => at < bytes.length && bytes[at] === current[at];
  for (let at = 0; at < current.length; at++) if (!holds(one, at) && !holds(other, at)) return false;
  return true;
}

export class Draft {
  readonly path: string;
  /** Whole copies of both contents. The new one exists only while the target may hold a mixture of them. */
  private readonly oldCopy: string;
  private readonly newCopy: string;
  private readonly note: string;
  private isHalfWritten = false;

  constructor(
    private readonly target: string,
    id: string,
    notesFolder: string,
  ) {
    const stem = join(dirname(target), `.codeosx-${id}`);
    this.path = `${stem}.tmp`;
    this.oldCopy = `${stem}.old`;
    this.newCopy = `${stem}.new`;
    this.note = join(notesFolder, NOTE_PREFIX + id);
  }

  write(bytes: Uint8Array, mode: number): void {
    // JSON keeps the bytes of a name that is not UTF-8, and shows whether the note is whole.
    fs.writeFileSync(this.note, JSON.stringify(this.target), { mode: PRIVATE_FILE });
    writeDurably(this.path, "wx", mode, bytes);
  }

  /** For a target that cannot be swapped. `bytes` are those of the draft. */
  copyInPlace(bytes: Uint8Array, verify: () => void): void {
    const old = fs.readFileSync(this.target);
    writeDurably(this.oldCopy, "wx", PRIVATE_FILE, old);
    fs.renameSync(this.path, this.newCopy);
    verify();
    try {
      writeDurably(this.target, "r+", 0, bytes);
    } catch (error) {
      this.putBack(old);
      throw error;
    }
  }

  /** Never throws: what cannot be removed now keeps its note, for the next start. */
  discard(): void {
    if (this.isHalfWritten) return;
    try {
      for (const path of [this.newCopy, this.oldCopy, this.path, this.note]) removeIfThere(path);
    } catch {}
  }

  /** Cleans up after a process that has died. Returns what the user should know, if anything. */
  recover(): string | undefined {
    const { target, oldCopy, newCopy } = this;
    let report: string | undefined;
    if (isFile(newCopy)) {
      const [old, wanted] = [oldCopy, newCopy].map((path) => fs.readFileSync(path));
      const current = isFile(target) ? fs.readFileSync(target) : undefined;
      if (current === undefined || !isMixture(current, old, wanted)) {
        removeIfThere(this.note);
        return `A write to ${target} was interrupted, and the file has changed since. What it held before is in ${oldCopy}, and what it was to hold is in ${newCopy}.`;
      }
      if (!equalBytes(current, old) && !equalBytes(current, wanted)) {
        this.putBack(old);
        report = `A write to ${target} was interrupted. Its earlier contents have been put back.`;
      }
    }
    this.discard();
    return report;
  }

  private putBack(old: Uint8Array): void {
    try {
      writeDurably(this.target, "r+", 0, old);
    } catch (error) {
      this.isHalfWritten = true;
      throw new HalfWritten(
        `${this.target} may be half written: ${messageOf(error)}. Its earlier contents are in ${this.oldCopy}, and the next start of codeosx will put them back.`,
      );
    }
  }
}

/** Our own id, or another user's, was given out again after the writer died. */
function isOtherProcess(id: number): boolean {
  try {
    return id !== process.pid && process.kill(id, 0);
  } catch {
    return false;
  }
}

/** Call this before any write. Returns lines for the user. */
export function recoverWrites(notesFolder: string): string[] {
  const reports: string[] = [];
  for (const name of fs.readdirSync(notesFolder)) {
    const id = name.slice(NOTE_PREFIX.length);
    if (!name.startsWith(NOTE_PREFIX) || isOtherProcess(Number.parseInt(id, 10))) continue;
    const note = join(notesFolder, name);
    try {
      const target = parseJson(fs.readFileSync(note, "utf8"));
      if (typeof target !== "string") removeIfThere(note);
      // The folder may be on a disk that is not mounted now.
      else if (fs.existsSync(dirname(target))) reports.push(new Draft(target, id, notesFolder).recover() ?? "");
    } catch (error) {
      // Another codeosx may have got there first.
      if (codeOf(error) !== "ENOENT")
        reports.push(`Could not clean up after an interrupted write: ${messageOf(error)}`);
    }
  }
  return reports.filter((report) => report !== "");
}
