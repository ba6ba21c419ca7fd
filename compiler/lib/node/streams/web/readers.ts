// The readers of a ReadableStream. A stream has at most one at a time.

import { ArgumentError } from "../../../system/errors.ts";
import { refuseOption } from "../../unsupported-option.ts";
import { plainBytes, ReadableByteStreamController } from "./byte-controller.ts";
import type { ReadableStream } from "./readable.ts";
import type { ReadRequest } from "./readable-controller.ts";
import { type Deferred, invalidState } from "./support.ts";

export type ReadResult<T> = { value: T; done: false } | { value: T | undefined; done: true };

const released = (): TypeError => invalidState("The reader is not attached to a stream");

abstract class Reader<T> {
  /** Undefined once the lock is released. */
  private stream: ReadableStream<T> | undefined;
  private closing: Deferred;

  constructor(stream: ReadableStream<T>) {
    if (stream.isLocked) throw invalidState("ReadableStream is locked");
    stream.isLocked = true;
    this.stream = stream;
    this.closing = stream.controller.watch();
  }

  get closed(): Promise<void> {
    return this.closing.promise;
  }

  cancel(reason?: unknown): Promise<void> {
    if (this.stream === undefined) return Promise.reject(released());
    this.stream.isDisturbed = true;
    return this.stream.controller.cancel(reason);
  }

  releaseLock(): void {
    const { stream, closing } = this;
    if (stream === undefined) return;
    const { controller } = stream;
    this.stream = undefined;
    stream.isLocked = false;
    controller.watchers = controller.watchers.filter((watcher) => watcher !== closing);
    this.closing = closing.rejectQuietly(invalidState("Reader released"));
    controller.failRequests(invalidState("Releasing reader"));
  }

  /** @internal */
  ask(request: ReadRequest<T>): void {
    if (this.stream === undefined) request.fail(released());
    else {
      this.stream.isDisturbed = true;
      this.stream.controller.read(request);
    }
  }
}

export class ReadableStreamDefaultReader<T> extends Reader<T> {
  read(): Promise<ReadResult<T>> {
    return new Promise((resolve, fail) => {
      const give = (value: T): void => resolve({ value, done: false });
      this.ask({ give, end: () => resolve({ value: undefined, done: true }), fail });
    });
  }
}

export class ReadableStreamBYOBReader extends Reader<Uint8Array> {
  constructor(stream: ReadableStream<Uint8Array>) {
    if (!(stream.controller instanceof ReadableByteStreamController))
      throw new ArgumentError("ERR_INVALID_ARG_VALUE", "The argument 'stream' must be a byte stream");
    super(stream);
  }

  read(view: Uint8Array, options?: { min?: number }): Promise<ReadResult<Uint8Array>> {
    return new Promise((resolve, fail) => {
      refuseOption("min", options?.min);
      if (!(view instanceof Uint8Array)) throw new TypeError("Only a Uint8Array can be read into.");
      const room = plainBytes(view);
      const give = (value: Uint8Array): void => resolve({ value, done: false });
      this.ask({ room, give, end: () => resolve({ value: room.subarray(0, 0), done: true }), fail });
    });
  }
}
