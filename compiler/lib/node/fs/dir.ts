import { SystemError } from "../../system/errors.ts";
import { refuseNameEncoding } from "../unsupported-option.ts";
import { type ListOptions, listEntries, unsortedEntriesOf } from "./directories.ts";
import { type Answer, answer, callBack, later } from "./later.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import type { Dirent } from "./stats.ts";

/** The entries in the file system's own order. All are read at once, so it holds no descriptor. */
export class Dir {
  readonly path: string;
  private entries: Dirent[] | undefined;
  private next = 0;

  constructor(path: string, entries: Dirent[]) {
    this.path = path;
    this.entries = entries;
  }

  readSync(): Dirent | null {
    const entries = this.openEntries();
    return this.next < entries.length ? entries[this.next++] : null;
  }

  closeSync(): void {
    this.openEntries();
    this.entries = undefined;
  }

  read(callback?: Answer<Dirent | null>): unknown {
    const work = (): Dirent | null => this.readSync();
    return callback === undefined ? later(work) : answer(undefined, callback, work);
  }

  close(callback?: Answer): unknown {
    const work = (): void => this.closeSync();
    return callback === undefined ? later(work) : callBack(callback, work);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Dirent, void> {
    try {
      for (let entry = this.readSync(); entry !== null; entry = this.readSync()) yield entry;
    } finally {
      this.entries = undefined;
    }
  }

  private openEntries(): Dirent[] {
    if (this.entries === undefined) throw new SystemError("ERR_DIR_CLOSED", "Directory handle was closed");
    return this.entries;
  }
}

export function opendirSync(path: PathLike, options?: ListOptions): Dir {
  refuseNameEncoding(options);
  const folder = pathOf(path);
  return new Dir(folder, options?.recursive ? listEntries(folder, true) : unsortedEntriesOf(folder, true, "opendir"));
}
