// The event loop. As in Node, each turn runs the timers that are due, waits for descriptors, and runs immediates.

import { type Job, runMicrotasks, wrapJob } from "../core/microtasks.ts";
import { setEventLoop } from "../core/program.ts";
import { check } from "../system/errors.ts";
import { ts_select_add, ts_select_clear, ts_select_take } from "../system/native/events.ts";
import { now, waitForDescriptors } from "./clock.ts";
import { type Scheduled, TimerQueue } from "./timer-queue.ts";

const LONGEST_DELAY = 2147483647;

/** Something that the loop will run. The loop ends when no referenced task is left. */
class Task {
  protected isPending = false;
  private isReferenced = true;

  ref(): this {
    this.update(this.isPending, true);
    return this;
  }

  unref(): this {
    this.update(this.isPending, false);
    return this;
  }

  hasRef(): boolean {
    return this.isReferenced;
  }

  /**
   * Returns whether it was pending before.
   * @internal
   */
  setPending(isPending: boolean): boolean {
    const wasPending = this.isPending;
    this.update(isPending, this.isReferenced);
    return wasPending;
  }

  private update(isPending: boolean, isReferenced: boolean): void {
    if (this.isPending && this.isReferenced) referencedTasks--;
    if (isPending && isReferenced) referencedTasks++;
    this.isPending = isPending;
    this.isReferenced = isReferenced;
    setEventLoop(runLoop);
  }
}

export class Timeout extends Task implements Scheduled {
  /** @internal */
  due = 0;
  /** @internal */
  order = 0;
  /** @internal */
  position = -1;
  private readonly job: Job;
  private readonly delay: number;
  private readonly repeats: boolean;
  private isClosed = false;

  constructor(job: Job, delay: number, repeats = false) {
    super();
    this.job = wrapJob === undefined ? job : wrapJob(job);
    this.delay = delay >= 1 && delay <= LONGEST_DELAY ? Math.floor(delay) : 1;
    this.repeats = repeats;
    this.refresh();
  }

  refresh(): this {
    if (this.isClosed) return this;
    timers.remove(this);
    timers.add(this, now() + this.delay);
    this.setPending(true);
    return this;
  }

  close(): this {
    this.isClosed = true;
    timers.remove(this);
    this.setPending(false);
    return this;
  }

  /** @internal */
  fire(): void {
    timers.remove(this);
    this.setPending(false);
    if (this.repeats) {
      this.due = now() + this.delay;
      runningInterval = this;
    }
    this.job();
    runningInterval?.repeat();
  }

  /** @internal */
  repeat(): void {
    runningInterval = undefined;
    if (!this.isClosed && !this.setPending(true)) timers.add(this, this.due);
  }
}

export class Immediate extends Task {
  /** @internal */
  readonly job: Job;

  constructor(job: Job) {
    super();
    this.job = wrapJob === undefined ? job : wrapJob(job);
    this.setPending(true);
    immediates.push(this);
  }

  /** One that has run or was cleared keeps nothing waiting. */
  override hasRef(): boolean {
    return this.isPending && super.hasRef();
  }
}

/** Runs a job when a descriptor can be read or written. Cancel it before the descriptor is closed. */
export class Watch extends Task {
  readonly fd: number;
  readonly isWriting: boolean;
  readonly job: Job;
  private readonly repeats: boolean;

  constructor(fd: number, isWriting: boolean, job: Job, repeats = false) {
    super();
    check(ts_select_add(fd, isWriting), "select");
    this.fd = fd;
    this.isWriting = isWriting;
    this.job = wrapJob === undefined ? job : wrapJob(job);
    this.repeats = repeats;
    this.setPending(true);
    watches.push(this);
  }

  /** Returns whether the job should run, now that the descriptor is ready. */
  take(): boolean {
    return this.repeats ? this.isPending : this.cancel();
  }

  /** Returns whether the job was still to run. */
  cancel(): boolean {
    if (!this.setPending(false)) return false;
    watches.splice(watches.indexOf(this), 1);
    return true;
  }
}

let referencedTasks = 0;
const immediates: Immediate[] = [];
/** Still set if its job has thrown. */
let runningInterval: Timeout | undefined;
const timers = new TimerQueue();
export const watches: Watch[] = [];

function runTimers(): void {
  const time = now();
  for (let timer = timers.first(); timer !== undefined && timer.due <= time; timer = timers.first()) {
    timer.fire();
    runMicrotasks();
  }
}

function runWatches(): void {
  const timer = timers.first();
  const patience = immediates.length > 0 ? 0 : timer === undefined ? -1 : Math.max(timer.due - now(), 0);
  if (patience === 0 && watches.length === 0) return;
  ts_select_clear();
  for (const watch of watches) ts_select_add(watch.fd, watch.isWriting);
  if (check(waitForDescriptors(patience), "select") === 0) return;
  for (const watch of watches.filter((watch) => ts_select_take(watch.fd, watch.isWriting))) {
    if (!watch.take()) continue;
    watch.job();
    runMicrotasks();
  }
}

function runImmediates(): void {
  for (let left = immediates.length; left > 0; left--) {
    const immediate = immediates.shift();
    if (!immediate?.setPending(false)) continue;
    immediate.job();
    runMicrotasks();
  }
}

export function hasReferencedTasks(): boolean {
  return referencedTasks > 0;
}

/** Lets the loop go on after a job has thrown. */
export function mendLoop(): void {
  runningInterval?.repeat();
}

function runLoop(): void {
  while (referencedTasks > 0) {
    runTimers();
    if (referencedTasks > 0) runWatches();
    runImmediates();
  }
}
