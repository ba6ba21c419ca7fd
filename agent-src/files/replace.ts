// Replaces a file's contents so that a crash or a full disk leaves it wholly old or wholly new, and so that all else
// about it stays: mode, owner, hard links, resource fork and Finder info.

import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { exchangeData, readFinderInfo, writeFinderInfo } from "tsc2c:mac";
import { codeOf } from "../errors.ts";

/** The name of a file's resource fork from 10.1 on, and on 10.0. */
const FORK_SUFFIXES = ["/..namedfork/rsrc", "/rsrc"];

function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(descriptor, bytes, done, bytes.length - done);
}

function writeDurably(path: string, flags: string, mode: number, bytes: Uint8Array): void {
  const descriptor = fs.openSync(path, flags, mode);
  try {
    writeAll(descriptor, bytes);
    fs.ftruncateSync(descriptor, bytes.length);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function copyResourceFork(from: string, to: string): void {
  const suffix = FORK_SUFFIXES.find((candidate) => fs.existsSync(from + candidate));
  if (suffix === undefined) return;
  const fork = fs.readFileSync(from + suffix);
  if (fork.length > 0) writeDurably(to + suffix, "w", 0o600, fork);
}

/** Returns false if only the owner could hand the file over. */
function copyOwnership(old: fs.Stats, to: string): boolean {
  const created = fs.statSync(to);
  try {
    if (created.uid !== old.uid || created.gid !== old.gid) fs.chownSync(to, old.uid, old.gid);
  } catch (error) {
    if (codeOf(error) === "EPERM") return false;
    throw error;
  }
  fs.chmodSync(to, old.mode & 0o7777);
  return true;
}

/**
 * A rename would part a file from its other names or its owner, so such a file is written in place. The finished
 * draft beside it holds the new contents should a crash come midway, and an error puts the old ones back.
 */
function overwrite(path: string, bytes: Uint8Array): void {
  const old = fs.readFileSync(path);
  try {
    writeDurably(path, "r+", 0, bytes);
  } catch (error) {
    writeDurably(path, "r+", 0, old);
    throw error;
  }
}

function putInPlace(draft: string, path: string, old: fs.Stats, bytes: Uint8Array): void {
  if (process.platform === "darwin") {
    // An exchange swaps both forks and leaves the rest with the name.
    copyResourceFork(path, draft);
    if (exchangeData(draft, path)) return;
    const finderInfo = readFinderInfo(path);
    if (finderInfo?.some((byte) => byte !== 0)) writeFinderInfo(draft, finderInfo);
  }
  if (old.nlink === 1 && copyOwnership(old, draft)) fs.renameSync(draft, path);
  else overwrite(path, bytes);
}

/** `path` is a real path. `mode` is for a new file. */
export function replaceFile(path: string, bytes: Uint8Array, mode = 0o666): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  // A rename needs no leave from the file itself, but a read-only file is meant to stay as it is.
  if (old) fs.accessSync(path, fs.constants.W_OK);
  const draft = join(dirname(path), `.codeosx-${Math.floor(Math.random() * 1e9)}.tmp`);
  try {
    writeDurably(draft, "wx", old ? 0o600 : mode, bytes);
    if (old) putInPlace(draft, path, old, bytes);
    else fs.renameSync(draft, path);
  } finally {
    if (fs.existsSync(draft)) fs.unlinkSync(draft);
  }
}
