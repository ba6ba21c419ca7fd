// WeakRef and FinalizationRegistry.

import { setAfterJobs } from "../core/microtasks.ts";
import { Immediate } from "../events/loop.ts";
import { type Handle, recall, remember, showLifetimes } from "../intrinsics.ts";
import { ts_table_add, ts_table_key, ts_table_position_after, ts_table_seek } from "./table.ts";
import { checkedWeakKey, ts_weak_generation, ts_weak_table_new } from "./weak.ts";

/**
 * Objects that may die at any time.
 * @internal
 */
export class Mortals<T> {
  private readonly table: Handle = ts_weak_table_new(false);

  add(item: T): void {
    ts_table_add(this.table, remember(this, "key", item));
  }

  first(): T | undefined {
    const index = ts_table_seek(this.table, 0);
    return index < 0 ? undefined : recall<T>(this, "key", ts_table_key(this.table, index));
  }

  visitAll(visit: (item: T) => void): void {
    for (let index = ts_table_seek(this.table, 0); index >= 0; ) {
      const next = ts_table_position_after(this.table, index);
      visit(recall<T>(this, "key", ts_table_key(this.table, index)));
      index = ts_table_seek(this.table, next);
    }
  }
}

/** A target that the program has seen through a WeakRef lives until the queues of jobs are next empty. */
const seen = new Set<unknown>();
let checkRegistries: (() => void) | undefined;

function afterJobs(): void {
  seen.clear();
  checkRegistries?.();
}

function watch<T>(target: T): Mortals<T> {
  const mortals = new Mortals<T>();
  mortals.add(target);
  showLifetimes();
  setAfterJobs(afterJobs);
  return mortals;
}

export class WeakRef<T> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "WeakRef";
  private readonly target: Mortals<T>;

  constructor(target: T) {
    this.target = watch(checkedWeakKey(target, "Invalid WeakRef target"));
    seen.add(target);
  }

  deref(): T | undefined {
    const target = this.target.first();
    if (target !== undefined) seen.add(target);
    return target;
  }
}

interface Registration<T> {
  target: Mortals<unknown>;
  held: T;
  /** Those that have the same token. */
  peers: Set<Registration<T>> | undefined;
}

const registries = new Mortals<FinalizationRegistry<never>>();
let checkedGeneration = 0;

/** As in Node, the callbacks run in a later turn of the event loop, and do not keep it going. */
function scheduleCleanUp(): void {
  if (checkedGeneration === ts_weak_generation()) return;
  checkedGeneration = ts_weak_generation();
  new Immediate(() => registries.visitAll((registry) => registry.cleanUp())).unref();
}

export class FinalizationRegistry<T> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "FinalizationRegistry";
  private readonly callback: (held: T) => void;
  private readonly registrations = new Set<Registration<T>>();
  private readonly byToken = new WeakMap<WeakKey, Set<Registration<T>>>();

  constructor(callback: (held: T) => void) {
    if (typeof callback !== "function") throw new TypeError("FinalizationRegistry: cleanup must be callable");
    this.callback = callback;
    registries.add(this as unknown as FinalizationRegistry<never>);
    checkRegistries = scheduleCleanUp;
  }

  register(target: unknown, held: T, token?: WeakKey): void {
    const checked = checkedWeakKey(target, "FinalizationRegistry.prototype.register: invalid target");
    if (checked === held) throw new TypeError("The target and the held value must not be the same");
    const peers = token === undefined ? undefined : this.peersOf(token);
    const registration = { target: watch(checked), held, peers };
    this.registrations.add(registration);
    peers?.add(registration);
  }

  unregister(token: WeakKey): boolean {
    const peers = this.peersOf(token);
    for (const registration of peers) this.registrations.delete(registration);
    this.byToken.delete(token);
    return peers.size > 0;
  }

  /** @internal */
  cleanUp(): void {
    const { callback } = this;
    for (const registration of this.registrations) {
      if (registration.target.first() !== undefined) continue;
      this.registrations.delete(registration);
      registration.peers?.delete(registration);
      callback(registration.held);
    }
  }

  private peersOf(token: WeakKey): Set<Registration<T>> {
    const peers = this.byToken.get(checkedWeakKey(token, "Invalid unregisterToken")) ?? new Set();
    this.byToken.set(token, peers);
    return peers;
  }
}
