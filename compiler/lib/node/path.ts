// POSIX paths, the only kind on every target.

import { currentDirectory } from "./working-directory.ts";

export * as posix from "./path.ts";
export * as win32 from "./windows-path.ts";

export const sep = "/";
export const delimiter = ":";

const SLASH = 0x2f;

export interface ParsedPath {
  root: string;
  dir: string;
  base: string;
  ext: string;
  name: string;
}

export function isAbsolute(path: string): boolean {
  return path.startsWith("/");
}

/** The parts that are left when "", "." and ".." have done their work. */
function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "" || part === ".") continue;
    if (part !== "..") parts.push(part);
    else if (parts.length > 0 && parts[parts.length - 1] !== "..") parts.pop();
    else if (!isAbsolute(path)) parts.push(part);
  }
  return parts;
}

export function normalize(path: string): string {
  const middle = partsOf(path).join("/");
  const end = path.endsWith("/") ? "/" : "";
  if (isAbsolute(path)) return middle === "" ? "/" : `/${middle}${end}`;
  return (middle || ".") + end;
}

export function join(...paths: string[]): string {
  return normalize(paths.filter((path) => path !== "").join("/"));
}

export function resolve(...paths: string[]): string {
  let whole = "";
  for (const path of paths) {
    if (path !== "") whole = whole === "" || isAbsolute(path) ? path : `${whole}/${path}`;
  }
  return `/${partsOf(isAbsolute(whole) ? whole : `${currentDirectory()}/${whole}`).join("/")}`;
}

export function relative(from: string, to: string): string {
  const start = partsOf(resolve(from));
  const end = partsOf(resolve(to));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return start
    .slice(shared)
    .map(() => "..")
    .concat(end.slice(shared))
    .join("/");
}

/** Where the last name ends, before any trailing slashes. */
function nameEnd(path: string): number {
  let end = path.length;
  while (end > 0 && path.charCodeAt(end - 1) === SLASH) end--;
  return end;
}

function nameStart(path: string): number {
  let start = nameEnd(path);
  while (start > 0 && path.charCodeAt(start - 1) !== SLASH) start--;
  return start;
}

export function dirname(path: string): string {
  const start = nameStart(path);
  if (start <= 1) return isAbsolute(path) ? "/" : ".";
  return start === 2 && isAbsolute(path) ? "//" : path.slice(0, start - 1);
}

export function basename(path: string, suffix = ""): string {
  if (suffix === path) return "";
  const name = path.slice(nameStart(path), nameEnd(path));
  return name !== suffix && name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
}

export function extname(path: string): string {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot <= 0 || name === ".." ? "" : name.slice(dot);
}

export function parse(path: string): ParsedPath {
  const root = isAbsolute(path) ? "/" : "";
  const start = nameStart(path);
  const base = basename(path);
  const ext = extname(path);
  return {
    root,
    dir: start > 1 ? path.slice(0, start - 1) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

export function format({ root = "", dir, base, name = "", ext = "" }: Partial<ParsedPath>): string {
  const folder = dir || root;
  const file = base || `${name}${ext === "" || ext.startsWith(".") ? "" : "."}${ext}`;
  return folder === "" || folder === root ? folder + file : `${folder}/${file}`;
}
