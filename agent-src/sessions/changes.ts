// What the file tools changed, for /undo, /redo and /diff. A change is stored as the bytes that differ and a hash of
// the file before and after, so it is small, and is never applied to a file that someone else has changed since.

import { concatBytes, decodeUtf8, encodeUtf8, findBytes } from "tsc2c:bytes";
import { secrets } from "../config/keys.ts";
import { hashOf } from "../files/seen.ts";
import type { Session } from "./session.ts";
import { unlessDamaged } from "./store.ts";

/** Undefined stands for a file that does not exist. */
export type Contents = Uint8Array | undefined;

interface Side {
  hash: string;
  bytes: Uint8Array;
}

export interface Change {
  start: number;
  before: Side;
  after: Side;
}

const NOTHING = new Uint8Array(0);

function hashOfContents(contents: Contents): string {
  return contents === undefined ? "" : hashOf(contents);
}

export function holdsSecret(bytes: Uint8Array): boolean {
  return secrets().some((secret) => findBytes(bytes, encodeUtf8(secret), 0) >= 0);
}

/** JSON keeps the bytes of a name that is not UTF-8. */
function encodePath(path: string): Uint8Array {
  return encodeUtf8(JSON.stringify(path));
}

/** Commits a change that is about to be made. One that never happens is harmless: its hashes will not match. */
export function recordChange(session: Session, path: string, before: Contents, after: Uint8Array): void {
  const old = before ?? NOTHING;
  const shorter = Math.min(old.length, after.length);
  let start = 0;
  while (start < shorter && old[start] === after[start]) start++;
  let kept = 0;
  while (kept < shorter - start && old[old.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  const removed = old.subarray(start, old.length - kept);
  const added = after.subarray(start, after.length - kept);
  // A key must not reach the database. With no hash to match, /undo leaves the file alone and says so.
  const isSecret = holdsSecret(removed) || holdsSecret(added);
  const sides = isSecret
    ? ["?", "?", NOTHING, NOTHING]
    : [hashOfContents(before), hashOfContents(after), removed, added];
  session.store.database.run(
    "INSERT INTO changes SELECT ?1, coalesce(max(number), 0) + 1, ?, ?, ?, ?, ?, ?, ? FROM changes WHERE session = ?1",
    [session.id, session.head, encodePath(path), start, ...sides],
  );
}

/** The changes made while the head was in a range, by file and oldest first. */
export function changesBetween(session: Session, first: number, last: number): Map<string, Change[]> {
  const byPath = new Map<string, Change[]>();
  const sql = `SELECT path, start, old_hash, old_bytes, new_hash, new_bytes FROM changes
    WHERE session = ? AND position BETWEEN ? AND ? ORDER BY number`;
  session.store.database.each(sql, [session.id, first, last], (row) => {
    const path = unlessDamaged(() => JSON.parse(decodeUtf8(row.bytes(0))) as string);
    const changes = byPath.get(path) ?? [];
    const before = { hash: row.text(2), bytes: row.bytes(3) };
    changes.push({ start: row.number(1), before, after: { hash: row.text(4), bytes: row.bytes(5) } });
    byPath.set(path, changes);
  });
  return byPath;
}

export interface Replay {
  contents: Contents;
  /** False if it stopped at a change that the file no longer fits. */
  isComplete: boolean;
}

/** Takes one file's changes back, or makes them again. */
export function replay(current: Contents, changes: readonly Change[], direction: "undo" | "redo"): Replay {
  const steps = changes.map(({ start, before, after }) =>
    direction === "undo" ? { start, from: after, to: before } : { start, from: before, to: after },
  );
  if (direction === "undo") steps.reverse();
  let contents = current;
  let hash = hashOfContents(contents);
  if (hash === steps.at(-1)?.to.hash) return { contents, isComplete: true };
  for (const { start, from, to } of steps) {
    if (hash === to.hash) continue;
    if (hash !== from.hash) return { contents, isComplete: false };
    const bytes = contents ?? NOTHING;
    const rest = bytes.subarray(start + from.bytes.length);
    contents = to.hash === "" ? undefined : concatBytes([bytes.subarray(0, start), to.bytes, rest]);
    hash = to.hash;
  }
  return { contents, isComplete: true };
}
