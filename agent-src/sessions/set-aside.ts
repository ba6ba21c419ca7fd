// A file that changed while a command ran may have been saved by the user. /undo keeps a copy of what it overwrites.

import { mkdirSync, readdirSync, statSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { PRIVATE_FILE, PRIVATE_FOLDER, type StateFolder } from "../config/state-folder.ts";
import { writeDurably } from "../files/drafts.ts";
import { hashOf } from "../text/hash.ts";

const KEPT_MS = 30 * 86_400_000;
const MAX_NAME_LENGTH = 60;

/** Returns the folder of the copy. */
export function setAside(stateFolder: StateFolder, path: string, contents: Uint8Array): string {
  const folder = stateFolder.file("undone");
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  for (const old of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(old).mtimeMs > KEPT_MS) unlinkSync(old);
  }
  const name = `${hashOf(contents).slice(0, 8)}-${basename(path).slice(-MAX_NAME_LENGTH)}`;
  writeDurably(join(folder, name), "w", PRIVATE_FILE, contents);
  return folder;
}
