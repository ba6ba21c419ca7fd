import { dirname, resolve } from "node:path";

/** Whether `path` is `folder` or below it. Both are absolute and normalised. */
export function isInside(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder === "/");
}

export function absolutePath(path: string, base: string, home: string): string {
  return resolve(base, path === "~" || path.startsWith("~/") ? home + path.slice(1) : path);
}

/** A path as the model and the user see it: relative, if it is inside the workspace. */
export function shownPath(path: string, workspace: string): string {
  if (path === workspace) return ".";
  return workspace !== "/" && isInside(path, workspace) ? path.slice(workspace.length + 1) : path;
}

/** Reads the `\x8E` with which a byte that is not UTF-8 is shown in a name. */
export function withNameBytes(path: string): string {
  return path.replace(/\\x[89A-F][\dA-F]/gi, (spelled: string): string =>
    String.fromCharCode(0xdc00 + Number.parseInt(spelled.slice(2), 16)),
  );
}

/** A folder and each of its parents. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let current = folder; current !== "/"; folders.push(current)) current = dirname(current);
  return folders;
}
