// What the web's readable and writable streams share.

import { ArgumentError } from "../../../system/errors.ts";

export interface Strategy<T> {
  highWaterMark?: number;
  size?(chunk: T): number;
}

export function ignore(): void {}

export function invalidState(problem: string): TypeError {
  return new ArgumentError("ERR_INVALID_STATE", `Invalid state: ${problem}`);
}

/** Runs a method of the program's, which may throw, return a promise or return a value. */
export async function attempt(work: () => unknown): Promise<void> {
  await work();
}

/** A promise with its resolvers. */
export class Deferred {
  isSettled = false;
  readonly promise: Promise<void>;
  private fulfil: (() => void) | undefined;
  private refuse: ((error: unknown) => void) | undefined;

  constructor() {
    this.promise = new Promise<void>((resolve, reject) => {
      this.fulfil = resolve;
      this.refuse = reject;
    });
  }

  resolve(): void {
    this.isSettled = true;
    this.fulfil?.();
  }

  reject(error: unknown): void {
    this.isSettled = true;
    this.refuse?.(error);
  }

  /** For `closed` and `ready`, which a program need not watch. Returns a new one if this has settled already. */
  rejectQuietly(error: unknown): Deferred {
    const deferred = this.isSettled ? new Deferred() : this;
    deferred.promise.catch(ignore);
    deferred.reject(error);
    return deferred;
  }
}

/** @name RangeError */
class SizeError extends RangeError {
  /** @enumerable */
  code = "ERR_INVALID_ARG_VALUE";
}

/** Chunks that wait, and how much room they leave. */
export class SizedQueue<T> {
  private entries: { chunk: T; size: number }[] = [];
  private total = 0;
  private readonly highWaterMark: number;
  private readonly sizeOf: ((chunk: T) => number) | undefined;

  constructor(strategy: Strategy<T> | undefined, usualMark: number) {
    this.highWaterMark = Number(strategy?.highWaterMark ?? usualMark);
    this.sizeOf = strategy?.size;
    if (!(this.highWaterMark >= 0)) throw new SizeError("The property 'strategy.highWaterMark' is invalid");
  }

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  get room(): number {
    return this.highWaterMark - this.total;
  }

  add(chunk: T, isFirst = false): void {
    const { sizeOf } = this;
    const size = sizeOf === undefined ? 1 : Number(sizeOf(chunk));
    if (!(size >= 0 && size < Infinity)) throw new SizeError("The argument 'size' is invalid");
    if (isFirst) this.entries.unshift({ chunk, size });
    else this.entries.push({ chunk, size });
    this.total += size;
  }

  peek(): T {
    return this.entries[0].chunk;
  }

  take(): T {
    const { chunk, size } = this.entries[0];
    this.entries.shift();
    // Sizes may be fractions, whose sum is not exact.
    this.total = Math.max(this.total - size, 0);
    return chunk;
  }

  clear(): void {
    this.entries = [];
    this.total = 0;
  }
}

export class CountQueuingStrategy {
  readonly highWaterMark: number;

  constructor(options: { highWaterMark: number }) {
    this.highWaterMark = Number(options.highWaterMark);
  }

  size(): number {
    return 1;
  }
}

export class ByteLengthQueuingStrategy {
  readonly highWaterMark: number;

  constructor(options: { highWaterMark: number }) {
    this.highWaterMark = Number(options.highWaterMark);
  }

  size(chunk: { byteLength: number }): number {
    return chunk.byteLength;
  }
}
