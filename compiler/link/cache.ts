// The build cache. Entries are named by a hash of all that went into them and appear by rename, so builds that run
// at once never see a partial file. Locks only spare them from doing the same work twice.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cacheDirectory, temporaryBeside } from "../../bin/cache.js";
import { packageRoot } from "../package-root.ts";

const LOCK_POLL_MS = 100;
const LOCK_PATIENCE_MS = 600_000;

export function cachePath(...parts: string[]): string {
  return join(cacheDirectory(packageRoot), ...parts);
}

export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 32);
}

function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** A lock is a symbolic link to its holder's process id, which one system call creates whole. */
function tryLock(lock: string): boolean {
  try {
    symlinkSync(String(process.pid), lock);
    return true;
  } catch (error) {
    // On a file system without symbolic links, go ahead unlocked.
    if (errorCode(error) !== "EEXIST") return true;
  }
  try {
    process.kill(Number(readlinkSync(lock)), 0);
  } catch (error) {
    if (errorCode(error) === "ESRCH") rmSync(lock, { force: true });
  }
  return false;
}

export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const lock = `${path}.lock`;
  mkdirSync(dirname(lock), { recursive: true });
  for (let waited = 0; !tryLock(lock) && waited < LOCK_PATIENCE_MS; waited += LOCK_POLL_MS) await sleep(LOCK_POLL_MS);
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** Returns `path`, first calling `produce` to write the file or folder under a temporary name if it is absent. */
export async function cached(path: string, produce: (temporary: string) => Promise<void>): Promise<string> {
  if (existsSync(path)) return path;
  await withLock(path, async () => {
    if (existsSync(path)) return;
    const temporary = temporaryBeside(path);
    try {
      await produce(temporary);
      if (!existsSync(path)) renameSync(temporary, path);
    } finally {
      rmSync(temporary, { recursive: true, force: true });
    }
  });
  return path;
}
