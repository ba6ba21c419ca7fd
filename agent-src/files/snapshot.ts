// The size, time and identity of files, taken to find out later which of them have changed. Taking one costs a bounded
// time: folders are covered from the top down until that is spent, and a comparison looks at the same ones again.

import type { FileInfo, FileSystem } from "./file-system.ts";
import { listIfPossible } from "./wide-walk.ts";

/** This many names are covered on any machine. A faster one covers more in the same time. */
const MIN_NAMES = 1000;
const MAX_NAMES = 20_000;
const BUDGET_MS = 100;
const MAX_NAMES_IN_FOLDER = 2000;
const VERSION_CONTROL = /^(\.git|\.svn|\.hg|\.bzr|CVS)$/;
/** Such a folder counts as one file, which changes when a package is added or removed. */
const PACKAGES = /^(node_modules|\.venv|venv|__pycache__)$/;
const NOISE = /^(\.DS_Store|\.codeosx-.*)$/;
const FOLDER = "folder";
export const NO_FILE = "";

export function stampOf(info: FileInfo | undefined): string {
  return info === undefined ? NO_FILE : `${info.size} ${info.modifiedMs} ${info.identity}`;
}

export class Snapshot {
  /** The folders of which a part was not covered. */
  readonly cut = new Set<string>();
  private readonly stamps = new Map<string, string>();
  private readonly listed = new Set<string>();

  constructor(
    private readonly fs: FileSystem,
    private readonly mayEnter: (folder: string) => boolean,
  ) {}

  /** Undefined for a file that cannot be looked at. */
  infoOf(path: string): FileInfo | undefined {
    try {
      return this.fs.stat(path);
    } catch {
      return undefined;
    }
  }

  /** Takes a path as it is now. Returns its stamp until now, unless that is the same or was not known. */
  update(path: string, info: FileInfo | undefined): string | undefined {
    const isFolder = info?.kind === "directory" && !PACKAGES.test(path.slice(path.lastIndexOf("/") + 1));
    return this.setStamp(path, isFolder ? FOLDER : stampOf(info));
  }

  /** Covers what is below a folder. `visit` gets each file, with its earlier stamp if it has changed. */
  cover(root: string, visit: (path: string, earlier: string | undefined) => void): void {
    const started = performance.now();
    const folders = [root];
    let count = 0;
    for (const folder of folders) {
      const isSpent = count >= MAX_NAMES || (count >= MIN_NAMES && performance.now() - started > BUDGET_MS);
      const entries = isSpent ? undefined : this.read(folder, false, folders, visit);
      if (entries === undefined) this.cut.add(root);
      count += entries?.length ?? 0;
    }
  }

  /** Calls `report` for each file that has changed, with its earlier stamp, and takes them all as they are now. */
  compare(report: (path: string, earlier: string) => void): void {
    const visit = (path: string, earlier: string | undefined): void => {
      if (earlier !== undefined) report(path, earlier);
    };
    const unmet = new Set(this.stamps.keys());
    const folders = [...this.listed];
    const limit = unmet.size + MIN_NAMES;
    for (const folder of folders) {
      const paths =
        this.stamps.size < limit || this.listed.has(folder) ? this.read(folder, true, folders, visit) : undefined;
      if (paths === undefined) this.cut.add(folder);
      for (const path of paths ?? []) unmet.delete(path);
    }
    for (const path of unmet) visit(path, this.update(path, this.infoOf(path)));
  }

  private setStamp(path: string, stamp: string, isNewIfUnknown = false): string | undefined {
    const isCovered = isNewIfUnknown || this.listed.has(path.slice(0, path.lastIndexOf("/")) || "/");
    const earlier = this.stamps.get(path) ?? (isCovered ? NO_FILE : stamp);
    this.stamps.set(path, stamp);
    // The files in a folder speak for it.
    const [before, after] = [earlier, stamp].map((each) => (each === FOLDER ? NO_FILE : each));
    return before === after ? undefined : before;
  }

  /** Returns the folder's paths, unless it has too many. When comparing, only new folders are added to `folders`. */
  private read(
    folder: string,
    isComparing: boolean,
    folders: string[],
    visit: (path: string, earlier: string | undefined) => void,
  ): string[] | undefined {
    const entries = listIfPossible(this.fs, folder).filter(
      ({ name }) => !VERSION_CONTROL.test(name) && !NOISE.test(name),
    );
    if (entries.length > MAX_NAMES_IN_FOLDER) return undefined;
    const paths = entries.map(({ name }) => `${folder === "/" ? "" : folder}/${name}`);
    entries.forEach(({ name, kind }, i) => {
      const path = paths[i];
      const isFolder = kind === "directory" && !PACKAGES.test(name);
      const isToEnter = isFolder && !(isComparing && this.stamps.get(path) === FOLDER);
      if (isToEnter && this.mayEnter(path)) folders.push(path);
      const stamp = isFolder ? FOLDER : kind === "link" || kind === "other" ? kind : stampOf(this.infoOf(path));
      const earlier = this.setStamp(path, stamp, isComparing);
      if (!isFolder || earlier !== undefined) visit(path, earlier);
    });
    this.listed.add(folder);
    return paths;
  }
}
