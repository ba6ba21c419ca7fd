import { concatBytes } from "../system/bytes.ts";
import { decodeText, encodingOf, incompleteTail } from "./encodings.ts";

export class StringDecoder {
  readonly encoding: string;
  private held: Uint8Array = new Uint8Array(0);

  constructor(encoding = "utf8") {
    this.encoding = encodingOf(encoding);
  }

  write(chunk: Uint8Array | string): string {
    if (typeof chunk === "string") return chunk;
    const bytes = this.held.length === 0 ? chunk : concatBytes([this.held, chunk]);
    const end = bytes.length - incompleteTail(bytes, this.encoding);
    this.held = concatBytes([bytes.subarray(end)]);
    return decodeText(bytes.subarray(0, end), this.encoding);
  }

  end(chunk?: Uint8Array | string): string {
    const text = (chunk === undefined ? "" : this.write(chunk)) + decodeText(this.held, this.encoding);
    this.held = new Uint8Array(0);
    return text;
  }
}
