// The build cache. Entries are named by a hash of all that went into them and appear by rename, so builds that run
// at once never see a partial file. Locks only spare them from doing the same work twice.
import { createHash } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cacheDirectory, temporaryBeside, writeAtomically } from "../../bin/cache.js";
import { packageRoot } from "../package-root.ts";

const LOCK_POLL_MS = 100;
const LOCK_PATIENCE_MS = 600_000;
const DAY_MS = 86_400_000;
const DAYS_KEPT = 14;
const AREAS = [
  "archives",
  "executables",
  "launcher",
  "objects",
  "probes",
  "programs",
  "test-programs",
  "test-sources",
] as const;

export function cachePath(area: (typeof AREAS)[number], ...parts: string[]): string {
  return join(cacheDirectory(packageRoot), area, ...parts);
}

export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex");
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

function markUsed(path: string): boolean {
  try {
    utimesSync(path, new Date(), new Date());
    return true;
  } catch {
    return false;
  }
}

/** Returns `path`, first calling `produce` to write the file or folder under a temporary name if it is absent. */
export async function cached(path: string, produce: (temporary: string) => Promise<void>): Promise<string> {
  if (markUsed(path)) return path;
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

/** A cached folder that holds these files. */
export function cachedFolder(files: { name: string; text: string }[]): Promise<string> {
  const key = hashOf(...files.flatMap(({ name, text }) => [name, text]));
  return cached(cachePath("programs", key.slice(0, 32)), async (folder) => {
    for (const { name, text } of files) writeAtomically(join(folder, name), text);
  });
}

function daysSinceUse(path: string): number {
  return (Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0)) / DAY_MS;
}

/** Once a day, removes the entries that no build has used for a while. */
export function pruneCache(): void {
  const marker = cachePath("probes", "pruned");
  if (daysSinceUse(marker) < 1) return;
  writeAtomically(marker, "");
  for (const folder of AREAS.map((area) => cachePath(area)).filter((path) => existsSync(path))) {
    for (const entry of readdirSync(folder).map((name) => join(folder, name))) {
      if (daysSinceUse(entry) > DAYS_KEPT) rmSync(entry, { recursive: true, force: true });
    }
  }
}
