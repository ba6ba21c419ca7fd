// What a generator function is lowered to. Its body returns at each `yield` and goes on from there when called again.

import { callFunction, isAltered } from "../intrinsics.ts";
import { type Cursor, checkedStep, isAbsent, NativeIterator, stopIterator } from "./cursor.ts";
import { CONSTRUCTOR, GeneratorFunction } from "./function-kinds.ts";

// How a suspended body is resumed.
export const NEXT = 0;
export const SEND = 1;
export const THROW = 2;
export const RETURN = 3;

const UNSTARTED = 0;
const SUSPENDED = 1;
const RUNNING = 2;
/** The body has just returned, and `result` holds its value. */
const RETURNED = 3;
const EXHAUSTED = 4;

/**
 * The part of a generator that does not depend on the types of its values, and so is compiled once.
 * @internal
 */
export class GeneratorControl extends NativeIterator {
  mode = NEXT;
  exception: unknown;
  protected state = UNSTARTED;
  declare private body: () => void;

  start(body: () => void): void {
    this.body = body;
  }

  advance(): boolean {
    return this.resume(NEXT);
  }

  override close(): void {
    this.resume(RETURN);
  }

  isReturning(): boolean {
    return this.mode === RETURN;
  }

  /** Runs the body, and tells whether it yielded. */
  protected resume(mode: number): boolean {
    if (this.state === RUNNING) throw new TypeError("Generator is already running");
    if (this.state >= RETURNED || (this.state === UNSTARTED && mode >= THROW)) {
      this.state = EXHAUSTED;
      if (mode === THROW) throw this.exception;
      return false;
    }
    this.mode = mode;
    this.state = RUNNING;
    try {
      this.body();
    } catch (exception) {
      this.state = EXHAUSTED;
      throw exception;
    }
    return this.state === SUSPENDED;
  }
}

/**
 * @name Generator
 * @branded
 */
export class GeneratorObject<Y, R, N> extends GeneratorControl implements Cursor<Y> {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Generator";
  /** @prototype */
  readonly [CONSTRUCTOR]: object = GeneratorFunction.prototype;
  /** @internal */
  declare current: Y;
  /**
   * What the caller of `return` passed. A loop that stops early passes nothing.
   * @internal
   */
  declare returnValue: R | undefined;
  /** @internal */
  declare sent: N;
  declare private result: R;
  /** During a `yield*` of the user's own iterator, its last step, which `next` returns as it is. */
  declare forwarded: IteratorResult<Y> | undefined;

  /** @internal */
  emit(value: Y): void {
    this.current = value;
    this.state = SUSPENDED;
  }

  /** @internal */
  finish(value: R): void {
    this.result = value;
    this.state = RETURNED;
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
  delegate<V>(iterable: Iterable<Y, V, N | undefined>): Delegation<Y, V, N> {
    this.mode = NEXT;
    return new Delegation<Y, V, N>(this, iterable[Symbol.iterator]());
  }

  /**
   * What the body returned, just after it did.
   * @internal
   */
  finalValue(): R | undefined {
    return this.state === RETURNED ? this.result : undefined;
  }

  /** @arity 1 */
  next(value?: N): IteratorResult<Y, R | undefined> {
    if (value === undefined) return this.step(this.resume(NEXT));
    this.sent = value;
    return this.step(this.resume(SEND));
  }

  throw(exception: unknown): IteratorResult<Y, R | undefined> {
    this.exception = exception;
    return this.step(this.resume(THROW));
  }

  return(value: R): IteratorResult<Y, R | undefined> {
    this.returnValue = value;
    const hasYielded = this.resume(RETURN);
    return this.state === EXHAUSTED ? { value, done: true } : this.step(hasYielded);
  }

  private step(hasYielded: boolean): IteratorResult<Y, R | undefined> {
    if (this.forwarded !== undefined) return this.forwarded;
    return hasYielded ? { value: this.current, done: false } : { value: this.finalValue(), done: true };
  }
}

/** The generator that runs a `yield*`, as the delegation sees it. */
export interface Delegator<N> {
  mode: number;
  returnValue: unknown;
  readonly exception: unknown;
  readonly sent: N;
}

export function missingThrowMethod(): TypeError {
  return new TypeError("The iterator does not provide a 'throw' method");
}

/** Puts the value of the inner iterator's step where it belongs, and tells whether it is to be yielded. */
export function takeValue<Y, V, N>(
  delegation: { current: Y; result: V | undefined },
  outer: Delegator<N>,
  done: boolean | undefined,
  value: Y | V,
): boolean {
  if (!done) delegation.current = value as Y;
  else if (outer.mode === RETURN) outer.returnValue = value;
  else delegation.result = value as V;
  return !done;
}

function isNative<T>(iterator: T): boolean {
  return iterator instanceof NativeIterator && !isAltered(iterator);
}

/** A `yield*` in progress: passes each resumption of the outer generator on to the inner iterator. */
class Delegation<Y, V, N> {
  declare current: Y;
  declare result: V | undefined;
  private readonly outer: Delegator<N> & { forwarded: unknown };
  private readonly inner: Iterator<Y, V, N | undefined>;
  /** It is looked up only once. */
  private readonly next: unknown;

  constructor(outer: Delegator<N> & { forwarded: unknown }, inner: Iterator<Y, V, N | undefined>) {
    this.outer = outer;
    this.inner = inner;
    this.next = isNative(inner) ? undefined : checkedStep(inner).next;
  }

  advance(): boolean {
    const inner = this.inner;
    if (this.outer.mode !== NEXT || !(inner instanceof NativeIterator) || isAltered(inner)) return this.forward();
    if (inner.advance()) {
      this.current = (inner as unknown as Cursor<Y>).current;
      return true;
    }
    if (inner instanceof GeneratorObject) this.result = inner.finalValue();
    return false;
  }

  private forward(): boolean {
    const { outer, inner } = this;
    if (!isNative(inner)) outer.forwarded = undefined;
    let reply: unknown;
    if (outer.mode === RETURN) {
      const method = inner.return;
      if (isAbsent(method)) return false;
      reply = callFunction(method, inner, outer.returnValue);
    } else if (outer.mode === THROW) {
      const method = inner.throw;
      if (isAbsent(method)) {
        stopIterator(inner as Iterator<Y>);
        throw missingThrowMethod();
      }
      reply = callFunction(method, inner, outer.exception);
    } else {
      const sent = outer.mode === SEND ? outer.sent : undefined;
      reply =
        inner instanceof NativeIterator && !isAltered(inner) ? inner.next(sent) : callFunction(this.next, inner, sent);
    }
    const step = checkedStep(reply as IteratorResult<Y, V>);
    if (step.done) return takeValue(this, outer, true, step.value);
    if (!isNative(inner)) outer.forwarded = reply;
    return takeValue(this, outer, false, step.value);
  }
}
