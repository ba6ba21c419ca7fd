import { adopt } from "../../events/emitter.ts";
import { duplexFrom, fromSides } from "./compose.ts";
import { begin, type Callback } from "./lifecycle.ts";
import { addReadingSide, Readable, type ReadableOptions } from "./readable.ts";
import { descends } from "./stream.ts";
import { readableToWeb, writableToWeb } from "./web/adapters.ts";
import type { Pair } from "./web/readable.ts";
import { addWritingSide, type WritableOptions, type WritingSide } from "./writable.ts";
import type { WritableState } from "./writable-state.ts";

export interface DuplexOptions extends ReadableOptions, WritableOptions {
  allowHalfOpen?: boolean;
  readable?: boolean;
  writable?: boolean;
}

export function setUpDuplex(stream: Duplex, options: DuplexOptions | undefined): void {
  addReadingSide(stream, options, true);
  addWritingSide(stream, options, true);
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  const { _readableState: reading, _writableState: writing } = stream;
  if (options?.readable === false) {
    reading.readable = false;
    reading.ended = reading.endEmitted = true;
  }
  if (options?.writable === false) {
    writing.writable = false;
    writing.ending = writing.ended = writing.finished = true;
  }
  begin(stream, options);
}

export interface Duplex extends Omit<WritingSide, "_write" | "write"> {
  _write(chunk: unknown, encoding: string | undefined, callback: Callback): void;
  write(chunk: unknown, second?: string | Callback, third?: Callback): boolean;
  end(first?: unknown, second?: string | Callback, third?: Callback): this;
  setDefaultEncoding(encoding: string): this;
}

/**
 * @includes ./writable.ts Writable
 * @enumerable
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the interface has the members that the class includes.
export class Duplex extends Readable {
  /** @optional */
  declare _writableState: WritableState;
  /** @optional */
  declare allowHalfOpen: boolean;

  constructor(options?: DuplexOptions) {
    super(options);
  }

  static override call(this: unknown, options?: DuplexOptions): Duplex {
    if (!descends(this, Duplex)) return new Duplex(options);
    adopt(this, options);
    setUpDuplex(this, options);
    return this;
  }

  static override from(body: unknown): Duplex {
    return duplexFrom(body) as Duplex;
  }

  static override fromWeb(pair: object, options?: DuplexOptions): Duplex {
    const { writable, readable } = pair as Pair<unknown, unknown>;
    return fromSides(writable, readable, options);
  }

  /** It gives a pair, which the type of the inherited member does not allow. */
  static override toWeb(stream: Duplex): never {
    return { readable: readableToWeb(stream, undefined), writable: writableToWeb(stream) } as never;
  }

  protected override setUp(options: DuplexOptions | undefined): void {
    setUpDuplex(this, options);
  }
}
