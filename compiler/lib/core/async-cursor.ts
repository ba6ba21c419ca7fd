// What `for await` is lowered to.

import { argumentCount, callFunction, isAltered } from "../intrinsics.ts";
import { optionalMethod } from "./checks.ts";
import { checkedStep, isAbsent, stopIterator } from "./cursor.ts";
import { missingThrowMethod } from "./generator.ts";
import { closingOnError } from "./iterator-helpers.ts";
import type { Job } from "./microtasks.ts";
import { NO_EXECUTOR, Promise, toPromise } from "./promise.ts";
import { FULFILLED, REJECTED, type Settlement } from "./settlement.ts";

export interface AsyncCursor<T> {
  readonly current: T;
  advance(): Promise<boolean>;
  /** Undefined when there is nothing to wait for. */
  close(): Settlement | undefined;
}

/**
 * @name AsyncIterator
 * @anonymous
 */
export class AsyncIteratorMethods {
  /** @specialize */
  [Symbol.asyncIterator](): this {
    return this;
  }

  async [Symbol.asyncDispose]<T>(this: AsyncSteps<T>): globalThis.Promise<void> {
    const stop = optionalMethod(this.return);
    if (stop !== undefined) await callFunction(stop, this);
  }
}

/**
 * The base of async generators, which are their own cursors.
 * @internal
 */
export abstract class NativeAsyncIterator extends AsyncIteratorMethods {
  abstract advance(): Promise<boolean>;
}

/**
 * The outcome of `convert`, called when `source` settles. Unlike `source.then(convert)` it takes no microtask of its
 * own, so an adapter does not change the order of events. It must be awaited exactly once.
 */
export class Relay extends Promise<boolean> {
  private readonly source: Settlement;
  private readonly convert: () => boolean;

  constructor(source: Settlement, convert: () => boolean) {
    super(NO_EXECUTOR);
    this.source = source;
    this.convert = convert;
  }

  override subscribe(reaction: Job): void {
    this.source.subscribe(() => {
      try {
        this.value = this.convert();
        this.state = FULFILLED;
      } catch (exception) {
        this.reason = exception;
        this.state = REJECTED;
      }
      reaction();
    });
  }
}

export interface AsyncSteps<T, R = unknown, N = unknown> {
  next(value?: N): PromiseLike<IteratorResult<T, R>>;
  return?(value?: R): PromiseLike<IteratorResult<T, R>> | undefined;
  throw?(exception: unknown): PromiseLike<IteratorResult<T, R>> | undefined;
}

/** Presents a synchronous iterator as an asynchronous one, awaiting each of its values. */
class AwaitingIterator<T, R, N> {
  private readonly iterator: Iterator<T | PromiseLike<T>, R, N | undefined>;
  private readonly step: unknown;

  constructor(iterator: Iterator<T | PromiseLike<T>, R, N | undefined>) {
    this.iterator = checkedStep(iterator);
    this.step = iterator.next;
  }

  /** @countsArguments */
  next(value?: N): Promise<IteratorResult<T, R>> {
    const { step, iterator } = this;
    const sends = argumentCount() > 0;
    return this.awaitStep(true, () => (sends ? callFunction(step, iterator, value) : callFunction(step, iterator)));
  }

  /** @countsArguments */
  return(value?: R): Promise<IteratorResult<T, R>> {
    const { iterator } = this;
    const sends = argumentCount() > 0;
    return this.awaitStep(false, () => {
      const stop: unknown = iterator.return;
      if (isAbsent(stop)) return { value, done: true };
      return sends ? callFunction(stop, iterator, value) : callFunction(stop, iterator);
    });
  }

  throw(exception: unknown): Promise<IteratorResult<T, R>> {
    const { iterator } = this;
    return this.awaitStep(true, () => {
      const method = iterator.throw;
      if (!isAbsent(method)) return callFunction(method, iterator, exception);
      stopIterator(iterator as Iterator<T>);
      throw missingThrowMethod();
    });
  }

  /** With `closes`, a value that is rejected stops the iterator. */
  private awaitStep(closes: boolean, takeStep: () => unknown): Promise<IteratorResult<T, R>> {
    const result = new Promise<IteratorResult<T, R>>(NO_EXECUTOR);
    try {
      const { done, value: item } = checkedStep(takeStep() as IteratorResult<T, R>);
      const close = (): void => {
        if (closes && !done) stopIterator(this.iterator as Iterator<T>);
      };
      const awaited = closingOnError(close, () => toPromise<T | R>(item));
      awaited.subscribe(() => {
        try {
          result.fulfil({ value: closingOnError(close, () => awaited.outcome()), done: !!done } as IteratorResult<
            T,
            R
          >);
        } catch (exception) {
          result.rejectWithCaught(exception);
        }
      });
    } catch (exception) {
      result.rejectWithCaught(exception);
    }
    return result;
  }
}

export type AnyIterable<T> = AsyncIterable<T> | Iterable<T | PromiseLike<T>>;

export function asyncIteratorOf<T, R, N>(iterable: AnyIterable<T>): AsyncSteps<T, R, N> {
  const open = (iterable as Partial<AsyncIterable<T>>)[Symbol.asyncIterator];
  if (!isAbsent(open)) return checkedStep(callFunction(open, iterable)) as AsyncSteps<T, R, N>;
  return new AwaitingIterator<T, R, N>((iterable as Iterable<T>)[Symbol.iterator]()) as unknown as AsyncSteps<T, R, N>;
}

class AsyncIteratorCursor<T> implements AsyncCursor<T> {
  declare current: T;
  private readonly iterator: AsyncSteps<T>;
  /** It is looked up only once. */
  private readonly next: AsyncSteps<T>["next"];

  constructor(iterator: AsyncSteps<T>) {
    this.iterator = iterator;
    this.next = iterator.next;
  }

  advance(): Promise<boolean> {
    const pending = toPromise(callFunction(this.next, this.iterator));
    return new Relay(pending, () => {
      const step = checkedStep(pending.outcome());
      if (step.done) return false;
      this.current = step.value;
      return true;
    });
  }

  close(): Promise<boolean> | undefined {
    const { iterator } = this;
    const stop = iterator.return;
    if (isAbsent(stop)) return undefined;
    const pending = toPromise(callFunction(stop, iterator));
    return new Relay(pending, () => Boolean(checkedStep(pending.outcome())));
  }
}

export function openAsyncCursor<T>(iterable: AnyIterable<T>): AsyncCursor<T> {
  const iterator = asyncIteratorOf<T, unknown, unknown>(iterable);
  if (iterator instanceof NativeAsyncIterator && !isAltered(iterator)) return iterator as unknown as AsyncCursor<T>;
  return new AsyncIteratorCursor(iterator);
}
