// Calls on one name: links, permissions and times.

import { check, errorOf } from "../../system/errors.ts";
import { ts_error_named } from "../../system/native/errors.ts";
import * as files from "../../system/native/files.ts";
import { resolve } from "../path.ts";
import { type NameOptions, refuseNameEncoding } from "../unsupported-option.ts";
import { F_OK, S_IFLNK } from "./constants.ts";
import { modeOf } from "./descriptors.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import { kindOf } from "./stats.ts";

const MOST_LINKS = 40;

export function existsSync(path: PathLike): boolean {
  const isPath = typeof path === "string" || path instanceof URL || path instanceof Uint8Array;
  return isPath && files.ts_path_access(pathOf(path), F_OK) === 0;
}

export function accessSync(path: PathLike, mode = F_OK): void {
  const name = pathOf(path);
  check(files.ts_path_access(name, mode), "access", name);
}

export function chmodSync(path: PathLike, mode: number | string): void {
  const name = pathOf(path);
  check(files.ts_path_chmod(name, modeOf(mode)), "chmod", name);
}

export function chownSync(path: PathLike, user: number, group: number): void {
  const name = pathOf(path);
  check(files.ts_path_chown(name, user, group), "chown", name);
}

export function lchownSync(path: PathLike, user: number, group: number): void {
  const name = pathOf(path);
  check(files.ts_link_chown(name, user, group), "lchown", name);
}

export function unlinkSync(path: PathLike): void {
  const name = pathOf(path);
  check(files.ts_path_unlink(name), "unlink", name);
}

export function renameSync(from: PathLike, to: PathLike): void {
  check(files.ts_path_rename(pathOf(from), pathOf(to)), "rename", pathOf(from), pathOf(to));
}

export function linkSync(from: PathLike, to: PathLike): void {
  check(files.ts_path_link(pathOf(from), pathOf(to)), "link", pathOf(from), pathOf(to));
}

export function symlinkSync(target: PathLike, path: PathLike): void {
  check(files.ts_path_symlink(pathOf(target), pathOf(path)), "symlink", pathOf(target), pathOf(path));
}

export function readlinkSync(path: PathLike, options?: NameOptions): string {
  refuseNameEncoding(options);
  const name = pathOf(path);
  const target = files.ts_path_readlink(name);
  if (target === undefined) throw errorOf(files.ts_last_error(), "readlink", name);
  return target;
}

/** As in Node, ".." in the path itself is resolved before any link. In a link's target it is the kernel's "..". */
export function realpathSync(path: PathLike, options?: NameOptions): string {
  refuseNameEncoding(options);
  return followLinks(resolve(pathOf(path)));
}

export function nativeRealpathSync(path: PathLike, options?: NameOptions): string {
  refuseNameEncoding(options);
  const name = pathOf(path);
  check(kindOf(name, true), "realpath", name);
  return followLinks(name.startsWith("/") ? name : `${resolve(".")}/${name}`);
}

function followLinks(absolute: string): string {
  const remaining = absolute.split("/").reverse();
  let real = "";
  let links = 0;
  for (let part = remaining.pop(); part !== undefined; part = remaining.pop()) {
    if (part === "..") real = real.slice(0, Math.max(real.lastIndexOf("/"), 0));
    if (part === "" || part === "." || part === "..") continue;
    const next = `${real}/${part}`;
    if (check(kindOf(next, false), "lstat", next) !== S_IFLNK) {
      real = next;
      continue;
    }
    if (++links > MOST_LINKS) throw errorOf(ts_error_named("ELOOP"), "stat", next);
    const target = readlinkSync(next);
    if (target.startsWith("/")) real = "";
    for (const step of target.split("/").reverse()) remaining.push(step);
  }
  return real || "/";
}
