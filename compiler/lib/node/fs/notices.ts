// Finds changes to files through Linux's inotify, which watches one folder at a time.

import { Watch } from "../../events/loop.ts";
import { check } from "../../system/errors.ts";
import * as notices from "../../system/native/notices.ts";
import { basename } from "../path.ts";
import { S_IFDIR } from "./constants.ts";
import { namesIfAny } from "./directories.ts";
import type { Change, Scope } from "./polling.ts";
import { isMissing, kindOf } from "./stats.ts";

// The kinds of notices.h.
const CHANGED = 1;
const GONE = 2;
const LOST = 3;
const FOLDER_RENAMED = 4;

/** One watched name. The prefix is its path within the scope, with a slash unless that is empty. */
type Subject = { owner: Notices; prefix: string };

/** A user may have few descriptors of this kind, so all watchers share one. */
let fd = -1;
let waiting: Watch | undefined;
const subjects = new Map<number, Subject[]>();
const keptAlive = new Set<Notices>();

function wait(): void {
  waiting ??= new Watch(fd, false, receive);
  if (keptAlive.size > 0) waiting.ref();
  else waiting.unref();
}

function receive(): void {
  waiting = undefined;
  wait();
  const received: { name: string; id: number; kind: number }[] = [];
  for (let name = notices.ts_notices_next(fd); name !== undefined; name = notices.ts_notices_next(fd))
    received.push({ name, id: notices.ts_notice_subject(), kind: notices.ts_notice_kind() });
  for (const { name, id, kind } of received) {
    if (kind === GONE) subjects.delete(id);
    const concerned = kind === LOST ? [...subjects.values()].flat() : (subjects.get(id) ?? []);
    for (const { owner, prefix } of concerned) owner.hear(prefix, name, kind);
  }
}

export class Notices {
  private readonly scope: Scope;
  private readonly tell: Change;
  private readonly fail: (error: unknown) => void;
  private readonly ids = new Set<number>();
  private isClosed = false;

  constructor(scope: Scope, tell: Change, fail: (error: unknown) => void) {
    this.scope = scope;
    this.tell = tell;
    this.fail = fail;
    if (fd < 0) fd = check(notices.ts_notices_open(), "watch", scope.path);
    try {
      this.add("", []);
    } catch (error) {
      this.close();
      throw error;
    }
    this.keepAlive(true);
  }

  keepAlive(on: boolean): void {
    if (on) keptAlive.add(this);
    else keptAlive.delete(this);
    wait();
  }

  close(): void {
    this.isClosed = true;
    for (const id of this.ids) this.forget(id, "");
    this.keepAlive(false);
  }

  /** The name is empty if the notice is of the watched thing itself. */
  hear(prefix: string, name: string, kind: number): void {
    if (this.isClosed || (name === "" && prefix !== "")) return;
    const { path, isRecursive } = this.scope;
    const found: string[] = [];
    if (isRecursive && kind === FOLDER_RENAMED && name !== "") {
      const inner = `${prefix}${name}/`;
      const isFolder = kindOf(`${path}/${prefix}${name}`, false) === S_IFDIR;
      for (const id of this.ids) this.forget(id, inner);
      try {
        if (isFolder) this.add(inner, found);
      } catch (error) {
        this.fail(error);
      }
    }
    this.tell(kind === CHANGED ? "change" : "rename", name === "" ? basename(path) : prefix + name);
    // These were made before their folder was watched.
    for (const each of found) this.tell("rename", each);
  }

  private add(prefix: string, found: string[]): void {
    const path = prefix === "" ? this.scope.path : `${this.scope.path}/${prefix}`;
    const id = notices.ts_notices_add(fd, path);
    if (prefix !== "" && isMissing(id)) return;
    this.ids.add(check(id, "watch", path));
    const others = subjects.get(id)?.filter(({ owner }) => owner !== this) ?? [];
    subjects.set(id, [...others, { owner: this, prefix }]);
    if (!this.scope.isRecursive) return;
    for (const name of namesIfAny(path)) {
      found.push(prefix + name);
      if (kindOf(`${path}/${name}`, false) === S_IFDIR) this.add(`${prefix}${name}/`, found);
    }
  }

  /** Stops watching a subject if it is within a prefix. */
  private forget(id: number, within: string): void {
    const all = subjects.get(id) ?? [];
    const rest = all.filter(({ owner, prefix }) => owner !== this || !prefix.startsWith(within));
    if (all.length > 0 && rest.length === all.length) return;
    this.ids.delete(id);
    if (rest.length > 0) subjects.set(id, rest);
    else if (subjects.delete(id)) notices.ts_notices_remove(fd, id);
  }
}
