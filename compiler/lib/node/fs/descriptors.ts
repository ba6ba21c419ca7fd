// Open files.

import { ArgumentError, check, checkRange } from "../../system/errors.ts";
import { ts_would_block } from "../../system/native/errors.ts";
import { ts_select_one } from "../../system/native/events.ts";
import * as files from "../../system/native/files.ts";
import { ts_flush_output } from "../../system/native/output.ts";
import { bytesOf, encodeText } from "../encodings.ts";
import { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY } from "./constants.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import { sizeOf } from "./stats.ts";

const LARGEST_FILE = 2147483646;
const FIRST_CAPACITY = 8192;
const LAST_STANDARD_DESCRIPTOR = 2;

function flagsOf(flags: string | number): number {
  if (typeof flags === "number") return flags;
  if (flags === "r") return O_RDONLY;
  if (flags === "" || !" r r+ w w+ wx wx+ a a+ ax ax+ ".includes(` ${flags} `)) {
    throw new ArgumentError("ERR_INVALID_ARG_VALUE", `The argument 'flags' is invalid. Received '${flags}'`);
  }
  const access = flags.endsWith("+") ? O_RDWR : O_WRONLY;
  if (flags.startsWith("r")) return access;
  return access | O_CREAT | (flags.startsWith("w") ? O_TRUNC : O_APPEND) | (flags.includes("x") ? O_EXCL : 0);
}

export function modeOf(mode: number | string): number {
  return typeof mode === "number" ? mode : Number.parseInt(mode, 8);
}

export function openSync(path: PathLike, flags: string | number = "r", mode: number | string = 0o666): number {
  const name = pathOf(path);
  return check(files.ts_file_open(name, flagsOf(flags), modeOf(mode)), "open", name);
}

export function closeSync(fd: number): void {
  check(files.ts_file_close(fd), "close");
}

/** Reads or writes once, and waits even if another program has made the descriptor non-blocking. */
function transfer(fd: number, isWriting: boolean, bytes: Uint8Array, offset: number, length: number): number {
  if (fd <= LAST_STANDARD_DESCRIPTOR) ts_flush_output();
  for (;;) {
    const count = isWriting
      ? files.ts_file_write(fd, bytes, offset, length)
      : files.ts_file_read(fd, bytes, offset, length);
    if (!ts_would_block(count)) return check(count, isWriting ? "write" : "read");
    check(ts_select_one(fd, isWriting, -1), "select");
  }
}

export function writeFully(fd: number, bytes: Uint8Array): void {
  for (let offset = 0; offset < bytes.length; ) offset += transfer(fd, true, bytes, offset, bytes.length - offset);
}

type Position = number | null | undefined;

export interface Span {
  offset?: number;
  length?: number;
  position?: Position;
}

export interface ReadOptions extends Span {
  buffer?: Uint8Array;
}

function transferAt(
  fd: number,
  isWriting: boolean,
  view: ArrayBufferView,
  offset: number,
  length: Position,
  position: Position,
): number {
  const bytes = view instanceof Uint8Array ? view : bytesOf(view, undefined);
  checkRange("offset", offset, 0, bytes.length);
  const count = length ?? bytes.length - offset;
  checkRange("length", count, 0, bytes.length - offset);
  if (typeof position !== "number" || position < 0) return transfer(fd, isWriting, bytes, offset, count);
  // Mac OS X has no pread or pwrite before 10.2.
  const before = check(files.ts_file_seek(fd, 0, true), "lseek");
  try {
    check(files.ts_file_seek(fd, position, false), "lseek");
    return transfer(fd, isWriting, bytes, offset, count);
  } finally {
    files.ts_file_seek(fd, before, false);
  }
}

export function readSync(
  fd: number,
  bytes: Uint8Array,
  start?: number | Span | null,
  length?: Position,
  position?: Position,
): number {
  if (typeof start === "object" && start !== null)
    return transferAt(fd, false, bytes, start.offset ?? 0, start.length, start.position);
  return transferAt(fd, false, bytes, start ?? 0, length, position);
}

/** Text is followed by a position and an encoding, and bytes by an offset, a length and a position. */
export function writeSync(
  fd: number,
  data: string | Uint8Array,
  start?: Position | Span,
  extent?: Position | string,
  position?: Position,
): number {
  if (typeof start === "object" && start !== null)
    return transferAt(fd, true, bytesOf(data, undefined), start.offset ?? 0, start.length, start.position);
  if (typeof data !== "string")
    return transferAt(fd, true, data, start ?? 0, typeof extent === "number" ? extent : null, position);
  return transferAt(fd, true, encodeText(data, typeof extent === "string" ? extent : undefined), 0, null, start);
}

/** Stops at the first buffer that is not transferred whole. */
function transferAll(fd: number, isWriting: boolean, views: readonly ArrayBufferView[], position: Position): number {
  let total = 0;
  for (const view of views) {
    const count = transferAt(fd, isWriting, view, 0, null, typeof position === "number" ? position + total : null);
    total += count;
    if (count < view.byteLength) break;
  }
  return total;
}

export function readvSync(fd: number, views: readonly ArrayBufferView[], position?: Position): number {
  return transferAll(fd, false, views, position);
}

export function writevSync(fd: number, views: readonly ArrayBufferView[], position?: Position): number {
  return transferAll(fd, true, views, position);
}

/** Reads to the end. The size that a file claims is only a first guess. */
export function readRest(fd: number): Uint8Array {
  const claimed = sizeOf(fd);
  checkRange("file size", claimed, 0, LARGEST_FILE);
  let bytes = new Uint8Array(claimed > 0 ? claimed + 1 : FIRST_CAPACITY);
  for (let size = 0; ; ) {
    const count = transfer(fd, false, bytes, size, bytes.length - size);
    if (count === 0) return bytes.subarray(0, size);
    size += count;
    if (size < bytes.length) continue;
    const larger = new Uint8Array(size * 2);
    larger.set(bytes);
    bytes = larger;
  }
}

export function readBytes(path: PathLike, flags: string | number = O_RDONLY): Uint8Array {
  const fd = openSync(path, flags);
  try {
    return readRest(fd);
  } finally {
    files.ts_file_close(fd);
  }
}

export function fsyncSync(fd: number): void {
  check(files.ts_file_sync(fd), "fsync");
}

export function ftruncateSync(fd: number, length = 0): void {
  check(files.ts_file_truncate(fd, length), "ftruncate");
}

export function fchmodSync(fd: number, mode: number | string): void {
  check(files.ts_file_chmod(fd, modeOf(mode)), "fchmod");
}

export function fchownSync(fd: number, user: number, group: number): void {
  check(files.ts_file_chown(fd, user, group), "fchown");
}
