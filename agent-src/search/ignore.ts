import { join } from "node:path";
import type { FileSystem } from "../files/file-system.ts";
import { foldersUpFrom, isInside } from "../files/paths.ts";
import { readSmallText } from "../files/small-text.ts";
import { Glob } from "./glob.ts";

export const GIT_IGNORE = ".gitignore";
export const CVS_IGNORE = ".cvsignore";
const MAX_RULE_LENGTH = 1024;

export interface IgnoreRule {
  /** The length of the path, with its slash, of the folder that the rule's own paths start from. */
  baseLength: number;
  glob: Glob;
  isNegated: boolean;
  isForFolders: boolean;
}

function ruleOf(folder: string, pattern: string, isNegated: boolean): IgnoreRule {
  const isForFolders = pattern.endsWith("/");
  const glob = new Glob(isForFolders ? pattern.slice(0, -1) : pattern, false);
  return { baseLength: folder === "/" ? 1 : folder.length + 1, glob, isNegated, isForFolders };
}

export function readGitIgnore(fs: FileSystem, folder: string, name = GIT_IGNORE): IgnoreRule[] {
  const rules: IgnoreRule[] = [];
  for (const line of (readSmallText(fs, join(folder, name)) ?? "").split("\n")) {
    const pattern = line.endsWith("\\ ") ? line : line.trimEnd();
    if (pattern === "" || pattern.startsWith("#") || pattern.length > MAX_RULE_LENGTH) continue;
    rules.push(pattern.startsWith("!") ? ruleOf(folder, pattern.slice(1), true) : ruleOf(folder, pattern, false));
  }
  return rules;
}

/** These rules are for their own folder only. A lone "!" clears those before it. */
export function readCvsIgnore(fs: FileSystem, folder: string): IgnoreRule[] {
  const words = (readSmallText(fs, join(folder, CVS_IGNORE)) ?? "").split(/\s+/);
  const patterns = words.slice(words.lastIndexOf("!") + 1).filter((word) => word && word.length <= MAX_RULE_LENGTH);
  return patterns.map((pattern) => ruleOf(folder, pattern, false));
}

/** The rules that reach `root` from above: from as far up as its repository goes, or else the workspace. */
export function inheritedRules(fs: FileSystem, root: string, workspace: string): IgnoreRule[] {
  const folders = foldersUpFrom(root);
  const repository = folders.find((folder) => fs.stat(join(folder, ".git")) !== undefined);
  const top = repository ?? (isInside(root, workspace) ? workspace : root);
  const above = folders.slice(1, folders.indexOf(top) + 1).reverse();
  const rules = repository ? readGitIgnore(fs, repository, ".git/info/exclude") : [];
  return rules.concat(above.flatMap((folder) => readGitIgnore(fs, folder)));
}

/** The last rule that matches decides. */
export function isIgnored(rules: readonly IgnoreRule[], path: string, name: string, isFolder: boolean): boolean {
  for (let i = rules.length - 1; i >= 0; i--) {
    const rule = rules[i];
    if ((isFolder || !rule.isForFolders) && rule.glob.matches(path.slice(rule.baseLength), name))
      return !rule.isNegated;
  }
  return false;
}
