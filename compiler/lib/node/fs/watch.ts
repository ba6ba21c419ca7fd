// `watch` and `watchFile`. Linux tells of changes. Elsewhere they are found by polling.

import { nextTick } from "../../core/microtasks.ts";
import { AbortError, type AbortSignal } from "../../events/abort.ts";
import { EventEmitter } from "../../events/emitter.ts";
import { Timeout } from "../../events/loop.ts";
import { check, checkRange } from "../../system/errors.ts";
import { ts_has_notices } from "../../system/native/notices.ts";
import { on } from "../events.ts";
import { resolve } from "../path.ts";
import { refuseNameEncoding } from "../unsupported-option.ts";
import { checkFunction } from "../util/arguments.ts";
import { S_IFDIR } from "./constants.ts";
import { Notices } from "./notices.ts";
import { type PathLike, pathOf } from "./path-like.ts";
import { type Change, Poller } from "./polling.ts";
import { kindOf, type Stats, statsOrZeros } from "./stats.ts";

const USUAL_INTERVAL = 5007;

export interface WatchOptions {
  persistent?: boolean;
  recursive?: boolean;
  encoding?: string;
  signal?: AbortSignal;
}

export class FSWatcher extends EventEmitter {
  /** Undefined once closed. */
  private finder: Notices | Poller | undefined;

  constructor(path: string, { persistent, recursive, signal }: WatchOptions) {
    super();
    const isFolder = check(kindOf(path, true), "watch", path) === S_IFDIR;
    const tell: Change = (kind, name) => void (this.finder && this.emit("change", kind, name));
    const scope = { path: resolve(path), isFolder, isRecursive: isFolder && !!recursive };
    const fail = (error: unknown): void => void this.emit("error", error);
    this.finder = ts_has_notices() ? new Notices(scope, tell, fail) : new Poller(scope, tell);
    if (persistent === false) this.unref();
    if (signal?.aborted) nextTick(() => this.close());
    else signal?.addEventListener("abort", () => this.close());
  }

  close(): void {
    if (this.finder === undefined) return;
    this.finder.close();
    this.finder = undefined;
    nextTick(() => this.emit("close"));
  }

  ref(): this {
    this.finder?.keepAlive(true);
    return this;
  }

  unref(): this {
    this.finder?.keepAlive(false);
    return this;
  }
}

export function watch(path: PathLike, second?: string | WatchOptions | Change | null, third?: Change): FSWatcher {
  const listener = typeof second === "function" ? second : third;
  if (typeof second !== "function") refuseNameEncoding(second);
  const watcher = new FSWatcher(pathOf(path), typeof second === "object" && second !== null ? second : {});
  return listener === undefined ? watcher : watcher.on("change", listener);
}

export async function* changesOf(path: PathLike, options?: WatchOptions): AsyncGenerator<object, void> {
  const signal = options?.signal;
  if (signal?.aborted) throw new AbortError(signal.reason);
  const watcher = watch(path, options);
  try {
    for await (const [eventType, filename] of on(watcher, "change", { signal })) yield { eventType, filename };
  } finally {
    watcher.close();
  }
}

type StatListener = (current: Stats, previous: Stats) => void;

function isSame(a: Stats, b: Stats): boolean {
  return (
    a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs && a.size === b.size && a.ino === b.ino && a.mode === b.mode
  );
}

export class StatWatcher extends EventEmitter {
  private readonly timer: Timeout;

  constructor(path: string, interval: number) {
    super();
    let latest = statsOrZeros(path);
    /** After a file has been missing, the previous state is the last that it had. */
    let known = latest;
    const look = (): void => {
      const [current, previous] = [statsOrZeros(path), known];
      if (isSame(current, latest)) return;
      latest = current;
      if (current.mode !== 0) known = current;
      this.emit("change", current, previous);
    };
    this.timer = new Timeout(look, interval, true);
    if (latest.mode === 0) nextTick(() => this.emit("change", latest, latest));
  }

  stop(): void {
    this.timer.close();
    nextTick(() => this.emit("stop"));
  }

  ref(): this {
    this.timer.ref();
    return this;
  }

  unref(): this {
    this.timer.unref();
    return this;
  }
}

const statWatchers = new Map<string, StatWatcher>();

export function watchFile(
  path: PathLike,
  second: { persistent?: boolean; interval?: number } | StatListener,
  third?: StatListener,
): StatWatcher {
  const name = resolve(pathOf(path));
  const listener = typeof second === "function" ? second : third;
  const { persistent = true, interval = USUAL_INTERVAL } = typeof second === "function" ? {} : (second ?? {});
  checkFunction("listener", listener);
  checkRange("interval", interval, 0, 2 ** 32 - 1);
  let watcher = statWatchers.get(name);
  if (watcher === undefined) {
    watcher = new StatWatcher(name, interval);
    statWatchers.set(name, persistent ? watcher : watcher.unref());
  }
  return watcher.on("change", listener as StatListener);
}

export function unwatchFile(path: PathLike, listener?: StatListener): void {
  const name = resolve(pathOf(path));
  const watcher = statWatchers.get(name);
  if (listener === undefined) watcher?.removeAllListeners("change");
  else watcher?.removeListener("change", listener);
  if (watcher?.listenerCount("change") !== 0) return;
  watcher.stop();
  statWatchers.delete(name);
}
