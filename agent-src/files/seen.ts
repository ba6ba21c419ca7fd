// What a conversation last saw of each file, so that it never overwrites a change that it has not read.

import { encodeHex } from "tsc2c:bytes";
import { sha256 } from "tsc2c:crypto";
import type { Session } from "../sessions/session.ts";
import { isAscii } from "../text/format.ts";
import type { FileInfo } from "./file-system.ts";

/** A file's time moves in steps, of a second on HFS+, so a file this fresh could change again and keep its time. */
const FRESH_MS = 2000;
const MAX_HASHED_BYTES = 1024 * 1024;

interface Sighting {
  identity: string;
  stamp: string;
  /** Empty where the stamp is proof enough. */
  hash: string;
}

export function hashOf(bytes: Uint8Array): string {
  return encodeHex(sha256(bytes).subarray(0, 16));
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

  constructor(private readonly session: Session) {}

  /** `contents` is called only if the file's size and time are not enough to tell a later change. */
  note(path: string, info: FileInfo, contents: () => Uint8Array): void {
    const hash = isFresh(info) && info.size <= MAX_HASHED_BYTES ? hashOf(contents()) : "";
    this.unsaved.set(path, { identity: info.identity, stamp: stampOf(info), hash });
  }

  /** Another spelling of a name counts as the same file. */
  compare(path: string, info: FileInfo, contents: Uint8Array): "unseen" | "same" | "changed" {
    const isCurrent = (stamp: string, hash: string): boolean =>
      hash ? hash === hashOf(contents) : stamp === stampOf(info);
    // A script that reads and writes hundreds of files must not wait for the disk to store each sighting.
    const latest = this.unsaved.get(path);
    if (latest && isCurrent(latest.stamp, latest.hash)) return "same";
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
    return sightings.some(({ stamp, hash }) => isCurrent(stamp, hash)) ? "same" : "changed";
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
    for (const [path, { identity, stamp, hash }] of this.unsaved) {
      store.database.run("INSERT OR REPLACE INTO seen_files VALUES (?, ?, ?, ?, ?)", [id, path, identity, stamp, hash]);
    }
    this.unsaved.clear();
  }
}
