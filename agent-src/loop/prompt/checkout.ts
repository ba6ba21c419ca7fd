// Version control is read from its files, since old Macs have no git.

import { join } from "node:path";
import type { FileSystem } from "../../files/file-system.ts";
import { foldersUpFrom } from "../../files/paths.ts";
import { gitFolderOf } from "../../files/repository.ts";
import { readSmallText } from "../../files/small-text.ts";
import { oneLine } from "../../text/format.ts";

function readLine(fs: FileSystem, path: string): string {
  return oneLine(readSmallText(fs, path) ?? "", 1024);
}

function describeGit(fs: FileSystem, folder: string): string | undefined {
  const gitFolder = gitFolderOf(fs, folder);
  const head = readLine(fs, join(gitFolder, "HEAD"));
  if (head === "") return undefined;
  const branch = /^ref: (?:refs\/heads\/)?(.*)/.exec(head);
  const place = branch ? `branch ${branch[1]}` : `detached at ${head.slice(0, 12)}`;
  return `Git ${gitFolder.includes("/worktrees/") ? "worktree" : "repository"}: ${folder}, ${place}`;
}

export function describeCheckout(fs: FileSystem, workspace: string): string[] {
  const module = readLine(fs, join(workspace, "CVS/Repository"));
  const facts = module === "" ? [] : [`CVS checkout of ${module}`];
  for (const folder of foldersUpFrom(workspace)) {
    const git = describeGit(fs, folder);
    if (git) return [...facts, git];
  }
  return facts;
}
