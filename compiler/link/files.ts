import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { hashOf } from "./cache.ts";

/** The files at any depth whose names match, in an order that is the same on every machine. */
export function filesUnder(folder: string, pattern = /./): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path, pattern) : pattern.test(entry.name) ? [path] : [];
    });
}

/** A hash of the names and contents of those files, wherever the folder is. */
export function hashOfFolder(folder: string, pattern?: RegExp): string {
  return hashOf(...filesUnder(folder, pattern).flatMap((file) => [relative(folder, file), readFileSync(file)]));
}
