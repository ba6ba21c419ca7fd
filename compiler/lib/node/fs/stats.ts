// What is known about a file.

import { check, isError } from "../../system/errors.ts";
import { ts_file_stat, ts_path_stat } from "../../system/native/files.ts";
import { S_IFBLK, S_IFCHR, S_IFDIR, S_IFIFO, S_IFLNK, S_IFMT, S_IFREG, S_IFSOCK } from "./constants.ts";
import { type PathLike, pathOf } from "./path-like.ts";

const MODE = 1;
const INODE = 7;
const SIZE = 8;
/** How far each time's nanoseconds lie after its milliseconds. */
const TO_NANOSECONDS = 3;
const INODE_LOW_BITS = 16;

/** What the latest call filled in, in the order of files.h. */
const fields = new Float64Array(17);

class FileKind {
  private readonly kind: number;

  constructor(mode: number) {
    this.kind = mode & S_IFMT;
  }

  isFile(): boolean {
    return this.kind === S_IFREG;
  }

  isDirectory(): boolean {
    return this.kind === S_IFDIR;
  }

  isSymbolicLink(): boolean {
    return this.kind === S_IFLNK;
  }

  isFIFO(): boolean {
    return this.kind === S_IFIFO;
  }

  isSocket(): boolean {
    return this.kind === S_IFSOCK;
  }

  isBlockDevice(): boolean {
    return this.kind === S_IFBLK;
  }

  isCharacterDevice(): boolean {
    return this.kind === S_IFCHR;
  }
}

export class Dirent extends FileKind {
  /** @enumerable */
  readonly name: string;
  /** @enumerable */
  readonly parentPath: string;

  constructor(name: string, parentPath: string, kind: number) {
    super(kind);
    this.name = name;
    this.parentPath = parentPath;
  }

  get path(): string {
    return this.parentPath;
  }
}

export class Stats extends FileKind {
  /** @enumerable */
  readonly dev = fields[0];
  /** @enumerable */
  readonly mode = fields[MODE];
  /** @enumerable */
  readonly nlink = fields[2];
  /** @enumerable */
  readonly uid = fields[3];
  /** @enumerable */
  readonly gid = fields[4];
  /** @enumerable */
  readonly rdev = fields[5];
  /** @enumerable */
  readonly blksize = fields[6];
  /** @enumerable */
  readonly ino = fields[INODE];
  /** @enumerable */
  readonly size = fields[SIZE];
  /** @enumerable */
  readonly blocks = fields[9];
  /** @enumerable */
  readonly atimeMs = fields[10];
  /** @enumerable */
  readonly mtimeMs = fields[11];
  /** @enumerable */
  readonly ctimeMs = fields[12];

  constructor() {
    super(fields[MODE]);
  }

  get atime(): Date {
    return new Date(Math.round(this.atimeMs));
  }

  get mtime(): Date {
    return new Date(Math.round(this.mtimeMs));
  }

  /** The oldest systems do not record it, so this is the earliest time that is known. */
  get birthtimeMs(): number {
    return Math.min(this.mtimeMs, this.ctimeMs);
  }

  get birthtime(): Date {
    return new Date(Math.round(this.birthtimeMs));
  }

  get ctime(): Date {
    return new Date(Math.round(this.ctimeMs));
  }
}

/** A double may have rounded the number, so this is the nearest one that has the right low bits. */
function exactInode(): bigint {
  const low = BigInt(fields[INODE_LOW_BITS]);
  return ((BigInt(fields[INODE]) + 0x8000n - low) & ~0xffffn) | low;
}

function nanosecondsAt(field: number): bigint {
  const fraction = fields[field + TO_NANOSECONDS];
  return BigInt(Math.round(fields[field] / 1e3 - fraction / 1e9)) * 1000000000n + BigInt(fraction);
}

class BigIntStats extends FileKind {
  /** @enumerable */
  readonly dev = BigInt(fields[0]);
  /** @enumerable */
  readonly mode = BigInt(fields[MODE]);
  /** @enumerable */
  readonly nlink = BigInt(fields[2]);
  /** @enumerable */
  readonly uid = BigInt(fields[3]);
  /** @enumerable */
  readonly gid = BigInt(fields[4]);
  /** @enumerable */
  readonly rdev = BigInt(fields[5]);
  /** @enumerable */
  readonly blksize = BigInt(fields[6]);
  /** @enumerable */
  readonly ino = exactInode();
  /** @enumerable */
  readonly size = BigInt(fields[SIZE]);
  /** @enumerable */
  readonly blocks = BigInt(fields[9]);
  /** @enumerable */
  readonly atimeMs = nanosecondsAt(10) / 1000000n;
  /** @enumerable */
  readonly mtimeMs = nanosecondsAt(11) / 1000000n;
  /** @enumerable */
  readonly ctimeMs = nanosecondsAt(12) / 1000000n;
  /** @enumerable */
  readonly atimeNs = nanosecondsAt(10);
  /** @enumerable */
  readonly mtimeNs = nanosecondsAt(11);
  /** @enumerable */
  readonly ctimeNs = nanosecondsAt(12);

  constructor() {
    super(fields[MODE]);
  }

  get birthtimeNs(): bigint {
    // biome-ignore lint/complexity/useMathMinMax: these are BigInts
    return this.mtimeNs < this.ctimeNs ? this.mtimeNs : this.ctimeNs;
  }

  get birthtimeMs(): bigint {
    return this.birthtimeNs / 1000000n;
  }

  get atime(): Date {
    return new Date(Number(this.atimeMs));
  }

  get mtime(): Date {
    return new Date(Number(this.mtimeMs));
  }

  get ctime(): Date {
    return new Date(Number(this.ctimeMs));
  }

  get birthtime(): Date {
    return new Date(Number(this.birthtimeMs));
  }
}

/** The S_IFMT bits of a file's mode, or a negative result. */
export function kindOf(path: string, followsLinks: boolean): number {
  const result = ts_path_stat(path, followsLinks, fields);
  return result < 0 ? result : fields[MODE] & S_IFMT;
}

/** The size of a regular file, or 0. */
export function sizeOf(fd: number): number {
  return ts_file_stat(fd, fields) === 0 && (fields[MODE] & S_IFMT) === S_IFREG ? fields[SIZE] : 0;
}

/** Whether reading may have to wait, as from a pipe. */
export function mayWait(fd: number): boolean {
  return ts_file_stat(fd, fields) === 0 && (fields[MODE] & S_IFMT) !== S_IFREG;
}

/** All zeros where the file cannot be reached. */
export function statsOrZeros(path: string, followsLinks = true): Stats {
  if (ts_path_stat(path, followsLinks, fields) < 0) fields.fill(0);
  return new Stats();
}

export function isMissing(result: number): boolean {
  return isError(result, "ENOENT") || isError(result, "ENOTDIR");
}

export interface StatOptions {
  throwIfNoEntry?: boolean;
  bigint?: boolean;
}

/** The library's own callers never ask for BigInts. */
function latestStats(options: StatOptions | undefined): Stats {
  return options?.bigint === true ? (new BigIntStats() as unknown as Stats) : new Stats();
}

function statsOf(path: string, followsLinks: boolean, options: StatOptions | undefined): Stats | undefined {
  const result = ts_path_stat(path, followsLinks, fields);
  if (options?.throwIfNoEntry === false && isMissing(result)) return undefined;
  check(result, followsLinks ? "stat" : "lstat", path);
  return latestStats(options);
}

export function statSync(path: PathLike, options?: StatOptions): Stats | undefined {
  return statsOf(pathOf(path), true, options);
}

export function lstatSync(path: PathLike, options?: StatOptions): Stats | undefined {
  return statsOf(pathOf(path), false, options);
}

export function fstatSync(fd: number, options?: StatOptions): Stats {
  check(ts_file_stat(fd, fields), "fstat");
  return latestStats(options);
}
