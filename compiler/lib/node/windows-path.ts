// `path.win32`, with which archivers and the like judge names that were made on Windows. Past its root, such a path is
// a POSIX one with either kind of slash. What needs the current folder of a drive is left out.
import * as posix from "./path.ts";

export * as posix from "./path.ts";
export * as win32 from "./windows-path.ts";

export const sep = "\\";
export const delimiter = ";";

/** A server and its share, a drive, or a slash. */
const ROOT = /^(?:[\\/]{2}[^\\/]+[\\/]+[^\\/]+[\\/]?|[a-z]:[\\/]?|[\\/])?/i;

const rootOf = (path: string): string => (ROOT.exec(path) as RegExpExecArray)[0];
const pastRoot = (path: string): string => path.slice(rootOf(path).length).replaceAll("\\", "/");

export function isAbsolute(path: string): boolean {
  return /^([a-z]:)?[\\/]/i.test(path);
}

export function normalize(path: string): string {
  const root = rootOf(path);
  const device = root.replace(/[\\/]$/, "").replace(/(?<=[^\\/])[\\/]+/, "/");
  const rest = posix.normalize((isAbsolute(path) ? "/" : "") + pastRoot(path));
  return (device + rest).replaceAll("/", "\\");
}

export function join(...paths: string[]): string {
  const parts = paths.filter((path) => path !== "");
  const joined = parts.join("\\");
  // Only the first part may name a server.
  return normalize(/^[\\/]{2}[^\\/]/.test(parts[0] ?? "") ? joined : joined.replace(/^[\\/]+/, "\\"));
}

export function parse(path: string): posix.ParsedPath {
  const root = rootOf(path);
  const rest = pastRoot(path).replace(/\/+$/, "");
  const { base, ext, name } = posix.parse(rest);
  return { root, dir: path.slice(0, root.length + Math.max(0, rest.lastIndexOf("/"))), base, ext, name };
}

export function dirname(path: string): string {
  return parse(path).dir || ".";
}

export function basename(path: string, suffix = ""): string {
  return posix.basename(path.replace(/^[a-z]:/i, "").replaceAll("\\", "/"), suffix);
}

export function extname(path: string): string {
  return posix.extname(basename(path));
}
