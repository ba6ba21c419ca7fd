// What a session changed, for /undo, /redo and /diff. A change is stored as the bytes that differ and a hash of the
// file before and after, so it is small, and is never applied to a file that someone else has changed since.

import { concatBytes, decodeUtf8, encodeUtf8, findBytes } from "tsc2c:bytes";
import { isSecretPath } from "../permissions/secret-files.ts";
import { hashOf } from "../text/hash.ts";
import { secrets } from "../text/redact.ts";
import { openSides, sealSides } from "./sealed-changes.ts";
import type { Session } from "./session.ts";
import { unlessDamaged } from "./store.ts";

/** Undefined stands for a file that does not exist. */
export type Contents = Uint8Array | undefined;

/**
 * In place of a hash: no file, a file whose contents were not kept, a folder that was not watched whole, and a file
 * of which only the permissions changed.
 */
export const ABSENT = "";
export const NOT_KEPT = "?";
export const UNWATCHED = "*";
export const NEW_MODE = "mode";
/** Who made a change. One to a file that the running command did not name may be the user's own. */
export const BY_TOOL = 0;
export const BY_COMMAND = 1;
export const DURING_COMMAND = 2;
const SEALED = "sealed ";

interface Side {
  hash: string;
  bytes: Uint8Array;
}

export interface Change {
  start: number;
  before: Side;
  after: Side;
  author: number;
  isSealed: boolean;
  /** What the file's permissions were, if a command made or removed it. */
  mode: number | undefined;
}

export interface NewChange {
  path: string;
  before: Contents;
  after: Contents;
  author?: number;
  mode?: number;
}

const KEY_END_LENGTH = 16;
const NOTHING = new Uint8Array(0);

function hashOfContents(contents: Contents): string {
  return contents === undefined ? ABSENT : hashOf(contents);
}

/** Whether ASCII text is among the bytes, as itself or in UTF-16 of either order. */
export function holdsText(bytes: Uint8Array, text: string): boolean {
  return [text, text.split("").join("\0")].some((form) => findBytes(bytes, encodeUtf8(form), 0) >= 0);
}

/** Returns the change's number. */
function insert(session: Session, path: string, { start, before, after, author, mode }: Change): number {
  const { id, head, store } = session;
  const { database } = store;
  let number = 0;
  database.transaction(() => {
    const sql = "SELECT coalesce(max(number), 0) + 1 FROM changes WHERE session = ?";
    number = database.get(sql, [id], (row) => row.number(0)) ?? 1;
    // JSON keeps the bytes of a name that is not UTF-8.
    const values = [id, number, head, encodeUtf8(JSON.stringify(path)), start];
    const sides = [before.hash, after.hash, before.bytes, after.bytes];
    database.run("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [...values, ...sides]);
    database.run("INSERT OR REPLACE INTO change_details VALUES (?, ?, ?, ?)", [id, number, author, mode ?? null]);
  });
  return number;
}

/** Returns the change's number. One that a crash keeps from being made is harmless: its hashes will not match. */
export function recordChange(session: Session, change: NewChange): number {
  const old = change.before ?? NOTHING;
  const now = change.after ?? NOTHING;
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old[start] === now[start]) start++;
  let kept = 0;
  while (kept < shorter - start && old[old.length - 1 - kept] === now[now.length - 1 - kept]) kept++;
  const before = { hash: hashOfContents(change.before), bytes: old.subarray(start, old.length - kept) };
  const after = { hash: hashOfContents(change.after), bytes: now.subarray(start, now.length - kept) };
  // The whole file is looked at, and for either end of a key, since a change may cut one in two.
  const ends = secrets().flatMap((key) => [key.slice(0, KEY_END_LENGTH), key.slice(-KEY_END_LENGTH)]);
  const isSealed = isSecretPath(change.path) || ends.some((end) => holdsText(old, end) || holdsText(now, end));
  if (isSealed) {
    const name = `${before.hash}-${after.hash}`;
    [before.bytes, after.bytes] = sealSides(session.store, name, [old, now], [before.bytes, after.bytes]);
    // No file has such a hash, so a version that knows nothing of seals leaves the file alone.
    before.hash = SEALED + before.hash;
    after.hash = SEALED + after.hash;
  }
  const { path, author = BY_TOOL, mode } = change;
  return insert(session, path, { start, before, after, author, isSealed, mode });
}

/** Records a command's change that can be named but not taken back. Its hashes are those that stand in for one. */
export function recordTrace(session: Session, path: string, beforeHash: string, afterHash: string): void {
  const [before, after] = [beforeHash, afterHash].map((hash): Side => ({ hash, bytes: NOTHING }));
  insert(session, path, { start: 0, before, after, author: DURING_COMMAND, isSealed: false, mode: undefined });
}

/** For a change that was not made after all. If this fails, the row is as harmless as after a crash. */
export function forgetChange({ id, store }: Session, number: number): void {
  try {
    store.database.run("DELETE FROM changes WHERE session = ? AND number = ?", [id, number]);
  } catch {}
}

/** The changes made while the head was in a range, by file and oldest first. */
export function changesBetween(session: Session, first: number, last: number): Map<string, Change[]> {
  const byPath = new Map<string, Change[]>();
  const sql = `SELECT path, start, old_hash, old_bytes, new_hash, new_bytes, author, mode
    FROM changes LEFT JOIN change_details USING (session, number)
    WHERE session = ? AND position BETWEEN ? AND ? ORDER BY number`;
  session.store.database.each(sql, [session.id, first, last], (row) => {
    const path = unlessDamaged(() => JSON.parse(decodeUtf8(row.bytes(0))) as string);
    const [before, after] = [2, 4].map(
      (at): Side => ({ hash: row.text(at).replace(SEALED, ""), bytes: row.bytes(at + 1) }),
    );
    const changes = byPath.get(path) ?? [];
    changes.push({
      start: row.number(1),
      before,
      after,
      author: row.number(6),
      isSealed: row.text(2).startsWith(SEALED),
      mode: row.isNull(7) ? undefined : row.number(7),
    });
    byPath.set(path, changes);
  });
  return byPath;
}

export interface Replay {
  contents: Contents;
  /** The change at which it stopped, because the file no longer fits it or its contents were not kept. */
  obstacle: Change | undefined;
}

/** Takes one file's changes back, or makes them again. */
export function replay(session: Session, current: Contents, changes: readonly Change[], isUndo: boolean): Replay {
  let contents = current;
  let hash = hashOfContents(contents);
  if (hash === (isUndo ? changes[0].before : changes[changes.length - 1].after).hash)
    return { contents, obstacle: undefined };
  for (const change of isUndo ? [...changes].reverse() : changes) {
    const { start, before, after } = change;
    const [from, to] = isUndo ? [after.hash, before.hash] : [before.hash, after.hash];
    if (hash === to) continue;
    if (hash !== from || to === NOT_KEPT) return { contents, obstacle: change };
    let sides = [before.bytes, after.bytes];
    if (change.isSealed) sides = openSides(session.store, `${before.hash}-${after.hash}`, sides);
    const [removed, added] = isUndo ? sides.reverse() : sides;
    const bytes = contents ?? NOTHING;
    contents =
      to === ABSENT
        ? undefined
        : concatBytes([bytes.subarray(0, start), added, bytes.subarray(start + removed.length)]);
    hash = hashOfContents(contents);
    if (hash !== to) throw new Error("its record is damaged");
  }
  return { contents, obstacle: undefined };
}

/** What a command did, if the contents on either side were not kept. */
export function describeTrace({ before, after, author }: Change): string | undefined {
  if (author === BY_TOOL || (before.hash !== NOT_KEPT && after.hash !== NOT_KEPT)) return undefined;
  return before.hash === ABSENT ? "made" : after.hash === ABSENT ? "removed" : "changed";
}
