// Whole files.

import { check } from "../../system/errors.ts";
import { ts_error_named } from "../../system/native/errors.ts";
import { ts_file_close } from "../../system/native/files.ts";
import { type Buffer, bufferOver } from "../buffer.ts";
import { bytesOf, decodeText } from "../encodings.ts";
import { COPYFILE_EXCL, O_CREAT, O_EXCL, O_WRONLY } from "./constants.ts";
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readBytes,
  readRest,
  readSync,
  writeFully,
} from "./descriptors.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import { fstatSync } from "./stats.ts";

const COPY_BLOCK = 65536;

export interface FileOptions {
  encoding?: string | null;
  flag?: string;
  mode?: number | string;
  flush?: boolean;
}

export type File = PathLike | number;
export type Options = string | FileOptions | null | undefined;

function contentsOf(file: File, flag: string | undefined): Uint8Array {
  return typeof file === "number" ? readRest(file) : readBytes(file, flag);
}

/** @specialize */
export function readFileSync(file: File, options?: Options): string | Buffer {
  if (typeof options === "string") return decodeText(contentsOf(file, undefined), options);
  const bytes = contentsOf(file, options?.flag);
  const encoding = options?.encoding;
  return typeof encoding === "string" ? decodeText(bytes, encoding) : bufferOver(bytes);
}

/** Opens a file for `use`. A failure to close it counts too, since a network volume may report a full disk only then. */
function withOutput(
  path: PathLike,
  flags: string | number,
  mode: number | string | undefined,
  use: (fd: number) => void,
): void {
  const fd = openSync(path, flags, mode);
  try {
    use(fd);
  } catch (error) {
    ts_file_close(fd);
    throw error;
  }
  closeSync(fd);
}

function store(file: File, data: string | Uint8Array, given: Options, flag: string): void {
  const options: FileOptions = typeof given === "string" ? { encoding: given } : (given ?? {});
  const bytes = bytesOf(data, options.encoding ?? undefined);
  const write = (fd: number): void => {
    writeFully(fd, bytes);
    if (options.flush) fsyncSync(fd);
  };
  if (typeof file === "number") write(file);
  else withOutput(file, options.flag ?? flag, options.mode, write);
}

export function writeFileSync(file: File, data: string | Uint8Array, options?: Options): void {
  store(file, data, options, "w");
}

export function appendFileSync(file: File, data: string | Uint8Array, options?: Options): void {
  store(file, data, options, "a");
}

export function truncateSync(path: PathLike, length = 0): void {
  withOutput(path, "r+", undefined, (fd) => ftruncateSync(fd, length));
}

function copyInto(target: number, source: number): void {
  const from = fstatSync(source);
  const to = fstatSync(target);
  // Emptying the target would lose a file that is copied onto itself.
  if (from.dev === to.dev && from.ino === to.ino) return;
  if (to.isFile()) {
    ftruncateSync(target);
    fchmodSync(target, from.mode & 0o7777);
  }
  const block = new Uint8Array(COPY_BLOCK);
  for (let count = readSync(source, block); count > 0; count = readSync(source, block)) {
    writeFully(target, block.subarray(0, count));
  }
}

export function copyFileSync(from: PathLike, to: PathLike, mode = 0): void {
  const source = openSync(from);
  try {
    if (fstatSync(source).isDirectory()) check(ts_error_named("EISDIR"), "copyfile", pathOf(from), pathOf(to));
    withOutput(to, O_WRONLY | O_CREAT | (mode & COPYFILE_EXCL ? O_EXCL : 0), 0o600, (target) =>
      copyInto(target, source),
    );
  } finally {
    ts_file_close(source);
  }
}
