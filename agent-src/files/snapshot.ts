// The size, time and identity of files, taken to find out later which of them have changed. Taking one costs a bounded
// time: folders are covered from the top down until that is spent, and a comparison looks at the same ones again.

import type { EntryKind, FileInfo, FileSystem } from "./file-system.ts";
import { VERSION_CONTROL } from "./repository.ts";
import { listIfPossible, statIfPossible } from "./wide-walk.ts";

/** This many names are covered on any machine. A faster one covers more in the same time. */
const MIN_NAMES = 1000;
const MAX_NAMES = 20_000;
const BUDGET_MS = 100;
const MAX_NAMES_IN_FOLDER = 2000;
/** Such a folder counts as one file, which changes when a package is added or removed. */
const PACKAGES = /^(node_modules|\.venv|venv|__pycache__)$/;
const NOISE = /^(\.DS_Store|\.codeosx-.*)$/;
const FOLDER = "folder";
export const NO_FILE = "";

/** The stamps of two files that are equal but for this ending have the same contents. */
export function withoutMode(stamp: string): string {
  return stamp.replace(/ mode \d+$/, "");
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Of a version-control folder, only whether it is there is noticed. */
function isOpaque(name: string): boolean {
  return PACKAGES.test(name) || VERSION_CONTROL.includes(name);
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
    return statIfPossible(this.fs, path);
  }

  /** Takes a path as it is now. Returns its stamp until now, unless that is the same or was not known. */
  update(path: string): string | undefined {
    return this.setStamp(path, this.stampOf(path, undefined));
  }

  /** `kind` is what a listing said of it. */
  stampOf(path: string, kind: EntryKind | undefined): string {
    const name = nameOf(path);
    if (kind === "directory" && !isOpaque(name)) return FOLDER;
    const target = kind === undefined || kind === "link" ? this.fs.linkTarget(path) : undefined;
    if (target !== undefined) return `link to ${target}`;
    const info = this.infoOf(path);
    if (info === undefined) return NO_FILE;
    if (info.kind === "directory" && !PACKAGES.test(name)) return VERSION_CONTROL.includes(name) ? name : FOLDER;
    return `${info.size} ${info.modifiedMs} ${info.identity} mode ${info.mode}`;
  }

  /** Covers what is below a folder. `visit` gets each file, with its earlier stamp if it has changed. */
  cover(root: string, visit: (path: string, earlier: string | undefined) => void): void {
    const started = performance.now();
    const folders = isOpaque(nameOf(root)) ? [] : [root];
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
    for (const path of unmet) visit(path, this.update(path));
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
    const entries = listIfPossible(this.fs, folder).filter(({ name }) => !NOISE.test(name));
    if (entries.length > MAX_NAMES_IN_FOLDER) return undefined;
    const paths = entries.map(({ name }) => `${folder === "/" ? "" : folder}/${name}`);
    entries.forEach(({ name, kind }, i) => {
      const path = paths[i];
      const isFolder = kind === "directory" && !isOpaque(name);
      const isToEnter = isFolder && !(isComparing && this.stamps.get(path) === FOLDER);
      if (isToEnter && this.mayEnter(path)) folders.push(path);
      const earlier = this.setStamp(path, this.stampOf(path, kind), isComparing);
      if (!isFolder || earlier !== undefined) visit(path, earlier);
    });
    this.listed.add(folder);
    return paths;
  }
}
