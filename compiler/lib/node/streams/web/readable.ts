import { ArgumentError } from "../../../system/errors.ts";
import { ReadableByteStreamController } from "./byte-controller.ts";
import { type PipeOptions, pipeTo } from "./pipe.ts";
import { ReadableStreamDefaultController, type Source } from "./readable-controller.ts";
import { ReadableStreamBYOBReader, ReadableStreamDefaultReader, type ReadResult } from "./readers.ts";
import { Deferred, ignore, invalidState, SizedQueue, type Strategy } from "./support.ts";
import type { WritableStream } from "./writable.ts";

export interface Pair<Input, Output> {
  readonly writable: WritableStream<Input>;
  readonly readable: ReadableStream<Output>;
}

function controllerFor<T>(source: Source<T>, strategy: Strategy<T> | undefined): ReadableStreamDefaultController<T> {
  if (source.type === undefined) return new ReadableStreamDefaultController(source, new SizedQueue(strategy, 1));
  if (source.type !== "bytes")
    throw new ArgumentError("ERR_INVALID_ARG_VALUE", "The property 'source.type' is invalid");
  return new ReadableByteStreamController(source as never, strategy?.highWaterMark) as never;
}

export class ReadableStream<T = unknown> {
  /** @internal */
  readonly controller: ReadableStreamDefaultController<T>;
  /** @internal */
  isLocked = false;
  /**
   * Whether it has been read or cancelled.
   * @internal
   */
  isDisturbed = false;

  constructor(source: Source<T> = {}, strategy?: Strategy<T>) {
    this.controller = controllerFor(source, strategy);
    this.controller.start();
  }

  static from<T>(chunks: Iterable<T | PromiseLike<T>> | AsyncIterable<T>): ReadableStream<T> {
    const either = chunks as Partial<Iterable<T> & AsyncIterable<T>> | undefined;
    const iterator = either?.[Symbol.asyncIterator]?.() ?? either?.[Symbol.iterator]?.();
    if (iterator === undefined) throw new ArgumentError("ERR_ARG_NOT_ITERABLE", "The argument must be iterable");
    const pull = async (controller: ReadableStreamDefaultController<T>): Promise<void> => {
      const step = await iterator.next();
      if (step.done) controller.close();
      else controller.enqueue(await step.value);
    };
    return new ReadableStream<T>({ pull, cancel: (reason) => iterator.return?.(reason) }, { highWaterMark: 0 });
  }

  get locked(): boolean {
    return this.isLocked;
  }

  cancel(reason?: unknown): Promise<void> {
    if (this.isLocked) return Promise.reject(invalidState("ReadableStream is locked"));
    this.isDisturbed = true;
    return this.controller.cancel(reason);
  }

  /** @specialize */
  getReader(options?: { mode?: string }): ReadableStreamDefaultReader<T> {
    if (options?.mode === undefined) return new ReadableStreamDefaultReader(this);
    if (options.mode !== "byob")
      throw new ArgumentError("ERR_INVALID_ARG_VALUE", "The property 'options.mode' is invalid");
    return new ReadableStreamBYOBReader(this as never) as never;
  }

  async pipeTo(target: WritableStream<T>, options?: PipeOptions): Promise<void> {
    await pipeTo(this, target, options ?? {});
  }

  pipeThrough<Output>({ readable, writable }: Pair<T, Output>, options?: PipeOptions): ReadableStream<Output> {
    pipeTo(this, writable, options ?? {}).catch(ignore);
    return readable;
  }

  tee(): [ReadableStream<T>, ReadableStream<T>] {
    return tee(this);
  }

  values(options?: { preventCancel?: boolean }): AsyncIterableIterator<T> {
    return new ChunkIterator(new ReadableStreamDefaultReader(this), !options?.preventCancel);
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<T> {
    return this.values();
  }
}

/** Unlike a generator, it holds the lock from the start, and can cancel before its first step. */
class ChunkIterator<T> {
  private readonly reader: ReadableStreamDefaultReader<T>;
  private readonly cancels: boolean;
  private isOver = false;
  /** Each call waits for the one before it. */
  private latest: Promise<unknown> | undefined;

  constructor(reader: ReadableStreamDefaultReader<T>, cancels: boolean) {
    this.reader = reader;
    this.cancels = cancels;
  }

  next(): Promise<IteratorResult<T>> {
    const step = (): Promise<ReadResult<T>> =>
      new Promise((resolve, reject) => {
        const end = (): void => {
          this.release();
          resolve({ value: undefined, done: true });
        };
        const fail = (error: unknown): void => {
          this.release();
          reject(error);
        };
        if (this.isOver) end();
        else this.reader.ask({ give: (value) => resolve({ value, done: false }), end, fail });
      });
    const result = this.latest === undefined ? step() : this.latest.then(step, step);
    this.latest = result;
    return result;
  }

  async return(value?: unknown): Promise<IteratorResult<T>> {
    await this.latest?.catch(ignore);
    const cancelling = !this.isOver && this.cancels ? this.reader.cancel(value) : undefined;
    this.release();
    await cancelling;
    return { value, done: true };
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  private release(): void {
    this.isOver = true;
    this.reader.releaseLock();
  }
}

/** The faster branch sets the pace. The source is cancelled once both branches are. */
function tee<T>(source: ReadableStream<T>): [ReadableStream<T>, ReadableStream<T>] {
  const reader = new ReadableStreamDefaultReader(source);
  const type = source.controller instanceof ReadableByteStreamController ? "bytes" : undefined;
  const reasons: unknown[] = [undefined, undefined];
  const cancelled = new Deferred();
  let cancellations = 0;
  let isReading = false;
  const open = (): ReadableStreamDefaultController<T>[] =>
    branches.map(({ controller }) => controller).filter(({ isOpen }) => isOpen);

  const pull = async (): Promise<void> => {
    if (isReading) return;
    isReading = true;
    const step = await reader.read();
    isReading = false;
    if (step.done) {
      for (const controller of open()) controller.close();
      if (cancellations < 2) cancelled.resolve();
      return;
    }
    const { value } = step;
    // Each branch of a byte stream owns its bytes.
    for (const controller of open()) controller.enqueue(type ? ((value as Uint8Array).slice() as T) : value);
  };
  const branch = (side: number): ReadableStream<T> => {
    const cancel = (reason: unknown): Promise<void> => {
      reasons[side] = reason;
      if (++cancellations === 2)
        reader.cancel(reasons).then(
          () => cancelled.resolve(),
          (error) => cancelled.reject(error),
        );
      return cancelled.promise;
    };
    return new ReadableStream<T>({ type, pull, cancel });
  };
  const branches: [ReadableStream<T>, ReadableStream<T>] = [branch(0), branch(1)];
  reader.closed.catch((error) => {
    for (const { controller } of branches) controller.error(error);
    cancelled.resolve();
  });
  return branches;
}
