// A pair of streams. A write waits until the readable side wants more, and then goes to the transformer.

import { ReadableStream } from "./readable.ts";
import { attempt, Deferred, invalidState, type Strategy } from "./support.ts";
import { WritableStream } from "./writable.ts";

export interface Transformer<Input, Output> {
  start?(controller: TransformStreamDefaultController<Input, Output>): unknown;
  transform?(chunk: Input, controller: TransformStreamDefaultController<Input, Output>): unknown;
  flush?(controller: TransformStreamDefaultController<Input, Output>): unknown;
  cancel?(reason: unknown): unknown;
}

export class TransformStreamDefaultController<Input, Output> {
  /** @internal */
  readonly input: WritableStream<Input>;
  /** @internal */
  readonly output: ReadableStream<Output>;
  private readonly transformer: Transformer<Input, Output>;
  /** Pending while the readable side is full. */
  private demand = new Deferred();
  /** Only the first of closing, aborting and cancelling reaches the transformer. */
  private ending: Promise<void> | undefined;

  constructor(transformer: Transformer<Input, Output>, writing?: Strategy<Input>, reading?: Strategy<Output>) {
    const started = new Deferred();
    const start = (): Promise<void> => started.promise;
    const write = (chunk: Input): Promise<void> => this.write(chunk);
    const close = (): Promise<void> => (this.ending ??= this.flush());
    const cancel = (reason: unknown): Promise<void> => (this.ending ??= this.cancel(reason));
    this.transformer = transformer;
    this.input = new WritableStream({ start, write, close, abort: cancel }, writing);
    this.output = new ReadableStream<Output>(
      { start, pull: () => this.demand.resolve(), cancel },
      { highWaterMark: reading?.highWaterMark ?? 0, size: reading?.size },
    );
    Promise.resolve(transformer.start?.(this)).then(
      () => started.resolve(),
      (error) => started.reject(error),
    );
  }

  get desiredSize(): number | null {
    return this.output.controller.desiredSize;
  }

  enqueue(chunk: Output): void {
    const { controller } = this.output;
    if (!controller.isOpen) throw invalidState("Unable to enqueue");
    try {
      controller.enqueue(chunk);
    } catch (error) {
      this.error(error);
      throw error;
    }
    if (!controller.wantsMore && this.demand.isSettled) this.demand = new Deferred();
  }

  error(error?: unknown): void {
    this.output.controller.error(error);
    this.input.controller.error(error);
    this.demand.resolve();
  }

  terminate(): void {
    if (this.output.controller.isOpen) this.output.controller.close();
    this.input.controller.error(invalidState("TransformStream has been terminated"));
    this.demand.resolve();
  }

  /** @internal */
  get wanted(): Promise<void> {
    return this.demand.promise;
  }

  private async write(chunk: Input): Promise<void> {
    const { transformer } = this;
    if (!this.demand.isSettled) await this.demand.promise;
    if (this.input.controller.state === "erroring") throw this.input.controller.failure;
    await this.guarded(() =>
      transformer.transform ? transformer.transform(chunk, this) : this.enqueue(chunk as unknown as Output),
    );
  }

  private async flush(): Promise<void> {
    const { controller } = this.output;
    await this.guarded(() => this.transformer.flush?.(this));
    if (controller.state === "errored") throw controller.failure;
    if (controller.isOpen) controller.close();
  }

  private async cancel(reason: unknown): Promise<void> {
    await this.guarded(() => this.transformer.cancel?.(reason));
    this.error(reason);
  }

  private guarded(work: () => unknown): Promise<void> {
    return attempt(work).catch((error) => {
      this.error(error);
      throw error;
    });
  }
}

/** The base of the pairs that the library makes. */
export abstract class TransformPair<Input, Output> {
  private readonly controller: TransformStreamDefaultController<Input, Output>;

  constructor(transformer: Transformer<Input, Output> = {}, writing?: Strategy<Input>, reading?: Strategy<Output>) {
    this.controller = new TransformStreamDefaultController(transformer, writing, reading);
  }

  get readable(): ReadableStream<Output> {
    return this.controller.output;
  }

  get writable(): WritableStream<Input> {
    return this.controller.input;
  }
}

export class TransformStream<Input = unknown, Output = unknown> extends TransformPair<Input, Output> {}
