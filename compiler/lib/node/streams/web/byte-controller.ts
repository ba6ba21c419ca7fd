// A ReadableStream of type "bytes", whose reader may bring its own buffer. Buffers are shared, and never detached.

import { ArgumentError, checkRange } from "../../../system/errors.ts";
import { bytesOf } from "../../encodings.ts";
import { ReadableStreamDefaultController, type ReadRequest, type Source } from "./readable-controller.ts";
import { invalidState, SizedQueue } from "./support.ts";

export function plainBytes(view: ArrayBufferView): Uint8Array {
  if (typeof view === "string") throw new ArgumentError("ERR_INVALID_ARG_TYPE", "The chunk must be a view of bytes");
  const { buffer, byteOffset, length } = bytesOf(view, undefined);
  if (length === 0) throw invalidState("The view must not be empty");
  return new Uint8Array(buffer, byteOffset, length);
}

export class ReadableStreamBYOBRequest {
  readonly view: Uint8Array;
  private readonly controller: ReadableByteStreamController;

  constructor(controller: ReadableByteStreamController, view: Uint8Array) {
    this.controller = controller;
    this.view = view;
  }

  respond(count: number): void {
    checkRange("bytesWritten", count, 0, this.view.length);
    this.respondWithNewView(this.view.subarray(0, count));
  }

  respondWithNewView(view: ArrayBufferView): void {
    if (view.byteLength > 0 || this.controller.isOpen) this.controller.enqueue(view);
  }
}

export class ReadableByteStreamController extends ReadableStreamDefaultController<Uint8Array> {
  private readonly roomSize: number | undefined;
  private offer: ReadableStreamBYOBRequest | null = null;

  constructor(source: Source<Uint8Array>, highWaterMark: number | undefined) {
    super(source, new SizedQueue({ highWaterMark, size: (chunk: Uint8Array) => chunk.length }, 0));
    this.roomSize = source.autoAllocateChunkSize;
  }

  get byobRequest(): ReadableStreamBYOBRequest | null {
    return this.makeOffer();
  }

  override enqueue(chunk: ArrayBufferView): void {
    this.offer = null;
    super.enqueue(plainBytes(chunk));
    // A chunk may be long enough for several reads.
    while (!this.queue.isEmpty && this.requests.length > 0) this.read(this.requests.shift() as ReadRequest<Uint8Array>);
  }

  override close(): void {
    // The source may go on to answer the last request with no bytes.
    this.makeOffer();
    super.close();
  }

  protected override fit({ room }: ReadRequest<Uint8Array>, chunk: Uint8Array): Uint8Array {
    if (room === undefined) return chunk;
    if (chunk.length > room.length) this.queue.add(chunk.subarray(room.length), true);
    room.set(chunk.subarray(0, room.length));
    return room.subarray(0, chunk.length);
  }

  private makeOffer(): ReadableStreamBYOBRequest | null {
    if (this.offer !== null || this.requests.length === 0) return this.offer;
    const room = this.requests[0].room ?? (this.roomSize ? new Uint8Array(this.roomSize) : undefined);
    if (room !== undefined) this.offer = new ReadableStreamBYOBRequest(this, room);
    return this.offer;
  }
}
