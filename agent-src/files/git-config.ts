// Git's settings, and where it keeps ignore rules outside the working tree. Its files are read directly, since old Macs have no git.

import { dirname, join, resolve } from "node:path";
import type { FileSystem } from "./file-system.ts";
import { absolutePath } from "./paths.ts";
import { gitFolderOf } from "./repository.ts";
import { readSmallText } from "./small-text.ts";

/** Files may include each other in a circle. */
const MAX_CONFIG_FILES = 32;

/** A value without its quotes, escapes and comment. */
function unquoted(written: string): string {
  const value = /^(?:"(?:\\.|[^"\\])*"|\\.|[^"\\#;])*/.exec(written)?.[0] ?? "";
  return value.trim().replace(/\\.|"/g, (mark: string): string => mark.slice(1));
}

/** The last value of a setting in the given files and those that they include. The strongest file comes last. */
function settingIn(fs: FileSystem, files: string[], home: string, wanted: string): string | undefined {
  let found: string | undefined;
  let budget = MAX_CONFIG_FILES;
  const read = (file: string): void => {
    let section = "";
    for (const line of (budget-- > 0 ? (readSmallText(fs, file) ?? "") : "").split("\n")) {
      const header = /^\s*\[([^\]]*)\]/.exec(line);
      if (header) section = header[1].trim().toLowerCase();
      const equals = line.indexOf("=");
      const key = `${section}.${line
        .slice(header?.[0].length ?? 0, Math.max(0, equals))
        .trim()
        .toLowerCase()}`;
      if (key === wanted) found = unquoted(line.slice(equals + 1));
      if (key === "include.path") read(absolutePath(unquoted(line.slice(equals + 1)), dirname(file), home));
    }
  };
  for (const file of files) read(file);
  return found;
}

/** The folder with a repository's settings, which a worktree or a submodule has elsewhere. */
export function commonFolderOf(fs: FileSystem, top: string): string {
  const own = gitFolderOf(fs, top);
  return resolve(own, readSmallText(fs, join(own, "commondir"))?.trim() ?? ".");
}

function usersFolder(home: string): string {
  return join(process.env.XDG_CONFIG_HOME || join(home, ".config"), "git");
}

/** `top` is the top of a working tree, and `key` is in lower case. */
function gitSettingOf(fs: FileSystem, top: string, home: string, key: string): string | undefined {
  const { GIT_CONFIG_GLOBAL } = process.env;
  const users = GIT_CONFIG_GLOBAL ? [GIT_CONFIG_GLOBAL] : [join(usersFolder(home), "config"), join(home, ".gitconfig")];
  const own = [join(commonFolderOf(fs, top), "config"), join(gitFolderOf(fs, top), "config.worktree")];
  return settingIn(fs, ["/etc/gitconfig", ...users, ...own], home, key);
}

export function hooksFolderOf(fs: FileSystem, top: string, home: string): string {
  return absolutePath(
    gitSettingOf(fs, top, home, "core.hookspath") ?? join(commonFolderOf(fs, top), "hooks"),
    top,
    home,
  );
}

/** The user's global ignore file, and then the repository's own. */
export function excludeFilesOf(fs: FileSystem, top: string, home: string): string[] {
  const named = gitSettingOf(fs, top, home, "core.excludesfile") ?? join(usersFolder(home), "ignore");
  return [absolutePath(named, top, home), join(commonFolderOf(fs, top), "info/exclude")];
}
