// `cp`, in both forms. They differ only in whether the filter is awaited.

import { check, SystemError } from "../../system/errors.ts";
import { yieldToEvents } from "../../system/io.ts";
import { dirname, join, resolve } from "../path.ts";
import { S_IFDIR, S_IFLNK } from "./constants.ts";
import { copyFileSync } from "./contents.ts";
import { mkdirSync, readdirSync } from "./directories.ts";
import { chmodSync, readlinkSync, symlinkSync, unlinkSync } from "./names.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import { kindOf, type Stats, statSync } from "./stats.ts";
import { utimesSync } from "./times.ts";

export interface CopyOptions {
  recursive?: boolean;
  force?: boolean;
  errorOnExist?: boolean;
  dereference?: boolean;
  preserveTimestamps?: boolean;
  verbatimSymlinks?: boolean;
  mode?: number;
  filter?: (from: string, to: string) => boolean | Promise<boolean>;
}

/** Copies one name. For a folder, it returns the names in it, and `finish` must be called after those. */
function begin(from: string, to: string, options: CopyOptions): { names: string[]; finish(): void } | undefined {
  const follows = !!options.dereference;
  const kind = check(kindOf(from, follows), follows ? "stat" : "lstat", from);
  const present = kindOf(to, follows);
  if (`${resolve(to)}/`.startsWith(`${resolve(from)}/`))
    throw new SystemError("ERR_FS_CP_EINVAL", `cannot copy ${from} to itself or into itself`);
  if (present >= 0 && kind === S_IFDIR && present !== S_IFDIR)
    throw new SystemError("ERR_FS_CP_DIR_TO_NON_DIR", `cannot overwrite non-directory ${to} with directory ${from}`);
  if (kind !== S_IFDIR && present === S_IFDIR)
    throw new SystemError("ERR_FS_CP_NON_DIR_TO_DIR", `cannot overwrite directory ${to} with non-directory ${from}`);
  if (kind === S_IFDIR) {
    if (!options.recursive) throw new SystemError("ERR_FS_EISDIR", `${from} is a directory (not copied)`);
    mkdirSync(to, { recursive: true });
    // Last, since the folder may be one that cannot be written.
    const finish = (): void => void (present < 0 && chmodSync(to, (statSync(from) as Stats).mode & 0o7777));
    return { names: readdirSync(from) as string[], finish };
  }
  if (present >= 0 && options.force === false) {
    if (options.errorOnExist) throw new SystemError("ERR_FS_CP_EEXIST", `${to} already exists`);
    return undefined;
  }
  if (present >= 0 && (kind === S_IFLNK || present === S_IFLNK)) unlinkSync(to);
  mkdirSync(dirname(to), { recursive: true });
  if (kind === S_IFLNK) {
    symlinkSync(options.verbatimSymlinks ? readlinkSync(from) : resolve(dirname(from), readlinkSync(from)), to);
    return undefined;
  }
  copyFileSync(from, to, options.mode);
  const times = options.preserveTimestamps ? statSync(from) : undefined;
  if (times !== undefined) utimesSync(to, times.atimeMs / 1000, times.mtimeMs / 1000);
  return undefined;
}

export function cpSync(source: PathLike, destination: PathLike, options: CopyOptions = {}): void {
  const [from, to] = [pathOf(source), pathOf(destination)];
  if (options.filter !== undefined && !options.filter(from, to)) return;
  const folder = begin(from, to, options);
  for (const name of folder?.names ?? []) cpSync(join(from, name), join(to, name), options);
  folder?.finish();
}

export async function copyTree(from: string, to: string, options: CopyOptions): Promise<void> {
  await yieldToEvents();
  if (options.filter !== undefined && !(await options.filter(from, to))) return;
  const folder = begin(from, to, options);
  for (const name of folder?.names ?? []) await copyTree(join(from, name), join(to, name), options);
  folder?.finish();
}
