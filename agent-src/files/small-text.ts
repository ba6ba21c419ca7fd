import { formatBytes, withLineFeeds } from "../text/format.ts";
import { hasUtf16Mark } from "./encoding.ts";
import type { FileSystem } from "./file-system.ts";

const MAX_SMALL_BYTES = 1024 * 1024;

/** Reads a file of settings or instructions: UTF-8, with or without a BOM, and any line ends. Errors name the cause. */
export function readSettingsText(fs: FileSystem, path: string, maxBytes = MAX_SMALL_BYTES): string {
  const info = fs.stat(path);
  if (info !== undefined && info.kind !== "file") throw new Error("it is not a regular file");
  if (info !== undefined && info.size > maxBytes) throw new Error(`it is larger than ${formatBytes(maxBytes)}`);
  const bytes = fs.read(path);
  if (hasUtf16Mark(bytes)) throw new Error("it is UTF-16; save it as UTF-8");
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 (MacRoman, perhaps); save it as UTF-8");
  }
  if (text.startsWith("{\\rtf")) throw new Error("it is rich text; save it as plain text");
  return withLineFeeds(text);
}

/** Reads a file that only gives hints, such as `.gitignore`. Undefined if it is missing or cannot be read. */
export function readSmallText(fs: FileSystem, path: string): string | undefined {
  try {
    const info = fs.stat(path);
    if (info?.kind !== "file" || info.size > MAX_SMALL_BYTES) return undefined;
    return withLineFeeds(new TextDecoder().decode(fs.read(path)));
  } catch {
    return undefined;
  }
}
