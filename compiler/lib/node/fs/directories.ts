// Listing, making, copying and removing directories.

import { check, isError, SystemError } from "../../system/errors.ts";
import { darwinRelease } from "../../system/mac.ts";
import * as files from "../../system/native/files.ts";
import { dirname, join } from "../path.ts";
import { type NameOptions, refuseNameEncoding } from "../unsupported-option.ts";
import { S_IFDIR, S_IFREG } from "./constants.ts";
import { modeOf } from "./descriptors.ts";
import { unlinkSync } from "./names.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import { Dirent, isMissing, kindOf } from "./stats.ts";

const NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const SUFFIX_LENGTH = 6;

/** Through Darwin 6 (Mac OS X 10.2), HFS lists a symbolic link as a regular file. */
const mayListLinksAsFiles = ["1.", "5.", "6."].includes(darwinRelease()?.slice(0, 2) ?? "");

/** Kinds are right only if `needsKinds` is set. */
export function unsortedEntriesOf(folder: string, needsKinds: boolean, call: string): Dirent[] {
  check(files.ts_directory_open(folder), call, folder);
  const entries: Dirent[] = [];
  for (let name = files.ts_directory_next(); name !== undefined; name = files.ts_directory_next()) {
    const listed = files.ts_directory_entry_type();
    const isDoubtful = needsKinds && (listed === 0 || (listed === S_IFREG && mayListLinksAsFiles));
    entries.push(new Dirent(name, folder, isDoubtful ? Math.max(kindOf(`${folder}/${name}`, false), 0) : listed));
  }
  check(files.ts_last_error(), call, folder);
  return entries;
}

/** Sorted by name, as Node's are. */
function entriesOf(folder: string, needsKinds: boolean): Dirent[] {
  return unsortedEntriesOf(folder, needsKinds, "scandir").sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function listEntries(folder: string, isRecursive: boolean): Dirent[] {
  const entries = entriesOf(folder, true);
  for (let i = 0; isRecursive && i < entries.length; i++) {
    if (!entries[i].isDirectory()) continue;
    for (const entry of entriesOf(join(entries[i].parentPath, entries[i].name), true)) entries.push(entry);
  }
  return entries;
}

function listNames(folder: string, isRecursive: boolean): string[] {
  if (!isRecursive) return entriesOf(folder, false).map((entry) => entry.name);
  const prefixLength = join(folder, "x").length - 1;
  return listEntries(folder, true).map((entry) => join(entry.parentPath, entry.name).slice(prefixLength));
}

/** For a folder that may have gone, or may not be readable. */
export function namesIfAny(folder: string): string[] {
  try {
    return listNames(folder, false);
  } catch {
    return [];
  }
}

export interface ListOptions {
  encoding?: string | null;
  withFileTypes?: boolean;
  recursive?: boolean;
}

/** @specialize */
export function readdirSync(path: PathLike, options?: string | ListOptions | null): string[] | Dirent[] {
  refuseNameEncoding(options);
  if (typeof options !== "object" || options === null) return listNames(pathOf(path), false);
  const isRecursive = options.recursive === true;
  return options.withFileTypes ? listEntries(pathOf(path), isRecursive) : listNames(pathOf(path), isRecursive);
}

/** Returns the first directory that it made. */
function makeWithParents(folder: string, mode: number, asked: string): string | undefined {
  let result = files.ts_path_mkdir(folder, mode);
  let first: string | undefined;
  if (isError(result, "ENOENT") && dirname(folder) !== folder) {
    first = makeWithParents(dirname(folder), mode, asked);
    result = files.ts_path_mkdir(folder, mode);
  }
  if (result < 0 && kindOf(folder, true) === S_IFDIR) return first;
  check(result, "mkdir", asked);
  return first ?? folder;
}

export interface MakeOptions {
  recursive?: boolean;
  mode?: number | string;
}

export function mkdirSync(path: PathLike, options?: number | string | MakeOptions | null): string | undefined {
  const folder = pathOf(path);
  const mode = modeOf((typeof options === "object" ? options?.mode : options) ?? 0o777);
  if (typeof options === "object" && options?.recursive) return makeWithParents(folder, mode, folder);
  check(files.ts_path_mkdir(folder, mode), "mkdir", folder);
  return undefined;
}

export function mkdtempSync(prefix: string, options?: NameOptions): string {
  refuseNameEncoding(options);
  for (;;) {
    let folder = prefix;
    for (let i = 0; i < SUFFIX_LENGTH; i++) folder += NAME_CHARACTERS.charAt(Math.random() * NAME_CHARACTERS.length);
    const result = files.ts_path_mkdir(folder, 0o700);
    if (isError(result, "EEXIST")) continue;
    check(result, "mkdtemp", `${prefix}XXXXXX`);
    return folder;
  }
}

export function rmdirSync(path: PathLike, options?: RemoveOptions): void {
  const folder = pathOf(path);
  if (options?.recursive && kindOf(folder, false) === S_IFDIR) rmSync(folder, options);
  else check(files.ts_path_rmdir(folder), "rmdir", folder);
}

export interface RemoveOptions {
  recursive?: boolean;
  force?: boolean;
}

export function rmSync(path: PathLike, options?: RemoveOptions): void {
  const name = pathOf(path);
  const kind = kindOf(name, false);
  if (options?.force && isMissing(kind)) return;
  if (check(kind, "lstat", name) !== S_IFDIR) unlinkSync(name);
  else if (!options?.recursive) {
    throw new SystemError("ERR_FS_EISDIR", `Path is a directory: rm returned EISDIR (is a directory) ${name}`);
  } else {
    for (const entry of entriesOf(name, false)) rmSync(`${name}/${entry.name}`, { recursive: true, force: true });
    rmdirSync(name);
  }
}
