// Between Node's streams and the web's.

import { nextTick } from "../../../core/microtasks.ts";
import { AbortError } from "../../../events/abort.ts";
import { Buffer } from "../../buffer.ts";
import { whenOver } from "../finished.ts";
import { discard } from "../iteration.ts";
import { report } from "../lifecycle.ts";
import type { Readable, ReadableOptions } from "../readable.ts";
import type { AnyStream } from "../status.ts";
import type { WritableOptions, WritingSide } from "../writable.ts";
import { ReadableStream } from "./readable.ts";
import { Deferred, type Strategy } from "./support.ts";
import { WritableStream } from "./writable.ts";

function reasonFor(error: unknown): unknown {
  return (error as { code?: string }).code === "ERR_STREAM_PREMATURE_CLOSE" ? new AbortError(error) : error;
}

export function readableToWeb(stream: Readable, strategy: Strategy<unknown> | undefined): ReadableStream {
  const { readableObjectMode: holdsObjects, readableHighWaterMark: highWaterMark } = stream;
  const size = (chunk: unknown): number => (holdsObjects ? 1 : (chunk as string | Uint8Array).length);
  const source = { pull: () => void stream.resume(), cancel: (reason: unknown) => discard(stream, reason) };
  const web = new ReadableStream(source, strategy ?? { highWaterMark, size });
  const { controller } = web;
  stream.pause().on("data", (chunk: unknown) => {
    if (controller.isOpen) controller.enqueue(chunk instanceof Buffer && !holdsObjects ? new Uint8Array(chunk) : chunk);
    if (!controller.wantsMore) stream.pause();
  });
  whenOver(stream, { writable: false }, (error) => {
    if (error) controller.error(reasonFor(error));
    else if (controller.isOpen) controller.close();
  });
  return web;
}

export function writableToWeb(stream: AnyStream & WritingSide): WritableStream {
  /** What the sink waits for: "drain", or the end. */
  let wait: Deferred | undefined;
  let isOver = false;
  const write = (chunk: unknown): Promise<void> | undefined => {
    if (stream.write(chunk)) return undefined;
    wait = new Deferred();
    return wait.promise;
  };
  const close = (): Promise<void> | undefined => {
    if (isOver) return undefined;
    wait = new Deferred();
    stream.end?.();
    return wait.promise;
  };
  const sink = { write, close, abort: (reason: unknown) => discard(stream, reason) };
  const web = new WritableStream(sink, { highWaterMark: stream.writableObjectMode ? stream.writableHighWaterMark : 1 });
  stream.on("drain", () => wait?.resolve());
  whenOver(stream, { readable: false }, (error) => {
    isOver = true;
    if (error) wait?.reject(reasonFor(error));
    else wait?.resolve();
    if (error || !web.controller.closing) web.controller.error(error ? reasonFor(error) : new AbortError(undefined));
  });
  return web;
}

/** The options with which a stream of Node's reads from one of the web's. */
export function readingFrom(web: ReadableStream): ReadableOptions {
  const reader = web.getReader();
  return {
    read(this: Readable): void {
      reader.read().then(
        ({ done, value }) => nextTick(() => this.push(done ? null : value)),
        (error) => this.destroy(error),
      );
    },
    destroy: (error, callback) => report(reader.cancel(error), () => callback(error)),
  };
}

export function writingTo(web: WritableStream): WritableOptions {
  const writer = web.getWriter();
  return {
    write: (chunk, _encoding, callback) => report(writer.write(chunk), callback),
    final: (callback) => report(writer.close(), callback),
    destroy: (error, callback) => report(error ? writer.abort(error) : writer.close(), () => callback(error)),
  };
}
