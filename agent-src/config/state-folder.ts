import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../errors.ts";

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;
const OTHERS = 0o077;

/** `~/.codeosx`, which only its owner may read. */
export class StateFolder {
  readonly path: string;

  constructor(home: string) {
    this.path = join(home, ".codeosx");
  }

  file(name: string): string {
    return join(this.path, name);
  }

  /** Creates the folder, and tightens looser modes on it and on what it holds. */
  prepare(): void {
    try {
      mkdirSync(this.path, { recursive: true, mode: PRIVATE_FOLDER });
      if (statSync(this.path).mode & OTHERS) chmodSync(this.path, PRIVATE_FOLDER);
      for (const name of readdirSync(this.path)) {
        // Another codeosx may remove its journal at any moment.
        const stats = lstatSync(this.file(name), { throwIfNoEntry: false });
        if (stats?.isFile() && stats.mode & OTHERS) chmodSync(this.file(name), stats.mode & PRIVATE_FOLDER);
      }
    } catch (error) {
      throw new Error(`Cannot use ${this.path}: ${messageOf(error)}. Make it writable, or set HOME to another folder.`);
    }
  }
}
