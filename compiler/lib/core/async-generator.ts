// What an async generator function is lowered to. Calls to `next`, `throw` and `return` wait in a queue.

import { callFunction } from "../intrinsics.ts";
import { type AnyIterable, type AsyncSteps, asyncIteratorOf, NativeAsyncIterator, Relay } from "./async-cursor.ts";
import { checkedStep, isAbsent } from "./cursor.ts";
import { AsyncGeneratorFunction, CONSTRUCTOR } from "./function-kinds.ts";
import { type Delegator, missingThrowMethod, NEXT, RETURN, SEND, THROW, takeValue } from "./generator.ts";
import type { Job } from "./microtasks.ts";
import { NO_EXECUTOR, Promise, toPromise } from "./promise.ts";
import { REJECTED, type Settlement } from "./settlement.ts";

// How a request ends.
const YIELDED = 0;
const RETURNED = 1;
/** The body had ended before, or never began. */
const EXHAUSTED = 2;

interface Request {
  promise: Settlement;
  begin: Job;
  fulfil: (ending: number) => void;
}

/**
 * The part of an async generator that does not depend on the types of its values, and so is compiled once.
 * @internal
 */
export class AsyncGeneratorControl extends NativeAsyncIterator {
  mode = NEXT;
  exception: unknown;
  protected hasEnded = false;
  protected readonly resume: Job = () => {
    this.runBody();
    this.serve();
  };
  private hasStarted = false;
  private active: Request | undefined;
  private readonly waiting: Request[] = [];
  declare private body: () => void;

  start(body: () => void): void {
    this.body = body;
  }

  advance(): Promise<boolean> {
    const promise = new Promise<boolean>(NO_EXECUTOR);
    this.enqueue(
      promise,
      () => this.proceed(NEXT),
      (ending) => promise.fulfil(ending === YIELDED),
    );
    return promise;
  }

  close(): Promise<void> {
    const promise = new Promise<void>(NO_EXECUTOR);
    this.enqueue(
      promise,
      () => this.returnAfter(toPromise(undefined)),
      () => promise.fulfil(undefined),
    );
    return promise;
  }

  isReturning(): boolean {
    return this.mode === RETURN;
  }

  protected enqueue(promise: Settlement, begin: Job, fulfil: (ending: number) => void): void {
    this.waiting.push({ promise, begin, fulfil });
    this.serve();
  }

  protected proceed(mode: number): void {
    this.mode = mode;
    if (!this.hasStarted && mode >= THROW) this.hasEnded = true;
    this.hasStarted = true;
    if (!this.hasEnded) this.runBody();
    else if (mode === THROW) this.fail(this.exception);
    else this.complete(EXHAUSTED);
  }

  /** `return` awaits its argument first; a rejection is thrown into the body instead. */
  protected returnAfter(argument: Settlement): void {
    argument.subscribe(() => {
      this.exception = argument.reason;
      this.proceed(argument.state === REJECTED ? THROW : RETURN);
      this.serve();
    });
  }

  protected complete(ending: number): void {
    this.active?.fulfil(ending);
    this.active = undefined;
  }

  private fail(exception: unknown): void {
    this.hasEnded = true;
    this.active?.promise.rejectWithCaught(exception);
    this.active = undefined;
  }

  private runBody(): void {
    try {
      this.body();
    } catch (exception) {
      this.fail(exception);
    }
  }

  private serve(): void {
    while (this.active === undefined && this.waiting.length > 0) {
      this.active = this.waiting.shift();
      this.active?.begin();
    }
  }
}

function rejectReceiver<T>(): Promise<T> {
  return Promise.reject(new TypeError("This method needs an async generator"));
}

/** @name AsyncGenerator */
export class AsyncGeneratorObject<Y, R, N> extends AsyncGeneratorControl {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "AsyncGenerator";
  /** @prototype */
  readonly [CONSTRUCTOR]: object = AsyncGeneratorFunction.prototype;
  /** @internal */
  declare current: Y;
  /**
   * What the caller of `return` passed, awaited.
   * @internal
   */
  declare returnValue: R | undefined;
  /** @internal */
  declare sent: N;
  declare private result: R;

  /** @internal */
  wait<V>(awaited: V | PromiseLike<V>): Promise<V> {
    const promise = toPromise(awaited);
    promise.subscribe(this.resume);
    return promise;
  }

  /** @internal */
  emit(value: Y): void {
    this.current = value;
    this.complete(YIELDED);
  }

  /** @internal */
  finish(value: R): void {
    this.result = value;
    this.hasEnded = true;
    this.complete(RETURNED);
  }

  /**
   * The value of the `yield` expression at which the body was resumed.
   * @internal
   */
  received(): N | undefined {
    if (this.mode === THROW) throw this.exception;
    return this.mode === SEND ? this.sent : undefined;
  }

  /** @internal */
  delegate<V>(iterable: AnyIterable<Y>): AsyncDelegation<Y, V, N> {
    this.mode = NEXT;
    return new AsyncDelegation<Y, V, N>(this, asyncIteratorOf<Y, V, N>(iterable));
  }

  /** @arity 1 */
  next(value?: N): Promise<IteratorResult<Y, R | undefined>> {
    if (!(this instanceof AsyncGeneratorObject)) return rejectReceiver();
    return this.request(() => {
      this.sent = value as N;
      this.proceed(SEND);
    });
  }

  throw(exception: unknown): Promise<IteratorResult<Y, R | undefined>> {
    if (!(this instanceof AsyncGeneratorObject)) return rejectReceiver();
    return this.request(() => {
      this.exception = exception;
      this.proceed(THROW);
    });
  }

  return(value: R | PromiseLike<R>): Promise<IteratorResult<Y, R | undefined>> {
    if (!(this instanceof AsyncGeneratorObject)) return rejectReceiver();
    return this.request(() => {
      const argument = toPromise(value);
      argument.subscribe(() => {
        this.returnValue = argument.value;
      });
      this.returnAfter(argument);
    });
  }

  private request(begin: Job): Promise<IteratorResult<Y, R | undefined>> {
    const promise = new Promise<IteratorResult<Y, R | undefined>>(NO_EXECUTOR);
    this.enqueue(promise, begin, (ending) => {
      if (ending === YIELDED) promise.fulfil({ value: this.current, done: false });
      else if (ending === RETURNED) promise.fulfil({ value: this.result, done: true });
      else promise.fulfil({ value: this.mode === RETURN ? this.returnValue : undefined, done: true });
    });
    return promise;
  }
}

/** A `yield*` in progress: passes each resumption of the outer generator on to the inner iterator. */
class AsyncDelegation<Y, V, N> {
  declare current: Y;
  declare result: V;
  private readonly outer: Delegator<N>;
  private readonly inner: AsyncSteps<Y, V, N>;
  /** It is looked up only once. */
  private readonly next: unknown;

  constructor(outer: Delegator<N>, inner: AsyncSteps<Y, V, N>) {
    this.outer = outer;
    this.inner = inner;
    this.next = inner.next;
  }

  advance(): Promise<boolean> {
    const { outer, inner } = this;
    const isNext = outer.mode !== RETURN && outer.mode !== THROW;
    const method = isNext ? undefined : outer.mode === RETURN ? inner.return : inner.throw;
    const isMissing = !isNext && isAbsent(method);
    let reply: unknown;
    if (isNext) reply = callFunction(this.next, inner, outer.mode === SEND ? outer.sent : undefined);
    else if (!isMissing)
      reply = callFunction(method, inner, outer.mode === RETURN ? outer.returnValue : outer.exception);
    else if (outer.mode === THROW) reply = inner.return?.();
    else reply = outer.returnValue;
    const pending = toPromise(reply);
    return new Relay(pending, () => {
      const outcome = pending.outcome();
      if (isMissing && outer.mode === THROW) throw missingThrowMethod();
      if (isMissing) {
        outer.returnValue = outcome;
        return false;
      }
      const { done, value } = checkedStep(outcome as IteratorResult<Y, V>);
      return takeValue(this, outer, done, value);
    });
  }
}
