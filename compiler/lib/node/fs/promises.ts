import type { Buffer } from "../buffer.ts";
import * as fs from "../fs.ts";
import type { NameOptions } from "../unsupported-option.ts";
import type { Options } from "./contents.ts";
import { type CopyOptions, copyTree } from "./copying.ts";
import type { Dir } from "./dir.ts";
import type { ListOptions, MakeOptions, RemoveOptions } from "./directories.ts";
import { type Contents, FileHandle, isWhole, writePieces } from "./handle.ts";
import { later, unlessAborted } from "./later.ts";
import { nativeRealpathSync } from "./names.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import type { Dirent, StatOptions, Stats } from "./stats.ts";
import type { Time } from "./times.ts";

export * as constants from "./constants.ts";
export { changesOf as watch } from "./watch.ts";

type File = PathLike | FileHandle;

/** @specialize */
function store(file: File, data: Contents, options: Options, flag: string): Promise<void> {
  if (file instanceof FileHandle) return file.writeFile(data, options);
  if (!isWhole(data)) return storePieces(file, data, options, flag);
  const write = flag === "w" ? fs.writeFileSync : fs.appendFileSync;
  return later(() => write(file, data, unlessAborted(options)));
}

async function storePieces(
  path: PathLike,
  pieces: Exclude<Contents, string | Uint8Array>,
  options: Options,
  flag: string,
): Promise<void> {
  const given = typeof options === "string" ? undefined : unlessAborted(options);
  const fd = fs.openSync(path, given?.flag ?? flag, given?.mode);
  try {
    await writePieces(fd, pieces, options);
  } finally {
    fs.closeSync(fd);
  }
}

export function access(path: PathLike, mode?: number): Promise<void> {
  return later(() => fs.accessSync(path, mode));
}

export function appendFile(file: File, data: Contents, options?: Options): Promise<void> {
  return store(file, data, options, "a");
}

export function chmod(path: PathLike, mode: number | string): Promise<void> {
  return later(() => fs.chmodSync(path, mode));
}

export function chown(path: PathLike, user: number, group: number): Promise<void> {
  return later(() => fs.chownSync(path, user, group));
}

export function copyFile(from: PathLike, to: PathLike, mode?: number): Promise<void> {
  return later(() => fs.copyFileSync(from, to, mode));
}

export async function cp(from: PathLike, to: PathLike, options: CopyOptions = {}): Promise<void> {
  await copyTree(pathOf(from), pathOf(to), options);
}

export function lchown(path: PathLike, user: number, group: number): Promise<void> {
  return later(() => fs.lchownSync(path, user, group));
}

export function lutimes(path: PathLike, accessed: Time, modified: Time): Promise<void> {
  return later(() => fs.lutimesSync(path, accessed, modified));
}

export function opendir(path: PathLike, options?: ListOptions): Promise<Dir> {
  return later(() => fs.opendirSync(path, options));
}

export function link(from: PathLike, to: PathLike): Promise<void> {
  return later(() => fs.linkSync(from, to));
}

export function lstat(path: PathLike, options?: StatOptions): Promise<Stats | undefined> {
  return later(() => fs.lstatSync(path, options));
}

export function mkdir(path: PathLike, options?: number | MakeOptions): Promise<string | undefined> {
  return later(() => fs.mkdirSync(path, options));
}

export function mkdtemp(prefix: string, options?: NameOptions): Promise<string> {
  return later(() => fs.mkdtempSync(prefix, options));
}

/** @specialize */
export function readdir(path: PathLike, options?: string | ListOptions): Promise<string[] | Dirent[]> {
  return later(() => fs.readdirSync(path, options));
}

/** @specialize */
export function readFile(file: File, options?: Options): Promise<string | Buffer> {
  return later(() => fs.readFileSync(file instanceof FileHandle ? file.fd : file, unlessAborted(options)));
}

export function readlink(path: PathLike, options?: NameOptions): Promise<string> {
  return later(() => fs.readlinkSync(path, options));
}

export function realpath(path: PathLike, options?: NameOptions): Promise<string> {
  return later(() => nativeRealpathSync(path, options));
}

export function rename(from: PathLike, to: PathLike): Promise<void> {
  return later(() => fs.renameSync(from, to));
}

export function rm(path: PathLike, options?: RemoveOptions): Promise<void> {
  return later(() => fs.rmSync(path, options));
}

export function rmdir(path: PathLike, options?: RemoveOptions): Promise<void> {
  return later(() => fs.rmdirSync(path, options));
}

export function stat(path: PathLike, options?: StatOptions): Promise<Stats | undefined> {
  return later(() => fs.statSync(path, options));
}

export function symlink(target: PathLike, path: PathLike): Promise<void> {
  return later(() => fs.symlinkSync(target, path));
}

export function truncate(path: PathLike, length?: number): Promise<void> {
  return later(() => fs.truncateSync(path, length));
}

export function unlink(path: PathLike): Promise<void> {
  return later(() => fs.unlinkSync(path));
}

export function utimes(path: PathLike, accessed: Time, modified: Time): Promise<void> {
  return later(() => fs.utimesSync(path, accessed, modified));
}

export function writeFile(file: File, data: Contents, options?: Options): Promise<void> {
  return store(file, data, options, "w");
}

export function open(path: PathLike, flags?: string | number, mode?: number | string): Promise<FileHandle> {
  return later(() => new FileHandle(fs.openSync(path, flags, mode)));
}
