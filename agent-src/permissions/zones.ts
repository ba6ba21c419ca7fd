// Which real paths are open without asking. Names are compared in any letter case, as HFS+ compares them.

import { isInside } from "../files/paths.ts";
import { isAscii } from "../text/format.ts";

const HEADER_FOLDERS = ["/usr/include", "/usr/local/include", "/usr/X11R6/include", "/usr/X11/include"];
const FRAMEWORK_HEADERS = /^\/(System\/)?Library\/Frameworks\/.*\/Headers(\/|$)/;
const SDK_HEADERS =
  /^\/(Developer|Library\/Developer|Applications\/Xcode\.app|usr\/lib)\/(.*\/)?(include|Headers)(\/|$)/;
export const GUARDED_NAMES = [".git", ".claude", ".codeosx", ".codeosx.json", ".mcp.json"];

/** HFS+ also ignores how accents are composed, and some invisible characters. */
export function folded(path: string): string {
  if (isAscii(path)) return path.toLowerCase();
  return path
    .toLowerCase()
    .normalize("NFC")
    .replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, "");
}

export function isSystemHeader(path: string): boolean {
  return (
    HEADER_FOLDERS.some((folder) => isInside(path, folder)) || FRAMEWORK_HEADERS.test(path) || SDK_HEADERS.test(path)
  );
}

/** The dotfile or `Library` of the home folder that a path is in, if any. */
export function privateHomeEntry(path: string, home: string): string | undefined {
  const base = home === "/" ? "" : home;
  if (path[base.length] !== "/" || folded(path.slice(0, base.length)) !== folded(base)) return undefined;
  const name = path.slice(base.length + 1).split("/")[0];
  return folded(name).startsWith(".") || folded(name) === "library" ? `${base}/${name}` : undefined;
}

/** Whether editing a file inside the workspace could make code run later, without anyone being asked. */
export function runsCodeLater(path: string, workspace: string): boolean {
  const names = folded(path.slice(workspace.length)).split("/");
  return names.some((name) => GUARDED_NAMES.includes(name));
}
