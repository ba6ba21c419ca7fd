// What a conversation last saw of each file, so that it never overwrites a change that it has not read.

import type { FileInfo } from "../files/file-system.ts";
import { isAscii } from "../text/format.ts";
import { hashOf } from "../text/hash.ts";
import type { Session } from "./session.ts";

/** A file's time moves in steps, of a second on HFS+, so a file this fresh could change again and keep its time. */
const FRESH_MS = 2000;
/** It follows the stored stamp of a file that was read in part. */
const IN_PART = " in part";
const MAX_HASHED_BYTES = 1024 * 1024;

/** How the file is, against what the conversation saw of it. */
export type Knowledge = "unseen" | "part" | "same" | "changed";

/** The lines from `first` to just before `next`, or to the end if that is 0. */
export interface Page {
  first: number;
  next: number;
}

interface Sighting {
  identity: string;
  stamp: string;
  /** Empty where the stamp is proof enough. */
  hash: string;
  /** The first line that was not read, or 0 if all were. */
  unreadLine: number;
}

interface Progress {
  stamp: string;
  unreadLine: number;
  /** Pages that were read beyond a gap, in order. Reads that run together may end in any order. */
  ahead: Page[];
}

function stampOf(info: FileInfo): string {
  return `${info.size} ${info.modifiedMs}`;
}

export function isFresh(info: FileInfo): boolean {
  return Math.abs(Date.now() - info.modifiedMs) < FRESH_MS;
}

export class SeenFiles {
  /** These are committed with the next message. */
  private readonly unsaved = new Map<string, Sighting>();
  private readonly progress = new Map<string, Progress>();
  private readonly rereadAt = new Map<string, number>();

  constructor(private readonly session: Session) {}

  /** `contents` is called only if the file's size and time are not enough to tell a later change. */
  private note(path: string, info: FileInfo, contents: () => Uint8Array, unreadLine: number, ahead: Page[] = []): void {
    const hash = isFresh(info) && info.size <= MAX_HASHED_BYTES ? hashOf(contents()) : "";
    this.unsaved.set(path, { identity: info.identity, stamp: stampOf(info), hash, unreadLine });
    this.progress.set(path, { stamp: stampOf(info), unreadLine, ahead });
  }

  /** Notes a page that the model will be sent, or without one the whole file, as a script has it. */
  noteRead(path: string, info: FileInfo, contents: () => Uint8Array, page: Page | undefined): void {
    const earlier = this.progress.get(path);
    if (page && earlier && earlier.stamp !== stampOf(info)) this.rereadAt.set(path, this.session.head);
    const known = earlier?.stamp === stampOf(info) ? earlier : undefined;
    const pages = [...(known?.ahead ?? []), page ?? { first: 1, next: 0 }].sort((a, b) => a.first - b.first);
    let unread = known?.unreadLine ?? 1;
    for (const { first, next } of pages) {
      if (unread > 0 && first <= unread && (next === 0 || next > unread)) unread = next;
    }
    const ahead = pages.filter(({ first }) => unread > 0 && first > unread);
    this.note(path, info, contents, unread, ahead);
  }

  /** A change of our own leaves the conversation knowing as much of the file as it did. */
  noteOwnChange(path: string, info: FileInfo, contents: Uint8Array, knowledge: Knowledge): void {
    if (knowledge === "same" || knowledge === "part")
      this.note(path, info, () => contents, knowledge === "same" ? 0 : 1);
  }

  /** Whether someone's change to the file was read only by a call whose result the model has yet to get. */
  hasUnsentChange(path: string): boolean {
    return this.rereadAt.get(path) === this.session.head;
  }

  /** Another spelling of a name counts as the same file. */
  compare(path: string, info: FileInfo, contents: Uint8Array): Knowledge {
    const isCurrent = (stamp: string, hash: string): boolean =>
      hash ? hash === hashOf(contents) : stamp === stampOf(info);
    // A script that reads and writes hundreds of files must not wait for the disk to store each sighting.
    const latest = this.unsaved.get(path);
    if (latest && isCurrent(latest.stamp, latest.hash)) return latest.unreadLine > 0 ? "part" : "same";
    if (this.unsaved.size > 0) this.session.store.database.transaction(() => this.save());
    // A deleted file's identity is soon given to another, so the names must be alike too.
    const sql = `SELECT stamp, hash FROM seen_files WHERE session = ?1
      AND (path = ?2 OR (identity = ?3 AND (path = ?2 COLLATE NOCASE OR ?4)))`;
    const values = [this.session.id, path, info.identity, isAscii(path) ? 0 : 1];
    const sightings = this.session.store.database.all(sql, values, (row) => ({
      stamp: row.text(0),
      hash: row.text(1),
    }));
    if (sightings.length === 0) return "unseen";
    const current = sightings.filter(({ stamp, hash }) => isCurrent(stamp.replace(IN_PART, ""), hash));
    if (current.length === 0) this.progress.set(path, { stamp: "", unreadLine: 1, ahead: [] });
    return current.length === 0 ? "changed" : current.every(({ stamp }) => stamp.endsWith(IN_PART)) ? "part" : "same";
  }

  /** The paths that were seen last, the latest first. */
  latest(limit: number): string[] {
    const { id, store } = this.session;
    const sql = `SELECT path FROM seen_files WHERE session = ? ORDER BY rowid DESC LIMIT ${limit}`;
    return [...[...this.unsaved.keys()].reverse(), ...store.database.all(sql, [id], (row) => row.text(0))].slice(
      0,
      limit,
    );
  }

  save(): void {
    const { id, store } = this.session;
    for (const [path, { identity, stamp, hash, unreadLine }] of this.unsaved) {
      const values = [id, path, identity, unreadLine > 0 ? stamp + IN_PART : stamp, hash];
      store.database.run("INSERT OR REPLACE INTO seen_files VALUES (?, ?, ?, ?, ?)", values);
    }
    this.unsaved.clear();
  }
}
