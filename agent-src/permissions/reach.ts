// The files that a program would go through below a folder that it is given.

import { basename, dirname } from "node:path";
import type { FileSystem } from "../files/file-system.ts";
import { type GitIndex, readGitIndex } from "../files/git-index.ts";
import { type IgnoreRule, inheritedRules, isIgnored, readGitIgnore } from "../files/ignore.ts";
import { foldersUpFrom, isInside, shownPath } from "../files/paths.ts";
import { readSmallText } from "../files/small-text.ts";
import { walkWide } from "../files/wide-walk.ts";
import { Glob } from "../text/glob.ts";
import type { NamedPath } from "./command-survey.ts";
import type { Descent } from "./operands.ts";

const MAX_NAMES = 50_000;

function globsOf(patterns: string[]): Glob[] {
  return patterns.map((pattern) => new Glob(pattern));
}

export class Reach {
  readonly root: string;
  /** `visit` met a link to a folder elsewhere, which some programs follow. */
  hasWayOut = false;
  private readonly index: GitIndex | undefined;
  private readonly ignored: IgnoreRule[] = [];
  private readonly includes: Glob[];
  private readonly excludedFiles: Glob[];
  private readonly excludedFolders: Glob[];

  constructor(
    private readonly fs: FileSystem,
    { path, word }: NamedPath,
    private readonly descent: Descent,
    workspace: string,
    home: string,
  ) {
    const { scope } = descent;
    this.index = scope === "all" || scope === "entered" ? undefined : readGitIndex(fs, path);
    // Without a path, git shows the changes of the whole repository.
    const isOfChanges = scope === "modified" || scope === "history" || scope === "unignored";
    this.root = this.index && word === "" && isOfChanges ? this.index.root : path;
    if (scope === "unignored" || (this.index && scope === "visible"))
      this.ignored = [...inheritedRules(fs, this.root, workspace, home), ...readGitIgnore(fs, this.root)];
    this.includes = globsOf(descent.includes);
    this.excludedFiles = globsOf(descent.excludedFiles);
    this.excludedFolders = globsOf(descent.excludedFolders);
  }

  /** Reports each path that is suspect, with where it really leads. Returns false if there were too many to look at. */
  visit(
    isSuspect: (path: string) => boolean,
    followsLinks: boolean,
    report: (path: string, real: string) => void,
  ): boolean {
    const { fs, root, index } = this;
    const { scope } = this.descent;
    if (scope === "modified" || scope === "history" || scope === "unignored" || (scope === "tracked" && index)) {
      for (const { path, size, modifiedSeconds } of index?.files ?? []) {
        if (!isInside(path, root) || !isSuspect(path) || this.fits(this.excludedFiles, path)) continue;
        if (
          foldersUpFrom(path).some((folder) => folder.length > root.length && this.fits(this.excludedFolders, folder))
        )
          continue;
        const info = fs.stat(path);
        const isSame = info?.size === size && Math.floor(info.modifiedMs / 1000) === modifiedSeconds;
        if (scope !== "modified" || !isSame) report(path, path);
      }
      if (scope !== "unignored") return true;
    }
    return walkWide(fs, root, MAX_NAMES, (path, { name, kind }) => {
      const isFolder = kind === "directory";
      if ((scope === "visible" && name[0] === ".") || isIgnored(this.ignored, path, name, isFolder)) return false;
      if (this.fits(isFolder ? this.excludedFolders : this.excludedFiles, path)) return false;
      const real = kind === "link" && followsLinks ? fs.realPath(path) : path;
      const isIncluded = this.includes.length === 0 || this.fits(this.includes, path);
      const isUsed = isIncluded && (isSuspect(path) || (real !== path && isSuspect(real)));
      if (isUsed && (scope !== "entered" || this.isEntered(path))) report(path, real);
      if (real !== path && !isInside(real, root) && fs.stat(real)?.kind === "directory") this.hasWayOut = true;
      return name !== ".git";
    });
  }

  private isEntered(path: string): boolean {
    const entries = (name: string): string => readSmallText(this.fs, `${dirname(path)}/CVS/${name}`) ?? "";
    return (entries("Entries") + entries("Entries.Log")).includes(`/${basename(path)}/`);
  }

  private fits(globs: Glob[], path: string): boolean {
    return globs.some((glob) => glob.matches(shownPath(path, this.descent.base), basename(path)));
  }
}
