// Promise. Each operation takes as many microtasks as the specification says, since programs can observe the order.

import { callFunction, isAltered, isObject, isPlainArray, isSubclassed } from "../intrinsics.ts";
import { anObject } from "./checks.ts";
import { queueMicrotask } from "./microtasks.ts";
import { speciesOf } from "./model/species.ts";
import {
  allOf,
  allSettledOf,
  anyOf,
  type Capability,
  capabilityOf,
  finallyOf,
  noneFulfilled,
  raceOf,
  resolvedBy,
} from "./promise-general.ts";
import { FULFILLED, REJECTED, Settlement } from "./settlement.ts";

type Resolution<T> = T | PromiseLike<T> | Promise<T>;
type Executor<T> = (resolve: (value: Resolution<T>) => void, reject: (reason?: unknown) => void) => void;

/** A noncharacter keeps this apart from any text that a program might pass by mistake. */
export const NO_EXECUTOR = "\uffff";

/** @branded */
export class Promise<T> extends Settlement {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Promise";
  /** @internal */
  declare value: T;

  /** The library passes `NO_EXECUTOR` for a promise that it settles itself. */
  constructor(executor: Executor<T> | typeof NO_EXECUTOR) {
    super();
    if (typeof executor === "function") this.execute(executor);
    else if (executor !== NO_EXECUTOR) throw new TypeError("Promise resolver is not a function");
  }

  /** @arity 1 */
  static resolve<T>(value?: Resolution<T>): Promise<T> {
    return this === Promise ? toPromise(value as Resolution<T>) : (resolvedBy(this, value) as Promise<T>);
  }

  static get [Symbol.species](): unknown {
    return this;
  }

  /** @arity 1 */
  static reject<T>(reason?: unknown): Promise<T> {
    if (this !== Promise) {
      const { promise, reject } = capabilityOf(this);
      reject(reason);
      return promise as Promise<T>;
    }
    const promise = new Promise<T>(NO_EXECUTOR);
    promise.rejectWith(reason);
    return promise;
  }

  /** @specialize */
  static withResolvers(): Capability {
    return capabilityOf(this);
  }

  static try<T>(action: (...args: unknown[]) => T, ...args: unknown[]): unknown {
    const { promise, resolve, reject } = capabilityOf(anObject(this));
    let outcome: T;
    try {
      outcome = action(...args);
    } catch (exception) {
      reject(exception);
      return promise;
    }
    resolve(outcome);
    return promise;
  }

  static all<T>(items: Iterable<Resolution<T>>): Promise<T[]> {
    if (!arePlain(this, items)) return allOf(this, items) as Promise<T[]>;
    return new Promise<T[]>((resolve, reject) => {
      const promises = toPromises(items);
      watchAll(promises, REJECTED, reject, () => resolve(promises.map((promise) => promise.value)));
    });
  }

  static allSettled<T>(items: Iterable<Resolution<T>>): Promise<PromiseSettledResult<T>[]> {
    if (!arePlain(this, items)) return allSettledOf(this, items) as Promise<PromiseSettledResult<T>[]>;
    return new Promise<PromiseSettledResult<T>[]>((resolve, reject) => {
      const promises = toPromises(items);
      const report = (promise: Promise<T>): PromiseSettledResult<T> =>
        promise.state === FULFILLED
          ? { status: "fulfilled", value: promise.value }
          : { status: "rejected", reason: promise.reason };
      watchAll(promises, undefined, reject, () => resolve(promises.map(report)));
    });
  }

  static any<T>(items: Iterable<Resolution<T>>): Promise<T> {
    if (!arePlain(this, items)) return anyOf(this, items) as Promise<T>;
    return new Promise<T>((resolve, reject) => {
      const promises = toPromises(items);
      const rejectAll = (): void => reject(noneFulfilled(promises.map((promise) => promise.reason)));
      for (const promise of promises) {
        promise.subscribe(() => {
          if (promise.state === FULFILLED) resolve(promise.value);
        });
      }
      watchAll(promises, FULFILLED, () => {}, rejectAll);
    });
  }

  static race<T>(items: Iterable<Resolution<T>>): Promise<T> {
    if (!arePlain(this, items)) return raceOf(this, items) as Promise<T>;
    return new Promise<T>((resolve, reject) => {
      for (const promise of toPromises(items)) {
        promise.subscribe(() => (promise.state === FULFILLED ? resolve(promise.value) : reject(promise.reason)));
      }
    });
  }

  /** @arity 2 */
  then<A = T, B = never>(
    onFulfilled?: ((value: T) => Resolution<A>) | null,
    onRejected?: ((reason: unknown) => Resolution<B>) | null,
  ): Promise<A | B> {
    const species = isSubclassed(this) || isAltered(Promise) ? speciesOf(this) : undefined;
    if (species !== undefined) return this.thenThrough(species, onFulfilled, onRejected) as Promise<A | B>;
    const derived = new Promise<A | B>(NO_EXECUTOR);
    this.subscribe(() => {
      try {
        if (this.state === FULFILLED) {
          if (typeof onFulfilled === "function") derived.resolveWith(onFulfilled(this.value) as Resolution<A | B>);
          else derived.fulfil(this.value as unknown as A);
        } else if (typeof onRejected === "function") derived.resolveWith(onRejected(this.reason) as Resolution<A | B>);
        else derived.rejectWith(this.reason);
      } catch (exception) {
        derived.rejectWithCaught(exception);
      }
    });
    return derived;
  }

  /**
   * @arity 1
   * @unbranded
   */
  catch<B = never>(onRejected?: ((reason: unknown) => Resolution<B>) | null): Promise<T | B> {
    return this.then<T, B>(undefined, onRejected);
  }

  /**
   * @arity 1
   * @unbranded
   */
  finally(onSettled?: (() => unknown) | null): Promise<T> {
    if (!(this instanceof Promise) || isAltered(this) || isAltered(Promise))
      return finallyOf(this, onSettled) as Promise<T>;
    if (typeof onSettled !== "function") return this.then();
    const afterwards = (): Promise<T> => toPromise(onSettled()).then(() => this.outcome());
    return this.then(afterwards, afterwards);
  }

  /**
   * The value of a settled promise. Throws its reason if it was rejected.
   * @internal
   */
  outcome(): T {
    this.throwIfRejected();
    return this.value;
  }

  /**
   * Settles a pending promise with a value that is not a thenable.
   * @internal
   */
  fulfil(value: T): void {
    this.value = value;
    this.settle(FULFILLED);
  }

  /**
   * Fulfils a pending promise, or makes it follow another promise or thenable.
   * @internal
   */
  resolveWith(resolution: Resolution<T>): void {
    if (resolution instanceof Promise && !isAltered(resolution)) this.follow(resolution);
    else if (isObject(resolution) && "then" in resolution) this.followThenable(resolution as PromiseLike<T>);
    else this.fulfil(resolution as T);
  }

  private followThenable(thenable: PromiseLike<T>): void {
    try {
      const { then } = thenable;
      if (typeof then !== "function") this.fulfil(thenable as T);
      else queueMicrotask(() => this.execute((resolve, reject) => callFunction(then, thenable, resolve, reject)));
    } catch (exception) {
      this.rejectWithCaught(exception);
    }
  }

  private thenThrough(species: unknown, onFulfilled: unknown, onRejected: unknown): unknown {
    const { promise: derived, resolve, reject } = capabilityOf(species);
    const finish = (isFulfilled: boolean, outcome: unknown): unknown =>
      isFulfilled ? resolve(outcome) : reject(outcome);
    this.subscribe(() => {
      const isFulfilled = this.state === FULFILLED;
      const handler = isFulfilled ? onFulfilled : onRejected;
      const outcome = isFulfilled ? this.value : this.reason;
      try {
        if (typeof handler === "function") finish(true, handler(outcome));
        else finish(isFulfilled, outcome);
      } catch (exception) {
        finish(false, exception);
      }
    });
    return derived;
  }

  private follow(leader: Promise<T>): void {
    if (leader === this) {
      this.rejectWith(new TypeError("Chaining cycle detected for promise #<Promise>"));
      return;
    }
    const copyOutcome = (): void =>
      leader.state === FULFILLED ? this.fulfil(leader.value) : this.rejectWith(leader.reason);
    queueMicrotask(() => leader.subscribe(copyOutcome));
  }

  private execute(executor: Executor<T>): void {
    let isDecided = false;
    const resolve = /** @name */ (resolution: Resolution<T>): void => {
      if (isDecided) return;
      isDecided = true;
      this.resolveWith(resolution);
    };
    const reject = /** @name */ (reason: unknown): void => {
      if (isDecided) return;
      isDecided = true;
      this.rejectWith(reason);
    };
    try {
      executor(resolve, reject);
    } catch (exception) {
      if (!isDecided) this.rejectWithCaught(exception);
      isDecided = true;
    }
  }
}

export function toPromise<T>(resolution: Resolution<T>): Promise<T> {
  if (resolution instanceof Promise && (!isSubclassed(resolution) || resolution.constructor === Promise))
    return resolution;
  const promise = new Promise<T>(NO_EXECUTOR);
  promise.resolveWith(resolution);
  return promise;
}

/** Whether a combination of promises may subscribe to them directly, since nothing of the program's could tell. */
function arePlain<C, T>(maker: C, items: Iterable<T>): boolean {
  if (maker !== Promise || isAltered(Promise) || isAltered(Promise.prototype) || !isPlainArray(items)) return false;
  for (const item of items) if (item instanceof Promise && isAltered(item)) return false;
  return true;
}

function toPromises<T>(items: Iterable<Resolution<T>>): Promise<T>[] {
  const promises: Promise<T>[] = [];
  for (const item of items) promises.push(toPromise(item));
  return promises;
}

/** Calls `onStop` for each promise that ends in `stopState`, and `onComplete` if all end otherwise. */
function watchAll(
  promises: readonly Settlement[],
  stopState: number | undefined,
  onStop: (reason: unknown) => void,
  onComplete: () => void,
): void {
  let remaining = promises.length;
  if (remaining === 0) onComplete();
  for (const promise of promises) {
    promise.subscribe(() => {
      if (promise.state === stopState) onStop(promise.reason);
      else if (--remaining === 0) onComplete();
    });
  }
}
