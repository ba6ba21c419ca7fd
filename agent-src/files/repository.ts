// Where version control keeps its files.

import { join, resolve } from "node:path";
import type { FileSystem } from "./file-system.ts";
import { foldersUpFrom } from "./paths.ts";
import { readSmallText } from "./small-text.ts";

export const VERSION_CONTROL = [".git", ".svn", ".hg", ".bzr", "CVS"];

/** The root of the nearest git working tree at or above a folder. */
export function repositoryAround(fs: FileSystem, folder: string): string | undefined {
  return foldersUpFrom(folder).find((each) => fs.stat(join(each, ".git")) !== undefined);
}

/** In a worktree or a submodule, `.git` only names the place. */
export function gitFolderOf(fs: FileSystem, root: string): string {
  const link = /^gitdir: (.*)/.exec(readSmallText(fs, join(root, ".git"))?.trim() ?? "");
  return resolve(root, link ? link[1].trim() : ".git");
}
