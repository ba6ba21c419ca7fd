import { adopt } from "../../events/emitter.ts";
import { Duplex, type DuplexOptions, setUpDuplex } from "./duplex.ts";
import { type Callback, notImplemented } from "./lifecycle.ts";
import { descends } from "./stream.ts";

export type TransformCallback = (error?: unknown, output?: unknown) => void;

export interface TransformOptions extends DuplexOptions {
  transform?(chunk: unknown, encoding: string | undefined, callback: TransformCallback): void;
  flush?(callback: TransformCallback): void;
}

type Flushable = Transform & { _flush?(callback: TransformCallback): void };

export function setUpTransform(stream: Flushable, options: TransformOptions | undefined): void {
  setUpDuplex(stream, options);
  // Output that comes before the first read need not wait for a tick.
  stream._readableState.sync = false;
  if (typeof options?.transform === "function") stream._transform = options.transform;
  if (typeof options?.flush === "function") stream._flush = options.flush;
  stream.on("prefinish", flushAfterOwnFinal);
}

/** A stream with a `_final` of its own has not flushed yet. */
function flushAfterOwnFinal(this: Transform): void {
  if (this._final !== Transform.prototype._final) flush(this, undefined);
}

function flush(stream: Flushable, callback: Callback | undefined): void {
  const done: TransformCallback = (error, output) => {
    if (error) return void (callback ? callback(error) : stream.destroy(error));
    if (output !== null && output !== undefined) stream.push(output);
    stream.push(null);
    callback?.();
  };
  if (typeof stream._flush === "function" && !stream.destroyed) stream._flush(done);
  else done();
}

function adoptTransform(stream: Transform, options: TransformOptions | undefined): Transform {
  adopt(stream, options);
  setUpTransform(stream, options);
  return stream;
}

/** @enumerable */
export class Transform extends Duplex {
  /** The callback of a write, held back until its output has been read. */
  _heldCallback: Callback | undefined;

  constructor(options?: TransformOptions) {
    super(options);
  }

  static override call(this: unknown, options?: TransformOptions): Transform {
    return descends(this, Transform) ? adoptTransform(this, options) : new Transform(options);
  }

  _transform(_chunk: unknown, _encoding: string | undefined, _callback: TransformCallback): void {
    throw notImplemented("_transform");
  }

  override _write(chunk: unknown, encoding: string | undefined, callback: Callback): void {
    const reading = this._readableState;
    const before = reading.length;
    this._transform(chunk, encoding, (error, output) => {
      if (error) return void callback(error);
      if (output !== null && output !== undefined) this.push(output);
      if (this._writableState.ended || reading.length === before || reading.length < reading.highWaterMark) callback();
      else this._heldCallback = callback;
    });
  }

  override _read(): void {
    const callback = this._heldCallback;
    this._heldCallback = undefined;
    callback?.();
  }

  _final(callback: Callback): void {
    flush(this, callback);
  }

  protected override setUp(options: TransformOptions | undefined): void {
    setUpTransform(this, options);
  }
}

/** @enumerable */
export class PassThrough extends Transform {
  static override call(this: unknown, options?: TransformOptions): Transform {
    return descends(this, PassThrough) ? adoptTransform(this, options) : new PassThrough(options);
  }

  override _transform(chunk: unknown, _encoding: string | undefined, callback: TransformCallback): void {
    callback(null, chunk);
  }
}
