// The callback forms of node:fs.

import { Immediate } from "../../events/loop.ts";
import { Buffer } from "../buffer.ts";
import { report } from "../streams/lifecycle.ts";
import type { NameOptions } from "../unsupported-option.ts";
import { checkFunction } from "../util/arguments.ts";
import { isPromisified } from "../util/promisify.ts";
import * as contents from "./contents.ts";
import { type CopyOptions, copyTree } from "./copying.ts";
import * as descriptors from "./descriptors.ts";
import { type Dir, opendirSync } from "./dir.ts";
import * as directories from "./directories.ts";
import { type Answer, answer, callBack, unlessAborted } from "./later.ts";
import * as names from "./names.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import { type Dirent, fstatSync, lstatSync, type StatOptions, type Stats, statSync } from "./stats.ts";
import { futimesSync, lutimesSync, type Time, utimesSync } from "./times.ts";

const READ_SIZE = 16384;

type Data = string | Uint8Array;
type Mode = number | string;
type Position = number | null | undefined;
type Or<Options, Result = void> = Options | Answer<Result>;
type Transferred = (error: unknown, count?: unknown, data?: unknown) => void;

export function access(path: PathLike, mode: Or<number>, callback?: Answer): void {
  answer(mode, callback, (given) => names.accessSync(path, given));
}

export function appendFile(file: contents.File, data: Data, options: Or<contents.Options>, callback?: Answer): void {
  answer(options, callback, (given) => contents.appendFileSync(file, data, unlessAborted(given)));
}

export function chmod(path: PathLike, mode: Mode, callback: Answer): void {
  callBack(callback, () => names.chmodSync(path, mode));
}

export function chown(path: PathLike, user: number, group: number, callback: Answer): void {
  callBack(callback, () => names.chownSync(path, user, group));
}

function throwIfFailed(error: unknown): void {
  if (error) throw error;
}

export function close(fd: number, callback: Answer = throwIfFailed): void {
  callBack(callback, () => descriptors.closeSync(fd));
}

export function copyFile(from: PathLike, to: PathLike, mode: Or<number>, callback?: Answer): void {
  answer(mode, callback, (given) => contents.copyFileSync(from, to, given));
}

export function cp(from: PathLike, to: PathLike, options: Or<CopyOptions>, last?: Answer): void {
  const callback = typeof options === "function" ? options : last;
  checkFunction("cb", callback);
  const copying = copyTree(pathOf(from), pathOf(to), typeof options === "function" ? {} : (options ?? {}));
  report(copying, (error) => callback?.(error ?? null));
}

export function exists(path: PathLike, callback: (first: unknown, second?: boolean) => void): void {
  const wantsError = isPromisified(callback);
  checkFunction("cb", callback);
  new Immediate(() => (wantsError ? callback(null, names.existsSync(path)) : callback(names.existsSync(path))));
}

export function fchmod(fd: number, mode: Mode, callback: Answer): void {
  callBack(callback, () => descriptors.fchmodSync(fd, mode));
}

export function fchown(fd: number, user: number, group: number, callback: Answer): void {
  callBack(callback, () => descriptors.fchownSync(fd, user, group));
}

export function fstat(fd: number, options: Or<StatOptions, Stats>, callback?: Answer<Stats>): void {
  answer(options, callback, (given) => fstatSync(fd, given));
}

export function fsync(fd: number, callback: Answer): void {
  callBack(callback, () => descriptors.fsyncSync(fd));
}

export { fsync as fdatasync };

export function ftruncate(fd: number, length: Or<number>, callback?: Answer): void {
  answer(length, callback, (given) => descriptors.ftruncateSync(fd, given));
}

export function futimes(fd: number, accessed: Time, modified: Time, callback: Answer): void {
  callBack(callback, () => futimesSync(fd, accessed, modified));
}

export function lchown(path: PathLike, user: number, group: number, callback: Answer): void {
  callBack(callback, () => names.lchownSync(path, user, group));
}

export function link(from: PathLike, to: PathLike, callback: Answer): void {
  callBack(callback, () => names.linkSync(from, to));
}

export function lstat(path: PathLike, options: Or<StatOptions, Stats>, callback?: Answer<Stats>): void {
  answer(options, callback, (given) => lstatSync(path, { bigint: given?.bigint }) as Stats);
}

export function lutimes(path: PathLike, accessed: Time, modified: Time, callback: Answer): void {
  callBack(callback, () => lutimesSync(path, accessed, modified));
}

type Made = string | undefined;

export function mkdir(
  path: PathLike,
  options: Or<Mode | directories.MakeOptions, Made>,
  callback?: Answer<Made>,
): void {
  answer(options, callback, (given) => directories.mkdirSync(path, given));
}

export function mkdtemp(prefix: string, options: Or<NameOptions, string>, callback?: Answer<string>): void {
  answer(options, callback, (given) => directories.mkdtempSync(prefix, given));
}

export function open(path: PathLike, flags: Or<Mode, number>, mode?: Or<Mode, number>, last?: Answer<number>): void {
  if (typeof flags === "function") answer(flags, undefined, () => descriptors.openSync(path));
  else answer(mode, last, (given) => descriptors.openSync(path, flags ?? undefined, given ?? undefined));
}

export function opendir(path: PathLike, options: Or<directories.ListOptions, Dir>, callback?: Answer<Dir>): void {
  answer(options, callback, (given) => opendirSync(path, given));
}

/** Under `promisify`, the count and the data make one result. */
function transfer(last: unknown, data: unknown, work: () => number, result: (count: number) => object): void {
  const wantsOneResult = isPromisified(last);
  const callback = last as Transferred;
  checkFunction("cb", callback);
  answer(undefined, (error, count = 0) => callback(error, wantsOneResult ? result(count) : count, data), work);
}

/** The arguments of `read` and `write` that precede the callback. */
type Extent = [start?: Position | descriptors.Span, length?: Position, position?: Position];

export function read(fd: number, ...rest: unknown[]): void {
  const callback = rest.pop();
  const first = rest.at(0) as Uint8Array | descriptors.ReadOptions | undefined;
  const hasBuffer = ArrayBuffer.isView(first);
  const buffer = hasBuffer ? first : (first?.buffer ?? Buffer.alloc(READ_SIZE));
  const [start, length, position] = (hasBuffer ? rest.slice(1) : rest) as Extent;
  const work = (): number => descriptors.readSync(fd, buffer, start, length, position);
  transfer(callback, buffer, work, (bytesRead) => ({ bytesRead, buffer }));
}

export function write(fd: number, buffer: Data, ...rest: unknown[]): void {
  const callback = rest.pop();
  const [start, length, position] = rest as Extent;
  const work = (): number => descriptors.writeSync(fd, buffer, start, length, position);
  transfer(callback, buffer, work, (bytesWritten) => ({ bytesWritten, buffer }));
}

export function readv(fd: number, buffers: Uint8Array[], position: Position | Transferred, last?: Transferred): void {
  const work = (): number => descriptors.readvSync(fd, buffers, typeof position === "function" ? null : position);
  transfer(last ?? position, buffers, work, (bytesRead) => ({ bytesRead, buffers }));
}

export function writev(fd: number, buffers: Uint8Array[], position: Position | Transferred, last?: Transferred): void {
  const work = (): number => descriptors.writevSync(fd, buffers, typeof position === "function" ? null : position);
  transfer(last ?? position, buffers, work, (bytesWritten) => ({ bytesWritten, buffers }));
}

type Listing = string[] | Dirent[];

/** @specialize */
export function readdir(
  path: PathLike,
  options: Or<string | directories.ListOptions, Listing>,
  last?: Answer<Listing>,
): void {
  answer(options, last, (given) => directories.readdirSync(path, given));
}

/** @specialize */
export function readFile(file: contents.File, options: Or<contents.Options, Data>, callback?: Answer<Data>): void {
  answer(options, callback, (given) => contents.readFileSync(file, unlessAborted(given)));
}

export function readlink(path: PathLike, options: Or<NameOptions, string>, callback?: Answer<string>): void {
  answer(options, callback, (given) => names.readlinkSync(path, given));
}

export function rename(from: PathLike, to: PathLike, callback: Answer): void {
  callBack(callback, () => names.renameSync(from, to));
}

export function rm(path: PathLike, options: Or<directories.RemoveOptions>, callback?: Answer): void {
  answer(options, callback, (given) => directories.rmSync(path, given));
}

export function rmdir(path: PathLike, options: Or<directories.RemoveOptions>, callback?: Answer): void {
  answer(options, callback, (given) => directories.rmdirSync(path, given));
}

export function stat(path: PathLike, options: Or<StatOptions, Stats>, callback?: Answer<Stats>): void {
  answer(options, callback, (given) => statSync(path, { bigint: given?.bigint }) as Stats);
}

/** The type matters only on Windows. */
export function symlink(target: PathLike, path: PathLike, type: Or<string | null>, callback?: Answer): void {
  answer(type, callback, () => names.symlinkSync(target, path));
}

export function truncate(path: PathLike, length: Or<number>, callback?: Answer): void {
  answer(length, callback, (given) => contents.truncateSync(path, given));
}

export function unlink(path: PathLike, callback: Answer): void {
  callBack(callback, () => names.unlinkSync(path));
}

export function utimes(path: PathLike, accessed: Time, modified: Time, callback: Answer): void {
  callBack(callback, () => utimesSync(path, accessed, modified));
}

export function writeFile(file: contents.File, data: Data, options: Or<contents.Options>, callback?: Answer): void {
  answer(options, callback, (given) => contents.writeFileSync(file, data, unlessAborted(given)));
}
