// The state of a ReadableStream: its queue, the reads that wait, and when its source is pulled.

import { attempt, Deferred, invalidState, type SizedQueue } from "./support.ts";

export interface Source<T, Controller = ReadableStreamDefaultController<T>> {
  type?: string;
  autoAllocateChunkSize?: number;
  start?(controller: Controller): unknown;
  pull?(controller: Controller): unknown;
  cancel?(reason: unknown): unknown;
}

export interface ReadRequest<T> {
  /** Where a reader that brings its own buffer wants the bytes. */
  room?: Uint8Array;
  give(chunk: T): void;
  end(): void;
  fail(error: unknown): void;
}

export class ReadableStreamDefaultController<T> {
  /** @internal */
  state: "readable" | "closed" | "errored" = "readable";
  /** @internal */
  failure: unknown;
  /**
   * Those who wait for the stream to close or fail.
   * @internal
   */
  watchers: Deferred[] = [];
  protected readonly requests: ReadRequest<T>[] = [];
  protected readonly queue: SizedQueue<T>;
  private readonly source: Source<T>;
  private isClosing = false;
  /** True also until the source has started. */
  private isPulling = true;
  private pullsAgain = true;

  constructor(source: Source<T>, queue: SizedQueue<T>) {
    this.source = source;
    this.queue = queue;
  }

  get desiredSize(): number | null {
    return this.state === "errored" ? null : this.state === "closed" ? 0 : this.queue.room;
  }

  enqueue(chunk: T): void {
    if (!this.isOpen) throw invalidState("Controller is already closed");
    const request = this.requests.shift();
    if (request !== undefined) request.give(this.fit(request, chunk));
    else {
      try {
        this.queue.add(chunk);
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.pullIfWanted();
  }

  close(): void {
    if (!this.isOpen) throw invalidState("Controller is already closed");
    this.isClosing = true;
    if (this.queue.isEmpty) this.finish();
  }

  error(error?: unknown): void {
    if (this.state !== "readable") return;
    this.state = "errored";
    this.failure = error;
    this.queue.clear();
    for (const watcher of this.watchers.splice(0)) watcher.rejectQuietly(error);
    this.failRequests(error);
  }

  /** @internal */
  get isOpen(): boolean {
    return this.state === "readable" && !this.isClosing;
  }

  /** @internal */
  get wantsMore(): boolean {
    return this.isOpen && (this.requests.length > 0 || this.queue.room > 0);
  }

  /** @internal */
  start(): void {
    this.afterPull(Promise.resolve(this.source.start?.(this)));
  }

  /** @internal */
  watch(): Deferred {
    const watcher = new Deferred();
    if (this.state === "closed") watcher.resolve();
    else if (this.state === "errored") watcher.rejectQuietly(this.failure);
    else this.watchers.push(watcher);
    return watcher;
  }

  /** @internal */
  read(request: ReadRequest<T>): void {
    if (this.state === "closed") request.end();
    else if (this.state === "errored") request.fail(this.failure);
    else if (this.queue.isEmpty) {
      this.requests.push(request);
      this.pullIfWanted();
    } else {
      const chunk = this.fit(request, this.queue.take());
      if (this.isClosing && this.queue.isEmpty) this.finish();
      else this.pullIfWanted();
      request.give(chunk);
    }
  }

  /** @internal */
  cancel(reason: unknown): Promise<void> {
    if (this.state === "closed") return Promise.resolve();
    if (this.state === "errored") return Promise.reject(this.failure);
    this.queue.clear();
    this.finish();
    return attempt(() => this.source.cancel?.(reason));
  }

  /** @internal */
  failRequests(error: unknown): void {
    for (const request of this.requests.splice(0)) request.fail(error);
  }

  /** The part of a chunk that a request takes. */
  protected fit(_request: ReadRequest<T>, chunk: T): T {
    return chunk;
  }

  private finish(): void {
    this.state = "closed";
    for (const watcher of this.watchers.splice(0)) watcher.resolve();
    for (const request of this.requests.splice(0)) request.end();
  }

  private pullIfWanted(): void {
    if (!this.wantsMore) return;
    if (this.isPulling) this.pullsAgain = true;
    else {
      this.isPulling = true;
      this.afterPull(attempt(() => this.source.pull?.(this)));
    }
  }

  private afterPull(pull: Promise<unknown>): void {
    const goOn = (): void => {
      const { pullsAgain } = this;
      this.isPulling = this.pullsAgain = false;
      if (pullsAgain) this.pullIfWanted();
    };
    pull.then(goOn, (error) => this.error(error));
  }
}
