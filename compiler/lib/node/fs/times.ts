// Setting a file's times.

import { ArgumentError, check } from "../../system/errors.ts";
import * as files from "../../system/native/files.ts";
import { type PathLike, pathOf } from "./path-like.ts";

/** A number, or the text of one, is in seconds. */
export type Time = number | string | Date;

function millisecondsOf(time: Time): number {
  const milliseconds = typeof time === "object" ? time.getTime() : +time * 1000;
  if (Number.isFinite(milliseconds)) return milliseconds;
  throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "time" argument must be a Date or a time in seconds');
}

export function utimesSync(path: PathLike, accessed: Time, modified: Time): void {
  const name = pathOf(path);
  check(files.ts_path_utimes(name, millisecondsOf(accessed), millisecondsOf(modified)), "utime", name);
}

export function lutimesSync(path: PathLike, accessed: Time, modified: Time): void {
  const name = pathOf(path);
  check(files.ts_link_utimes(name, millisecondsOf(accessed), millisecondsOf(modified)), "lutime", name);
}

export function futimesSync(fd: number, accessed: Time, modified: Time): void {
  check(files.ts_file_utimes(fd, millisecondsOf(accessed), millisecondsOf(modified)), "futime");
}
