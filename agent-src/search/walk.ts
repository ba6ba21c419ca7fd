import type { DirectoryEntry, EntryKind } from "../files/file-system.ts";
import type { App } from "../loop/app.ts";
import type { Glob } from "./glob.ts";
import {
  CVS_IGNORE,
  GIT_IGNORE,
  type IgnoreRule,
  inheritedRules,
  isIgnored,
  readCvsIgnore,
  readGitIgnore,
} from "./ignore.ts";

const VERSION_CONTROL = [".git", ".svn", ".hg", ".bzr", "CVS"];

interface Level {
  /** With a slash at its end. */
  prefix: string;
  entries: DirectoryEntry[];
  next: number;
  /** The rules that go on to subfolders, and all that apply here. */
  inherited: readonly IgnoreRule[];
  rules: readonly IgnoreRule[];
}

/** Goes through the files below an approved folder in order of name. Links to folders are not followed. */
export class Walk {
  /** How many files and folders were private or unreadable. */
  skipped = 0;
  private readonly levels: Level[] = [];
  private readonly mustSkip: (path: string) => boolean;
  private readonly rootLength: number;

  constructor(
    private readonly app: App,
    root: string,
    private readonly glob: Glob | undefined,
  ) {
    this.mustSkip = app.gate.searchFilter(root);
    this.rootLength = root === "/" ? 1 : root.length + 1;
    this.enter(root, inheritedRules(app.fs, root, app.workspace));
  }

  get isDone(): boolean {
    return this.levels.length === 0;
  }

  /** Takes one small step, and gives a path if that reached a file that matches. */
  step(): string | undefined {
    const level = this.levels[this.levels.length - 1];
    if (level.next === level.entries.length) {
      this.levels.pop();
      return undefined;
    }
    const { name, kind } = level.entries[level.next++];
    const isFolder = kind === "directory";
    if (kind === "other" || name.startsWith("._") || VERSION_CONTROL.includes(name)) return undefined;
    const path = level.prefix + name;
    if (this.glob) {
      const relative = path.slice(this.rootLength);
      if (!(isFolder ? this.glob.mayMatchBelow(relative) : this.glob.matches(relative, name))) return undefined;
    }
    if (isIgnored(level.rules, path, name, isFolder)) return undefined;
    if (kind === "file" && !this.mustSkip(path)) return path;
    try {
      if (this.mustSkip(path) || (kind === "link" && this.mustSkip(this.app.fs.realPath(path)))) this.skipped++;
      else if (isFolder) this.enter(path, level.inherited);
      else if (this.app.fs.stat(path)?.kind === "file") return path;
    } catch {
      this.skipped++;
    }
    return undefined;
  }

  /** Most names fail a glob, and dropping them first saves sorting them. */
  private isWanted(name: string, kind: EntryKind): boolean {
    if (this.glob === undefined || kind === "directory" || name === GIT_IGNORE || name === CVS_IGNORE) return true;
    return this.glob.mayMatchName(name);
  }

  private enter(folder: string, above: readonly IgnoreRule[]): void {
    const { fs } = this.app;
    const entries = fs.list(folder, (name, kind) => this.isWanted(name, kind));
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const inherited = has(GIT_IGNORE) ? above.concat(readGitIgnore(fs, folder)) : above;
    const rules = has(CVS_IGNORE) ? inherited.concat(readCvsIgnore(fs, folder)) : inherited;
    this.levels.push({ prefix: folder === "/" ? folder : `${folder}/`, entries, next: 0, inherited, rules });
  }
}
