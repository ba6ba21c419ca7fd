// The part of a promise that does not depend on its value's type, and so is compiled once.

import { type Job, queueMicrotask, setIdleCheck, wrapJob } from "./microtasks.ts";
import { ts_throw_location } from "./native.ts";
import { reportUncaught } from "./program.ts";

export const PENDING = 0;
export const FULFILLED = 1;
export const REJECTED = 2;

const unwatchedRejections: Settlement[] = [];
let lastCaught: unknown;
let lastCaughtLocation = "";
let handleRejection: ((promise: Settlement) => boolean) | undefined;

/** The handler is offered each promise that was rejected with nobody watching, and returns whether it took it. */
export function setRejectionHandler(handler: (promise: Settlement) => boolean): void {
  handleRejection = handler;
}

/** @internal */
export class Settlement {
  state = PENDING;
  isWatched = false;
  reason: unknown;
  // Nearly every promise has one reaction, which then needs no array.
  private firstReaction: Job | undefined;
  private laterReactions: Job[] | undefined;

  /** Queues `reaction` as a microtask once this is settled. */
  subscribe(job: Job): void {
    const reaction = wrapJob === undefined ? job : wrapJob(job);
    this.isWatched = true;
    if (this.state !== PENDING) queueMicrotask(reaction);
    else if (this.firstReaction === undefined) this.firstReaction = reaction;
    else if (this.laterReactions === undefined) this.laterReactions = [reaction];
    else this.laterReactions.push(reaction);
  }

  rejectWith(reason: unknown): void {
    this.reason = reason;
    this.settle(REJECTED);
    if (this.isWatched) return;
    unwatchedRejections.push(this);
    setIdleCheck(reportUnhandledRejection);
  }

  /** Rejects with an exception that was just caught, and keeps its location in case nobody handles it. */
  rejectWithCaught(exception: unknown): void {
    if (exception !== lastCaught) {
      lastCaught = exception;
      lastCaughtLocation = ts_throw_location();
    }
    this.rejectWith(exception);
  }

  throwIfRejected(): void {
    if (this.state === REJECTED) throw this.reason;
  }

  protected settle(state: number): void {
    this.state = state;
    if (this.firstReaction === undefined) return;
    queueMicrotask(this.firstReaction);
    this.firstReaction = undefined;
    if (this.laterReactions === undefined) return;
    for (const reaction of this.laterReactions) queueMicrotask(reaction);
    this.laterReactions = undefined;
  }
}

function reportUnhandledRejection(): void {
  for (let rejected = unwatchedRejections.shift(); rejected !== undefined; rejected = unwatchedRejections.shift()) {
    if (rejected.isWatched || handleRejection?.(rejected)) continue;
    reportUncaught(rejected.reason, rejected.reason === lastCaught ? lastCaughtLocation : "");
  }
}
