// Finds changes to files by comparing listings.

import { now } from "../../events/clock.ts";
import { Timeout } from "../../events/loop.ts";
import { basename } from "../path.ts";
import { namesIfAny } from "./directories.ts";
import { type Stats, statsOrZeros } from "./stats.ts";

const SHORTEST_PAUSE = 200;
/** A large tree is looked at less often, so that looking takes at most a tenth of the time. */
const PAUSE_PER_WORK = 9;

export type Change = (kind: "rename" | "change", name: string) => void;

export interface Scope {
  /** Absolute. */
  path: string;
  isFolder: boolean;
  isRecursive: boolean;
}

interface Mark {
  inode: number;
  /** Made of what a write or a change of mode alters. */
  stamp: string;
}

function markOf(stats: Stats): Mark {
  // A folder's times move with its entries, which are reported by themselves or are out of scope.
  const stamp = stats.isDirectory() ? `${stats.mode}` : `${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  return { inode: stats.ino, stamp };
}

function marksOf({ path, isFolder, isRecursive }: Scope): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  const prefixes = isFolder ? [""] : [];
  const own = statsOrZeros(path);
  if (!isFolder && own.mode !== 0) marks.set(basename(path), markOf(own));
  for (const prefix of prefixes) {
    for (const name of namesIfAny(`${path}/${prefix}`)) {
      const stats = statsOrZeros(`${path}/${prefix}${name}`, false);
      if (stats.mode !== 0) marks.set(prefix + name, markOf(stats));
      if (isRecursive && stats.isDirectory()) prefixes.push(`${prefix}${name}/`);
    }
  }
  return marks;
}

export class Poller {
  private readonly scope: Scope;
  private readonly tell: Change;
  private marks: Map<string, Mark>;
  private timer: Timeout;

  constructor(scope: Scope, tell: Change) {
    this.scope = scope;
    this.tell = tell;
    this.marks = marksOf(scope);
    this.timer = new Timeout(() => this.look(), SHORTEST_PAUSE);
  }

  keepAlive(on: boolean): void {
    if (on) this.timer.ref();
    else this.timer.unref();
  }

  close(): void {
    this.timer.close();
  }

  private look(): void {
    const [started, before, isKeptAlive] = [now(), this.marks, this.timer.hasRef()];
    const after = marksOf(this.scope);
    this.marks = after;
    this.timer = new Timeout(() => this.look(), Math.max(SHORTEST_PAUSE, (now() - started) * PAUSE_PER_WORK));
    this.keepAlive(isKeptAlive);
    for (const name of before.keys()) if (!after.has(name)) this.tell("rename", name);
    for (const [name, { inode, stamp }] of after) {
      const old = before.get(name);
      if (old?.inode !== inode) this.tell("rename", name);
      else if (old.stamp !== stamp) this.tell("change", name);
    }
  }
}
