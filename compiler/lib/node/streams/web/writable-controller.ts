// The state of a WritableStream. Its sink is asked for one thing at a time: to start, to write, or to close. A failure
// or an abort in the meantime leaves the stream "erroring" until the sink has answered.

import { AbortController, type AbortSignal } from "../../../events/abort.ts";
import { attempt, Deferred, ignore, invalidState, type SizedQueue } from "./support.ts";

export interface Sink<T> {
  start?(controller: WritableStreamDefaultController<T>): unknown;
  write?(chunk: T, controller: WritableStreamDefaultController<T>): unknown;
  close?(): unknown;
  abort?(reason: unknown): unknown;
}

export class WritableStreamDefaultController<T> {
  /** @internal */
  state: "writable" | "erroring" | "errored" | "closed" = "writable";
  /** @internal */
  failure: unknown;
  /**
   * Pending while the queue is full.
   * @internal
   */
  ready = new Deferred();
  /** @internal */
  readonly closed = new Deferred();
  /** @internal */
  closing: Deferred | undefined;
  private readonly sink: Sink<T>;
  private readonly queue: SizedQueue<T>;
  private readonly writes: Deferred[] = [];
  private readonly aborter = new AbortController();
  private aborting: Deferred | undefined;
  /** Whether the abort is what failed the stream, so that the sink must hear of it. */
  private isAborted = false;
  private isBusy = true;

  constructor(sink: Sink<T>, queue: SizedQueue<T>) {
    this.sink = sink;
    this.queue = queue;
    this.updateReady();
    const failed = (error: unknown): void => {
      this.error(error);
      this.advance();
    };
    Promise.resolve(sink.start?.(this)).then(() => this.advance(), failed);
  }

  get signal(): AbortSignal {
    return this.aborter.signal;
  }

  error(error?: unknown): void {
    if (this.state !== "writable") return;
    this.state = "erroring";
    this.failure = error;
    this.ready = this.ready.rejectQuietly(error);
    if (!this.isBusy) this.advance();
  }

  /** @internal */
  get room(): number | null {
    return this.state === "writable" ? this.queue.room : this.state === "closed" ? 0 : null;
  }

  /** @internal */
  write(chunk: T): Promise<void> {
    if (this.state !== "errored" && this.closing) return Promise.reject(invalidState("WritableStream is closed"));
    try {
      if (this.state === "writable") this.queue.add(chunk);
    } catch (error) {
      this.error(error);
    }
    if (this.state !== "writable") return Promise.reject(this.failure);
    const write = new Deferred();
    this.writes.push(write);
    this.updateReady();
    if (!this.isBusy) this.advance();
    return write.promise;
  }

  /** @internal */
  close(): Promise<void> {
    if (this.state === "errored" || this.closing) return Promise.reject(invalidState("WritableStream is closed"));
    const closing = new Deferred();
    this.closing = closing;
    this.ready.resolve();
    if (!this.isBusy) this.advance();
    return closing.promise;
  }

  /** @internal */
  abort(reason: unknown): Promise<void> {
    if (!this.isOver()) this.aborter.abort(reason);
    if (this.isOver()) return Promise.resolve();
    if (this.aborting === undefined) {
      this.aborting = new Deferred();
      this.isAborted = this.state === "writable";
    }
    const { promise } = this.aborting;
    this.error(reason);
    return promise;
  }

  private isOver(): boolean {
    return this.state === "closed" || this.state === "errored";
  }

  private updateReady(): void {
    if (this.state !== "writable" || this.closing) return;
    if (this.queue.room > 0) this.ready.resolve();
    else if (this.ready.isSettled) this.ready = new Deferred();
  }

  private advance(): void {
    this.isBusy = true;
    if (this.state === "erroring") this.finishFailing();
    else if (!this.queue.isEmpty) this.writeNext();
    else if (this.closing) this.closeSink(this.closing);
    else this.isBusy = false;
  }

  private writeNext(): void {
    const write = this.writes.shift() as Deferred;
    const succeeded = (): void => {
      write.resolve();
      this.queue.take();
      this.updateReady();
      this.advance();
    };
    attempt(() => this.sink.write?.(this.queue.peek(), this)).then(succeeded, (error) => this.refused(write, error));
  }

  private closeSink(closing: Deferred): void {
    const succeeded = (): void => {
      this.state = "closed";
      closing.resolve();
      this.aborting?.resolve();
      this.closed.resolve();
    };
    const failed = (error: unknown): void => {
      this.aborting?.reject(error);
      this.aborting = undefined;
      this.refused(closing, error);
    };
    attempt(() => this.sink.close?.()).then(succeeded, failed);
  }

  private refused(request: Deferred, error: unknown): void {
    request.reject(error);
    this.error(error);
    this.advance();
  }

  private finishFailing(): void {
    const { failure, aborting } = this;
    this.state = "errored";
    this.queue.clear();
    for (const write of this.writes.splice(0)) write.reject(failure);
    const tellRest = (): void => {
      this.closing?.reject(failure);
      this.closed.promise.catch(ignore);
      this.closed.reject(failure);
    };
    if (aborting === undefined || !this.isAborted) {
      aborting?.reject(failure);
      tellRest();
      return;
    }
    attempt(() => this.sink.abort?.(failure))
      .then(
        () => aborting.resolve(),
        (error) => aborting.reject(error),
      )
      .then(tellRest);
  }
}
