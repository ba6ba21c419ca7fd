import { Deferred, invalidState, SizedQueue, type Strategy } from "./support.ts";
import { type Sink, WritableStreamDefaultController } from "./writable-controller.ts";

const locked = (): TypeError => invalidState("WritableStream is locked");
const released = (): TypeError => invalidState("Writer is not bound to a WritableStream");

export class WritableStream<T = unknown> {
  /** @internal */
  readonly controller: WritableStreamDefaultController<T>;
  /** @internal */
  isLocked = false;

  constructor(sink: Sink<T> = {}, strategy?: Strategy<T>) {
    this.controller = new WritableStreamDefaultController(sink, new SizedQueue(strategy, 1));
  }

  get locked(): boolean {
    return this.isLocked;
  }

  abort(reason?: unknown): Promise<void> {
    return this.isLocked ? Promise.reject(locked()) : this.controller.abort(reason);
  }

  close(): Promise<void> {
    return this.isLocked ? Promise.reject(locked()) : this.controller.close();
  }

  getWriter(): WritableStreamDefaultWriter<T> {
    return new WritableStreamDefaultWriter(this);
  }
}

export class WritableStreamDefaultWriter<T> {
  private readonly stream: WritableStream<T>;
  /** Rejected when the lock is released. */
  private release: Deferred | undefined;

  constructor(stream: WritableStream<T>) {
    if (stream.isLocked) throw locked();
    stream.isLocked = true;
    this.stream = stream;
  }

  get closed(): Promise<void> {
    return (this.release ?? this.stream.controller.closed).promise;
  }

  get ready(): Promise<void> {
    return (this.release ?? this.stream.controller.ready).promise;
  }

  get desiredSize(): number | null {
    if (this.release) throw released();
    return this.stream.controller.room;
  }

  write(chunk: T): Promise<void> {
    return this.release ? Promise.reject(released()) : this.stream.controller.write(chunk);
  }

  close(): Promise<void> {
    return this.release ? Promise.reject(released()) : this.stream.controller.close();
  }

  abort(reason?: unknown): Promise<void> {
    return this.release ? Promise.reject(released()) : this.stream.controller.abort(reason);
  }

  releaseLock(): void {
    if (this.release) return;
    this.release = new Deferred().rejectQuietly(invalidState("Writer has been released"));
    this.stream.isLocked = false;
  }
}
