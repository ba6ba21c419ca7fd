export * from "./fs/callbacks.ts";
export * as constants from "./fs/constants.ts";
export { F_OK, R_OK, W_OK, X_OK } from "./fs/constants.ts";
export { appendFileSync, copyFileSync, readFileSync, truncateSync, writeFileSync } from "./fs/contents.ts";
export { cpSync } from "./fs/copying.ts";
export {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync as fdatasyncSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readSync,
  readvSync,
  writeSync,
  writevSync,
} from "./fs/descriptors.ts";
export { Dir, opendirSync } from "./fs/dir.ts";
export { mkdirSync, mkdtempSync, readdirSync, rmdirSync, rmSync } from "./fs/directories.ts";
export {
  accessSync,
  chmodSync,
  chownSync,
  existsSync,
  lchownSync,
  linkSync,
  readlinkSync,
  renameSync,
  symlinkSync,
  unlinkSync,
} from "./fs/names.ts";
export * as promises from "./fs/promises.ts";
export * as realpath from "./fs/realpath.ts";
export * as realpathSync from "./fs/realpath-sync.ts";
export { Dirent, fstatSync, lstatSync, Stats, statSync } from "./fs/stats.ts";
export { createReadStream, createWriteStream, ReadStream, WriteStream } from "./fs/streams.ts";
export { futimesSync, lutimesSync, utimesSync } from "./fs/times.ts";
export { unwatchFile, watch, watchFile } from "./fs/watch.ts";
