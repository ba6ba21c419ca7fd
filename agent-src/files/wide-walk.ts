import type { DirectoryEntry, FileInfo, FileSystem } from "./file-system.ts";

/**
 * Visits what is below a folder, the nearest first, and enters the folders for which `visit` returns true. Links are
 * not followed, and what cannot be read is passed over. Returns false if it stopped after `limit` names.
 */
export function walkWide(
  fs: FileSystem,
  root: string,
  limit: number,
  visit: (path: string, entry: DirectoryEntry) => boolean,
): boolean {
  const folders = [root];
  let count = 0;
  for (const folder of folders) {
    for (const entry of listIfPossible(fs, folder)) {
      if (++count > limit) return false;
      const path = `${folder === "/" ? "" : folder}/${entry.name}`;
      try {
        if (visit(path, entry) && entry.kind === "directory") folders.push(path);
      } catch {
        // Such as a loop of links.
      }
    }
  }
  return true;
}

export function listIfPossible(fs: FileSystem, folder: string): DirectoryEntry[] {
  try {
    return fs.list(folder);
  } catch {
    return [];
  }
}

export function statIfPossible(fs: FileSystem, path: string): FileInfo | undefined {
  try {
    return fs.stat(path);
  } catch {
    return undefined;
  }
}
