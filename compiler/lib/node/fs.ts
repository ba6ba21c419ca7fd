export * as constants from "./fs/constants.ts";
export { appendFileSync, copyFileSync, readFileSync, truncateSync, writeFileSync } from "./fs/contents.ts";
export {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync as fdatasyncSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readSync,
  writeSync,
} from "./fs/descriptors.ts";
export { cpSync, mkdirSync, mkdtempSync, opendirSync, readdirSync, rmdirSync, rmSync } from "./fs/directories.ts";
export {
  accessSync,
  chmodSync,
  chownSync,
  existsSync,
  linkSync,
  readlinkSync,
  realpathSync,
  renameSync,
  symlinkSync,
  unlinkSync,
  utimesSync,
} from "./fs/names.ts";
export * as promises from "./fs/promises.ts";
export { Dirent, fstatSync, lstatSync, Stats, statSync } from "./fs/stats.ts";
export { createReadStream, createWriteStream } from "./fs/streams.ts";
