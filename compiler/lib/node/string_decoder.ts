import { concatBytes } from "../system/bytes.ts";
import { bytesOf, decodeText, encodingOf, incompleteTail } from "./encodings.ts";
import { descends } from "./streams/stream.ts";

/** Old packages call it on objects of their own, so the state is in ordinary properties. */
export class StringDecoder {
  declare encoding: string;
  /** The start of a character that the next bytes complete. */
  _held: Uint8Array | undefined;

  constructor(encoding?: string | null) {
    this.encoding = encodingOf(encoding || "utf8");
  }

  static call(this: unknown, encoding?: string | null): void {
    if (descends(this, StringDecoder)) this.encoding = encodingOf(encoding || "utf8");
  }

  write(chunk: ArrayBufferView | string): string {
    if (typeof chunk === "string") return chunk;
    const given = bytesOf(chunk, undefined);
    const bytes = this._held === undefined ? given : concatBytes([this._held, given]);
    const end = bytes.length - incompleteTail(bytes, this.encoding);
    this._held = end === bytes.length ? undefined : concatBytes([bytes.subarray(end)]);
    return decodeText(end === bytes.length ? bytes : bytes.subarray(0, end), this.encoding);
  }

  end(chunk?: ArrayBufferView | string): string {
    const text = chunk === undefined ? "" : this.write(chunk);
    const held = this._held;
    this._held = undefined;
    return held === undefined ? text : text + decodeText(held, this.encoding);
  }
}
