// Whether git or cvs would do no more than read in a checkout. A checkout may come from anyone, and its own settings
// can name programs for them to run: a file system monitor, a filter, a pager, a remote shell. So only the settings on
// a list pass. The user's own settings and environment are their choice.

import { dirname, join, resolve } from "node:path";
import { decodeUtf8 } from "tsc2c:bytes";
import type { FileSystem } from "../files/file-system.ts";
import { commonFolderOf, hooksFolderOf } from "../files/git-config.ts";
import { readGitIndex } from "../files/git-index.ts";
import { foldersUpFrom, isInside } from "../files/paths.ts";
import { gitFolderOf } from "../files/repository.ts";
import { readSmallText } from "../files/small-text.ts";
import { listIfPossible, statIfPossible, walkWide } from "../files/wide-walk.ts";
import type { Places } from "./file-policy.ts";

const MAX_CONFIG_BYTES = 256 * 1024;
const MAX_SUBMODULE_DEPTH = 4;
const MAX_NAMES = 50_000;
const SECTION = /^\[([\w.-]+)(?: "[^"\\]*")?\]$/;
const ENTRY = /^([a-z][\w-]*)\s*(?:=\s*(.*))?$/i;
const HARMLESS_SETTING =
  /^((branch|user|submodule|pull|push|fetch|gui|init|color|alias|commit|rerere|gc|advice)\..*|remote\.((push)?url|fetch|tagopt|prune|gh-resolved)|lfs\.(repositoryformatversion|access|locksverify)|extensions\.worktreeconfig|core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|quotepath|hookspath))$/;
/** With one of these, git would look somewhere other than we have. */
const GIT_PLACES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

function exists(fs: FileSystem, folder: string, name: string): boolean {
  return statIfPossible(fs, join(folder, name)) !== undefined;
}

/** The first thing in a repository's file of settings that is not known to be harmless. */
function oddSettingIn(fs: FileSystem, file: string, root: string): string | undefined {
  const info = fs.stat(file);
  if (info === undefined) return undefined;
  if (info.kind !== "file" || info.size > MAX_CONFIG_BYTES) return "settings that cannot be read";
  const source = decodeUtf8(fs.read(file));
  // To git, a lone carriage return ends no line.
  if (/\r(?!\n)/.test(source)) return "settings that cannot be read";
  let section = "";
  for (const line of source.split("\n")) {
    const text = line.trim();
    if (text === "" || text[0] === "#" || text[0] === ";") continue;
    const header = SECTION.exec(text);
    if (header) section = header[1].toLowerCase();
    if (header) continue;
    const entry = text.endsWith("\\") ? null : ENTRY.exec(text);
    if (entry === null) return "settings that cannot be read";
    const key = `${section}.${entry[1].toLowerCase()}`;
    // A submodule names its own folder.
    const isOwnTree = key === "core.worktree" && resolve(dirname(file), entry[2] ?? "") === root;
    // Escapes or %(prefix) in it could make git look for hooks where we do not.
    const isOddPath = key === "core.hookspath" && !/^[\w./~ -]+$/.test(entry[2] ?? "");
    if (isOddPath || (!isOwnTree && !HARMLESS_SETTING.test(key))) return `the setting ${key}`;
  }
  return undefined;
}

function oddityOf(places: Places, root: string, depth: number): string | undefined {
  const { fs, home } = places;
  const own = gitFolderOf(fs, root);
  const common = commonFolderOf(fs, root);
  // Git would pass over a broken repository, and use one further up.
  const isWhole = /^(ref: refs\/|[\da-f]{40}\s*$)/.test(readSmallText(fs, join(own, "HEAD")) ?? "");
  if (!isWhole || !exists(fs, common, "objects") || !exists(fs, common, "refs")) return "files missing";
  const setting =
    oddSettingIn(fs, join(common, "config"), root) ?? oddSettingIn(fs, join(own, "config.worktree"), root);
  if (setting !== undefined) return setting;
  // `git status` and `git diff` refresh the index.
  if (exists(fs, hooksFolderOf(fs, root, home), "post-index-change")) return "a post-index-change hook";
  if (!exists(fs, own, "index")) return undefined;
  const isSplit = listIfPossible(fs, own).some(({ name }) => name.startsWith("sharedindex."));
  const index = isSplit ? undefined : readGitIndex(fs, root);
  if (index === undefined) return "an index that codeosx cannot read";
  for (const { path, isSubmodule } of index.files) {
    if (!isSubmodule || !exists(fs, path, ".git")) continue;
    const inner = depth < MAX_SUBMODULE_DEPTH ? oddityOf(places, path, depth + 1) : "more submodules";
    if (inner !== undefined) return `a submodule with ${inner}`;
  }
  return undefined;
}

/** Why git might run a program in a real folder, as a sentence. Undefined if it would not. */
export function doubtAboutGit(places: Places, folder: string): string | undefined {
  const { fs } = places;
  const variable = GIT_PLACES.find((name) => process.env[name] !== undefined);
  if (variable !== undefined) return `${variable} is set.`;
  for (const each of foldersUpFrom(folder)) {
    if (exists(fs, each, ".git")) {
      const oddity = oddityOf(places, each, 0);
      return oddity && `The repository has ${oddity}, so git might run a program.`;
    }
    // Its settings would be ordinary files, which the model may write.
    if (exists(fs, each, "HEAD")) return `Git may take ${each} for a bare repository.`;
  }
  return undefined;
}

/** A local repository outside the workspace, or a server that the user has named or logged in to. */
function isUsersRoot({ fs, workspace, home }: Places, root: string): boolean {
  const local = /^(?::local:)?(\/.*)$/.exec(root)?.[1];
  if (local !== undefined) return !isInside(fs.realPath(local), workspace);
  if (root === process.env.CVSROOT) return true;
  if (!root.startsWith(":pserver:")) return false;
  const logins = (readSmallText(fs, join(home, ".cvspass")) ?? "").split(/\s+/);
  return logins.includes(root) || logins.includes(root.replace(":/", ":2401/"));
}

/** The same for cvs. Each folder of a checkout names its own repository, and with it the program that leads there. */
export function doubtAboutCvs(places: Places, paths: string[]): string | undefined {
  const { fs, workspace } = places;
  if (!paths.every((path) => isInside(fs.realPath(path), workspace))) return "Its checkout is outside the workspace.";
  const roots = new Set<string>();
  const isWhole = walkWide(fs, workspace, MAX_NAMES, (path, { name, kind }) => {
    const isOwn = name.toUpperCase() === "CVS";
    if (isOwn && exists(fs, path, "Root")) roots.add((readSmallText(fs, join(path, "Root")) ?? "").trimEnd());
    return kind === "directory" && name !== ".git";
  });
  if (!isWhole) return "The checkout has too many files to check.";
  const odd = [...roots].find((root) => !isUsersRoot(places, root));
  return odd === undefined ? undefined : `The checkout names the repository ${odd}, so cvs might run a program.`;
}
