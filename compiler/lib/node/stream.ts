import type { EmitterOptions } from "../events/emitter.ts";
import { Stream } from "./streams/stream.ts";

export { call } from "./events.ts";
export * as promises from "./stream/promises.ts";
export { compose, duplexPair } from "./streams/compose.ts";
export { Duplex } from "./streams/duplex.ts";
export { addAbortSignal, finished } from "./streams/finished.ts";
export { getDefaultHighWaterMark, setDefaultHighWaterMark } from "./streams/lifecycle.ts";
export { pipeline } from "./streams/pipeline.ts";
export { Readable } from "./streams/readable.ts";
export { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } from "./streams/status.ts";
export { PassThrough, Transform } from "./streams/transform.ts";
export { Writable } from "./streams/writable.ts";

// The default import is the class too.
export { Stream, Stream as prototype };

export function construct(options?: EmitterOptions): Stream {
  return new Stream(options);
}
